//! C4.5 for two classes: gain ratio, numeric thresholds, categories, unknown values and error-based pruning.
//! The definition forest and the coreference tree both use it.

mod grow;
mod prune;

use serde::{Deserialize, Serialize};

use super::{Example, Sparse};

/// Weights of the negative and the positive cases.
type Classes = [f32; 2];
/// An example's place, and how much of it has come down to a node.
type Case = (u32, f32);

#[derive(Clone, Debug)]
pub struct Options {
    /// How many values each categorical feature has. Features past the end, or with 0 here, are numeric.
    pub categories: Vec<u32>,
    /// At least two branches of a test must hold this much weight.
    pub fewest_cases: f32,
    pub pruning: Pruning,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pruning {
    None,
    /// A subtree may become a leaf.
    Replace,
    /// Its largest branch may also take its place. This takes time in the square of the depth.
    ReplaceAndRaise,
}

impl Default for Options {
    fn default() -> Self {
        Self { categories: Vec::new(), fewest_cases: 2.0, pruning: Pruning::ReplaceAndRaise }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Test {
    pub feature: u32,
    /// Branch 0 is at most this, and branch 1 above. With none, the value is the branch.
    pub threshold: Option<f32>,
}

impl Test {
    fn branch(self, value: f32, branches: usize) -> Option<usize> {
        let branch = self.threshold.map_or(value as usize, |threshold| usize::from(value > threshold));
        (!value.is_nan() && branch < branches).then_some(branch)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tree {
    pub classes: Classes,
    /// `None` at a leaf.
    pub test: Option<Test>,
    pub branches: Vec<Tree>,
}

impl Tree {
    /// Learns from the examples with a weight above 0.
    pub fn fit(examples: &[Example], weights: &[f32], options: &Options) -> Self {
        let cases: Vec<Case> = (0..).zip(weights.iter().copied()).filter(|case| case.1 > 0.0).collect();
        let mut tree = grow::grow(examples, cases.clone(), options);
        if options.pruning != Pruning::None {
            prune::prune(&mut tree, examples, cases, options.pruning == Pruning::ReplaceAndRaise);
        }
        tree
    }

    fn leaf(classes: Classes) -> Self {
        Self { classes, test: None, branches: Vec::new() }
    }

    pub fn weight(&self) -> f32 {
        self.classes[0] + self.classes[1]
    }

    /// The chance of the positive class. An unknown value goes down every branch, by the branches' weights.
    pub fn probability(&self, features: &Sparse) -> f32 {
        let own = if self.weight() > 0.0 { self.classes[1] / self.weight() } else { 0.0 };
        let Some(test) = self.test else { return own };
        match test.branch(features.get(test.feature), self.branches.len()).map(|at| &self.branches[at]) {
            Some(branch) if branch.weight() > 0.0 => branch.probability(features),
            Some(_) => own,
            None => self.branches.iter().map(|b| b.weight() * b.probability(features)).sum::<f32>() / self.weight(),
        }
    }

    pub fn predict(&self, features: &Sparse) -> bool {
        self.probability(features) > 0.5
    }

    /// The tests met and the branches taken on the way to a leaf. An unknown value takes the heaviest branch.
    pub fn path(&self, features: &Sparse) -> Vec<(Test, usize)> {
        let (mut node, mut path) = (self, Vec::new());
        while let Some(test) = node.test {
            let branch = test.branch(features.get(test.feature), node.branches.len()).unwrap_or(node.heaviest());
            path.push((test, branch));
            node = &node.branches[branch];
        }
        path
    }

    fn heaviest(&self) -> usize {
        let by_weight = |&a: &usize, &b: &usize| self.branches[a].weight().total_cmp(&self.branches[b].weight());
        (0..self.branches.len()).max_by(by_weight).unwrap_or(0)
    }

    /// The tree in C4.5's indented form. `describe` words one branch of a test.
    pub fn print(&self, describe: &impl Fn(Test, usize) -> String) -> String {
        let mut lines = String::new();
        self.print_into(&mut lines, 0, describe);
        lines.trim_start().to_owned()
    }

    fn print_into(&self, lines: &mut String, depth: usize, describe: &impl Fn(Test, usize) -> String) {
        let Some(test) = self.test else {
            let [no, yes] = self.classes;
            let class = if yes > no { "yes" } else { "no" };
            return lines.push_str(&format!(" {class} ({:.1}/{:.1})", no + yes, no.min(yes)));
        };
        for (at, branch) in self.branches.iter().enumerate().filter(|(_, branch)| branch.weight() > 0.0) {
            lines.push_str(&format!("\n{}{}:", "|   ".repeat(depth), describe(test, at)));
            branch.print_into(lines, depth + 1, describe);
        }
    }
}

fn classes_of(examples: &[Example], cases: &[Case]) -> Classes {
    let mut classes = [0.0; 2];
    for &(example, weight) in cases {
        classes[usize::from(examples[example as usize].positive)] += weight;
    }
    classes
}

/// Sends each case down its branch. One whose value is unknown is shared out as the known ones are.
fn partition(examples: &[Example], cases: &[Case], test: Test, branches: usize) -> Vec<Vec<Case>> {
    let (mut parts, mut unknown) = (vec![Vec::new(); branches], Vec::new());
    for &case in cases {
        let branch = test.branch(examples[case.0 as usize].features.get(test.feature), branches);
        branch.map_or(&mut unknown, |branch| &mut parts[branch]).push(case);
    }
    let weights: Vec<f32> = parts.iter().map(|part| part.iter().map(|case| case.1).sum()).collect();
    let known: f32 = weights.iter().sum();
    for (part, weight) in parts.iter_mut().zip(weights).filter(|(_, weight)| *weight > 0.0) {
        part.extend(unknown.iter().map(|case| (case.0, case.1 * weight / known)));
    }
    parts
}
