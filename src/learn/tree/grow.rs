//! Growing a tree. A node reads only the non-zero values of its cases, so sparse data costs what it holds.

use super::{Case, Classes, Example, Options, Test, Tree, classes_of, partition};

/// Word features make long, thin trees. This bounds the recursion, here and wherever a tree is walked.
const DEEPEST: usize = 500;

/// A non-zero value. Lists of these stay sorted by feature, then value, with unknown values last.
#[derive(Clone, Copy)]
struct Entry {
    feature: u32,
    value: f32,
    example: u32,
}

struct Split {
    test: Test,
    branches: usize,
    gain: f32,
    ratio: f32,
}

struct Grower<'a> {
    examples: &'a [Example],
    options: &'a Options,
    /// By example: its weight in the node at hand. All 0 between nodes.
    weights: Vec<f32>,
}

pub(super) fn grow(examples: &[Example], cases: Vec<Case>, options: &Options) -> Tree {
    let values = |&(example, _): &Case| {
        examples[example as usize].features.0.iter().map(move |&(feature, value)| Entry { feature, value, example })
    };
    let mut entries: Vec<Entry> = cases.iter().flat_map(values).collect();
    entries.sort_by(|a, b| {
        (a.feature, a.value.is_nan()).cmp(&(b.feature, b.value.is_nan())).then(a.value.total_cmp(&b.value))
    });
    Grower { examples, options, weights: vec![0.0; examples.len()] }.node(cases, entries, 0)
}

/// The bits needed to say which part each unit of weight is in.
fn information(parts: &[f32]) -> f32 {
    let bits = |weight: f32| if weight > 1e-6 { weight * libm::log2f(weight) } else { 0.0 };
    bits(parts.iter().sum()) - parts.iter().map(|&part| bits(part)).sum::<f32>()
}

fn total(classes: Classes) -> f32 {
    classes[0] + classes[1]
}

fn less(a: Classes, b: Classes) -> Classes {
    [a[0] - b[0], a[1] - b[1]]
}

impl Grower<'_> {
    fn node(&mut self, cases: Vec<Case>, entries: Vec<Entry>, depth: usize) -> Tree {
        let classes = classes_of(self.examples, &cases);
        let divisible = !classes.contains(&0.0) && total(classes) >= 2.0 * self.options.fewest_cases && depth < DEEPEST;
        let split = divisible.then(|| self.with(&cases, |grower| grower.best_split(&entries, classes))).flatten();
        let Some(Split { test, branches, .. }) = split else { return Tree::leaf(classes) };
        let mut parts = Vec::new();
        for part in partition(self.examples, &cases, test, branches) {
            let own =
                |grower: &Self| entries.iter().filter(|e| grower.weights[e.example as usize] > 0.0).copied().collect();
            parts.push((self.with(&part, own), part));
        }
        drop((cases, entries));
        let branches = parts.into_iter().map(|(entries, cases)| self.node(cases, entries, depth + 1)).collect();
        Tree { classes, test: Some(test), branches }
    }

    fn with<R>(&mut self, cases: &[Case], work: impl FnOnce(&Self) -> R) -> R {
        for &(example, weight) in cases {
            self.weights[example as usize] = weight;
        }
        let result = work(self);
        for &(example, _) in cases {
            self.weights[example as usize] = 0.0;
        }
        result
    }

    fn classes(&self, entries: &[Entry]) -> Classes {
        let mut classes = [0.0; 2];
        for entry in entries {
            classes[usize::from(self.examples[entry.example as usize].positive)] +=
                self.weights[entry.example as usize];
        }
        classes
    }

    /// The best gain ratio among the tests of at least average gain.
    fn best_split(&self, entries: &[Entry], classes: Classes) -> Option<Split> {
        let mut values = Vec::new();
        let splits: Vec<Split> = (entries.chunk_by(|a, b| a.feature == b.feature))
            .filter_map(|column| self.split_on(column, classes, &mut values))
            .filter(|split| split.gain > 1e-5)
            .collect();
        let average = splits.iter().map(|split| split.gain).sum::<f32>() / splits.len() as f32;
        splits.into_iter().filter(|split| split.gain >= average - 1e-5).min_by(|a, b| b.ratio.total_cmp(&a.ratio))
    }

    fn split_on(&self, column: &[Entry], classes: Classes, values: &mut Vec<(f32, Classes)>) -> Option<Split> {
        let (stated, unknown) = column.split_at(column.partition_point(|entry| !entry.value.is_nan()));
        let (known, zeros) = (less(classes, self.classes(unknown)), less(classes, self.classes(column)));
        if total(zeros) > 1e-4 && total(known) - total(zeros) < self.options.fewest_cases {
            return None;
        }
        values.clear();
        values.extend(stated.chunk_by(|a, b| a.value == b.value).map(|run| (run[0].value, self.classes(run))));
        if total(zeros) > 1e-4 {
            values.insert(values.partition_point(|value| value.0 < 0.0), (0.0, zeros));
        }
        let feature = column[0].feature;
        let (threshold, branches, parts, cost) = match self.options.categories.get(feature as usize) {
            Some(&count) if count > 0 => {
                let large = values.iter().filter(|value| total(value.1) >= self.options.fewest_cases).count();
                (None, count as usize, (large >= 2).then(|| values.iter().map(|value| value.1).collect())?, 0.0)
            }
            _ => {
                let (threshold, low) = self.best_threshold(values, known)?;
                // Release 8 charges for the choice among thresholds.
                (Some(threshold), 2, vec![low, less(known, low)], libm::log2f(values.len() as f32 - 1.0))
            }
        };
        let gain = information(&known) - parts.iter().map(|part| information(part)).sum::<f32>() - cost;
        let sizes: Vec<f32> = parts.into_iter().map(total).chain([total(classes) - total(known)]).collect();
        let test = Test { feature, threshold };
        Some(Split { test, branches, gain: gain / total(classes), ratio: gain / information(&sizes) })
    }

    /// The threshold is a value that occurs, as in C4.5. Gives it and the classes at or below it.
    fn best_threshold(&self, values: &[(f32, Classes)], known: Classes) -> Option<(f32, Classes)> {
        let (mut low, mut best, mut least) = ([0.0; 2], None, f32::INFINITY);
        for &(value, classes) in values {
            low = [low[0] + classes[0], low[1] + classes[1]];
            let high = less(known, low);
            if total(low).min(total(high)) >= self.options.fewest_cases - 1e-4 {
                let left = information(&low) + information(&high);
                if left < least {
                    (best, least) = (Some((value, low)), left);
                }
            }
        }
        best
    }
}
