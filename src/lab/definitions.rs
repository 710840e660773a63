//! The forest's votes and paths, its curves, and the resamplers in two dimensions.

use serde::{Deserialize, Serialize};

use crate::analysis::Findings;
use crate::learn::forest::Ties;
use crate::learn::neighbours::neighbourhoods;
use crate::learn::resample::distance::Distribution;
use crate::learn::resample::{Plan, Resampler, WIDE};
use crate::learn::{Example, Random, Sparse};
use crate::methods::definitions::THRESHOLD;
use crate::methods::definitions::labels::Line;
use crate::methods::definitions::paper::{self, Classifier};
use crate::text::span::Span;

pub const PAGE: usize = 6;
const SURE: f32 = 0.9;
/// The curves use at most this many sentences, evenly spread, since finding neighbours takes quadratic time.
const MOST_SENTENCES: usize = 2000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sentence {
    pub text: String,
    pub span: Span,
    /// The definition model's score and terms, if it kept the sentence.
    pub score: Option<f32>,
    pub terms: Vec<String>,
}

/// A page of sentences, and the forest's working on one of them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Votes {
    pub total: usize,
    pub chosen: usize,
    pub sentences: Vec<Sentence>,
    pub votes: Vec<bool>,
    /// The chosen tree's questions: a word, its weight in the sentence, and the threshold.
    pub path: Vec<(String, f32, f32)>,
}

impl Votes {
    /// The chosen one.
    pub fn sentence(&self) -> Option<&Sentence> {
        self.sentences.get(self.chosen % PAGE)
    }
}

fn text(findings: &Findings, sentence: usize) -> &str {
    findings.doc.span(findings.doc.sentences[sentence].tokens.clone()).of(&findings.doc.text)
}

fn found(findings: &Findings, sentence: usize) -> Option<&crate::methods::definitions::Found> {
    let at = findings.definitions.binary_search_by_key(&sentence, |definition| definition.found.sentence);
    Some(&findings.definitions[at.ok()?].found)
}

/// With no sentence given, takes the first sure definition, or else the likeliest.
pub fn votes(findings: &Findings, classifier: &Classifier, sentence: Option<usize>, tree: usize) -> Votes {
    let definitions = findings.definitions.iter().map(|definition| &definition.found).rev();
    let sentence =
        sentence.or_else(|| Some(definitions.max_by(|a, b| a.score.min(SURE).total_cmp(&b.score.min(SURE)))?.sentence));
    let sentence = sentence.unwrap_or(0);
    let (doc, total) = (&findings.doc, findings.doc.sentences.len());
    let Some(sentence) = total.checked_sub(1).map(|last| sentence.min(last)) else { return Votes::default() };
    let listed = |at: usize| {
        let terms =
            found(findings, at).iter().flat_map(|found| &found.terms).map(|term| doc.spelling(term.clone())).collect();
        Sentence {
            text: text(findings, at).to_owned(),
            span: doc.span(doc.sentences[at].tokens.clone()),
            score: found(findings, at).map(|found| found.score),
            terms,
        }
    };
    let vector = classifier.vocabulary.vector(doc, sentence);
    let tests = classifier.forest.trees.get(tree).map(|tree| tree.path(&vector)).unwrap_or_default();
    let step = |(test, _): (crate::learn::tree::Test, usize)| {
        (classifier.vocabulary.word(test.feature).to_owned(), vector.get(test.feature), test.threshold.unwrap_or(0.0))
    };
    let sentences = (sentence / PAGE * PAGE..total).take(PAGE).map(listed).collect();
    Votes {
        total,
        chosen: sentence,
        sentences,
        votes: classifier.votes(doc, sentence),
        path: tests.into_iter().map(step).collect(),
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curves {
    /// F1 by number of trees from 1, with ties positive and with ties negative.
    pub by_trees: [Vec<f64>; 2],
    /// For definitions and for the rest: the ten levels, and the range that they cut.
    pub distances: [([usize; 10], [f32; 2]); 2],
}

/// A sentence's class is the user's label if it has one, and otherwise the analysis's verdict.
pub fn curves(findings: &Findings, classifier: &Classifier, labels: &[Line]) -> Curves {
    let doc = &findings.doc;
    let example = |at: usize| {
        let label = labels.iter().find(|label| label.text == text(findings, at)).map(|label| label.definition);
        let positive = label.unwrap_or(found(findings, at).is_some_and(|found| found.score >= THRESHOLD));
        Example { features: classifier.vocabulary.vector(doc, at), positive }
    };
    let examples: Vec<Example> =
        (0..doc.sentences.len()).step_by(doc.sentences.len() / MOST_SENTENCES + 1).map(example).collect();
    let poll: Vec<_> =
        examples.iter().map(|example| (classifier.forest.votes(&example.features), example.positive)).collect();
    let curve =
        |ties| (1..=classifier.forest.trees.len()).map(|trees| paper::tally(&poll, trees, ties).f(1.0)).collect();
    let around = neighbourhoods(&examples, WIDE);
    let histogram = |positive| {
        let distribution = Distribution::of_class(&examples, &around, positive);
        (distribution.levels, [distribution.quantile(0.0), distribution.quantile(1.0)])
    };
    Curves { by_trees: [Ties::Positive, Ties::Negative].map(curve), distances: [true, false].map(histogram) }
}

/// Points in the unit square, with what a resampler does to them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scatter {
    pub points: Vec<([f32; 2], bool)>,
    pub plan: Plan,
}

/// Two clumps of positives and a few strays, in a cloud of negatives.
pub fn scatter(resampler: Resampler) -> Scatter {
    const CLOUDS: [([f32; 2], f32, usize, bool); 4] = [
        ([0.27, 0.62], 0.24, 11, true),
        ([0.74, 0.25], 0.15, 5, true),
        ([0.6, 0.6], 0.5, 3, true),
        ([0.58, 0.55], 0.5, 55, false),
    ];
    let (mut random, mut points) = (Random::new(7), Vec::new());
    for (centre, reach, count, positive) in CLOUDS {
        points.extend((0..count).map(|_| {
            (centre.map(|axis| (axis + reach * (random.unit() - random.unit())).clamp(0.03, 0.97)), positive)
        }));
    }
    let examples: Vec<Example> = points
        .iter()
        .map(|(point, positive)| Example { features: Sparse::from_dense(point), positive: *positive })
        .collect();
    Scatter { plan: resampler.plan(&examples, 1), points }
}
