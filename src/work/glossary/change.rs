//! The things that the user can do to entries, and the edits that each leaves.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Edit, Edits, Entry, Glossary, Status, Wording};
use crate::analysis::concepts::{Link, Tie};
use crate::text::Key;

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Judge(Vec<Key>, Status),
    /// Accepts the entry of this name, or makes one.
    Add(String),
    /// The old name becomes a variant. Taking another entry's name merges the two.
    Rename(Key, String),
    DropVariant(Key, String),
    TypeGloss(Key, String),
    TypeDefinition(Key, String),
    Define(Key, Wording),
    /// The target keeps its wording, and takes the other's only where it has none.
    Merge {
        from: Key,
        into: Key,
    },
    Link {
        from: Key,
        tie: Tie,
        to: Key,
    },
    /// Removes every link between two entries.
    Unlink(Key, Key),
    Split {
        part: Key,
        from: Key,
    },
}

impl Change {
    /// Whether this goes on typing in the box where `last` typed, which makes one step of undo with it.
    pub fn continues(&self, last: &Self) -> bool {
        match (self, last) {
            (Self::TypeGloss(key, _), Self::TypeGloss(other, _)) => key == other,
            (Self::TypeDefinition(key, _), Self::TypeDefinition(other, _)) => key == other,
            _ => false,
        }
    }
}

impl Edits {
    /// `shown` is the glossary that the user was looking at. Gives the entry that she is left with, if that is not
    /// the one that she started from.
    pub fn apply(&mut self, change: &Change, shown: &Glossary) -> Option<Key> {
        match change {
            Change::Judge(keys, status) => {
                let keys: FxHashSet<&Key> = keys.iter().collect();
                for entry in shown.entries.iter().filter(|entry| keys.contains(&entry.key)) {
                    self.judge(entry, *status, shown);
                }
            }
            Change::Add(name) => return self.add(name, shown),
            Change::Rename(key, name) => return self.rename(shown.get(key)?, name.trim(), shown),
            Change::DropVariant(key, name) => {
                self.accept(shown.get(key)?).variants.get_or_insert_default().retain(|variant| variant != name);
            }
            Change::TypeGloss(key, gloss) => self.accept(shown.get(key)?).gloss = Some(gloss.trim().to_owned()),
            Change::TypeDefinition(key, text) => {
                let wording = self.accept(shown.get(key)?).definition.get_or_insert_default();
                (wording.text, wording.edited) = (text.trim().to_owned(), true);
            }
            Change::Define(key, wording) => self.accept(shown.get(key)?).definition = Some(wording.clone()),
            Change::Merge { from, into } => return self.merge(shown.get(from)?, shown.get(into)?),
            Change::Link { from, tie, to } if from != to => {
                self.unlink(shown.get(from)?, shown.get(to)?);
                self.accept(shown.get(from)?).links.push(Link { tie: *tie, to: to.clone(), evidence: String::new() });
                self.accept(shown.get(to)?);
            }
            Change::Link { .. } => {}
            Change::Unlink(one, other) => self.unlink(shown.get(one)?, shown.get(other)?),
            Change::Split { part, from } => {
                let whole = shown.get(from)?;
                self.split(whole.merged.iter().find(|merged| merged.key == *part)?, whole);
            }
        }
        None
    }

    /// Keeps today's wording for each entry that a version 1 project accepted, and marks it to check.
    pub fn keep_lacking_wordings(&mut self, shown: &Glossary) {
        for entry in shown.entries.iter().filter(|entry| entry.to_check) {
            if self.0.get(&entry.key).is_some_and(|edit| edit.lacks_wording()) {
                self.accept(entry).to_check = true;
            }
        }
    }

    /// An entry that the user has worked on is one that she wants, as it now reads.
    fn accept(&mut self, entry: &Entry) -> &mut Edit {
        let edit = self.of(&entry.key, &entry.term);
        edit.keep(entry);
        (edit.status, edit.to_check) = (Status::Accepted, false);
        edit
    }

    fn judge(&mut self, entry: &Arc<Entry>, status: Status, shown: &Glossary) {
        if status != Status::Rejected && entry.status == Status::Rejected {
            // While it was out of the glossary, another entry may have taken its name.
            let name = Key::of(&entry.term);
            if let Some(other) = shown.listed().find(|other| Key::of(&other.term) == name) {
                self.merge(entry, other);
                return;
            }
        }
        match status {
            Status::Accepted => drop(self.accept(entry)),
            other => self.of(&entry.key, &entry.term).status = other,
        }
    }

    fn add(&mut self, name: &str, shown: &Glossary) -> Option<Key> {
        let name = name.trim().replace(['\n', '\r'], "");
        if let Some(entry) = shown.named(&name) {
            self.judge(entry, Status::Accepted, shown);
            return Some(entry.key.clone());
        }
        let mut key = Some(Key::of(&name)).filter(|key| !key.is_empty())?;
        // A name that she took away from an entry is still that entry's key.
        while self.0.contains_key(&key) {
            key = Key::of(&format!("{}'", key.as_str()));
        }
        let edit = self.of(&key, &name);
        (edit.status, edit.name, edit.variants) = (Status::Accepted, Some(name.clone()), Some(Vec::new()));
        (edit.gloss, edit.definition) = (Some(String::new()), Some(Wording::default()));
        Some(key)
    }

    fn rename(&mut self, entry: &Entry, name: &str, shown: &Glossary) -> Option<Key> {
        if Key::of(name).is_empty() || name == entry.term {
            return None;
        }
        if let Some(other) = shown.named(name).filter(|other| other.key != entry.key && other.is_listed()) {
            return self.merge(entry, other);
        }
        let edit = self.accept(entry);
        edit.name = Some(name.to_owned());
        edit.variants = Some(entry.spellings().filter(|spelling| *spelling != name).map(str::to_owned).collect());
        None
    }

    fn unlink(&mut self, one: &Entry, other: &Entry) {
        for (from, to) in [(one, other), (other, one)] {
            let (edit, keys) = (self.of(&from.key, &from.term), to.spellings().map(Key::of).chain([to.key.clone()]));
            for key in keys {
                edit.links.retain(|link| link.to != key);
                edit.unlinked.retain(|earlier| *earlier != key);
                edit.unlinked.push(key);
            }
        }
    }

    fn merge(&mut self, from: &Entry, into: &Entry) -> Option<Key> {
        if from.key == into.key {
            return None;
        }
        let part = self.of(&from.key, &from.term);
        part.keep(from);
        part.merged_into = Some(into.key.clone());
        let edit = self.accept(into);
        let new_names = from.spellings().filter(|name| into.spellings().all(|own| own != *name));
        edit.variants.get_or_insert_default().extend(new_names.map(str::to_owned));
        if into.gloss.is_none() && from.gloss.is_some() {
            edit.gloss.clone_from(&from.gloss);
        }
        if into.definition.is_none() && from.definition.is_some() {
            edit.definition.clone_from(&from.definition);
        }
        Some(into.key.clone())
    }

    /// The part takes its names back. If the whole has none left, they are one term, and stay together.
    fn split(&mut self, part: &Entry, whole: &Entry) {
        let taken: Vec<Key> = part.spellings().map(Key::of).collect();
        let mut left = whole.spellings().filter(|name| !taken.contains(&Key::of(name))).map(str::to_owned);
        if let Some(name) = left.next() {
            let edit = self.accept(whole);
            (edit.name, edit.variants) = (Some(name), Some(left.collect()));
            self.accept(part).merged_into = None;
        }
    }
}
