//! Which phrases of this text are its terms, and in what order?

mod baselines;
mod candidates;
mod english;
mod features;
mod glosses;
mod prefix_tree;
mod ranker;
pub mod rules;
pub mod scoring;
mod variants;

use serde::{Deserialize, Serialize};

pub use candidates::{Candidates, Evidence};
pub use glosses::{gloss_after, is_product_name};
pub use ranker::{Labelled, Ranker};

use crate::text::{Context, Key};

/// The ranked list goes on to this length, or to twice the glossary's if that is longer.
const LISTED: usize = 3000;
/// In a short text nearly every sequence passes the rules' thresholds. So many of the best are listed, and one more
/// for every so many sentences.
const FEWEST_BY_RULES: usize = 10;
const SENTENCES_FOR_A_RULE: usize = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
pub enum Method {
    /// A learned ranking over all the evidence; needs no thresholds
    #[default]
    Learned,
    /// Wang and Li's association rules
    Rules,
    /// Mutual information
    MutualInformation,
    /// Justeson and Katz's part-of-speech patterns
    Patterns,
    /// Frantzi and Ananiadou's C-value
    CValue,
    /// C-value with context words
    NcValue,
}

impl Method {
    pub const ALL: [Self; 6] =
        [Self::Learned, Self::Rules, Self::MutualInformation, Self::Patterns, Self::CValue, Self::NcValue];
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Term {
    /// The commonest spelling in the text.
    pub term: String,
    /// From 0 to 1.
    pub score: f32,
    pub variants: Vec<String>,
    /// Of all its names, the term's first.
    #[serde(skip)]
    pub keys: Vec<Key>,
    /// The English that the text gives in brackets.
    pub gloss: Option<String>,
    pub count: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ranking {
    /// Best first.
    pub terms: Vec<Term>,
    /// How many of them belong in the glossary.
    pub cut_off: usize,
}

/// Each candidate's score from 0 to 1 by one method. 0 means that the method does not propose it.
pub fn score(
    context: &Context,
    candidates: &Candidates,
    method: Method,
    rules: rules::Thresholds,
    ranker: &Ranker,
) -> Vec<f32> {
    let mut scores = match method {
        Method::Learned => return ranker.score(context, candidates),
        Method::Rules => rules::score(candidates, rules),
        Method::MutualInformation => baselines::mutual_information(candidates),
        Method::Patterns => baselines::patterns(context.doc, candidates),
        Method::CValue => baselines::c_value(context.doc, candidates),
        Method::NcValue => baselines::nc_value(context.doc, candidates),
    };
    let best = scores.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    for score in &mut scores {
        *score = score.max(0.0) / best;
    }
    scores
}

/// The candidates with a score above 0, best first; among equals, the first in the text.
pub fn order(scores: &[f32]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..scores.len()).filter(|&at| scores[at] > 0.0).collect();
    order.sort_unstable_by(|&a, &b| scores[b].total_cmp(&scores[a]).then(a.cmp(&b)));
    order
}

/// Merges variants and lists the best. The user's known terms lead, and a defined term is always listed.
pub fn rank(context: &Context, candidates: &Candidates, mut scores: Vec<f32>, method: Method) -> Ranking {
    for (score, candidate) in scores.iter_mut().zip(&candidates.all) {
        if candidate.known {
            *score = 1.0;
        } else if candidate.defined > 0.0 {
            *score = score.max(f32::MIN_POSITIVE);
        }
    }
    let merges = variants::merge(context.doc, candidates, &mut scores);
    let order = order(&scores);
    let ordered: Vec<f32> = order.iter().map(|&at| scores[at]).collect();
    let most_by_rules = (FEWEST_BY_RULES + context.doc.sentences.len() / SENTENCES_FOR_A_RULE).min(LISTED);
    let cut_off = match method {
        Method::Rules => ordered.iter().filter(|&&score| score > f32::MIN_POSITIVE).count().min(most_by_rules),
        _ => best_cut_off(&ordered),
    };
    let listed = |&(rank, &at): &(usize, &usize)| rank < LISTED.max(2 * cut_off) || candidates.all[at].defined > 0.0;
    let terms =
        order.iter().enumerate().filter(listed).map(|(_, &at)| merges.term(context.doc, candidates, at, scores[at]));
    Ranking { terms: terms.collect(), cut_off }
}

/// Taking the scores as chances, the length of list that is expected to have the best F₀.₅.
/// A reviewer minds junk more than a gap, which a search of the longer list fills.
fn best_cut_off(scores: &[f32]) -> usize {
    let all: f32 = scores.iter().sum();
    let expected = scores.iter().zip(1..).scan(0.0, |right, (score, length)| {
        *right += score;
        Some((length, *right / (length as f32 + 0.25 * all)))
    });
    expected.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(length, _)| length)
}
