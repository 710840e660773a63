//! What goes into an analysis and what comes out. Plain data, which the page holds and the worker makes.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::coreference::paper::PairFeatures;
use crate::span::Span;
use crate::{coreference, definitions, terms};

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
        }
    }
}

impl Settings {
    /// Known terms or stop words as people type them: one a line, or with commas between.
    pub fn word_list(typed: &str) -> Vec<String> {
        let words =
            typed.split(['\n', '\r', '\t', ',', '，', '、', ';', '；']).map(|word| word.trim().trim_matches('"'));
        words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Analysis {
    pub ranking: terms::Ranking,
    /// In reading order, down to [`definitions::LOWEST_THRESHOLD`].
    pub definitions: Arc<[Definition]>,
    /// The mentions of every chain, in reading order.
    pub mentions: Arc<[Mention]>,
    /// Whether a fair part of the text is English, in which only terms are found.
    pub has_english: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Definition {
    /// One sentence.
    pub span: Span,
    pub score: f32,
    /// Main term first. Empty if the term could not be told.
    pub terms: Vec<DefinedTerm>,
    /// The items that the sentence leads in.
    pub list: Option<Span>,
    /// The pronoun that stands for the main term.
    pub pronoun: Option<Span>,
    pub reasons: Vec<definitions::Reason>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DefinedTerm {
    pub key: String,
    pub spelling: String,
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
    /// Shares all but the ranking, which is all that a threshold on terms changes.
    pub fn with_ranking(&self, ranking: terms::Ranking) -> Self {
        let (definitions, mentions) = (Arc::clone(&self.definitions), Arc::clone(&self.mentions));
        Self { ranking, definitions, mentions, has_english: self.has_english }
    }

    pub fn accepted(&self, threshold: f32) -> impl Iterator<Item = &Definition> {
        self.definitions.iter().filter(move |definition| definition.score >= threshold)
    }

    pub fn chains(&self) -> Vec<Vec<Span>> {
        let mut chains: Vec<Vec<Span>> = Vec::new();
        for mention in self.mentions.iter() {
            chains.resize_with(chains.len().max(mention.chain as usize + 1), Vec::new);
            chains[mention.chain as usize].push(mention.span);
        }
        chains
    }
}
