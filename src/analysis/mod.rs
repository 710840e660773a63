//! What goes into an analysis and what comes out. Plain data, which the page holds and the worker makes.

pub mod concepts;
mod findings;
mod models;
pub mod reading;
pub mod session;
pub mod translation;

use std::sync::Arc;

pub use findings::{Findings, Stage};
pub use models::Models;
pub use session::Session;

use serde::{Deserialize, Serialize};

use crate::analysis::concepts::Concept;
use crate::methods::coreference::paper::PairFeatures;
use crate::methods::definitions::labels::Line;
use crate::methods::{coreference, definitions, terms};
use crate::text::span::Span;
use crate::text::{Section, is_han};
use crate::work::termbase::Record;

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
                // The comma of 1,3-丁二烯 is inside its term.
                if mark != "," || !is_number(line[start..at].trim().rsplit(',').next().unwrap_or_default()) {
                    words.push(line[start..at].trim().trim_matches('"').to_owned());
                    start = at + mark.len();
                }
            }
        }
        words.retain(|word| !word.is_empty());
        words
    }
}

/// What an analysis depends on beside the text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Inputs {
    pub(crate) settings: Settings,
    pub(crate) taught: Arc<Vec<Line>>,
    pub(crate) termbase: Arc<Vec<Record>>,
}

impl Inputs {
    pub fn new(settings: &Settings, taught: &Arc<Vec<Line>>, termbase: &Arc<Vec<Record>>) -> Self {
        let settings = Settings { definition_threshold: definitions::THRESHOLD, size: None, ..settings.clone() };
        Self { settings, taught: taught.clone(), termbase: termbase.clone() }
    }

    pub fn needs_dictionary(&self) -> bool {
        self.settings.is_translated
    }

    /// Ranking again is quick, since the words, chains and definitions stay.
    pub fn differs_only_in_ranking(&self, other: &Self) -> bool {
        let Settings { term_method, rules, .. } = other.settings;
        self.taught == other.taught
            && self.termbase == other.termbase
            && Settings { term_method, rules, ..self.settings.clone() } == other.settings
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Analysis {
    /// The whole ranked list, whether or not the text teaches them.
    pub terms: Vec<terms::Term>,
    /// Best first, and how many of them the glossary lists.
    pub concepts: Vec<Arc<Concept>>,
    pub listed: usize,
    /// In reading order, down to [`definitions::LOWEST_THRESHOLD`].
    pub definitions: Vec<Definition>,
    /// The mentions of every chain, in reading order. A long text's draft does not wait for them.
    pub mentions: Option<Vec<Mention>>,
    pub sections: Vec<Section>,
    /// Whether a fair part of the text is English.
    pub has_english: bool,
    /// Whether there is so much of both languages that one may translate the other.
    pub is_bilingual: bool,
    /// Whether its English had to do without the tagger, the definition model or the dictionary.
    pub lacks_tagger: bool,
    /// Whether the close reading is done with it. If not, it is a draft.
    pub read: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Definition {
    /// One sentence.
    pub span: Span,
    pub score: f32,
    /// Main term first. Empty if the term could not be told.
    pub terms: Vec<String>,
    /// The items that the sentence leads in.
    pub list: Option<Span>,
    /// The pronoun that stands for the main term.
    pub pronoun: Option<Span>,
    pub reasons: Vec<definitions::Reason>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mention {
    pub span: Span,
    /// Chains are numbered from 0 by their first mentions.
    pub chain: u32,
    /// `None` for the first of a chain.
    pub link: Option<Link>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub antecedent: Span,
    pub score: f32,
    pub basis: coreference::Basis,
    pub features: PairFeatures,
}

impl Analysis {
    pub fn accepted(&self, threshold: f32) -> impl Iterator<Item = &Definition> {
        self.definitions.iter().filter(move |definition| definition.score >= threshold)
    }

    pub fn chains(&self) -> Vec<Vec<Span>> {
        let mut chains: Vec<Vec<Span>> = Vec::new();
        for mention in self.mentions.iter().flatten() {
            chains.resize_with(chains.len().max(mention.chain as usize + 1), Vec::new);
            chains[mention.chain as usize].push(mention.span);
        }
        chains
    }
}
