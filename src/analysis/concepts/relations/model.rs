//! The learned judgement of each pair: whether the one is narrower than the other, and whether as a kind or a part.

use serde::{Deserialize, Serialize};

use super::Tie;
use super::evidence::{Candidate, Row, Scene};
use super::neighbours::among_neighbours;
use crate::learn::gradient_boost::GradientBoost;
use crate::learn::linear::Linear;
use crate::learn::stored::{Columns, ModelFile};

/// The set phrases are too rare in the labelled chapters for the trees to learn their worth. What one states has the
/// first of these chances, which is how often they are right, unless the trees give it less than the second.
const STATED: f32 = 0.7;
const STATEMENT_BELIEVED_FROM: f32 = 0.15;

/// Linear models of the words around a pair and of its names.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Wording {
    pub is_tied: Linear,
    pub is_part: Linear,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Model {
    pub(super) wording: Wording,
    pub(super) alone: GradientBoost,
    pub(super) among_neighbours: GradientBoost,
    /// Given that it is tied.
    pub(super) is_part: GradientBoost,
}

impl ModelFile for Model {
    const FILE: &str = "relations.bin";
    const NAME: &str = "model of named relations";
    const KIND: u8 = b'K';

    fn columns(&mut self) -> Columns<'_> {
        [&mut self.alone, &mut self.among_neighbours, &mut self.is_part].map(|trees| (trees, Row::NAMES)).into()
    }
}

pub(super) struct Judged {
    pub narrower: usize,
    pub broader: usize,
    pub tie: Tie,
    /// That they are tied, and in this way.
    pub chance: f32,
    pub sentence: Option<usize>,
}

pub(super) fn chances(trees: &GradientBoost, candidates: &[Candidate]) -> Vec<f32> {
    trees.predict(&Vec::from_iter(candidates.iter().map(|candidate| candidate.row.values())))
}

impl Wording {
    pub fn candidates(&self, scene: &Scene) -> Vec<Candidate> {
        let mut candidates = scene.candidates(&self.is_tied);
        for candidate in &mut candidates {
            candidate.row.as_part = self.is_part.sum(&scene.words_of_candidate(candidate));
        }
        candidates
    }
}

impl Model {
    /// The likeliest first.
    pub(super) fn judge(&self, scene: &Scene) -> Vec<Judged> {
        let candidates = self.wording.candidates(scene);
        let first_chances = chances(&self.alone, &candidates);
        let candidates = among_neighbours(scene, candidates, &first_chances);
        let verdicts =
            chances(&self.among_neighbours, &candidates).into_iter().zip(chances(&self.is_part, &candidates));
        let judged = |(candidate, (is_tied, is_part)): (&Candidate, (f32, f32))| {
            let is_stated = candidate.is_stated() && is_tied >= STATEMENT_BELIEVED_FROM;
            let is_stated_as_part = is_stated && candidate.row.stated_as_part > 0.0;
            Judged {
                narrower: candidate.narrower,
                broader: candidate.broader,
                tie: if is_stated_as_part || is_part > 0.5 { Tie::PartOf } else { Tie::KindOf },
                chance: (is_tied * is_part.max(1.0 - is_part)).max(if is_stated { STATED } else { 0.0 }),
                sentence: scene.sentence_of(candidate),
            }
        };
        let mut judged: Vec<Judged> = candidates.iter().zip(verdicts).map(judged).collect();
        judged.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        judged
    }
}
