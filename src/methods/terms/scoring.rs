//! Compares a ranking with a list of right terms.

use rustc_hash::FxHashSet;

use super::{Candidates, Ranking};
use crate::learn::metrics::Tally;
use crate::text::{Document, fold};

/// Scores the first `depth` distinct strings, each entry's term and then its variants. Only case is ignored.
pub fn at_depth(ranking: &Ranking, gold: &[String], depth: usize) -> Tally {
    let gold: FxHashSet<String> = gold.iter().map(|term| term.to_lowercase()).collect();
    let mut seen = FxHashSet::default();
    let strings = ranking.terms.iter().flat_map(|term| [&term.term].into_iter().chain(&term.variants));
    let listed: Vec<String> =
        strings.map(|s| s.to_lowercase()).filter(|s| seen.insert(s.clone())).take(depth).collect();
    Tally {
        right: listed.iter().filter(|string| gold.contains(*string)).count(),
        reported: listed.len(),
        wanted: gold.len(),
    }
}

/// Which candidates are in `gold`, however either is spelled, and how many distinct terms `gold` has.
pub fn mark(doc: &Document, candidates: &Candidates, gold: &[String]) -> (Vec<bool>, usize) {
    let gold: FxHashSet<String> = gold.iter().map(|term| fold(term)).filter(|term| !term.is_empty()).collect();
    (
        candidates.all.iter().map(|candidate| gold.contains(&*candidates.key(doc, candidate.tokens()))).collect(),
        gold.len(),
    )
}
