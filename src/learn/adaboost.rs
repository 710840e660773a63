//! Boosting in the manner of C5.0: each tree sees more of the cases that the trees before it got wrong.

use serde::{Deserialize, Serialize};

use super::tree::{Options, Tree};
use super::{Example, Sparse};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Boosted {
    /// Each with the weight of its vote. Never empty; the first is the plain C4.5 tree.
    pub trees: Vec<(Tree, f32)>,
}

impl Boosted {
    /// Stops early at a tree that is perfect, or no better than chance.
    pub fn fit(examples: &[Example], weights: &[f32], options: &Options, trials: usize) -> Self {
        let (mut weights, mut trees) = (weights.to_vec(), Vec::new());
        let total: f32 = weights.iter().sum();
        for _ in 0..trials.max(1) {
            let tree = Tree::fit(examples, &weights, options);
            let wrong: Vec<bool> = examples.iter().map(|e| tree.predict(&e.features) != e.positive).collect();
            let error = weights.iter().zip(&wrong).filter(|pair| *pair.1).map(|pair| pair.0).sum::<f32>() / total;
            let useful = error < 0.48;
            if useful || trees.is_empty() {
                trees.push((tree, libm::logf((1.0 - error.min(0.48)) / error.clamp(1e-4, 0.48))));
            }
            if !useful || error == 0.0 {
                break;
            }
            for (weight, wrong) in weights.iter_mut().zip(wrong) {
                *weight *= 0.5 / if wrong { error } else { 1.0 - error };
            }
        }
        Self { trees }
    }

    /// The weighted share of the trees that vote for the positive class.
    pub fn vote(&self, features: &Sparse) -> f32 {
        let ayes: f32 = self.trees.iter().filter(|(tree, _)| tree.predict(features)).map(|(_, vote)| vote).sum();
        ayes / self.trees.iter().map(|(_, vote)| vote).sum::<f32>()
    }
}
