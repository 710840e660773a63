//! What the user has decided. Edits name terms by key, never by place, so they hold for any later analysis.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Entry, Fields};
use crate::analysis::concepts::{Link, Tie};
use crate::text::Key;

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
    /// The term as it was spelled when she first touched it.
    pub spelling: String,
    pub status: Status,
    /// What she typed or picked.
    pub own: Fields,
    /// What the sources gave when she accepted the entry, so that it stays as she saw it until she unticks it.
    pub accepted: Option<Fields>,
    pub dropped_names: Vec<String>,
    /// Beside those that the sources give.
    pub links: Vec<Link>,
    pub unlinked: Vec<(Tie, Key)>,
    pub merged_into: Option<Key>,
    pub to_check: bool,
}

impl Edit {
    /// Whether it is accepted with no wording kept, as in a version 1 project.
    pub fn lacks_wording(&self) -> bool {
        self.status == Status::Accepted && self.accepted.is_none()
    }

    pub(super) fn keep(&mut self, shown: &Entry) {
        let mut kept = shown.sources.pick(&Fields::default(), self.accepted.as_ref());
        if let Some(earlier) = &self.accepted {
            // A blank is filled only with what she has seen in it, and not while a merged entry is filling it.
            kept.english.take_if(|it| earlier.english.is_none() && Some(&it.value) != shown.gloss.as_ref());
            kept.definition.take_if(|it| earlier.definition.is_none() && Some(&it.value) != shown.definition.as_ref());
        }
        self.accepted = Some(kept);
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
