//! Thresholds, the 7×7 grid, and the methods side by side.

use serde::{Deserialize, Serialize};

use crate::analysis::{Findings, Models};
use crate::learn::metrics::Tally;
use crate::methods::terms::rules::{self, Thresholds};
use crate::methods::terms::{self, Method, scoring};
use crate::text::Context;

const SHOWN: usize = 15;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pick {
    pub term: String,
    pub support: f32,
    pub confidence: f32,
    pub in_gold: bool,
}

/// The head of one method's list, and how the list does against the gold one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub picks: Vec<Pick>,
    /// Of its first terms, as many as the gold list has.
    pub tally: Tally,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    pub listing: Listing,
    /// Of all that pass, as a cell of the grid is.
    pub passing: Tally,
    pub sentences: usize,
    /// The fewest occurrences that each row of the grid asks for.
    pub occurrences: [usize; 7],
    pub grid: [[Tally; 7]; 7],
}

impl Rules {
    pub fn support_of(&self, occurrences: usize) -> f32 {
        occurrences as f32 / self.sentences as f32
    }
}

/// With the tally of the whole list.
fn listing(
    findings: &Findings,
    models: &Models,
    method: Method,
    thresholds: Thresholds,
    gold: &(Vec<bool>, usize),
) -> (Listing, Tally) {
    let (doc, candidates) = (&findings.doc, &findings.candidates);
    let order =
        terms::order(&terms::score(&Context::new(doc, &models.lexicon), candidates, method, thresholds, &models.terms));
    let pick = |&at: &usize| {
        let candidate = &candidates.all[at];
        let (support, confidence) =
            (candidates.support(candidate), candidates.confidence(candidate, thresholds.combine));
        Pick { term: doc.spelling(candidate.tokens()), support, confidence, in_gold: gold.0[at] }
    };
    let tally = |found: &[usize]| Tally {
        right: found.iter().filter(|&&at| gold.0[at]).count(),
        reported: found.len(),
        wanted: gold.1,
    };
    let picks = order.iter().take(SHOWN).map(pick).collect();
    (Listing { picks, tally: tally(&order[..order.len().min(gold.1)]) }, tally(&order))
}

pub fn rules(findings: &Findings, models: &Models, thresholds: Thresholds, gold: &[String]) -> Rules {
    let gold = scoring::mark(&findings.doc, &findings.candidates, gold);
    let (listing, passing) = listing(findings, models, Method::Rules, thresholds, &gold);
    let (sentences, occurrences) = (findings.doc.sentences.len().max(1), rules::row_occurrences(&findings.candidates));
    let mut rules = Rules { listing, passing, sentences, occurrences, grid: Default::default() };
    let supports = occurrences.map(|count| rules.support_of(count));
    rules.grid = rules::grid(&findings.candidates, supports, thresholds.combine, &gold.0, gold.1);
    rules
}

/// In the order of [`Method::ALL`], without the rules, which follow the sliders.
pub fn others(findings: &Findings, models: &Models, gold: &[String]) -> Vec<(Method, Listing)> {
    let gold = scoring::mark(&findings.doc, &findings.candidates, gold);
    let others = Method::ALL.into_iter().filter(|&method| method != Method::Rules);
    others.map(|method| (method, listing(findings, models, method, Thresholds::default(), &gold).0)).collect()
}
