//! What does the user see and keep: the concepts of an analysis, with her edits on top?

mod base;
mod change;
mod edits;
mod hierarchy;
pub mod map;

mod see_also;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

pub use base::Base;
pub use change::Change;
pub use edits::{Edit, Edits, Status};
pub use hierarchy::{Edge, Hierarchy};
pub use see_also::{Listing, Relation, SeeAlso};

pub use crate::analysis::concepts::Wording;
use crate::analysis::concepts::{Concept, Link, Offer};
use crate::text::Key;
use crate::text::span::Span;

/// Where the text has names that no concept of the analysis accounts for.
pub type Located = FxHashMap<Key, Arc<[Span]>>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// What edits know it by. It stays when the entry is renamed.
    pub key: Key,
    pub term: String,
    pub variants: Vec<String>,
    pub gloss: Option<String>,
    pub definition: Option<Wording>,
    /// To broader entries, and to those that the user said to see also.
    pub links: Vec<Link>,
    /// The entries that she said it has nothing to do with.
    pub unlinked: Vec<Key>,
    pub score: f32,
    pub occurrences: Arc<[Span]>,
    pub status: Status,
    /// Whether the analysis puts it in the glossary. The rest wait under "More terms".
    pub proposed: bool,
    /// It was accepted before wordings were kept, so it may not read as it did then.
    pub to_check: bool,
    /// The text has none of its names.
    pub absent: bool,
    /// What the analysis found of it.
    #[serde(skip)]
    pub found: Vec<Arc<Concept>>,
    /// The entries that the user merged into this one, as they were.
    #[serde(skip)]
    pub merged: Vec<Arc<Entry>>,
}

impl Entry {
    pub fn is_listed(&self) -> bool {
        self.status == Status::Accepted || (self.proposed && self.status != Status::Rejected)
    }

    pub fn is_in_termbase(&self) -> bool {
        self.found.iter().any(|concept| concept.is_in_termbase)
    }

    /// Whether the translation has more than one English for it.
    pub fn is_rendered_twice(&self) -> bool {
        self.found.iter().flat_map(|concept| &concept.renderings).any(|rendering| rendering.is_rival)
    }

    /// The term and its variants.
    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        [&self.term].into_iter().chain(&self.variants).map(String::as_str)
    }

    /// Every way of writing it, its gloss included.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.spellings().chain(self.gloss.as_deref())
    }

    /// The wordings that the text has for it: its own best first, then those of the entries merged into it.
    pub fn offers(&self) -> impl Iterator<Item = &Offer> {
        let concepts = self.found.iter().chain(self.merged.iter().flat_map(|part| &part.found));
        concepts.flat_map(|concept| &concept.offers)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Glossary {
    /// Those that the user added, and then the rest, best first. Untouched ones are shared with the base.
    pub entries: Vec<Arc<Entry>>,
    /// Names whose places are not known yet.
    pub unlocated: Vec<Key>,
}

impl Glossary {
    pub fn new(base: &Base, edits: &Edits, located: &Located) -> Self {
        // The key of the edit that stands in each base entry's place.
        let mut edited: Vec<Option<&Key>> = vec![None; base.entries.len()];
        let mut added = Vec::new();
        let (by_own_name, by_other_name): (Vec<_>, Vec<_>) =
            edits.0.iter().partition(|(key, _)| base.is_headed_by(key));
        for (key, edit) in by_own_name.into_iter().chain(by_other_name) {
            // Wanting one name of a concept is wanting the concept. Rejecting one is only rejecting that name.
            let applies =
                |&at: &usize| edited[at].is_none() && (edit.status == Status::Accepted || base.is_headed_by(key));
            match base.place_of(key).filter(applies) {
                Some(at) => edited[at] = Some(key),
                None => added.push(key),
            }
        }

        let mut entries: FxHashMap<&Key, Entry> = FxHashMap::default();
        entries.extend(added.iter().map(|&key| (key, edits.0[key].entry(key, None))));
        for (key, found) in edited.iter().zip(&base.entries).filter_map(|(key, found)| Some(((*key)?, found))) {
            entries.insert(key, edits.0[key].entry(key, Some(found)));
        }
        for key in edits.0.keys() {
            let into = edits.destination(key);
            if into != key && entries.contains_key(into) {
                let part = entries.remove(key).expect("each edit has an entry until it is merged");
                entries.entry(into).and_modify(|entry| edits.0[into].absorb(entry, part));
            }
        }

        let (mut unlocated, mut taken) = (Vec::new(), vec![false; base.entries.len()]);
        let mut finish = |key: &Key| {
            let mut entry = entries.remove(key)?;
            let keys: Vec<Key> = entry.spellings().map(Key::of).collect();
            // A concept that goes by a name of an accepted entry is that entry, however the analysis groups them.
            for key in keys.iter().filter(|key| entry.status == Status::Accepted && base.is_headed_by(key)) {
                if let Some(at) = base.place_of(key).filter(|&at| edited[at].is_none() && !taken[at]) {
                    taken[at] = true;
                    entry.found.extend(base.entries[at].found.iter().cloned());
                }
            }
            place(&mut entry, keys, located, &mut unlocated);
            Some(Arc::new(entry))
        };
        let mut all: Vec<Arc<Entry>> = added.into_iter().filter_map(&mut finish).collect();
        let finished: Vec<Option<Arc<Entry>>> = edited.iter().map(|key| key.and_then(&mut finish)).collect();
        for (at, entry) in finished.into_iter().enumerate() {
            let untouched = edited[at].is_none() && !taken[at];
            all.extend(entry.or_else(|| untouched.then(|| base.entries[at].clone())));
        }
        Self { entries: all, unlocated }
    }

    pub fn listed(&self) -> impl Iterator<Item = &Arc<Entry>> + Clone {
        self.entries.iter().filter(|entry| entry.is_listed())
    }

    /// The entry that has this name, or else this variant.
    pub fn named(&self, name: &str) -> Option<&Arc<Entry>> {
        let key = Key::of(name);
        // An untouched entry's names were folded by the analysis.
        let has = |entry: &Entry, count: usize| match (entry.status, entry.found.first()) {
            (Status::Unchecked, Some(concept)) if concept.term == entry.term && concept.variants == entry.variants => {
                concept.keys.iter().take(count).any(|own| *own == key)
            }
            _ => entry.spellings().take(count).any(|spelling| Key::of(spelling) == key),
        };
        [1, usize::MAX].into_iter().find_map(|count| self.entries.iter().find(|entry| has(entry, count)))
    }

    pub fn get(&self, key: &Key) -> Option<&Arc<Entry>> {
        self.entries.iter().find(|entry| entry.key == *key)
    }
}

/// Gives an edited entry the occurrences of the names that it now has, and notes those that must be looked for.
fn place(entry: &mut Entry, keys: Vec<Key>, located: &Located, unlocated: &mut Vec<Key>) {
    let keys: FxHashSet<Key> = keys.into_iter().collect();
    if let [concept] = &entry.found[..]
        && concept.keys.len() == keys.len()
        && concept.keys.iter().all(|key| keys.contains(key))
        && !entry.occurrences.is_empty()
    {
        return;
    }
    let (known, unknown): (Vec<Key>, Vec<Key>) = keys.into_iter().partition(|key| located.contains_key(key));
    if unknown.is_empty() {
        entry.occurrences = match &known[..] {
            [only] => located[only].clone(),
            _ => Span::outermost(known.iter().flat_map(|key| located[key].iter().copied()).collect()).into(),
        };
        entry.absent = entry.occurrences.is_empty();
    }
    unlocated.extend(unknown);
}
