//! The user's changes. They name terms by key, never by place, so they hold for any later analysis.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Entry, Wording};
use crate::span::Span;
use crate::terms::Term;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    #[default]
    Unchecked,
    Accepted,
    Rejected,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Edit {
    /// The term as the text spelled it, by which it is found again if an analysis no longer lists it.
    pub spelling: String,
    pub status: Status,
    pub name: Option<String>,
    pub gloss: Option<String>,
    pub definition: Option<Wording>,
    pub merged_into: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Edits(pub BTreeMap<String, Edit>);

impl Edits {
    pub fn of(&mut self, key: &str, spelling: &str) -> &mut Edit {
        self.0.entry(key.to_owned()).or_insert_with(|| Edit { spelling: spelling.to_owned(), ..Edit::default() })
    }

    /// The entry that `key` has ended up in. A loop of merges, which only a hand-made file has, merges nothing.
    fn destination<'a>(&'a self, key: &'a str) -> &'a str {
        let hops = std::iter::successors(Some(key), |key| self.0.get(*key)?.merged_into.as_deref());
        hops.take(self.0.len() + 1)
            .find(|key| self.0.get(*key).is_none_or(|edit| edit.merged_into.is_none()))
            .unwrap_or(key)
    }

    /// Terms that the analysis lacks are added at the front, where the user will see them.
    pub(super) fn apply<'a>(
        &'a self,
        mut entries: Vec<Entry>,
        mut by_key: FxHashMap<&'a str, usize>,
        text: &str,
    ) -> Vec<Entry> {
        let found = entries.len();
        for (key, edit) in &self.0 {
            let known = by_key
                .get(key.as_str())
                .copied()
                .or_else(|| entries.iter().position(|entry| entry.term == edit.spelling));
            let at = known.unwrap_or_else(|| {
                let places = text.match_indices(&edit.spelling).filter(|_| !edit.spelling.is_empty());
                let occurrences = places.map(|(at, found)| Span::new(at, at + found.len())).collect();
                let (variants, merged, gloss) = Default::default();
                let term = Term {
                    key: key.clone(),
                    term: edit.spelling.clone(),
                    score: 1.0,
                    variants,
                    merged,
                    gloss,
                    occurrences,
                };
                entries.push(Entry::new(&term, false));
                entries.len() - 1
            });
            by_key.insert(key, at);
            let entry = &mut entries[at];
            entry.key.clone_from(key);
            entry.status = edit.status;
            entry.definition = edit.definition.clone().or(entry.definition.take());
            if let Some(gloss) = &edit.gloss {
                entry.gloss = Some(gloss.clone()).filter(|gloss| !gloss.is_empty());
            }
            if let Some(name) = &edit.name {
                entry.variants.insert(0, std::mem::replace(&mut entry.term, name.clone()));
                entry.variants.retain(|variant| variant != name);
            }
        }
        let mut slots: Vec<Option<Entry>> = entries.into_iter().map(Some).collect();
        for key in self.0.keys() {
            let Some(&to) = by_key.get(self.destination(key)) else { continue };
            if let Ok([from, Some(to)]) = slots.get_disjoint_mut([by_key[key.as_str()], to]) {
                from.take().into_iter().for_each(|entry| to.absorb(entry));
            }
        }
        slots.rotate_left(found);
        slots.into_iter().flatten().collect()
    }
}
