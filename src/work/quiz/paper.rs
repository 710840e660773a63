//! A test paper that the user edits and keeps with her project.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{BLANK, Question};
use crate::learn::Random;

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
    pub fn name(self) -> [&'static str; 2] {
        [
            ["选择题", "Multiple choice"],
            ["填空题", "Fill in the blank"],
            ["判断题", "True or false"],
            ["连线题", "Matching"],
            ["名词解释", "Explain the term"],
        ][self as usize]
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

    /// Puts the next spare in place of a wrong answer, which becomes the last spare.
    pub fn swap(&mut self, wrong: &str) {
        let Question { choices, spares, answer, .. } = &mut self.question;
        if let Some(choice) =
            choices.iter_mut().find(|choice| *choice == wrong && *choice != answer).filter(|_| !spares.is_empty())
        {
            let spare = spares.remove(0);
            spares.push(std::mem::replace(choice, spare));
        }
    }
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
            let question = questions.remove(at);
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

    /// Paper B: the same questions, with their order and that of their choices changed.
    pub fn shuffled(mut self) -> Self {
        let mut random = Random::new(2);
        for section in self.items.chunk_by_mut(|a, b| a.kind == b.kind) {
            section.rotate_left(section.len() / 2);
            for choices in section.iter_mut().map(|item| &mut item.question.choices).filter(|choices| choices.len() > 1)
            {
                let steps = 1 + random.below(choices.len() - 1);
                choices.rotate_left(steps);
            }
        }
        self
    }

    pub fn marks(&self) -> usize {
        self.items.iter().map(|item| self.plan.marks[item.kind as usize]).sum()
    }
}
