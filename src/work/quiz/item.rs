//! A question in a paper, and what the user can do to it.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{BLANK, Basis, Form, Question};
use crate::messages::{Message, msg};

/// Of a multiple-choice question that she writes.
const OWN_CHOICES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
pub enum Kind {
    Choice,
    Blank,
    TrueOrFalse,
    Matching,
    /// 名词解释.
    Explain,
    /// 简答题.
    Short,
}

impl Kind {
    pub fn name(self) -> Message {
        match self {
            Self::Choice => msg::MULTIPLE_CHOICE,
            Self::Blank => msg::FILL_IN_THE_BLANK,
            Self::TrueOrFalse => msg::TRUE_OR_FALSE,
            Self::Matching => msg::MATCHING,
            Self::Explain => msg::EXPLAIN_THE_TERM,
            Self::Short => msg::SHORT_ANSWER,
        }
    }

    /// What the glossary must have for each question of this kind.
    pub fn need(self) -> Message {
        match self {
            Self::Choice | Self::TrueOrFalse => msg::NEEDS_WRONG_ANSWERS,
            Self::Blank | Self::Matching => msg::NEEDS_FAIR_STEM,
            Self::Explain => msg::NEEDS_DEFINITION,
            Self::Short => msg::NEEDS_SIBLINGS,
        }
    }

    /// Whether the student writes out an answer, which is marked against a model one.
    pub fn is_written_out(self) -> bool {
        matches!(self, Self::Explain | Self::Short)
    }

    /// The one that suits a question best.
    pub(super) fn of(question: &Question) -> Self {
        match question.form {
            Form::Name if question.choices.is_empty() => Self::Blank,
            Form::Name | Form::Member => Self::Choice,
            Form::Meaning => Self::Explain,
            Form::List | Form::Difference => Self::Short,
        }
    }

