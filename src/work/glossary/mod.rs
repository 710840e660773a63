//! What does the user see: the concepts of an analysis and the records of her termbase, with her edits on top?

mod base;
mod change;
mod edits;
mod entry;
mod hierarchy;
pub mod map;
mod occurrences;
mod offers;
mod overlay;
mod scope;
mod see_also;

use std::sync::Arc;

pub use base::Base;
pub use change::Change;
pub use edits::{Edit, Edits, Status};
pub use entry::{Entry, Found, Origins};
pub use hierarchy::{Edge, Hierarchy};
pub use offers::{Fields, Offer, Origin, Sources};
pub use scope::{Coverage, Scope};
pub use see_also::{Judgements, Listing, Relation, SeeAlso};

pub use crate::analysis::concepts::Wording;
use crate::text::Key;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Glossary {
    /// Those that the user added, then the analysis's, best first, and then those that only her termbase has.
    /// Untouched ones are shared with the base.
    pub entries: Vec<Arc<Entry>>,
    /// Names whose places are not known yet.
    pub unlocated: Vec<Key>,
    /// The entries are those of the whole book all the same, so that an edit finds its entry in any scope.
    pub coverage: Coverage,
}

impl Glossary {
    pub fn listed(&self) -> impl Iterator<Item = &Arc<Entry>> + Clone {
        self.entries.iter().filter(|entry| entry.is_listed())
    }

    /// The listed entries that the scope holds.
    pub fn in_scope(&self) -> impl Iterator<Item = &Arc<Entry>> + Clone {
        self.listed().filter(|entry| self.coverage.holds(entry))
    }

    /// The entry that has this name, or else this variant.
    pub fn named(&self, name: &str) -> Option<&Arc<Entry>> {
        let key = Key::of(name);
        let among_first = |count: usize, entry: &Entry| match entry.sources.concepts.first() {
            Some(concept) if entry.is_as_found => concept.keys.iter().take(count).any(|own| *own == key),
            _ => entry.spellings().take(count).any(|spelling| Key::of(spelling) == key),
        };
        let find = |count: usize| {
            self.entries.iter().filter(|entry| among_first(count, entry)).min_by_key(|entry| !entry.is_listed())
        };
        find(1).or_else(|| find(usize::MAX))
    }

    pub fn get(&self, key: &Key) -> Option<&Arc<Entry>> {
        self.entries.iter().find(|entry| entry.key == *key)
    }
}
