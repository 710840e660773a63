//! A log-linear model over hashed features that picks one of several options, or none.
//! With one option to a problem it is logistic regression.

use serde::{Deserialize, Serialize};

use super::Random;

const BITS: u32 = 20;
/// Smaller weights are dropped, which halves a model's size and costs it nothing.
const NEGLIGIBLE: f32 = 0.07;
/// Weights are stored in steps of this size.
const STEP: f32 = 1.0 / 40.0;
/// A model that is learned from nothing keeps steps of this size, which makes it a quarter smaller again.
const COARSE_STEP: f32 = 0.1;
/// In further training, a feature that has a weight counts as seen this often, so a few new cases hardly move it.
const SETTLED: f32 = 2000.0;

/// The slot of a feature: a template's number and the hashes of the values that fill it.
#[inline]
pub fn feature<const N: usize>(template: u64, values: [u64; N]) -> u32 {
    let mix = |hash: u64, value: u64| (hash.rotate_left(23) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (values.into_iter().fold(mix(1, template), mix) >> (64 - BITS)) as u32
}

/// Declares the feature templates of a model. Stored models know a template by its number, so none may be renumbered.
macro_rules! templates {
    ($(#[$about:meta])* enum $name:ident { $($template:ident = $number:literal),* $(,)? }) => {
        $(#[$about])*
        #[derive(Clone, Copy)]
        enum $name {
            $($template = $number),*
        }

        impl $name {
            /// The slot of the feature that these values make of this template.
            #[inline]
            fn with<const N: usize>(self, values: [u64; N]) -> u32 {
                $crate::learn::linear::feature(self as u64, values)
            }
        }
    };
}
pub(crate) use templates;

/// A count or a distance as a feature value: exact up to 3, then in steps that double.
#[inline]
pub fn bucket(count: usize) -> u64 {
    if count < 4 { count as u64 } else { u64::from(count.ilog2()) + 2 }
}

/// Options share bags of features, as all the spans that start at one word share that word's.
#[derive(Clone, Default)]
pub struct Problem {
    features: Vec<u32>,
    /// Where each bag ends in `features`.
    ends: Vec<u32>,
    pub options: Vec<[u32; 4]>,
    /// The options that are right. If there is none, picking none is.
    pub right: Vec<usize>,
}

impl Problem {
    /// Stands for no bag in an option.
    pub const EMPTY: u32 = u32::MAX;

    /// With room for about so many features.
    pub fn with_capacity(features: usize) -> Self {
        Self { features: Vec::with_capacity(features), ends: Vec::with_capacity(features / 8), ..Self::default() }
    }

    /// A yes-or-no question.
    pub fn single(features: impl IntoIterator<Item = u32>, yes: bool) -> Self {
        let mut problem = Self::default();
        problem.option(features);
        problem.right.extend(yes.then_some(0));
        problem
    }

    /// Adds an option that shares no features with the others.
    pub fn option(&mut self, features: impl IntoIterator<Item = u32>) {
        let bag = self.bag(features);
        self.options.push([bag, Self::EMPTY, Self::EMPTY, Self::EMPTY]);
    }

    pub fn bag(&mut self, features: impl IntoIterator<Item = u32>) -> u32 {
        self.features.extend(features);
        self.ends.push(self.features.len() as u32);
        self.ends.len() as u32 - 1
    }

    fn bags(&self) -> impl Iterator<Item = &[u32]> {
        self.ends
            .iter()
            .scan(0, |start, &end| Some(&self.features[std::mem::replace(start, end as usize)..end as usize]))
    }

    fn scores(&self, weight: impl Fn(u32) -> f32) -> Vec<f32> {
        let bags: Vec<f32> =
            self.bags().map(|bag| bag.iter().fold(0.0, |sum, &feature| sum + weight(feature))).collect();
        self.options.iter().map(|option| option.iter().filter_map(|&bag| bags.get(bag as usize)).sum()).collect()
    }
}

/// The log of the summed exponentials: the log odds that some option, not none, is right.
pub fn log_sum(scores: &[f32]) -> f32 {
    let best = scores.iter().copied().fold(-30.0, f32::max);
    best + libm::logf(scores.iter().map(|score| libm::expf(score - best)).sum::<f32>().max(1.0))
}

#[derive(Clone, Copy)]
pub struct Schedule {
    pub epochs: usize,
    pub rate: f32,
    /// Each step ignores this share of the features, so that rare words do not carry the decision alone: the model
    /// is meant for other fields than it learns from.
    pub dropout: f32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Linear {
    #[serde(with = "serde_bytes")]
    weights: Vec<u8>,
}

impl Default for Linear {
    fn default() -> Self {
        Self { weights: vec![0; 1 << BITS] }
    }
}

impl Linear {
    pub fn fit(problems: &[&Problem], schedule: Schedule) -> Self {
        Self::default().refit(problems, schedule).coarsened(COARSE_STEP)
    }

    /// AdaGrad, from these weights on.
    pub fn refit(&self, problems: &[&Problem], Schedule { epochs, rate, dropout }: Schedule) -> Self {
        let mut weights: Vec<f32> = (0..1 << BITS).map(|feature| self.weight(feature)).collect();
        let mut squares: Vec<f32> = weights.iter().map(|&weight| if weight == 0.0 { 1.0 } else { SETTLED }).collect();
        let (mut order, mut random) = (problems.to_vec(), Random::new(1));
        for _ in 0..epochs {
            random.shuffle(&mut order);
            for problem in &order {
                let salt = random.below(1 << 31) as u32;
                let kept =
                    |feature: u32| (feature ^ salt).wrapping_mul(0x9e37_79b1) as f32 >= dropout * u32::MAX as f32;
                let scores = problem.scores(|f| if kept(f) { weights[f as usize] / (1.0 - dropout) } else { 0.0 });
                let mut slopes = vec![0.0; problem.ends.len()];
                for (option, slope) in problem.options.iter().zip(option_slopes(&scores, &problem.right)) {
                    for &bag in option.iter().filter(|&&bag| bag != Problem::EMPTY) {
                        slopes[bag as usize] += slope;
                    }
                }
                for (bag, slope) in problem.bags().zip(slopes).filter(|(_, slope)| slope.abs() > 1e-3) {
                    for at in bag.iter().filter(|&&feature| kept(feature)).map(|&feature| feature as usize) {
                        squares[at] += slope * slope;
                        weights[at] -= rate * slope / squares[at].sqrt();
                    }
                }
            }
        }
        Self {
            weights: weights
                .into_iter()
                .map(|weight| if weight.abs() < NEGLIGIBLE { 0.0 } else { weight })
                .map(|weight| (weight / STEP).round() as i8 as u8)
                .collect(),
        }
    }

    /// With each weight rounded to a multiple of `step`, and those below it dropped.
    pub fn coarsened(mut self, step: f32) -> Self {
        for weight in &mut self.weights {
            let steps = f32::from(*weight as i8) / (step / STEP).round();
            *weight = if steps.abs() < 1.0 { 0 } else { (steps.round() * step / STEP).round() as i8 as u8 };
        }
        self
    }

    #[inline]
    pub fn weight(&self, feature: u32) -> f32 {
        self.weights.get(feature as usize).map_or(0.0, |&weight| f32::from(weight as i8) * STEP)
    }

    pub fn sum(&self, features: &[u32]) -> f32 {
        features.iter().fold(0.0, |sum, &feature| sum + self.weight(feature))
    }

    /// Each option's log odds against none.
    pub fn scores(&self, problem: &Problem) -> Vec<f32> {
        problem.scores(|feature| self.weight(feature))
    }
}

/// The slope of the loss in each option's score. Any of the right options will do.
fn option_slopes(scores: &[f32], right: &[usize]) -> Vec<f32> {
    let mut slopes = chances(scores);
    let all_right = log_sum(&right.iter().map(|&option| scores[option]).collect::<Vec<_>>());
    for &option in right {
        slopes[option] -= libm::expf(scores[option] - all_right);
    }
    slopes
}

/// The chance of each of several options that exclude one another. What is left of 1 goes to none.
pub fn chances(scores: &[f32]) -> Vec<f32> {
    let all = log_sum(&[log_sum(scores), 0.0]);
    scores.iter().map(|score| libm::expf(score - all)).collect()
}
