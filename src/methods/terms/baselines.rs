//! The methods that Wang and Li compare theirs with.

use rustc_hash::{FxHashMap, FxHashSet};

use super::candidates::{Candidate, Candidates};
use crate::text::{Document, Tag};

/// NC-value learns its context words from this many of the best terms.
const SEED_TERMS: usize = 200;

/// The pointwise mutual information of a phrase's weakest split.
pub(super) fn weakest_association(candidates: &Candidates, candidate: &Candidate, tokens: usize) -> f32 {
    let whole = candidates.tree.nodes[candidate.node as usize].count as f32;
    let ratios = candidates.tree.splits(candidate.node).map(|(a, b)| whole * tokens as f32 / (a as f32 * b as f32));
    ratios.reduce(f32::min).map_or(0.0, libm::log2f)
}

/// A phrase seen once has the highest mutual information and says least, so it must recur.
pub(super) fn mutual_information(candidates: &Candidates) -> Vec<f32> {
    let tokens = candidates.tree.nodes.iter().filter(|node| node.depth == 1).map(|node| node.count as usize).sum();
    let score = |c: &Candidate| if c.plain && c.count() > 1 { weakest_association(candidates, c, tokens) } else { 0.0 };
    candidates.all.iter().map(score).collect()
}

/// (adjective | noun)* noun. Chinese verbs also serve as nouns, with no change of form, inside a compound.
pub(super) fn is_noun_phrase(doc: &Document, candidate: &Candidate) -> bool {
    let fits = |tokens: crate::text::Tokens| {
        let compound = tokens.len() > 1;
        let noun = |at: usize| {
            let (tag, word) = (doc.tokens[at].tag, doc.word(at));
            tag.is_nominal() || (compound && tag == Tag::Verb && word.chinese && word.chars > 1)
        };
        let modifier = |at: usize| matches!(doc.tokens[at].tag, Tag::Adjective | Tag::Attributive);
        noun(tokens.end - 1) && tokens.clone().all(|at| noun(at) || modifier(at))
    };
    candidate.plain && candidate.each().take(4).any(fits)
}

/// Justeson and Katz: noun phrases of two words or more, by frequency.
pub(super) fn patterns(doc: &Document, candidates: &Candidates) -> Vec<f32> {
    let score = |c: &Candidate| if c.tokens().len() > 1 && is_noun_phrase(doc, c) { c.count() as f32 } else { 0.0 };
    candidates.all.iter().map(score).collect()
}

/// log₂(words + 1) × (count − the mean count of the longer noun phrases that hold it). The 1 lets single words in.
pub(super) fn c_value(doc: &Document, candidates: &Candidates) -> Vec<f32> {
    let phrases: Vec<bool> = candidates.all.iter().map(|candidate| is_noun_phrase(doc, candidate)).collect();
    let mut holders = vec![(0.0, 0.0); candidates.all.len()];
    for (longer, _) in candidates.all.iter().zip(&phrases).filter(|pair| *pair.1) {
        let tokens = longer.tokens();
        for start in tokens.clone() {
            let depth = |node: &u32| candidates.tree.nodes[*node as usize].depth as usize;
            let inside = candidates
                .tree
                .starting_at(start)
                .filter(|n| start + depth(n) <= tokens.end && depth(n) < tokens.len());
            for nested in inside.filter_map(|node| candidates.of_node(node)) {
                holders[nested] = (holders[nested].0 + longer.count() as f32, holders[nested].1 + 1.0f32);
            }
        }
    }
    let score = |((candidate, phrase), (nested, longer)): ((&Candidate, bool), (f32, f32))| {
        f32::from(phrase)
            * libm::log2f(candidate.tokens().len() as f32 + 1.0)
            * (candidate.count() as f32 - nested / longer.max(1.0))
    };
    candidates.all.iter().zip(phrases).zip(holders).map(score).collect()
}

/// 0.8 C-value + 0.2 × the weights of the words beside it. A word weighs the share of the best terms that it adjoins.
pub(super) fn nc_value(doc: &Document, candidates: &Candidates) -> Vec<f32> {
    let beside = |at: usize| {
        let content =
            |&at: &usize| doc.tokens.get(at).is_some_and(|t| t.tag as u8 <= Tag::Adjective as u8 && !doc.word(at).stop);
        let places = candidates.all[at].each().flat_map(|tokens| [tokens.start.wrapping_sub(1), tokens.end]);
        places.filter(content).map(|at| doc.tokens[at].word)
    };
    let mut scores = c_value(doc, candidates);
    let order = super::order(&scores);
    let seeds = &order[..order.len().min(SEED_TERMS)];
    let mut adjoined: FxHashMap<u32, u32> = FxHashMap::default();
    for word in seeds.iter().flat_map(|&seed| beside(seed).collect::<FxHashSet<u32>>()) {
        *adjoined.entry(word).or_default() += 1;
    }
    for &at in &order {
        let context: u32 = beside(at).filter_map(|word| adjoined.get(&word)).sum();
        scores[at] = 0.8 * scores[at] + 0.2 * context as f32 / seeds.len() as f32;
    }
    scores
}
