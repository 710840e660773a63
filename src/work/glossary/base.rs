//! The glossary as the analysis and the termbase give it. No edit changes this.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Coverage, Entry, Sources, occurrences};
use crate::analysis::{Joined, Located, Settings};
use crate::text::Key;
use crate::work::termbase::{Keyed, Record, Standing};

#[derive(Debug, Default)]
pub struct Base {
    pub(super) entries: Vec<Arc<Entry>>,
    /// Every name's entry.
    places: FxHashMap<Key, usize>,
    /// The names that the text has yet to be searched for.
    pub unlocated: Vec<Key>,
    pub(super) coverage: Coverage,
}

/// What will become one entry.
struct Group {
    key: Key,
    sources: Sources,
    is_proposed: bool,
}

/// The analysis's concepts, as the termbase's records are added to them.
struct Grouping {
    groups: Vec<Group>,
    places: FxHashMap<Key, usize>,
}

impl Grouping {
    fn new(joined: &Joined, settings: &Settings) -> Self {
        let (size, threshold) = (settings.size.unwrap_or(joined.listed), settings.definition_threshold);
        let (mut groups, mut places) = (Vec::new(), FxHashMap::default());
        for (at, &rank) in joined.order.iter().enumerate() {
            let concept = &joined.concepts[rank];
            let sources = Sources { concepts: vec![concept.clone()], threshold, ..Sources::default() };
            groups.push(Group { key: concept.keys[0].clone(), sources, is_proposed: rank < size });
            places.insert(concept.keys[0].clone(), at);
            for variant in &concept.keys[1..] {
                places.entry(variant.clone()).or_insert(at);
            }
        }
        Self { groups, places }
    }

    fn headed_by(&self, key: &Key) -> Option<usize> {
        self.places.get(key).copied().filter(|&at| self.groups[at].key == *key)
    }

    /// Adds a record to the group that has its term, or that one of its variants heads. Failing that, or if that
    /// group has another term's record of another concept, it gets a group of its own, provided that the text has it.
    fn add(&mut self, record: &Record, keys: &[Key], located: &Located) {
        let term = &keys[0];
        let with_term = self.places.get(term).copied();
        let home = with_term.or_else(|| keys[1..].iter().find_map(|key| self.headed_by(key)));
        let fits = |at: &usize| {
            let rows = &self.groups[*at].sources.records;
            rows.iter().all(|other| !other.contradicts(record))
                || rows.iter().any(|other| Key::of(&other.term) == *term)
        };
        let is_in_text = |key: &Key| self.places.contains_key(key) || located.get(key).is_some_and(|it| !it.is_empty());
        let at = match home.filter(fits) {
            Some(at) => at,
            None if keys.iter().any(is_in_text) => {
                if let Some(other) = with_term {
                    self.groups[other].sources.ceded.push(term.clone());
                }
                self.groups.push(Group { key: term.clone(), sources: Sources::default(), is_proposed: true });
                self.groups.len() - 1
            }
            None => return,
        };
        self.groups[at].sources.records.push(Arc::new(record.clone()));
        self.groups[at].is_proposed = true;
        self.places.insert(term.clone(), at);
    }

    /// Where the termbase says that two of the text's concepts are one, the record's group takes in the other.
    fn join_variants(&mut self, keys: &[Key]) {
        let Some(&at) = self.places.get(&keys[0]) else { return };
        for variant in &keys[1..] {
            match self.headed_by(variant) {
                Some(other) if self.groups[other].sources.records.is_empty() => {
                    let joined = std::mem::take(&mut self.groups[other].sources);
                    for key in joined.concepts.iter().flat_map(|concept| &concept.keys) {
                        self.places
                            .entry(key.clone())
                            .and_modify(|place| *place = if *place == other { at } else { *place });
                    }
                    self.groups[at].sources.extend(&joined);
                }
                _ => _ = self.places.entry(variant.clone()).or_insert(at),
            }
        }
    }
}

impl Base {
    pub fn new(joined: &Joined, coverage: Coverage, settings: &Settings, termbase: &Keyed, located: &Located) -> Self {
        let mut grouping = Grouping::new(joined, settings);
        let offering = termbase.iter().filter(|(record, _)| record.standing != Standing::Deprecated);
        let (rejected, mut wanted): (Vec<_>, Vec<_>) = offering.partition(|(record, _)| record.is_rejected);
        wanted.sort_by_key(|(record, _)| record.standing);
        for (_, keys) in rejected {
            if let Some(at) = grouping.headed_by(&keys[0]) {
                grouping.groups[at].is_proposed = false;
            }
        }
        let unknown = wanted.iter().flat_map(|(_, keys)| *keys).filter(|key| !located.contains_key(key));
        let mut unlocated: Vec<Key> = unknown.cloned().collect();
        // A record of a concept's own name has the first claim to it.
        let (first, others): (Vec<_>, Vec<_>) =
            wanted.iter().partition(|(_, keys)| grouping.headed_by(&keys[0]).is_some());
        for (record, keys) in first.into_iter().chain(others) {
            grouping.add(record, keys, located);
        }
        for (_, keys) in wanted {
            grouping.join_variants(keys);
        }

        let Grouping { groups, mut places } = grouping;
        let (mut entries, mut new_places) = (Vec::new(), Vec::new());
        for Group { key, sources, is_proposed } in groups {
            new_places.push(entries.len());
            if !sources.is_empty() {
                let mut entry = Entry { proposed: is_proposed, ..Entry::new(key, sources, None, Vec::new()) };
                unlocated.extend(occurrences::place(&mut entry, located));
                entries.push(Arc::new(entry));
            }
        }
        for place in places.values_mut() {
            *place = new_places[*place];
        }
        Self { entries, places, unlocated, coverage }
    }

    pub(super) fn place_of(&self, key: &Key) -> Option<usize> {
        self.places.get(key).copied()
    }

    /// The entry whose own name this is, in the text or in the termbase, and not just one of its variants.
    pub(super) fn headed_by(&self, key: &Key) -> Option<usize> {
        let is_head = |entry: &Entry| entry.key == *key || (!entry.is_as_found && Key::of(&entry.term) == *key);
        self.place_of(key).filter(|&at| is_head(&self.entries[at]))
    }
}
