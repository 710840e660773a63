//! Counts the corrections to the glossaries of labelled chapters, and where each wanted entry was lost.

use std::fmt;

use shuyu::analysis::concepts::wanted::{Correction, Need, Wanted, corrections};
use shuyu::analysis::concepts::{self, Concept, Lesson, Listing, Model, Tuning};
use shuyu::methods::definitions::THRESHOLD;

pub const COLUMNS: [&str; 8] =
    ["per 10", "listed per must", "delete", "merge", "add", "wrong definition", "missed definition", "printable"];
pub const GATE_COLUMNS: [&str; 5] = ["must", "no candidate", "not judged", "not listed", "not defined"];

/// What an entry must pass to be handed out as it stands.
#[derive(Clone, Copy, PartialEq)]
enum Gate {
    Candidate,
    Judged,
    Listed,
    Defined,
}

#[derive(Default)]
pub struct Tally {
    corrections: Vec<Correction>,
    /// For each `must` entry that was lost, the gate at which it was.
    lost: Vec<Gate>,
    musts: usize,
    listed: usize,
    /// For each definition shown of an entry with labelled wordings, whether it can be printed.
    printable: Vec<bool>,
}

pub fn shown(concept: &Concept) -> Option<&str> {
    concept.offers.first().filter(|offer| offer.score >= THRESHOLD).map(|offer| offer.wording.text.as_str())
}

fn count<T: PartialEq>(all: &[T], kind: T) -> f64 {
    all.iter().filter(|it| **it == kind).count() as f64
}

impl Tally {
    pub fn of_lesson(lesson: &Lesson, model: &Model, tuning: &Tuning) -> Self {
        Self::of_listing(lesson, &concepts::list(&lesson.proposals, &model.score(&lesson.proposals, tuning), tuning))
    }

    pub fn of_listing(lesson: &Lesson, listing: &Listing) -> Self {
        let listed = &listing.concepts[..listing.listed];
        let corrections = corrections(listed.iter().map(|concept| (&concept.keys[..], shown(concept))), lesson.wanted);
        let mut tally = Self { listed: listed.len(), ..Self::default() };
        tally.corrections = corrections.into_iter().map(|(correction, _)| correction).collect();
        for wanted in lesson.wanted.iter().filter(|wanted| wanted.need == Need::Must) {
            tally.musts += 1;
            let keys = wanted.keys();
            match listed.iter().find(|concept| concept.keys.iter().any(|key| keys.contains(key))) {
                Some(concept) => tally.note_definition(wanted, shown(concept)),
                None => tally.lost.push(match lesson.proposals.is_judged(&keys) {
                    None => Gate::Candidate,
                    Some(false) => Gate::Judged,
                    Some(true) => Gate::Listed,
                }),
            }
        }
        tally
    }

    fn note_definition(&mut self, wanted: &Wanted, shown: Option<&str>) {
        if !shown.map_or(wanted.defined_by.is_empty(), |shown| wanted.accepts(shown)) {
            self.lost.push(Gate::Defined);
        }
        if let Some(shown) = shown.filter(|_| wanted.wordings.is_some()) {
            self.printable.push(wanted.printed_as(shown).is_some());
        }
    }

    pub fn add(mut self, other: Self) -> Self {
        self.corrections.extend(other.corrections);
        self.lost.extend(other.lost);
        self.printable.extend(other.printable);
        Self { musts: self.musts + other.musts, listed: self.listed + other.listed, ..self }
    }

    /// For [`COLUMNS`].
    pub fn values(&self) -> impl Iterator<Item = f64> {
        use Correction::{Add, Delete, Merge, MissedDefinition, WrongDefinition};
        let per_must = [10 * self.corrections.len(), self.listed].map(|count| count as f64 / self.musts as f64);
        let kinds = [Delete, Merge, Add, WrongDefinition, MissedDefinition].map(|kind| count(&self.corrections, kind));
        per_must.into_iter().chain(kinds).chain([count(&self.printable, true) / self.printable.len() as f64])
    }

    /// For [`GATE_COLUMNS`].
    pub fn losses(&self) -> impl Iterator<Item = f64> {
        let gates = [Gate::Candidate, Gate::Judged, Gate::Listed, Gate::Defined];
        [self.musts as f64].into_iter().chain(gates.map(|gate| count(&self.lost, gate)))
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let named = COLUMNS.iter().chain(&GATE_COLUMNS).zip(self.values().chain(self.losses()));
        let cells: Vec<String> = named.map(|(name, value)| format!("{name} {}", (value * 1e3).round() / 1e3)).collect();
        out.write_str(&cells.join(", "))
    }
}
