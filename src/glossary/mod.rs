//! What does the user see and keep: the four methods' findings as entries, with their edits on top?

mod edits;
pub mod map;
mod project;
pub mod quiz;
mod see_also;
mod wording;

use rustc_hash::FxHashMap;

pub use edits::{Edit, Edits, Status};
pub use project::{Project, ProjectError};
pub use see_also::{Relation, SeeAlso};
pub use wording::Wording;

use crate::analysis::Analysis;
use crate::input::Corpus;
use crate::span::Span;
use crate::terms::Term;

/// A definition's score is scaled by this where the term is not the sentence's main one, or is a pronoun in it.
const INDIRECT: f32 = 0.85;
/// A definition brings its term into the glossary if the term scores at least this, or the definition that.
const TERMLIKE: f32 = 0.03;
const SURE: f32 = 0.85;

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub key: String,
    pub term: String,
    pub variants: Vec<String>,
    pub gloss: Option<String>,
    pub score: f32,
    pub occurrences: Vec<Span>,
    pub status: Status,
    /// Whether the analysis puts it in the glossary. The rest are there to be searched and accepted.
    pub proposed: bool,
    /// The user's, or else the best that the text has.
    pub definition: Option<Wording>,
    /// Places in [`Analysis::definitions`], best first, some perhaps below the threshold.
    pub candidates: Vec<usize>,
    /// The keys and names of the entries that the user merged into this one.
    pub merged: Vec<(String, String)>,
}

impl Entry {
    fn new(term: &Term, proposed: bool) -> Self {
        let Term { key, term, score, variants, gloss, occurrences, .. } = term.clone();
        let (status, definition, candidates, merged) = Default::default();
        Self { key, term, variants, gloss, score, occurrences, status, proposed, definition, candidates, merged }
    }

    pub fn is_listed(&self) -> bool {
        self.status == Status::Accepted || (self.proposed && self.status != Status::Rejected)
    }

    /// Every way of writing it, its gloss included.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        [&self.term].into_iter().chain(&self.variants).chain(&self.gloss).map(String::as_str)
    }

    fn absorb(&mut self, other: Self) {
        self.merged.push((other.key, other.term.clone()));
        self.variants.extend([other.term].into_iter().chain(other.variants));
        self.gloss = self.gloss.take().or(other.gloss);
        self.definition = self.definition.take().or(other.definition);
        self.proposed |= other.proposed;
        self.candidates.extend(other.candidates);
        self.occurrences.extend(other.occurrences);
        self.occurrences.sort_by_key(|span| (span.start, u32::MAX - span.end));
        self.occurrences.dedup_by(|later, earlier| later.overlaps(*earlier));
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Glossary {
    /// Best first.
    pub entries: Vec<Entry>,
}

impl Glossary {
    pub fn new(corpus: &Corpus, analysis: &Analysis, edits: &Edits, threshold: f32) -> Self {
        let ranking = &analysis.ranking;
        let mut entries: Vec<Entry> =
            ranking.terms.iter().enumerate().map(|(rank, term)| Entry::new(term, rank < ranking.cut_off)).collect();
        let mut by_key: FxHashMap<&str, usize> = FxHashMap::default();
        for (at, term) in ranking.terms.iter().enumerate() {
            by_key.extend([&term.key].into_iter().chain(&term.merged).map(|key| (key.as_str(), at)));
        }
        let mut indirect = Vec::new();
        for (at, definition) in analysis.definitions.iter().enumerate() {
            for (place, term) in definition.terms.iter().enumerate() {
                let Some(&entry) = by_key.get(term.key.as_str()) else { continue };
                entries[entry].candidates.push(at);
                entries[entry].proposed |=
                    definition.score >= threshold && (entries[entry].score >= TERMLIKE || definition.score >= SURE);
                indirect.extend((place > 0 || definition.pronoun.is_some()).then_some((at, entry)));
            }
        }
        indirect.sort_unstable();
        for (entry, Entry { candidates, .. }) in entries.iter_mut().enumerate() {
            let worth = |&at: &usize| {
                analysis.definitions[at].score
                    * if indirect.binary_search(&(at, entry)).is_ok() { INDIRECT } else { 1.0 }
            };
            candidates.dedup();
            candidates.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
        }
        let mut entries = edits.apply(entries, by_key, &corpus.text);
        for entry in entries.iter_mut().filter(|entry| entry.definition.is_none()) {
            let best = entry
                .candidates
                .iter()
                .map(|&at| &analysis.definitions[at])
                .find(|definition| definition.score >= threshold);
            entry.definition = best.map(|definition| Wording::of(corpus, definition));
        }
        // The user's way to say that an entry has no definition is to empty it.
        entries.iter_mut().for_each(|entry| drop(entry.definition.take_if(|wording| wording.text.trim().is_empty())));
        Self { entries }
    }

    pub fn listed(&self) -> impl Iterator<Item = &Entry> + Clone {
        self.entries.iter().filter(|entry| entry.is_listed())
    }

    /// Leaves only what the user has accepted, so that no unchecked term turns up as a relation or a wrong answer.
    pub fn keep_accepted(&mut self) {
        self.entries.retain(|entry| entry.status == Status::Accepted);
    }

    /// The entry that has this name, or else this variant.
    pub fn named(&self, name: &str) -> Option<&Entry> {
        let (entries, key) = (self.entries.iter(), name.to_lowercase());
        entries
            .clone()
            .find(|entry| entry.term == name || entry.key == key)
            .or_else(|| entries.clone().find(|entry| entry.variants.iter().any(|v| v == name)))
    }

    pub fn get(&self, key: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.key == key)
    }
}
