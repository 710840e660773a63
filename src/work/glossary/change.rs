//! The things that the user can do to entries, and the edits that each leaves.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Edit, Edits, Entry, Fields, Glossary, Offer, Origin, Status, Wording};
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
    PickGloss(Key, Offer<String>),
    TypeDefinition(Key, String),
    PickDefinition(Key, Offer<Wording>),
    /// The target keeps its wording, and shows the other's only where it has none.
    Merge {
        from: Key,
        into: Key,
    },
    /// `part` is an entry that she merged in, or another name that the entry has.
    Split {
        part: Key,
        from: Key,
    },
    /// It changes the verdict on neither entry.
    Link {
        from: Key,
        tie: Tie,
        to: Key,
    },
    /// Removes the links of one kind between two entries.
    Unlink(Key, Tie, Key),
    /// Takes a term from under one broader term, and makes it the same to another. `None` is a section of the text.
    Move {
        term: Key,
        tie: Tie,
        from: Option<Key>,
        to: Option<Key>,
    },
}

impl Edits {
    /// `shown` is the glossary that the user was looking at. Gives the entry that she is left with, if that is not
    /// the one that she started from. Nothing is merged into a rejected entry, or linked with one.
    pub fn apply(&mut self, change: &Change, shown: &Glossary) -> Option<Key> {
        let unrejected = |key: &Key| shown.get(key).filter(|entry| entry.status != Status::Rejected);
        match change {
            Change::Judge(keys, status) => {
                let keys: FxHashSet<&Key> = keys.iter().collect();
                for entry in shown.entries.iter().filter(|entry| keys.contains(&entry.key)) {
                    self.judge(entry, *status, shown);
                }
            }
            Change::Add(name) => return self.add(name, shown),
            Change::Rename(key, name) => return self.rename(shown.get(key)?, name.trim(), shown),
            Change::DropVariant(key, name) => self.revise(shown.get(key)?, shown).dropped_names.push(name.clone()),
            Change::TypeGloss(key, typed) => {
                self.revise(shown.get(key)?, shown).own.english = Some(Offer::typed(typed.trim().to_owned()));
            }
            Change::PickGloss(key, offer) => self.revise(shown.get(key)?, shown).own.english = Some(offer.clone()),
            Change::TypeDefinition(key, typed) => {
                let entry = shown.get(key)?;
                let source = entry.definition.as_ref().and_then(|wording| wording.source.clone());
                let wording = Wording { text: typed.trim().to_owned(), source, edited: true };
                self.revise(entry, shown).own.definition = Some(Offer::typed(wording));
            }
            Change::PickDefinition(key, offer) => {
                self.revise(shown.get(key)?, shown).own.definition = Some(offer.clone());
            }
            Change::Merge { from, into } => return self.merge(shown.get(from)?, unrejected(into)?, shown),
            Change::Split { part, from } => {
                let whole = shown.get(from)?;
                match whole.merged.iter().find(|merged| merged.key == *part) {
                    Some(merged) => self.split(merged, whole, shown),
                    None => return self.split_name(part, whole, shown),
                }
            }
            Change::Link { from, tie, to } => self.link(unrejected(from)?, *tie, unrejected(to)?),
            Change::Unlink(one, tie, other) => self.unlink(shown.get(one)?, *tie, shown.get(other)?),
            Change::Move { term, tie, from, to } => {
                let term = unrejected(term)?;
                if let Some(from) = from.as_ref().and_then(|key| shown.get(key)) {
                    self.unlink(term, *tie, from);
                }
                self.link(term, *tie, unrejected(to.as_ref()?)?);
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

    fn accept(&mut self, entry: &Entry) -> &mut Edit {
        let edit = self.of(&entry.key, &entry.term);
        edit.keep(entry);
        (edit.status, edit.to_check) = (Status::Accepted, false);
        edit
    }

    /// An entry that the user works on is one that she wants, as it now reads.
    fn revise(&mut self, entry: &Entry, shown: &Glossary) -> &mut Edit {
        self.judge(entry, Status::Accepted, shown);
        self.of(&entry.key, &entry.term)
    }

    fn judge(&mut self, entry: &Entry, status: Status, shown: &Glossary) {
        // While it was out of the glossary, another entry may have taken its name.
        if status != Status::Rejected
            && !entry.is_listed()
            && self.0.contains_key(&entry.key)
            && let Some(other) = shown.named(&entry.term).filter(|other| other.is_listed())
            && Key::of(&other.term) == Key::of(&entry.term)
        {
            self.merge(entry, other, shown);
            return;
        }
        match status {
            Status::Accepted => _ = self.accept(entry),
            Status::Rejected => self.of(&entry.key, &entry.term).status = status,
            Status::Unchecked => self.uncheck(entry),
        }
    }

    /// The entry follows its sources again, if it has any left, in all that she has not typed or picked.
    fn uncheck(&mut self, entry: &Entry) {
        let edit = self.of(&entry.key, &entry.term);
        (edit.status, edit.to_check) = (Status::Unchecked, false);
        if !entry.sources.is_empty() {
            edit.accepted = None;
        }
        if entry.merged.is_empty() && *edit == (Edit { spelling: edit.spelling.clone(), ..Edit::default() }) {
            self.0.remove(&entry.key);
        }
    }

    fn add(&mut self, name: &str, shown: &Glossary) -> Option<Key> {
        let name = name.trim().replace(['\n', '\r'], "");
        if let Some(entry) = shown.named(&name) {
            self.judge(entry, Status::Accepted, shown);
            return Some(entry.key.clone());
        }
        self.add_entry(name, Fields::default())
    }

    fn add_entry(&mut self, name: String, accepted: Fields) -> Option<Key> {
        let mut key = Some(Key::of(&name)).filter(|key| !key.is_empty())?;
        // A name that she took away from an entry is still that entry's key.
        while self.0.contains_key(&key) {
            key = Key::of(&format!("{}'", key.as_str()));
        }
        let edit = self.of(&key, &name);
        (edit.status, edit.accepted) = (Status::Accepted, Some(accepted));
        edit.own.name = Some(Offer::typed(name));
        Some(key)
    }

    /// A name that was wrongly taken for the entry's becomes an entry, with the best of its wordings that has the name.
    fn split_name(&mut self, part: &Key, whole: &Entry, shown: &Glossary) -> Option<Key> {
        let name = whole.separable_names().find(|name| Key::of(name) == *part)?;
        let spellings = whole.variants.iter().filter(|variant| Key::of(variant) == *part).cloned();
        self.revise(whole, shown).dropped_names.extend(spellings);
        if let Some(namesake) = shown.entries.iter().find(|other| Key::of(&other.term) == *part) {
            self.judge(namesake, Status::Accepted, shown);
            return Some(namesake.key.clone());
        }
        let found = whole.sources.wordings().find(|offer| offer.value.wording.text.contains(name));
        let definition = found.map(|offer| Offer { value: offer.value.wording.clone(), origin: offer.origin });
        self.add_entry(name.to_owned(), Fields { definition, ..Fields::default() })
    }

    fn rename(&mut self, entry: &Entry, name: &str, shown: &Glossary) -> Option<Key> {
        if Key::of(name).is_empty() || name == entry.term {
            return None;
        }
        if let Some(other) = shown.named(name).filter(|other| other.key != entry.key && other.is_listed()) {
            return self.merge(entry, other, shown);
        }
        let edit = self.accept(entry);
        edit.own.name = Some(Offer::typed(name.to_owned()));
        edit.dropped_names.retain(|dropped| dropped != name && *dropped != entry.term);
        // A name that a source gave stays among the variants by itself.
        if entry.origins.term <= Origin::Saved || entry.sources.is_empty() {
            edit.own.variants.push(entry.term.clone());
        }
        None
    }

    /// Two entries have at most one named relation, and may be each other's "see also" beside it.
    fn link(&mut self, from: &Entry, tie: Tie, to: &Entry) {
        if from.key == to.key {
            return;
        }
        let displaced = if tie == Tie::SeeAlso { &[Tie::SeeAlso][..] } else { &[Tie::KindOf, Tie::PartOf] };
        for &other_tie in displaced {
            self.unlink(from, other_tie, to);
        }
        self.of(&from.key, &from.term).links.push(Link { tie, to: to.key.clone(), evidence: String::new() });
    }

    fn unlink(&mut self, one: &Entry, tie: Tie, other: &Entry) {
        for (from, to) in [(one, other), (other, one)] {
            let edit = self.of(&from.key, &from.term);
            for key in to.spellings().map(Key::of).chain([to.key.clone()]) {
                edit.links.retain(|link| link.tie != tie || link.to != key);
                if !edit.unlinked.contains(&(tie, key.clone())) {
                    edit.unlinked.push((tie, key));
                }
            }
        }
    }

    fn merge(&mut self, from: &Entry, into: &Arc<Entry>, shown: &Glossary) -> Option<Key> {
        if from.key == into.key {
            return None;
        }
        let part = self.of(&from.key, &from.term);
        part.keep(from);
        part.merged_into = Some(into.key.clone());
        let whole = self.revise(into, shown);
        whole.dropped_names.retain(|dropped| from.spellings().all(|name| name != dropped));
        // A field that she had emptied is open to the part's.
        for fields in whole.accepted.iter_mut().chain([&mut whole.own]) {
            fields.english.take_if(|_| into.gloss.is_none());
            fields.definition.take_if(|_| into.definition.is_none());
        }
        Some(into.key.clone())
    }

    /// The part takes back all that it brought. If that leaves the whole no name, they are one term, and stay together.
    fn split(&mut self, part: &Entry, whole: &Entry, shown: &Glossary) {
        let taken: Vec<Key> = part.spellings().map(Key::of).collect();
        let is_taken = |name: &str| taken.contains(&Key::of(name));
        let Some(name) = whole.spellings().find(|name| !is_taken(name)) else { return };
        let namesake = |other: &&Arc<Entry>| other.key != whole.key && other.is_listed();
        if [name, &part.term]
            .into_iter()
            .any(|name| shown.named(name).filter(namesake).is_some_and(|it| Key::of(&it.term) == Key::of(name)))
        {
            return;
        }
        let edit = self.accept(whole);
        if name != whole.term {
            edit.own.name = Some(Offer::typed(name.to_owned()));
        }
        edit.dropped_names.extend(whole.spellings().filter(|name| is_taken(name)).map(str::to_owned));
        // She may have picked the part's wording for the whole, and a version 2 project copied it.
        for fields in edit.accepted.iter_mut().chain([&mut edit.own]) {
            fields.english.take_if(|it| it.origin == Origin::Saved && Some(&it.value) == part.gloss.as_ref());
            fields.definition.take_if(|it| {
                Some(&it.value) == part.definition.as_ref()
                    && whole.sources.wordings().all(|own| own.value.wording != it.value)
            });
        }
        self.accept(part).merged_into = None;
    }
}
