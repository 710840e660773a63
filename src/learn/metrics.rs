//! Precision, recall, F and rank correlation.

use serde::{Deserialize, Serialize};

/// Counts that add up over documents, so that scores are pooled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub right: usize,
    pub reported: usize,
    pub wanted: usize,
}

impl Tally {
    pub fn of(reported: bool, wanted: bool) -> Self {
        Self { right: usize::from(reported && wanted), reported: reported.into(), wanted: wanted.into() }
    }

    pub fn precision(self) -> f64 {
        self.right as f64 / self.reported.max(1) as f64
    }

    pub fn recall(self) -> f64 {
        self.right as f64 / self.wanted.max(1) as f64
    }

    pub fn f(self, beta: f64) -> f64 {
        f_measure(self.precision(), self.recall(), beta)
    }
}

impl std::ops::Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            right: self.right + other.right,
            reported: self.reported + other.reported,
            wanted: self.wanted + other.wanted,
        }
    }
}

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |sum, tally| sum + tally)
    }
}

pub fn f_measure(precision: f64, recall: f64, beta: f64) -> f64 {
    let weight = beta * beta;
    if precision + recall > 0.0 { (1.0 + weight) * precision * recall / (weight * precision + recall) } else { 0.0 }
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len().max(1) as f64
}

/// Ranks from 0, ties sharing their mean.
pub fn ranks(values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by(|&a, &b| values[a].total_cmp(&values[b]));
    let (mut ranks, mut below) = (vec![0.0; values.len()], 0);
    for tied in order.chunk_by(|&a, &b| values[a] == values[b]) {
        for &at in tied {
            ranks[at] = below as f64 + (tied.len() - 1) as f64 / 2.0;
        }
        below += tied.len();
    }
    ranks
}

/// Spearman's ρ; 0 if either side is constant.
pub fn spearman(a: &[f64], b: &[f64]) -> f64 {
    let middle = (a.len() as f64 - 1.0) / 2.0;
    let (a, b) = (ranks(a), ranks(b));
    let product = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| (a - middle) * (b - middle)).sum::<f64>();
    let spread = (product(&a, &a) * product(&b, &b)).sqrt();
    if spread > 0.0 { product(&a, &b) / spread } else { 0.0 }
}
