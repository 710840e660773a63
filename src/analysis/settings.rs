//! What goes into an analysis beside the text.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::input::chapters::Correction;
use crate::methods::definitions::labels::Line;
use crate::methods::{coreference, definitions, terms};
use crate::text::{is_han, is_inside_locants};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub term_method: terms::Method,
    pub rules: terms::rules::Thresholds,
    pub known_terms: Vec<String>,
    pub stop_words: Vec<String>,
    pub definition_method: definitions::Method,
    /// Higher for precision, lower for recall. The glossary applies it, so changing it needs no new analysis.
    pub definition_threshold: f32,
    pub coreference_method: coreference::Method,
    /// How many concepts the glossary lists, if the user has said. This too needs no new analysis.
    pub size: Option<usize>,
    /// Whether the English of the text is a translation of its Chinese, and gives the terms their English.
    pub is_translated: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            term_method: Default::default(),
            rules: Default::default(),
            known_terms: Vec::new(),
            stop_words: Vec::new(),
            definition_method: Default::default(),
            definition_threshold: definitions::THRESHOLD,
            coreference_method: Default::default(),
            size: None,
            is_translated: false,
        }
    }
}

impl Settings {
    /// Known terms or stop words as people type them: one a line, or with commas between. A line may also be a jieba
    /// dictionary's, with a frequency and a tag after its word.
    pub fn word_list(typed: &str) -> Vec<String> {
        let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        let mut words: Vec<String> = Vec::new();
        for line in typed.split(['\n', '\r']) {
            let is_tag = |word: &str, tag: &str| {
                word.contains(is_han) && tag.len() <= 3 && tag.bytes().all(|byte| byte.is_ascii_lowercase())
            };
            let line = match line.split_whitespace().collect::<Vec<_>>()[..] {
                [word, count, _] if is_number(count) => word,
                [word, extra] if is_tag(word, extra) || (word.contains(is_han) && is_number(extra)) => word,
                _ => line,
            };
            let mut start = 0;
            for (at, mark) in line.match_indices(['\t', ',', '，', '、', ';', '；']).chain([(line.len(), "")]) {
                if !matches!(mark, "," | "，") || !is_inside_locants(&line[start..at], &line[at + mark.len()..]) {
                    words.push(line[start..at].trim().trim_matches('"').to_owned());
                    start = at + mark.len();
                }
            }
        }
        words.retain(|word| !word.is_empty());
        words
    }
}

/// All that an analysis depends on beside the text. A termbase and edits are no part of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Inputs {
    pub(super) settings: Settings,
    /// The sentences that the user has labelled, and those that the definition model is retrained on.
    pub(super) labels: Arc<Vec<Line>>,
    pub(super) taught: Arc<Vec<Line>>,
    /// To the chapters.
    pub(super) corrections: Arc<Vec<Correction>>,
}

impl Inputs {
    pub fn new(
        settings: &Settings,
        labels: &Arc<Vec<Line>>,
        taught: &Arc<Vec<Line>>,
        corrections: &Arc<Vec<Correction>>,
    ) -> Self {
        let settings = Settings { definition_threshold: definitions::THRESHOLD, size: None, ..settings.clone() };
        Self { settings, labels: labels.clone(), taught: taught.clone(), corrections: corrections.clone() }
    }

    /// Whether the chapters, words, chains and definitions of one hold for the other, so that only the quick last stages differ.
    pub fn shares_findings_with(&self, other: &Self) -> bool {
        let Settings { term_method, rules, .. } = other.settings;
        self.taught == other.taught
            && self.corrections == other.corrections
            && Settings { term_method, rules, ..self.settings.clone() } == other.settings
    }
}

impl From<Settings> for Inputs {
    fn from(settings: Settings) -> Self {
        Self::new(&settings, &Arc::default(), &Arc::default(), &Arc::default())
    }
}
