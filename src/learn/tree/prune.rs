//! Error-based pruning, at C4.5's confidence of 25%.

use super::{Case, Classes, Example, Tree, classes_of, partition};

const CONFIDENCE: f32 = 0.25;
/// The normal deviate of that confidence.
const Z: f32 = 0.6745;
/// The simpler tree is preferred unless it is worse by more than this many errors.
const SLACK: f32 = 0.1;

/// The upper confidence limit on the errors of a leaf.
fn pessimistic_errors([no, yes]: Classes) -> f32 {
    let (cases, errors) = (no + yes, no.min(yes));
    if cases <= 0.0 {
        return 0.0;
    }
    let normal = |errors: f32| {
        let rate = ((errors + 0.5) / cases).min(1.0);
        let spread = (rate * (1.0 - rate) / cases + Z * Z / (4.0 * cases * cases)).sqrt();
        cases * (rate + Z * Z / (2.0 * cases) + Z * spread) / (1.0 + Z * Z / cases)
    };
    if errors >= 1.0 {
        return normal(errors);
    }
    let flawless = cases * (1.0 - libm::powf(CONFIDENCE, 1.0 / cases));
    flawless + errors * (normal(1.0) - flawless)
}

/// The errors that `tree` would be expected to make if it had been given these cases.
fn errors_on(tree: &Tree, examples: &[Example], cases: &[Case]) -> f32 {
    let Some(test) = tree.test else { return pessimistic_errors(classes_of(examples, cases)) };
    let parts = partition(examples, cases, test, tree.branches.len());
    tree.branches.iter().zip(parts).map(|(branch, part)| errors_on(branch, examples, &part)).sum()
}

/// Prunes from the leaves up, and gives the errors expected of what is left.
pub(super) fn prune(tree: &mut Tree, examples: &[Example], cases: Vec<Case>, raise: bool) -> f32 {
    tree.classes = classes_of(examples, &cases);
    let as_leaf = pessimistic_errors(tree.classes);
    let Some(test) = tree.test else { return as_leaf };
    let parts = partition(examples, &cases, test, tree.branches.len());
    let as_is: f32 =
        tree.branches.iter_mut().zip(parts).map(|(branch, part)| prune(branch, examples, part, raise)).sum();
    let largest = tree.heaviest();
    let as_branch = if raise { errors_on(&tree.branches[largest], examples, &cases) } else { f32::INFINITY };
    if as_leaf <= as_is.min(as_branch) + SLACK {
        *tree = Tree::leaf(tree.classes);
        as_leaf
    } else if as_branch <= as_is + SLACK {
        *tree = tree.branches.swap_remove(largest);
        prune(tree, examples, cases, raise)
    } else {
        as_is
    }
}
