//! Keeps the rows that the user has seen in their places when the close reading changes the glossary under them.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::arrangement::Row;
use crate::messages::{Message, msg};
use crate::text::Key;
use crate::work::glossary::{Entry, Glossary, Status};

/// What the close reading has done to a row.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    New,
    Reworded,
    /// It is no longer listed.
    Dropped,
    /// Its term has become a name of another entry, or is none at all, so there is nothing to judge.
    Merged,
}

impl Mark {
    pub fn name(self) -> Message {
        match self {
            Self::New => msg::NEW,
            Self::Reworded => msg::REWORDED,
            Self::Dropped => msg::NO_LONGER_LISTED,
            Self::Merged => msg::JOINED_TO_ANOTHER,
        }
    }
}

/// The rows as they were when the last chapter's reading came.
pub struct Pins(Vec<Row>);

fn by_key(glossary: &Glossary) -> FxHashMap<&Key, &Arc<Entry>> {
    glossary.entries.iter().map(|entry| (&entry.key, entry)).collect()
}

fn wording(entry: &Entry) -> Option<&String> {
    entry.definition.as_ref().map(|wording| &wording.text)
}

impl Pins {
    pub fn new(seen: &[Row], read: &Glossary) -> Self {
        let entries = by_key(read);
        // A row keeps the mark that an earlier chapter's reading gave it.
        let pin = |row: &Row| match entries.contains_key(&row.entry.key) {
            true => Row { mark: row.mark.filter(|&mark| mark != Mark::Merged), ..row.clone() },
            false => Row { mark: Some(Mark::Merged), ..row.clone() },
        };
        Self(seen.iter().map(pin).collect())
    }

    /// The pinned rows in their order, and then the other rows of `fresh`. A pinned row leaves
    /// only by the user's own doing.
    pub fn arrange(&self, fresh: Vec<Row>, glossary: &Glossary) -> Vec<Row> {
        let entries = by_key(glossary);
        let mut unpinned: FxHashMap<&Key, usize> =
            fresh.iter().enumerate().map(|(at, row)| (&row.entry.key, at)).collect();
        let mut rows = Vec::new();
        for pin in &self.0 {
            let belongs = unpinned.remove(&pin.entry.key).is_some();
            match entries.get(&pin.entry.key) {
                Some(&now) if belongs || now.status == pin.entry.status => {
                    let was_listed = pin.entry.is_listed() || pin.mark == Some(Mark::Dropped);
                    let mark = match pin.mark {
                        _ if was_listed && pin.is_in_filter && !(now.is_listed() && glossary.coverage.holds(now)) => {
                            Some(Mark::Dropped)
                        }
                        Some(Mark::New | Mark::Reworded) => pin.mark,
                        _ => (wording(now) != wording(&pin.entry)).then_some(Mark::Reworded),
                    };
                    rows.push(Row {
                        entry: now.clone(),
                        mark: mark.filter(|_| now.status == Status::Unchecked),
                        ..*pin
                    });
                }
                None if pin.mark == Some(Mark::Merged) => rows.push(pin.clone()),
                _ => {}
            }
        }
        let new = fresh.iter().filter(|row| unpinned.contains_key(&row.entry.key));
        rows.extend(
            new.map(|row| Row { mark: (row.entry.status == Status::Unchecked).then_some(Mark::New), ..row.clone() }),
        );
        rows
    }
}
