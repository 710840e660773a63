//! The glossary as the analysis gives it. No edit changes this.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Entry, Status};
use crate::analysis::concepts::Concept;
use crate::analysis::{Analysis, Settings};
use crate::text::Key;

#[derive(Debug, Default)]
pub struct Base {
    pub(super) entries: Vec<Arc<Entry>>,
    /// Every name's entry.
    places: FxHashMap<Key, usize>,
}

impl Base {
    pub fn new(analysis: &Analysis, settings: &Settings) -> Self {
        let size = settings.size.unwrap_or(analysis.listed);
        let entry = |(rank, concept): (usize, &Arc<Concept>)| {
            let best = concept.offers.first().filter(|offer| offer.score >= settings.definition_threshold);
            Arc::new(Entry {
                key: concept.keys[0].clone(),
                term: concept.term.clone(),
                variants: concept.variants.clone(),
                gloss: concept.gloss.clone(),
                definition: best.map(|offer| offer.wording.clone()),
                links: concept.links.clone(),
                unlinked: Vec::new(),
                score: concept.score,
                occurrences: concept.occurrences.as_slice().into(),
                status: Status::Unchecked,
                proposed: rank < size,
                to_check: false,
                absent: false,
                found: vec![concept.clone()],
                merged: Vec::new(),
            })
        };
        let mut places = FxHashMap::default();
        for (at, concept) in analysis.concepts.iter().enumerate().rev() {
            places.extend(concept.keys[1..].iter().map(|key| (key.clone(), at)));
        }
        places.extend(analysis.concepts.iter().enumerate().map(|(at, concept)| (concept.keys[0].clone(), at)));
        Self { entries: analysis.concepts.iter().enumerate().map(entry).collect(), places }
    }

    pub(super) fn place_of(&self, key: &Key) -> Option<usize> {
        self.places.get(key).copied()
    }

    /// Whether this is an entry's own name, and not just one of its variants.
    pub(super) fn is_headed_by(&self, key: &Key) -> bool {
        self.place_of(key).is_some_and(|at| self.entries[at].key == *key)
    }
}
