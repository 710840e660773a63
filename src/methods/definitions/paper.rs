//! Pan and Gu's classifier: TF-IDF over the best words, resampling, and a balanced forest.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::labels::Text;
use crate::learn::forest::{Forest, Ties};
use crate::learn::resample::Resampler;
use crate::learn::select::Criterion;
use crate::learn::stored::ModelFile;
use crate::learn::{Example, Sparse};
use crate::text::{Document, Tag};

const SEED: u64 = 1;

#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub criterion: Criterion,
    /// Of the words, the share that is kept.
    pub share: f32,
    pub resampler: Resampler,
    pub trees: usize,
    pub ties: Ties,
}

impl Recipe {
    /// The paper's baseline, a balanced random forest.
    pub const BASELINE: Self = Self {
        criterion: Criterion::InformationGain,
        share: 0.35,
        resampler: Resampler::None,
        trees: 30,
        ties: Ties::Negative,
    };
}

/// The paper's resampling and tie rule. It stops at 10 trees; 30 are grown so that the lab can show the curve.
impl Default for Recipe {
    fn default() -> Self {
        Self { resampler: Resampler::Distance, ties: Ties::Positive, ..Self::BASELINE }
    }
}

/// The chosen words in sorted order, each with its inverse document frequency.
#[derive(Clone, Serialize, Deserialize)]
pub struct Vocabulary(Vec<(String, f32)>);

fn words(doc: &Document, sentence: usize) -> impl Iterator<Item = &str> {
    let tokens = doc.sentences[sentence].tokens.clone();
    tokens.filter(|&at| !matches!(doc.tokens[at].tag, Tag::Number | Tag::Opaque)).map(|at| doc.text_at(at))
}

fn sentences<'a>(texts: &[&'a Text]) -> impl Iterator<Item = (&'a Document, usize, bool)> {
    texts
        .iter()
        .flat_map(|text| (0..text.doc.sentences.len()).map(|at| (&text.doc, at, text.definition_at(at).is_some())))
}

impl Vocabulary {
    pub fn select(texts: &[&Text], criterion: Criterion, share: f32) -> Self {
        let (mut with, mut all) = (BTreeMap::<&str, [u32; 2]>::new(), [0; 2]);
        for (doc, sentence, positive) in sentences(texts) {
            all[usize::from(positive)] += 1;
            for word in words(doc, sentence).collect::<std::collections::BTreeSet<_>>() {
                with.entry(word).or_default()[usize::from(positive)] += 1;
            }
        }
        let mut ranked: Vec<_> =
            with.into_iter().map(|(word, with)| (criterion.score(with, all), word, with)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        ranked.truncate((ranked.len() as f32 * share).ceil() as usize);
        ranked.sort_by_key(|word| word.1);
        let rarity = |with: [u32; 2]| libm::log10f((all[0] + all[1]) as f32 / (with[0] + with[1]) as f32);
        Self(ranked.into_iter().map(|(_, word, with)| (word.to_owned(), rarity(with))).collect())
    }

    pub fn word(&self, feature: u32) -> &str {
        &self.0[feature as usize].0
    }

    pub fn vector(&self, doc: &Document, sentence: usize) -> Sparse {
        let known =
            words(doc, sentence).filter_map(|word| self.0.binary_search_by(|entry| entry.0.as_str().cmp(word)).ok());
        known.map(|at| (at as u32, self.0[at].1)).collect()
    }

    pub fn examples(&self, texts: &[&Text]) -> Vec<Example> {
        sentences(texts)
            .map(|(doc, sentence, positive)| Example { features: self.vector(doc, sentence), positive })
            .collect()
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Classifier {
    pub vocabulary: Vocabulary,
    pub forest: Forest,
    ties: Ties,
}

/// The bundled forest has a file of its own, since few ask for it and every draft waits for the default method's.
impl ModelFile for Classifier {
    const FILE: &str = "forest.bin";
    const NAME: &str = "definition forest";
    const KIND: u8 = b'F';
}

impl Classifier {
    pub fn empty() -> Self {
        Self { vocabulary: Vocabulary(Vec::new()), forest: Forest { trees: Vec::new() }, ties: Ties::Negative }
    }

    pub fn is_empty(&self) -> bool {
        self.forest.trees.is_empty()
    }

    /// Words are chosen, and samples made, from `texts` alone.
    pub fn fit(texts: &[&Text], recipe: Recipe) -> Self {
        let vocabulary = Vocabulary::select(texts, recipe.criterion, recipe.share);
        let examples = vocabulary.examples(texts);
        let examples = recipe.resampler.plan(&examples, SEED).apply(&examples);
        Self { vocabulary, forest: Forest::fit(&examples, recipe.trees, SEED), ties: recipe.ties }
    }

    pub fn votes(&self, doc: &Document, sentence: usize) -> Vec<bool> {
        self.forest.votes(&self.vocabulary.vector(doc, sentence))
    }

    /// The share of ayes, less a hair on a draw that the negative class wins.
    pub fn score(&self, votes: &[bool]) -> f32 {
        let share = votes.iter().filter(|&&vote| vote).count() as f32 / votes.len().max(1) as f32;
        if self.ties.decide(votes) { share } else { share.min(super::THRESHOLD.next_down()) }
    }

    /// Each sentence's votes, with its label.
    pub fn poll(&self, texts: &[&Text]) -> Vec<(Vec<bool>, bool)> {
        sentences(texts).map(|(doc, sentence, positive)| (self.votes(doc, sentence), positive)).collect()
    }
}

/// How the first `trees` trees of a poll do.
pub fn tally(poll: &[(Vec<bool>, bool)], trees: usize, ties: Ties) -> crate::learn::metrics::Tally {
    poll.iter().map(|(votes, positive)| crate::learn::metrics::Tally::of(ties.decide(&votes[..trees]), *positive)).sum()
}
