//! How a paper's questions stand with the glossary, which may have changed since they were set.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Basis, Item, Kind, Paper};
use crate::messages::{Message, msg};
use crate::work::glossary::{Entry, Glossary, Status};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Standing {
    Current,
    /// These are printed all the same, until she says what to do with them.
    Changed,
    Dropped,
    Rejected,
    /// These are not printed.
    OutOfScope,
    Unfinished,
}

impl Standing {
    pub fn is_printed(self) -> bool {
        self < Self::OutOfScope
    }

    pub fn warning(self) -> Option<Message> {
        match self {
            Self::Current => None,
            Self::Changed => Some(msg::QUESTION_CHANGED),
            Self::Dropped => Some(msg::QUESTION_DROPPED),
            Self::Rejected => Some(msg::QUESTION_REJECTED),
            Self::OutOfScope => Some(msg::QUESTION_OUT_OF_SCOPE),
            Self::Unfinished => Some(msg::QUESTION_UNFINISHED),
        }
    }
}

/// An entry that was merged into another is found by its name among that one's.
fn entry_of<'a>(basis: &Basis, glossary: &'a Glossary) -> Option<&'a Arc<Entry>> {
    glossary.get(&basis.key).or_else(|| glossary.named(&basis.term))
}

/// What a question that took this from an entry would take now.
fn refreshed(basis: &Basis, entry: &Entry) -> Basis {
    let is_linked = |(tie, to): &(_, _)| entry.links.iter().any(|link| link.tie == *tie && link.to == *to);
    let definition = basis.definition.as_ref().map(|_| Basis::of_definition(entry).definition.unwrap_or_default());
    Basis { definition, link: basis.link.clone().filter(is_linked), ..Basis::of_name(entry) }
}

impl Item {
    /// Of the entries that are still in the glossary.
    pub fn current_basis(&self, glossary: &Glossary) -> Vec<Basis> {
        let current = |basis: &Basis| Some(refreshed(basis, entry_of(basis, glossary).filter(|it| it.is_listed())?));
        self.question.basis().iter().filter_map(current).collect()
    }

    /// Whether a wrong answer that it prints has been rejected, or has become a name of the right one.
    fn has_spoilt_choice(&self, glossary: &Glossary) -> bool {
        let shown = match self.kind {
            Kind::Choice => &self.question.choices[..],
            Kind::TrueOrFalse => std::slice::from_ref(&self.claim),
            _ => &[],
        };
        let edited = glossary.entries.iter().filter(|entry| entry.status != Status::Unchecked);
        shown.iter().filter(|name| **name != self.question.answer).any(|wrong| {
            let mut owners = edited.clone().filter(|entry| entry.spellings().any(|name| name == wrong));
            owners.any(|it| it.status == Status::Rejected || it.spellings().any(|name| name == self.question.answer))
        })
    }

    fn standing(&self, glossary: &Glossary) -> Standing {
        let of_basis = |basis: &Basis| match entry_of(basis, glossary) {
            Some(entry) if !glossary.coverage.holds(entry) => Standing::OutOfScope,
            Some(entry) if entry.status == Status::Rejected => Standing::Rejected,
            Some(entry) if entry.is_listed() => match refreshed(basis, entry) {
                now if now == (Basis { key: now.key.clone(), ..basis.clone() }) => Standing::Current,
                _ => Standing::Changed,
            },
            _ => Standing::Dropped,
        };
        let own = match self.is_finished() {
            false => Standing::Unfinished,
            true if !self.is_hers && self.has_spoilt_choice(glossary) => Standing::Changed,
            true => Standing::Current,
        };
        self.question.basis().iter().map(of_basis).fold(own, Standing::max)
    }
}

/// By question.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Standings(pub Vec<Standing>);

impl Standings {
    pub fn new(paper: &Paper, glossary: &Glossary) -> Self {
        Self(paper.items.iter().map(|item| item.standing(glossary)).collect())
    }

    pub fn left_out(&self) -> usize {
        self.0.iter().filter(|standing| !standing.is_printed()).count()
    }

    /// How many are printed though their entries have changed or gone.
    pub fn stale(&self) -> usize {
        self.0.iter().filter(|standing| standing.is_printed() && **standing != Standing::Current).count()
    }

    /// The paper with the questions that are printed.
    pub fn to_print(&self, paper: &Paper) -> Paper {
        let printed = paper.items.iter().zip(&self.0).filter(|(_, standing)| standing.is_printed());
        Paper { items: printed.map(|(item, _)| item.clone()).collect(), ..paper.clone() }
    }
}
