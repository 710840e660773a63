//! Lays the user's edits over the base.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Base, Edits, Entry, Glossary, Sources, Status, occurrences};
use crate::analysis::Located;
use crate::text::Key;

struct Overlay<'a> {
    base: &'a Base,
    edits: &'a Edits,
    /// The base entry that each edit stands in place of. An edit with none is an entry of her own.
    places: FxHashMap<&'a Key, usize>,
    /// By base entry: whether an edited entry has taken its place or taken it in.
    is_taken: Vec<bool>,
}

impl<'a> Overlay<'a> {
    fn new(base: &'a Base, edits: &'a Edits) -> Self {
        let (mut places, mut is_taken) = (FxHashMap::default(), vec![false; base.entries.len()]);
        let by_own_name = edits.0.keys().filter_map(|key| Some((key, base.headed_by(key)?)));
        // Wanting one name of a concept is wanting the concept. Rejecting one is only rejecting that name.
        let wanted = edits.0.iter().filter(|(_, edit)| edit.status != Status::Rejected);
        let by_other_name = wanted.filter_map(|(key, _)| Some((key, base.place_of(key)?)));
        for (key, at) in by_own_name.chain(by_other_name) {
            if !std::mem::replace(&mut is_taken[at], true) {
                places.insert(key, at);
            }
        }
        Self { base, edits, places, is_taken }
    }

    /// A base entry that goes by one of the names that she has settled on is that entry, however the analysis groups
    /// them, so it is taken in as one more source.
    fn entry(&mut self, key: &Key, merged: Vec<Arc<Entry>>) -> Entry {
        let (edit, found) = (&*self.edits.0[key], self.places.get(key).map(|&at| &self.base.entries[at]));
        let mut sources = found.map_or_else(Sources::default, |found| found.sources.clone());
        let accepted = edit.accepted.iter().filter(|_| edit.status == Status::Accepted);
        for fields in accepted.chain([&edit.own]).filter(|_| edit.status != Status::Rejected) {
            let names = fields.name.iter().map(|name| &name.value).chain(&fields.variants);
            for name in names.filter(|name| !edit.dropped_names.contains(name)) {
                if let Some(at) = self.base.headed_by(&Key::of(name)).filter(|&at| !self.is_taken[at]) {
                    self.is_taken[at] = true;
                    sources.extend(&self.base.entries[at].sources);
                }
            }
        }
        let proposed = found.is_some_and(|found| found.proposed);
        Entry { proposed, ..Entry::new(key.clone(), sources, Some(edit), merged) }
    }

    /// In the order of their keys, each with those that were merged into it.
    fn edited_entries(&mut self) -> Vec<Entry> {
        let edits = self.edits;
        let is_part = |key: &Key| edits.destination(key) != key && edits.0.contains_key(edits.destination(key));
        let (parts, wholes): (Vec<&Key>, Vec<&Key>) = edits.0.keys().partition(|key| is_part(key));
        let mut merged: FxHashMap<&Key, Vec<Arc<Entry>>> = FxHashMap::default();
        for key in parts {
            merged.entry(edits.destination(key)).or_default().push(Arc::new(self.entry(key, Vec::new())));
        }
        wholes.into_iter().map(|key| self.entry(key, merged.remove(key).unwrap_or_default())).collect()
    }
}

/// A term that she has linked is listed, so that her link shows. But no two listed entries have one name: an unchecked
/// one gives way.
fn settle_listing(edited: &mut [Entry], edits: &Edits) {
    let links = edits.0.iter().flat_map(|(from, edit)| edit.links.iter().map(move |link| [from, &link.to]));
    let linked: FxHashSet<&Key> = links.flatten().collect();
    let accepted = edited.iter().filter(|entry| entry.status == Status::Accepted);
    let mut names: FxHashSet<Key> = accepted.map(|entry| Key::of(&entry.term)).collect();
    for entry in edited.iter_mut().filter(|entry| entry.status == Status::Unchecked) {
        entry.proposed = (entry.proposed || linked.contains(&entry.key)) && names.insert(Key::of(&entry.term));
    }
}

impl Glossary {
    pub fn new(base: &Base, edits: &Edits, located: &Located) -> Self {
        let mut overlay = Overlay::new(base, edits);
        let mut edited = overlay.edited_entries();
        settle_listing(&mut edited, edits);

        let untouched =
            base.entries.iter().zip(&overlay.is_taken).map(|(entry, is_taken)| (!is_taken).then(|| entry.clone()));
        let mut in_base_order: Vec<Option<Arc<Entry>>> = untouched.collect();
        let (mut entries, mut unlocated) = (Vec::new(), base.unlocated.clone());
        for mut entry in edited {
            unlocated.extend(occurrences::place(&mut entry, located));
            match overlay.places.get(&entry.key) {
                Some(&at) => in_base_order[at] = Some(Arc::new(entry)),
                None => entries.push(Arc::new(entry)),
            }
        }
        entries.extend(in_base_order.into_iter().flatten());
        Self { entries, unlocated, coverage: base.coverage.clone() }
    }
}
