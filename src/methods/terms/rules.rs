//! Wang and Li's association rules: sentences are transactions, and adjacent words are items.

use serde::{Deserialize, Serialize};

use super::candidates::{Candidate, Candidates};
use crate::learn::metrics::Tally;

/// The thresholds of the 7×7 experiment, on whole books.
pub const SUPPORTS: [f32; 7] = [0.0002, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.02];
pub const CONFIDENCES: [f32; 7] = [0.05, 0.1, 0.2, 0.3, 0.45, 0.6, 0.8];

/// How one confidence is made from the set of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
pub enum Combine {
    /// For recall
    Maximum,
    /// For precision
    Minimum,
    #[default]
    Mean,
    GeometricMean,
    Median,
}

impl Combine {
    pub const ALL: [Self; 5] = [Self::Maximum, Self::Minimum, Self::Mean, Self::GeometricMean, Self::Median];

    /// 0 for an empty set.
    pub fn of(self, confidences: &mut [f32]) -> f32 {
        confidences.sort_unstable_by(f32::total_cmp);
        let count = confidences.len();
        match self {
            _ if count == 0 => 0.0,
            Self::Maximum => confidences[count - 1],
            Self::Minimum => confidences[0],
            Self::Mean => confidences.iter().sum::<f32>() / count as f32,
            Self::GeometricMean => libm::expf(confidences.iter().map(|&c| libm::logf(c)).sum::<f32>() / count as f32),
            Self::Median => (confidences[(count - 1) / 2] + confidences[count / 2]) / 2.0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Thresholds {
    /// Occurrences over sentences.
    pub support: f32,
    pub confidence: f32,
    pub combine: Combine,
}

impl Default for Thresholds {
    fn default() -> Self {
        Self { support: 0.001, confidence: 0.2, combine: Combine::default() }
    }
}

impl Candidates {
    pub fn support(&self, candidate: &Candidate) -> f32 {
        candidate.count() as f32 / self.sentences as f32
    }

    /// From n(XY)/n(X) and n(XY)/n(Y) at every split into X and Y. 0 for a single word.
    pub fn confidence(&self, candidate: &Candidate, combine: Combine) -> f32 {
        let whole = self.tree.nodes[candidate.node as usize].count as f32;
        let (mut ratios, mut count) = ([0.0; 2 * super::prefix_tree::DEEPEST], 0);
        for half in self.tree.splits(candidate.node).flat_map(|(left, right)| [left, right]) {
            ratios[count] = whole / half as f32;
            count += 1;
        }
        combine.of(&mut ratios[..count])
    }
}

/// Support times confidence, for the sequences that reach both thresholds.
pub(super) fn score(candidates: &Candidates, thresholds: Thresholds) -> Vec<f32> {
    let score = |candidate: &Candidate| {
        let support =
            Some(candidates.support(candidate)).filter(|&support| candidate.plain && support >= thresholds.support)?;
        Some(candidates.confidence(candidate, thresholds.combine))
            .filter(|&c| c >= thresholds.confidence)
            .map(|c| c * support)
    };
    candidates.all.iter().map(|candidate| score(candidate).unwrap_or(0.0)).collect()
}

/// Seven counts that rise in even ratios from that of the rarest sequence to that of the commonest, so that the rows
/// differ whatever the length of the text.
pub fn row_occurrences(candidates: &Candidates) -> [usize; 7] {
    let can_pass = |it: &&Candidate| it.plain && candidates.confidence(it, Combine::Mean) >= CONFIDENCES[0];
    let counts = || candidates.all.iter().filter(can_pass).map(Candidate::count);
    let [least, most] = [counts().min(), counts().max()].map(|count| count.unwrap_or(1) as f32);
    let mut last = 0;
    std::array::from_fn(|row| {
        last = ((least * libm::powf(most / least, row as f32 / 7.0)).round() as usize).max(last + 1);
        last
    })
}

/// What each pair of thresholds finds: by support, then by confidence. `gold` marks the right candidates.
pub fn grid(
    candidates: &Candidates,
    supports: [f32; 7],
    combine: Combine,
    gold: &[bool],
    wanted: usize,
) -> [[Tally; 7]; 7] {
    let mut grid = [[Tally { wanted, ..Tally::default() }; 7]; 7];
    for (candidate, &right) in candidates.all.iter().zip(gold).filter(|(candidate, _)| candidate.plain) {
        let (support, confidence) = (candidates.support(candidate), candidates.confidence(candidate, combine));
        for (row, _) in grid.iter_mut().zip(supports).filter(|&(_, least)| support >= least) {
            for (cell, _) in row.iter_mut().zip(CONFIDENCES).filter(|&(_, least)| confidence >= least) {
                cell.reported += 1;
                cell.right += usize::from(right);
            }
        }
    }
    grid
}
