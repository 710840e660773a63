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
    pub proposed: usize,
    pub tally: Tally,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    pub listing: Listing,
    pub grid: [[Tally; 7]; 7],
}

fn listing(
    findings: &Findings,
    models: &Models,
    method: Method,
    thresholds: Thresholds,
    gold: &(Vec<bool>, usize),
) -> Listing {
    let (doc, candidates) = (&findings.doc, &findings.candidates);
    let order =
        terms::order(&terms::score(&Context::new(doc, &models.lexicon), candidates, method, thresholds, &models.terms));
    let pick = |&at: &usize| {
        let candidate = &candidates.all[at];
        let (support, confidence) =
            (candidates.support(candidate), candidates.confidence(candidate, thresholds.combine));
        Pick { term: doc.spelling(candidate.tokens()), support, confidence, in_gold: gold.0[at] }
    };
    // Every method is cut at the length of the gold list, so that they can be compared.
    let judged = &order[..order.len().min(gold.1)];
    let tally =
        Tally { right: judged.iter().filter(|&&at| gold.0[at]).count(), reported: judged.len(), wanted: gold.1 };
    Listing { picks: order.iter().take(SHOWN).map(pick).collect(), proposed: order.len(), tally }
}

pub fn rules(findings: &Findings, models: &Models, thresholds: Thresholds, gold: &[String]) -> Rules {
    let gold = scoring::mark(&findings.doc, &findings.candidates, gold);
    let grid = rules::grid(&findings.candidates, thresholds.combine, &gold.0, gold.1);
    Rules { listing: listing(findings, models, Method::Rules, thresholds, &gold), grid }
}

/// In the order of [`Method::ALL`], without the rules, which follow the sliders.
pub fn others(findings: &Findings, models: &Models, gold: &[String]) -> Vec<(Method, Listing)> {
    let gold = scoring::mark(&findings.doc, &findings.candidates, gold);
    let others = Method::ALL.into_iter().filter(|&method| method != Method::Rules);
    others.map(|method| (method, listing(findings, models, method, Thresholds::default(), &gold))).collect()
}
