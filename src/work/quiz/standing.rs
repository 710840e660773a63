//! How a paper's questions stand with the glossary, which may have changed since they were set.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Basis, Item, Kind, Paper};
use crate::messages::{Message, msg};
use crate::text::Key;
use crate::work::glossary::{Entry, Glossary, Status};

/// From the best to the worst. Those before `OutOfScope` are printed, until she says what to do with them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Standing {
    Current,
    /// Its entry has been merged with that of another question.
    Repeated,
    Changed,
    Dropped,
    Rejected,
    OutOfScope,
    Unfinished,
}

impl Standing {
    pub fn is_printed(self) -> bool {
        self < Self::OutOfScope
    }

    /// Whether it is printed though its entries have changed or gone.
    pub fn is_stale(self) -> bool {
        self.is_printed() && self != Self::Current
    }

    pub fn warning(self) -> Option<Message> {
        match self {
            Self::Current => None,
            Self::Repeated => Some(msg::QUESTION_REPEATED),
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
        let subject = |item: &Item| Some(&entry_of(item.question.basis().first()?, glossary)?.key);
        let subjects: Vec<_> = paper.items.iter().map(subject).collect();
        let standing = |(item, own): (&Item, &Option<_>)| {
            let is_repeated =
                !item.is_hers && own.is_some() && subjects.iter().filter(|other| *other == own).count() > 1;
            item.standing(glossary).max(if is_repeated { Standing::Repeated } else { Standing::Current })
        };
        Self(paper.items.iter().zip(&subjects).map(standing).collect())
    }

    pub fn left_out(&self) -> usize {
        self.0.iter().filter(|standing| !standing.is_printed()).count()
    }

    pub fn stale(&self) -> usize {
        self.0.iter().filter(|standing| standing.is_stale()).count()
    }

    /// The entries that its questions outside the scope are about.
    pub fn subjects_outside(&self, paper: &Paper) -> Vec<Key> {
        let outside = paper.items.iter().zip(&self.0).filter(|(_, standing)| **standing == Standing::OutOfScope);
        outside.filter_map(|(item, _)| Some(item.question.basis().first()?.key.clone())).collect()
    }

    /// The paper with the questions that are printed.
    pub fn to_print(&self, paper: &Paper) -> Paper {
        let printed = paper.items.iter().zip(&self.0).filter(|(_, standing)| standing.is_printed());
        Paper { items: printed.map(|(item, _)| item.clone()).collect(), ..paper.clone() }
    }
}
