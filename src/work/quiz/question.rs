//! One question, before it is given a place and a kind in a paper.

use serde::{Deserialize, Serialize};

use crate::analysis::concepts::Tie;
use crate::text::{Key, fold, is_han};
use crate::work::glossary::{Entry, Wording};

/// What a question asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    /// A term, from its definition.
    #[default]
    Name,
    /// A definition, from its term.
    Meaning,
    /// Which of some terms is a kind or a part of another.
    Member,
    /// The kinds or the parts of a term.
    List,
    /// How two terms differ.
    Difference,
}

/// What a question took from one entry, so that a change of that can be noticed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Basis {
    pub key: Key,
    pub term: String,
    pub definition: Option<String>,
    /// To a broader entry.
    pub link: Option<(Tie, Key)>,
}

impl Basis {
    pub(super) fn of_name(entry: &Entry) -> Self {
        Self { key: entry.key.clone(), term: entry.term.clone(), definition: None, link: None }
    }

    pub(super) fn of_definition(entry: &Entry) -> Self {
        Self { definition: entry.definition.as_ref().map(|wording| wording.text.clone()), ..Self::of_name(entry) }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Question {
    pub form: Form,
    /// The term that it asks for or about.
    pub answer: String,
    /// Other spellings that are right too.
    pub also_right: Vec<String>,
    /// The model answer, where the student writes one out.
    pub definition: Wording,
    /// The question in words. For a term, it is the definition with every name blanked.
    pub prompt: String,
    /// The answer among wrong ones. Empty if the glossary has no fair wrong answers.
    pub choices: Vec<String>,
    /// Further wrong answers, to swap in.
    pub spares: Vec<String>,
    /// `None` in a paper that was saved before this was kept.
    pub(super) basis: Option<Vec<Basis>>,
}

/// A Chinese name without the pinyin that follows it or its characters: 釉（yòu）料, 坯 pī.
fn without_pinyin(name: &str) -> String {
    let is_toned = |c: char| "āáǎàēéěèīíǐìōóǒòūúǔùǖǘǚǜ".contains(c);
    let runs = name.split_inclusive(is_han).flat_map(|run| {
        let latin = run.trim_end_matches(is_han);
        [if latin.contains(is_toned) { "" } else { latin }, &run[latin.len()..]]
    });
    if name.contains(is_han) { runs.collect() } else { name.to_owned() }
}

impl Question {
    pub(super) fn of_meaning(entry: &Entry) -> Self {
        let mut also_right = entry.variants.clone();
        for bare in entry.spellings().map(without_pinyin) {
            if bare != entry.term && !also_right.contains(&bare) {
                also_right.push(bare);
            }
        }
        Self {
            form: Form::Meaning,
            answer: entry.term.clone(),
            also_right,
            definition: entry.definition.clone().unwrap_or_default(),
            basis: Some(vec![Basis::of_definition(entry)]),
            ..Self::default()
        }
    }

    /// The entries that it was made from, its subject first. One that the user wrote has none.
    pub fn basis(&self) -> Vec<Basis> {
        self.basis.clone().unwrap_or_else(|| {
            let (term, definition) = (self.answer.clone(), Some(self.definition.text.clone()));
            vec![Basis { key: Key::of(&term), term, definition, link: None }]
        })
    }

    /// Whether a choice other than the one at this place already reads so.
    pub fn has_other_choice(&self, at: usize, text: &str) -> bool {
        !text.is_empty() && self.choices.iter().enumerate().any(|(other, choice)| other != at && choice == text)
    }

    /// Whether a typed answer is right, whatever its script, case, width and spacing.
    pub fn accepts(&self, typed: &str) -> bool {
        let plain = |text: &str| fold(text).replace(' ', "");
        [&self.answer].into_iter().chain(&self.also_right).any(|right| plain(right) == plain(typed))
    }
}