    pub(super) fn can_ask(self, question: &Question) -> bool {
        match self {
            Self::Blank | Self::Matching | Self::Explain if question.form == Form::Name => true,
            Self::TrueOrFalse => question.form == Form::Name && !question.choices.is_empty(),
            _ => self == Self::of(question),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub kind: Kind,
    pub question: Question,
    /// The term that a true-or-false statement has in its blank.
    pub claim: String,
    /// Whether that statement is true, if she has said.
    #[serde(default)]
    pub verdict: Option<bool>,
    /// Whether she has written, changed or vouched for it. Setting the paper anew then leaves it.
    #[serde(default)]
    pub is_hers: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum QuestionChange {
    Drop,
    ExchangeWith(usize),
    /// Of what is asked.
    Reword(String),
    /// Of the answer, or the model answer.
    Answer(String),
    /// Of the choice at this place.
    TypeChoice(usize, String),
    /// Makes the choice at this place the right one.
    MarkRight(usize),
    /// Puts the next spare in place of this wrong answer.
    Swap(String),
    /// Puts this term in a true-or-false statement.
    Claim(String),
    Verdict(bool),
    /// Takes the question as its entry now gives it, in place of any words of hers.
    Renew(Box<Question>),
    /// Keeps the question as it stands, though its entries are now these.
    Keep(Vec<Basis>),
}

/// She may type a blank as any run of three or more underscores, of either width.
fn with_uniform_blanks(wording: &str) -> String {
    let (characters, is_line) = (Vec::from_iter(wording.chars()), |c: &char| "_＿".contains(*c));
    let runs = characters.chunk_by(|a, b| is_line(a) == is_line(b));
    runs.map(|run| if run.len() > 2 && is_line(&run[0]) { BLANK.to_owned() } else { String::from_iter(run) }).collect()
}

impl Item {
    pub(super) fn new(kind: Kind, question: Question) -> Self {
        Self { kind, claim: question.answer.clone(), question, verdict: None, is_hers: false }
    }

    /// An empty one, for her to write.
    pub(super) fn own(kind: Kind) -> Self {
        let choices = vec![String::new(); if kind == Kind::Choice { OWN_CHOICES } else { 0 }];
        let question = Question { choices, basis: Some(Vec::new()), ..Question::default() };
        Self { is_hers: true, ..Self::new(kind, question) }
    }

    /// What she may reword: the stem, or for 名词解释 the term.
    pub fn wording(&self) -> &str {
        if self.kind == Kind::Explain { &self.question.answer } else { &self.question.prompt }
    }

    /// What the student reads, beside any choices.
    pub fn asked(&self) -> String {
        match self.kind {
            Kind::TrueOrFalse => self.wording().replace(BLANK, &self.claim),
            _ => with_uniform_blanks(self.wording()),
        }
    }

    /// The term, or the model answer.
    pub fn answer(&self) -> &str {
        if self.kind.is_written_out() { &self.question.definition.text } else { &self.question.answer }
    }

    /// What goes in each blank, if it has several and her answer lists as many.
    pub fn answers_by_blank(&self) -> Option<Vec<&str>> {
        let answers: Vec<&str> = self.question.answer.split(['；', ';', '、', '，']).map(str::trim).collect();
        (answers.len() > 1 && answers.len() == self.asked().matches(BLANK).count()).then_some(answers)
    }

    /// The key of a true-or-false statement.
    pub fn is_true(&self) -> bool {
        self.verdict.unwrap_or(self.claim == self.question.answer)
    }

    /// Whether its answer is settled. That of a question which she writes waits for her.
    pub fn has_key(&self) -> bool {
        self.kind.is_written_out() || !self.question.answer.is_empty() || self.verdict.is_some()
    }

    /// Whether a choice speaks of the others, as 以上都不对 and "A and B" do, so that they must keep their order.
    pub(super) fn has_fixed_order(&self) -> bool {
        let names_letters = |choice: &String| {
            let words = choice.split(|c: char| !c.is_ascii_alphanumeric());
            words.filter(|word| ["A", "B", "C", "D"].contains(word)).count() > 1
        };
        let points =
            |choice: &String| ["以上", "上述", "都不", "都是", "above"].iter().any(|word| choice.contains(word));
        self.question.choices.iter().any(|choice| points(choice) || names_letters(choice))
    }

    /// The place of the right one among its choices.
    pub fn right_choice(&self) -> Option<usize> {
        self.question.choices.iter().position(|choice| !choice.is_empty() && *choice == self.question.answer)
    }

    /// Whether it can be printed, and marked.
    pub fn is_finished(&self) -> bool {
        let filled_choices = self.question.choices.iter().filter(|choice| !choice.is_empty()).count();
        self.has_key() && (self.kind != Kind::Choice || filled_choices > 1) && !self.wording().trim().is_empty()
    }

    /// The other names of the old answer are not right for the new.
    fn set_answer(&mut self, answer: String) {
        if !self.question.accepts(&answer) {
            self.question.also_right.clear();
        }
        self.question.answer = answer;
    }

    /// No two choices are alike.
    fn type_choice(&mut self, at: usize, typed: &str) {
        let is_right = self.right_choice() == Some(at);
        if at < self.question.choices.len() && !self.question.has_other_choice(at, typed) {
            typed.clone_into(&mut self.question.choices[at]);
            if is_right {
                self.set_answer(typed.to_owned());
            }
        }
    }

    /// The wrong answer becomes the last spare.
    fn swap(&mut self, wrong: &str) {
        let Question { choices, spares, answer, .. } = &mut self.question;
        let spare = spares.iter().position(|spare| !choices.contains(spare));
        if let Some((choice, spare)) = choices.iter_mut().find(|it| *it == wrong && *it != answer).zip(spare) {
            let spare = spares.remove(spare);
            spares.push(std::mem::replace(choice, spare));
        }
    }

    /// Only if it is about the same entry, since the paper may have changed while the question was made.
    fn renew(&mut self, question: &Question) {
        let is_same = |(old, new): (&Basis, &Basis)| old.key == new.key || question.accepts(&old.term);
        if self.question.basis().first().zip(question.basis().first()).is_some_and(is_same) {
            let wrong = question.choices.iter().find(|it| **it != question.answer).filter(|_| !self.is_true());
            let kind = if self.kind.can_ask(question) { self.kind } else { Kind::of(question) };
            *self = Self { claim: wrong.unwrap_or(&question.answer).clone(), ..Self::new(kind, question.clone()) };
        }
    }

    /// Its place in the paper is the paper's to change.
    pub(super) fn apply(&mut self, change: &QuestionChange) {
        let is_explained = self.kind == Kind::Explain;
        // A question that was saved without its basis is known by words that may be about to change.
        self.question.basis = Some(self.question.basis());
        match change {
            QuestionChange::Drop | QuestionChange::ExchangeWith(_) => return,
            QuestionChange::Renew(question) => return self.renew(question),
            QuestionChange::Reword(typed) => {
                typed.clone_into(if is_explained { &mut self.question.answer } else { &mut self.question.prompt });
            }
            QuestionChange::Answer(typed) if self.kind.is_written_out() => {
                typed.clone_into(&mut self.question.definition.text);
            }
            QuestionChange::Answer(typed) => self.set_answer(typed.trim().to_owned()),
            QuestionChange::TypeChoice(at, typed) => self.type_choice(*at, typed.trim()),
            QuestionChange::MarkRight(at) => {
                if let Some(choice) = self.question.choices.get(*at).cloned() {
                    self.set_answer(choice);
                }
            }
            QuestionChange::Swap(wrong) => self.swap(wrong),
            QuestionChange::Claim(term) => (self.claim, self.verdict) = (term.clone(), None),
            QuestionChange::Verdict(is_true) => self.verdict = Some(*is_true),
            QuestionChange::Keep(basis) => self.question.basis = Some(basis.clone()),
        }
        self.is_hers = true;
    }
}
