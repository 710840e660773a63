//! Questions made from the entries, and the paper that is made from those.

mod choices;
mod comparisons;
mod echo;
mod item;
mod paper;
mod printed;
mod question;
mod shape;
mod standing;
mod stem;

use std::sync::Arc;

pub use item::{Item, Kind, QuestionChange};
pub use paper::{MOST_OF_A_KIND, Paper, PaperChange, Plan};
pub use printed::Printed;
pub use question::{Basis, Form, Question};
pub use standing::{Standing, Standings};
pub use stem::{BLANK, mask};

use crate::learn::Random;
use crate::work::glossary::{Coverage, Entry, Hierarchy, Listing, Relation};

/// A paper is drawn from the most important terms, so many times as many as it asks.
const POOL_TIMES: usize = 3;
const FEWEST_LETTERS_FOR_A_NAME: usize = 12;

/// The items of one round. Each round goes on where the last stopped, so that together they reach them all.
pub fn deal<T: Clone>(all: &[T], count: usize, round: u32) -> Vec<T> {
    let count = count.min(all.len());
    let dealt = (round as usize * count).checked_rem(all.len()).unwrap_or(0);
    let mut hand: Vec<T> = all.iter().cycle().skip(dealt).take(count).cloned().collect();
    Random::new(round.into()).shuffle(&mut hand);
    hand
}

/// A round of flash cards, from all the entries that have a definition.
pub fn cards(Listing { entries, .. }: &Listing, count: usize, round: u32) -> Vec<Question> {
    let defined: Vec<&Arc<Entry>> = entries.iter().filter(|entry| entry.definition.is_some()).collect();
    deal(&defined, count, round).into_iter().map(|entry| Question::of_meaning(entry)).collect()
}

/// Sets the questions of one glossary.
pub struct QuestionMaker<'a> {
    entries: &'a [Arc<Entry>],
    coverage: &'a Coverage,
    hierarchy: Hierarchy<'a>,
    stems: Vec<Option<String>>,
}

impl<'a> QuestionMaker<'a> {
    pub fn new(Listing { entries, coverage, .. }: &'a Listing) -> Self {
        Self { entries, coverage, hierarchy: Hierarchy::new(entries), stems: stem::stems(entries) }
    }

    /// The places of the entries whose definitions are worth asking.
    pub fn askable(&self) -> Vec<usize> {
        (0..self.entries.len()).filter(|&at| self.stems[at].is_some()).collect()
    }

    /// Those to set a paper of `count` questions from. The chapters take turns, so that it covers them all.
    pub fn pool(&self, count: usize) -> Vec<usize> {
        let mut taken = vec![0; self.coverage.chapters.len().max(1)];
        let mut turn = |at: usize| {
            let chapter = self.coverage.home_of(&self.entries[at]).unwrap_or(0);
            taken[chapter] += 1;
            taken[chapter]
        };
        let mut in_turns: Vec<(usize, usize)> = self.askable().into_iter().map(|at| (turn(at), at)).collect();
        in_turns.sort_unstable();
        in_turns.into_iter().take(POOL_TIMES * count).map(|(_, at)| at).collect()
    }

    /// It asks for the term, unless the definition gives that away or may fit another: then it asks for the definition. `None` if the
    /// entry has none worth asking.
    pub fn question(&self, at: usize, relations: &[Relation]) -> Option<Question> {
        let (entry, prompt) = (&self.entries[at], self.stems[at].clone()?);
        // A second blank leaves a part of the meaning unsaid, and a few words fit many terms.
        let is_loose = prompt.matches(BLANK).count() > 1 || stem::telling_letters(&prompt) < FEWEST_LETTERS_FOR_A_NAME;
        if is_loose || echo::gives_away(entry, &prompt) {
            return Some(Question { prompt, ..Question::of_meaning(entry) });
        }
        let (choices, spares) = self.choices(at, &prompt, relations);
        Some(Question { form: Form::Name, prompt, choices, spares, ..Question::of_meaning(entry) })
    }

    /// Those about the entries at these places, each with its relations, and then all the comparisons.
    pub fn questions(&self, places: &[usize], relations: &[Vec<Relation>]) -> Vec<Question> {
        let own = places.iter().zip(relations).filter_map(|(&at, relations)| self.question(at, relations));
        own.chain(self.comparisons()).collect()
    }

    /// The place of the entry that an earlier question is about.
    pub fn subject_of(&self, earlier: &Question) -> Option<usize> {
        let first = earlier.basis().into_iter().next()?;
        self.entries.iter().position(|entry| entry.key == first.key || entry.spellings().any(|name| name == first.term))
    }

    /// An earlier question as it would be set now. `at` is its subject.
    pub fn again(&self, earlier: &Question, at: usize, relations: &[Relation]) -> Option<Question> {
        if matches!(earlier.form, Form::Name | Form::Meaning) {
            return self.question(at, relations);
        }
        let is_about_it = |question: &Question| question.basis()[0].key == self.entries[at].key;
        self.comparisons().into_iter().find(|question| question.form == earlier.form && is_about_it(question))
    }
}
