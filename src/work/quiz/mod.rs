//! Questions made from the definitions.

mod choices;
mod paper;
mod printed;
mod stem;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use paper::{Item, Kind, Paper, PaperChange, Plan, QuestionChange};
pub use printed::Printed;
pub use stem::{BLANK, mask, stems};

use crate::learn::Random;
use crate::text::fold;
use crate::work::glossary::{Entry, Hierarchy, Relation, Status, Wording};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Question {
    pub answer: String,
    /// Other spellings that are right too.
    pub also_right: Vec<String>,
    pub definition: Wording,
    /// The definition with every name of the term blanked.
    pub prompt: String,
    /// The answer among wrong ones. Empty if the glossary has no fair wrong answers.
    pub choices: Vec<String>,
    /// Further wrong answers, to swap in.
    pub spares: Vec<String>,
}

impl Question {
    /// Whether a typed answer is right, whatever its script, case, width and spacing.
    pub fn accepts(&self, typed: &str) -> bool {
        let plain = |text: &str| fold(text).replace(' ', "");
        [&self.answer].into_iter().chain(&self.also_right).any(|right| plain(right) == plain(typed))
    }
}

/// Sets the questions of one glossary.
pub struct QuestionMaker<'a> {
    entries: &'a [Arc<Entry>],
    hierarchy: Hierarchy<'a>,
    stems: Vec<Option<String>>,
}

impl<'a> QuestionMaker<'a> {
    pub fn new(entries: &'a [Arc<Entry>]) -> Self {
        Self { entries, hierarchy: Hierarchy::new(entries), stems: stems(entries) }
    }

    /// The places of `count` entries to ask about, in a seeded order. A short quiz is drawn from the more important.
    pub fn draw(&self, count: usize, accepted_only: bool, seed: u32) -> Vec<usize> {
        let admitted =
            (0..self.entries.len()).filter(|&at| !accepted_only || self.entries[at].status == Status::Accepted);
        let mut pool: Vec<usize> =
            admitted.filter(|&at| self.stems[at].is_some()).take(count.saturating_mul(2)).collect();
        Random::new(seed.into()).shuffle(&mut pool);
        pool.truncate(count);
        pool
    }

    /// `None` if the entry has no definition worth asking.
    pub fn question(&self, at: usize, relations: &[Relation]) -> Option<Question> {
        let (entry, prompt) = (&self.entries[at], self.stems[at].clone()?);
        let (choices, spares) = self.choices(at, &prompt, relations);
        let (answer, also_right) = (entry.term.clone(), entry.variants.clone());
        Some(Question { answer, also_right, definition: entry.definition.clone()?, prompt, choices, spares })
    }
}
