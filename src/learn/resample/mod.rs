//! Ways to even out a training set in which positives are rare.

pub mod distance;

use serde::{Deserialize, Serialize};

use super::neighbours::{Neighbourhood, neighbourhoods};
use super::{Example, Random};

/// Neighbours for judging density and surroundings.
pub const WIDE: usize = 10;
/// Neighbours for making samples.
const NEAR: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Resampler {
    None,
    Random,
    Smote,
    BorderlineSmote,
    SafeLevelSmote,
    /// Pan and Gu's.
    Distance,
}

/// A new positive, `gap` of the way from one example to another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Synthetic {
    pub from: usize,
    pub to: usize,
    pub gap: f32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub added: Vec<Synthetic>,
    /// In rising order.
    pub dropped: Vec<usize>,
}

impl Plan {
    pub fn apply(&self, examples: &[Example]) -> Vec<Example> {
        let kept = examples.iter().enumerate().filter(|(at, _)| self.dropped.binary_search(at).is_err());
        let make = |new: &Synthetic| Example {
            features: examples[new.from].features.towards(&examples[new.to].features, new.gap),
            positive: true,
        };
        kept.map(|(_, example)| example.clone()).chain(self.added.iter().map(make)).collect()
    }
}

impl Resampler {
    pub const ALL: [Self; 6] =
        [Self::None, Self::Random, Self::Smote, Self::BorderlineSmote, Self::SafeLevelSmote, Self::Distance];

    pub fn name(self) -> &'static str {
        ["none", "random", "SMOTE", "Borderline-SMOTE", "Safe-Level-SMOTE", "distance"][self as usize]
    }

    /// The others aim to double the positives, which is about what the distance method does.
    pub fn plan(self, examples: &[Example], seed: u64) -> Plan {
        let mut random = Random::new(seed);
        let positives: Vec<usize> = (0..examples.len()).filter(|&at| examples[at].positive).collect();
        let around =
            if matches!(self, Self::None | Self::Random) { Vec::new() } else { neighbourhoods(examples, WIDE) };
        let friends = |at: usize, of: usize| positive_share(examples, &around[at], of);
        let seeds: Vec<usize> = match self {
            Self::None => return Plan::default(),
            Self::Distance => return distance::plan(examples, &around, &mut random),
            Self::Random => positives.iter().map(|_| positives[random.below(positives.len())]).collect(),
            Self::Smote | Self::SafeLevelSmote => positives,
            Self::BorderlineSmote => {
                let in_danger =
                    positives.iter().copied().filter(|&at| friends(at, WIDE) > 0.0 && friends(at, WIDE) <= 0.5);
                in_danger.collect::<Vec<_>>().into_iter().cycle().take(positives.len()).collect()
            }
        };
        let make = |from: usize| {
            if self == Self::Random {
                return Some(Synthetic { from, to: from, gap: 0.0 });
            }
            let near = Some(&around[from].own_class).filter(|near| !near.is_empty())?;
            let to = near[random.below(near.len().min(NEAR))].example;
            let (low, high) = if self == Self::SafeLevelSmote {
                safe_gaps(friends(from, NEAR), friends(to, NEAR))?
            } else {
                (0.0, 1.0)
            };
            Some(Synthetic { from, to, gap: low + random.unit() * (high - low) })
        };
        Plan { added: seeds.into_iter().filter_map(make).collect(), dropped: Vec::new() }
    }
}

fn positive_share(examples: &[Example], around: &Neighbourhood, of: usize) -> f32 {
    let nearest = &around.any_class[..of.min(around.any_class.len())];
    nearest.iter().filter(|near| examples[near.example].positive).count() as f32 / nearest.len().max(1) as f32
}

/// Safe-Level-SMOTE keeps the sample near the safer end, and makes none between two noisy points.
fn safe_gaps(own: f32, other: f32) -> Option<(f32, f32)> {
    match (own, other) {
        (0.0, 0.0) => None,
        _ if own >= other => Some((0.0, other / own)),
        _ => Some((1.0 - own / other, 1.0)),
    }
}
