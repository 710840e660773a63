//! A test paper that the user edits and keeps with her project.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{BLANK, Question};
use crate::learn::Random;
use crate::messages::{Message, msg};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Choice,
    Blank,
    TrueOrFalse,
    Matching,
    /// 名词解释.
    Explain,
}

impl Kind {
    pub fn name(self) -> Message {
        match self {
            Self::Choice => msg::MULTIPLE_CHOICE,
            Self::Blank => msg::FILL_IN_THE_BLANK,
            Self::TrueOrFalse => msg::TRUE_OR_FALSE,
            Self::Matching => msg::MATCHING,
            Self::Explain => msg::EXPLAIN_THE_TERM,
        }
    }
}

/// How many questions of each kind, and the marks for one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub counts: [usize; 5],
    pub marks: [usize; 5],
}

impl Default for Plan {
    fn default() -> Self {
        Self { counts: [6, 4, 3, 4, 3], marks: [2, 2, 1, 1, 5] }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub kind: Kind,
    pub question: Question,
    /// The term that a true-or-false statement has in its blank.
    pub claim: String,
}

impl Item {
    /// What the student reads, beside any choices.
    pub fn asked(&self) -> String {
        match self.kind {
            Kind::TrueOrFalse => self.question.prompt.replace(BLANK, &self.claim),
            Kind::Explain => self.question.answer.clone(),
            _ => self.question.prompt.clone(),
        }
    }

    /// What she may reword: the stem, or for 名词解释 the model answer.
    pub fn wording(&self) -> &str {
        if self.kind == Kind::Explain { &self.question.definition.text } else { &self.question.prompt }
    }

    fn reword(&mut self, typed: &str) {
        let Question { definition, prompt, .. } = &mut self.question;
        typed.clone_into(if self.kind == Kind::Explain { &mut definition.text } else { prompt });
    }

    /// Puts the next spare in place of a wrong answer, which becomes the last spare.
    fn swap(&mut self, wrong: &str) {
        let Question { choices, spares, answer, .. } = &mut self.question;
        if let Some(choice) =
            choices.iter_mut().find(|choice| *choice == wrong && *choice != answer).filter(|_| !spares.is_empty())
        {
            let spare = spares.remove(0);
            spares.push(std::mem::replace(choice, spare));
        }
    }
}

/// What the user can do to her paper.
#[derive(Clone, Debug, PartialEq)]
pub enum PaperChange {
    Set(Vec<Item>),
    Count(Kind, usize),
    Marks(Kind, usize),
    /// To the question at this place.
    Question(usize, QuestionChange),
}

#[derive(Clone, Debug, PartialEq)]
pub enum QuestionChange {
    Drop,
    ExchangeWith(usize),
    Reword(String),
    /// Replaces this wrong answer.
    Swap(String),
    /// Puts this term in a true-or-false statement.
    Claim(String),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Paper {
    pub plan: Plan,
    /// Those of one kind are together, in the order of the kinds.
    pub items: Vec<Item>,
}

impl Paper {
    /// Each term is asked once. If there are too few, the kinds take turns.
    pub fn new(plan: Plan, mut questions: Vec<Question>, seed: u32) -> Self {
        let (mut items, mut random) = (Vec::new(), Random::new(seed.into()));
        let turns = (0..plan.counts.into_iter().max().unwrap_or(0))
            .flat_map(|turn| Kind::VARIANTS.iter().filter(move |&&kind| turn < plan.counts[kind as usize]));
        for &kind in turns {
            let needs_choices = matches!(kind, Kind::Choice | Kind::TrueOrFalse);
            let suited = questions.iter().position(|question| question.choices.is_empty() != needs_choices);
            let Some(at) = suited.or((!needs_choices && !questions.is_empty()).then_some(0)) else { continue };
            let mut question = questions.remove(at);
            // The class may have practised the question with its choices in their first order.
            random.shuffle(&mut question.choices);
            let wrong =
                question.choices.iter().find(|choice| **choice != question.answer).filter(|_| random.below(2) == 0);
            items.push(Item { kind, claim: wrong.unwrap_or(&question.answer).clone(), question });
        }
        // One pair is nothing to match.
        let is_alone = items.iter().filter(|item| item.kind == Kind::Matching).count() == 1;
        for item in items.iter_mut().filter(|item| is_alone && item.kind == Kind::Matching) {
            item.kind = Kind::Blank;
        }
        items.sort_by_key(|item| item.kind);
        Self { plan, items }
    }

    /// Every question, as a choice where it has wrong answers and `with_choices`, and else as a blank.
    pub fn of_all(questions: Vec<Question>, with_choices: bool) -> Self {
        let item = |question: Question| {
            let kind = if with_choices && !question.choices.is_empty() { Kind::Choice } else { Kind::Blank };
            Item { kind, claim: question.answer.clone(), question }
        };
        let mut items: Vec<Item> = questions.into_iter().map(item).collect();
        items.sort_by_key(|item| item.kind);
        Self { plan: Plan::default(), items }
    }

    pub fn apply(&mut self, change: &PaperChange) {
        match change {
            PaperChange::Set(items) => self.items.clone_from(items),
            PaperChange::Count(kind, count) => self.plan.counts[*kind as usize] = *count,
            PaperChange::Marks(kind, marks) => self.plan.marks[*kind as usize] = *marks,
            PaperChange::Question(at, _) if *at >= self.items.len() => {}
            PaperChange::Question(at, QuestionChange::Drop) => _ = self.items.remove(*at),
            PaperChange::Question(at, QuestionChange::ExchangeWith(other)) => {
                if self.items.get(*other).is_some_and(|other| other.kind == self.items[*at].kind) {
                    self.items.swap(*at, *other);
                }
            }
            PaperChange::Question(at, QuestionChange::Reword(typed)) => self.items[*at].reword(typed),
            PaperChange::Question(at, QuestionChange::Swap(wrong)) => self.items[*at].swap(wrong),
            PaperChange::Question(at, QuestionChange::Claim(term)) => self.items[*at].claim.clone_from(term),
        }
    }

    pub fn marks(&self) -> usize {
        self.items.iter().map(|item| self.plan.marks[item.kind as usize]).sum()
    }
}
