//! Balanced bagging: C4.5 trees, each grown on a bootstrap with equally many cases of both classes.

use serde::{Deserialize, Serialize};

use super::tree::{Options, Pruning, Tree};
use super::{Example, Random, Sparse, parallel_map};

/// Which class wins a drawn vote.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ties {
    Positive,
    Negative,
}

impl Ties {
    pub fn decide(self, votes: &[bool]) -> bool {
        let doubled = 2 * votes.iter().filter(|&&vote| vote).count();
        doubled > votes.len() || (doubled == votes.len() && self == Self::Positive)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Forest {
    pub trees: Vec<Tree>,
}

impl Forest {
    /// The first n trees of a larger forest are the forest of n trees with the same seed.
    pub fn fit(examples: &[Example], trees: usize, seed: u64) -> Self {
        let (positives, negatives): (Vec<usize>, Vec<usize>) =
            (0..examples.len()).partition(|&at| examples[at].positive);
        let options = Options { pruning: Pruning::Replace, ..Options::default() };
        let seeds: Vec<u64> = (0..trees as u64).map(|tree| seed << 16 | tree).collect();
        let trees = parallel_map(&seeds, |&seed| {
            let (mut random, mut weights) = (Random::new(seed), vec![0.0; examples.len()]);
            for class in [&positives, &negatives] {
                for _ in 0..positives.len().min(negatives.len()) {
                    weights[class[random.below(class.len())]] += 1.0;
                }
            }
            Tree::fit(examples, &weights, &options)
        });
        Self { trees }
    }

    pub fn votes(&self, features: &Sparse) -> Vec<bool> {
        self.trees.iter().map(|tree| tree.predict(features)).collect()
    }
}
