//! The default method: boosted trees over all the evidence, one piece of which is a linear model of the wording.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::candidates::{Candidate, Candidates};
use super::english;
use super::features::{Features, TermRow};
use crate::hot::hot;
use crate::learn::gradient_boost::{GradientBoost, Options, Row};
use crate::learn::linear::{Linear, Problem, Schedule};
use crate::learn::stored::{Columns, ModelFile};
use crate::learn::{Random, Stacked};
use crate::text::{Context, fold};

/// Training keeps one negative in this many, and weighs it as that many.
const THINNING: usize = 3;
/// No labelled text has emphasis, so this is a rule: it multiplies a phrase's odds.
const EMPHASIS_ODDS: f32 = 3.0;
/// In a Chinese text, words found only on lines with no Chinese are captions, links and table cells.
const STRAY_ENGLISH: f32 = 0.1;

#[derive(Clone, Serialize, Deserialize)]
pub struct Ranker {
    wording: Linear,
    trees: GradientBoost,
}

impl ModelFile for Ranker {
    const FILE: &str = "terms.bin";
    const NAME: &str = "term model";
    const KIND: u8 = b'T';

    fn columns(&mut self) -> Columns<'_> {
        vec![(&mut self.trees, TermRow::NAMES)]
    }
}

/// One text's candidates, ready to learn from.
pub struct Labelled {
    rows: Vec<Row<{ TermRow::COUNT }>>,
    wordings: Vec<[u32; 10]>,
}

impl Labelled {
    pub fn new(context: &Context, candidates: &Candidates, terms: &[String], weight: f32) -> Self {
        let gold: FxHashSet<String> = terms.iter().map(|term| fold(term)).collect();
        let (features, mut random) = (Features::new(context, candidates), Random::new(1));
        let mut labelled = Self { rows: Vec::new(), wordings: Vec::new() };
        for candidate in &candidates.all {
            let positive = gold.contains(context.doc.folded(candidate.tokens()));
            if (positive || random.below(THINNING) == 0) && !english::is_english(context, candidate) {
                let weight = if positive { weight } else { weight * THINNING as f32 };
                labelled.rows.push(Row { features: features.row(candidate, 0.0).values(), positive, weight });
                labelled.wordings.push(features.wording(candidate));
            }
        }
        labelled
    }
}

fn wording_score(model: &Linear, wording: &[u32; 10]) -> f32 {
    model.sum(&wording[1..])
}

impl Ranker {
    pub fn fit(texts: &[&Labelled]) -> Self {
        let wording = Stacked::fit(texts, |texts| {
            let pairs = texts.iter().flat_map(|text| text.wordings.iter().zip(&text.rows));
            let problems: Vec<Problem> = pairs.map(|(wording, row)| Problem::single(*wording, row.positive)).collect();
            Linear::fit(&problems.iter().collect::<Vec<_>>(), Schedule { epochs: 4, rate: 0.12, dropout: 0.1 })
        });
        let mut rows = Vec::new();
        for (at, text) in texts.iter().enumerate() {
            for (mut row, features) in text.rows.iter().cloned().zip(&text.wordings) {
                row.features[0] = wording_score(wording.without(at), features);
                rows.push(row);
            }
        }
        let trees = GradientBoost::fit(&rows, Options { trees: 400, depth: 6, rate: 0.08, shrink: 20.0 });
        Self { wording: wording.whole, trees }
    }

    pub(super) fn score(&self, context: &Context, candidates: &Candidates) -> Vec<f32> {
        let features = Features::new(context, candidates);
        let row =
            |candidate| features.row(candidate, wording_score(&self.wording, &features.wording(candidate))).values();
        let learned = candidates
            .all
            .chunks(1024)
            .flat_map(|block| self.trees.predict(&block.iter().map(hot(row)).collect::<Vec<_>>()));
        let adjust = |(candidate, chance): (&Candidate, f32)| {
            let chance = match english::is_english(context, candidate) {
                true if context.doc.has_english => english::score(context, candidate),
                true => chance * STRAY_ENGLISH,
                false => chance,
            };
            let emphasised = || candidate.each().take(16).any(|tokens| context.doc.is_emphasised(tokens));
            let odds =
                if !context.doc.emphasis.is_empty() && chance > 0.02 && emphasised() { EMPHASIS_ODDS } else { 1.0 };
            chance * odds / (1.0 - chance + chance * odds)
        };
        candidates.all.iter().zip(learned).map(hot(adjust)).collect()
    }
}
