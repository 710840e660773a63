//! Pan and Gu's resampling by the distribution of distances. The step numbers are those of docs/definitions.md.

use super::{NEAR, Plan, Synthetic, WIDE, positive_share};
use crate::learn::neighbours::{Neighbour, Neighbourhood};
use crate::learn::{Example, Random};

const LEVELS: usize = 10;
/// The share of positives in the dense band, centred.
const DENSE: f32 = 0.89;
/// Negatives more isolated than this share of them are dropped.
const FAR: f32 = 0.95;

/// Step 1: how far the members of a class lie from their nearest fellows.
#[derive(Clone, Debug)]
pub struct Distribution {
    sorted: Vec<f32>,
    pub levels: [usize; LEVELS],
}

impl Distribution {
    pub fn new(mut distances: Vec<f32>) -> Self {
        distances.sort_by(f32::total_cmp);
        let mut distribution = Self { sorted: distances, levels: [0; LEVELS] };
        for at in 0..distribution.sorted.len() {
            distribution.levels[distribution.level(distribution.sorted[at])] += 1;
        }
        distribution
    }

    pub fn of_class(examples: &[Example], around: &[Neighbourhood], positive: bool) -> Self {
        let members = examples.iter().zip(around).filter(|(example, _)| example.positive == positive);
        Self::new(members.map(|(_, around)| around.isolation()).collect())
    }

    pub fn quantile(&self, share: f32) -> f32 {
        let at = (self.sorted.len().saturating_sub(1) as f32 * share).round() as usize;
        self.sorted.get(at).copied().unwrap_or(0.0)
    }

    fn level(&self, distance: f32) -> usize {
        let (least, most) = (self.quantile(0.0), self.quantile(1.0));
        (((distance - least) / (most - least).max(1e-9) * LEVELS as f32) as usize).min(LEVELS - 1)
    }

    /// X(d): the share in all levels up to the one that holds `distance`.
    pub fn share_up_to(&self, distance: f32) -> f32 {
        self.levels[..=self.level(distance)].iter().sum::<usize>() as f32 / self.sorted.len().max(1) as f32
    }

    pub fn dense_band_end(&self) -> f32 {
        self.quantile(0.5 + DENSE / 2.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pair {
    Safe,
    Medium,
    Unsafe,
}

/// Step 2.
pub fn classify(positive: bool, distance: f32, band_end: f32) -> Pair {
    match (positive, distance <= band_end) {
        (true, true) => Pair::Safe,
        (true, false) => Pair::Medium,
        (false, _) => Pair::Unsafe,
    }
}

/// Steps 3 and 4: the neighbours to make samples with. Each comes with the earliest one of its unbroken run of
/// positives, unless it opens the run.
pub fn walk(pairs: &[Pair]) -> Vec<(usize, Option<usize>)> {
    let (mut kept, mut run) = (Vec::new(), None);
    for (at, &pair) in pairs.iter().enumerate().filter(|_| pairs[0] == Pair::Safe) {
        if pair != Pair::Unsafe {
            kept.push((at, run));
            run = run.or(Some(at));
            continue;
        }
        let left = &pairs[at..];
        let mostly_negative = 2 * left.iter().filter(|&&pair| pair == Pair::Unsafe).count() >= left.len();
        if mostly_negative || left.starts_with(&[Pair::Unsafe; 2]) {
            break;
        }
        run = None;
    }
    kept
}

pub(super) fn plan(examples: &[Example], around: &[Neighbourhood], random: &mut Random) -> Plan {
    let positives = Distribution::of_class(examples, around, true);
    let far = Distribution::of_class(examples, around, false).quantile(FAR);
    let mut plan = Plan::default();
    for (from, (example, around)) in examples.iter().zip(around).enumerate() {
        if !example.positive {
            // Step 6.
            if around.isolation() > far || positive_share(examples, around, WIDE) > 0.5 {
                plan.dropped.push(from);
            }
            continue;
        }
        let near = &around.any_class[..NEAR.min(around.any_class.len())];
        let pair =
            |near: &Neighbour| classify(examples[near.example].positive, near.distance, positives.dense_band_end());
        for (current, earlier) in walk(&near.iter().map(pair).collect::<Vec<_>>()) {
            // Step 5.
            let low = earlier.map_or(0.0, |earlier| positives.share_up_to(near[earlier].distance));
            let high = positives.share_up_to(near[current].distance);
            plan.added.push(Synthetic { from, to: near[current].example, gap: low + random.unit() * (high - low) });
        }
    }
    plan
}
