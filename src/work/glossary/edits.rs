//! What the user has decided. Edits name terms by key, never by place, so they hold for any later analysis.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Entry, Wording};
use crate::analysis::concepts::Link;
use crate::text::Key;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    #[default]
    Unchecked,
    Accepted,
    Rejected,
}

/// A field that is `None` follows the analysis. Accepting fills them all, so the entry stays as she saw it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Edit {
    /// The term as the text spelled it.
    pub spelling: String,
    pub status: Status,
    pub name: Option<String>,
    pub variants: Option<Vec<String>>,
    /// Empty for none.
    pub gloss: Option<String>,
    /// With an empty text for none.
    pub definition: Option<Wording>,
    /// Beside those that the analysis finds, and in place of any to the same entries.
    pub links: Vec<Link>,
    pub unlinked: Vec<Key>,
    pub merged_into: Option<Key>,
    pub to_check: bool,
}

impl Edit {
    /// Whether it is accepted with no wording kept, as in a version 1 project.
    pub fn lacks_wording(&self) -> bool {
        self.status == Status::Accepted && self.variants.is_none()
    }

    pub(super) fn keep(&mut self, shown: &Entry) {
        self.name = Some(shown.term.clone());
        self.variants = Some(shown.variants.clone());
        self.gloss = Some(shown.gloss.clone().unwrap_or_default());
        self.definition = Some(shown.definition.clone().unwrap_or_default());
    }

    /// This edit on top of what the analysis `found`, if anything.
    pub(super) fn entry(&self, key: &Key, found: Option<&Entry>) -> Entry {
        let term = self.name.clone().unwrap_or_else(|| self.spelling.clone());
        let variants = self.variants.clone().unwrap_or_else(|| {
            let spellings: Vec<&str> = found.map_or(vec![&self.spelling], |found| found.spellings().collect());
            spellings.into_iter().filter(|spelling| *spelling != term).map(str::to_owned).collect()
        });
        let gloss = self.gloss.clone().or_else(|| found?.gloss.clone());
        let definition = self.definition.clone().or_else(|| found?.definition.clone());
        let found_links =
            found.into_iter().flat_map(|found| &found.links).filter(|link| !self.unlinked.contains(&link.to));
        Entry {
            links: self.links.iter().chain(found_links).cloned().collect(),
            unlinked: self.unlinked.clone(),
            key: key.clone(),
            term,
            variants,
            gloss: gloss.filter(|gloss| !gloss.is_empty()),
            definition: definition.filter(|wording| !wording.text.trim().is_empty()),
            score: found.map_or(1.0, |found| found.score),
            occurrences: found.map(|found| found.occurrences.clone()).unwrap_or_default(),
            status: self.status,
            proposed: found.is_some_and(|found| found.proposed),
            to_check: self.to_check || self.lacks_wording(),
            absent: false,
            found: found.map(|found| found.found.clone()).unwrap_or_default(),
            merged: Vec::new(),
        }
    }

    /// Merges `part` into this edit's entry. It fills only what the edit leaves open.
    pub(super) fn absorb(&self, entry: &mut Entry, part: Entry) {
        if self.variants.is_none() {
            entry.variants.extend(part.spellings().map(str::to_owned));
        }
        if self.gloss.is_none() && entry.gloss.is_none() {
            entry.gloss.clone_from(&part.gloss);
        }
        if self.definition.is_none() && entry.definition.is_none() {
            entry.definition.clone_from(&part.definition);
        }
        entry.links.extend(part.links.iter().filter(|link| !self.unlinked.contains(&link.to)).cloned());
        entry.merged.push(Arc::new(part));
    }
}

/// Cheap to clone, as each step of undo does.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Edits(pub BTreeMap<Key, Arc<Edit>>);

impl Edits {
    pub fn of(&mut self, key: &Key, spelling: &str) -> &mut Edit {
        let fresh = || Arc::new(Edit { spelling: spelling.to_owned(), ..Edit::default() });
        Arc::make_mut(self.0.entry(key.clone()).or_insert_with(fresh))
    }

    /// The entry that `key` has ended up in. A loop of merges, which only joined projects have, merges nothing.
    pub(super) fn destination<'a>(&'a self, key: &'a Key) -> &'a Key {
        let hops = std::iter::successors(Some(key), |key| self.0.get(*key)?.merged_into.as_ref());
        hops.take(self.0.len() + 1)
            .find(|key| self.0.get(*key).is_none_or(|edit| edit.merged_into.is_none()))
            .unwrap_or(key)
    }
}
