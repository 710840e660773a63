//! C4.5, and the ensembles made of it.

use shuyu::learn::adaboost::Boosted;
use shuyu::learn::forest::{Forest, Ties};
use shuyu::learn::tree::{Options, Pruning, Test, Tree};
use shuyu::learn::{Example, Random, Sparse};

use crate::assert_near;

const SUNNY: f32 = 0.0;
const OVERCAST: f32 = 1.0;
const RAIN: f32 = 2.0;

fn example(values: &[f32], positive: bool) -> Example {
    Example { features: Sparse::from_dense(values), positive }
}

/// The fourteen days of Quinlan's C4.5 book: outlook, temperature, humidity, windy; and whether to play.
fn golf() -> Vec<Example> {
    let days = [
        ([SUNNY, 75.0, 70.0, 1.0], true),
        ([SUNNY, 80.0, 90.0, 1.0], false),
        ([SUNNY, 85.0, 85.0, 0.0], false),
        ([SUNNY, 72.0, 95.0, 0.0], false),
        ([SUNNY, 69.0, 70.0, 0.0], true),
        ([OVERCAST, 72.0, 90.0, 1.0], true),
        ([OVERCAST, 83.0, 78.0, 0.0], true),
        ([OVERCAST, 64.0, 65.0, 1.0], true),
        ([OVERCAST, 81.0, 75.0, 0.0], true),
        ([RAIN, 71.0, 80.0, 1.0], false),
        ([RAIN, 65.0, 70.0, 1.0], false),
        ([RAIN, 75.0, 80.0, 0.0], true),
        ([RAIN, 68.0, 80.0, 0.0], true),
        ([RAIN, 70.0, 96.0, 0.0], true),
    ];
    days.iter().map(|(values, play)| example(values, *play)).collect()
}

fn fit(examples: &[Example], categories: &[u32], pruning: Pruning) -> Tree {
    Tree::fit(
        examples,
        &vec![1.0; examples.len()],
        &Options { categories: categories.to_vec(), pruning, ..Options::default() },
    )
}

#[test]
fn the_golf_data_gives_the_textbook_tree() {
    let describe = |test: Test, branch: usize| match test.feature {
        0 => ["sunny", "overcast", "rain"][branch].to_owned(),
        2 => format!("humidity {} {}", ["<=", ">"][branch], test.threshold.unwrap()),
        _ => ["calm", "windy"][branch].to_owned(),
    };
    // The book prints 75, the largest value in all the data below the same gap between 70 and 85.
    let wanted = "sunny:\n|   humidity <= 70: yes (2.0/0.0)\n|   humidity > 70: no (3.0/0.0)\novercast: yes (4.0/0.0)\n\
                  rain:\n|   calm: yes (3.0/0.0)\n|   windy: no (2.0/0.0)";
    assert_eq!(fit(&golf(), &[3, 0, 0, 2], Pruning::ReplaceAndRaise).print(&describe), wanted);
}

#[test]
fn an_unknown_value_is_shared_among_the_branches_as_in_the_textbook() {
    let mut days = golf();
    days[5] = example(&[f32::NAN, 72.0, 90.0, 1.0], true);
    let tree = fit(&days, &[3, 0, 0, 2], Pruning::None);
    for (branch, weight) in tree.branches.iter().zip([5.0 + 5.0 / 13.0, 3.0 + 3.0 / 13.0, 5.0 + 5.0 / 13.0]) {
        assert_near(branch.weight(), weight, 1e-4);
    }
    // A sunny, calm day of unknown humidity: 44% play.
    assert_near(tree.probability(&Sparse::from_dense(&[SUNNY, 70.0, f32::NAN, 0.0])), 0.44, 0.005);
}

#[test]
fn pruning_removes_the_textbook_subtree() {
    // Leaves of 6, 9 and 1 cases are expected to make 3.27 errors, and one leaf of all 16 only 2.51.
    let cases =
        [vec![example(&[0.0], false); 6], vec![example(&[1.0], false); 9], vec![example(&[2.0], true)]].concat();
    assert_eq!(fit(&cases, &[3], Pruning::None).branches.len(), 3);
    assert_eq!(fit(&cases, &[3], Pruning::Replace).test, None);
}

#[test]
fn absent_values_are_zeros_between_negative_and_positive_ones() {
    let cases: Vec<Example> =
        [-2.0, -1.0, 0.0, 0.0, 1.0, 2.0].repeat(4).into_iter().map(|x| example(&[x], x >= 0.0)).collect();
    assert_eq!(fit(&cases, &[], Pruning::Replace).test, Some(Test { feature: 0, threshold: Some(-1.0) }));
}

fn diagonal(count: usize, seed: u64, limit: f32) -> Vec<Example> {
    let mut random = Random::new(seed);
    (0..count).map(|_| [random.unit(), random.unit()]).map(|[x, y]| example(&[x, y], x + y > limit)).collect()
}

#[test]
fn boosting_beats_its_first_tree_on_a_slanted_boundary() {
    let boosted =
        Boosted::fit(&diagonal(300, 1, 1.0), &[1.0; 300], &Options { fewest_cases: 20.0, ..Options::default() }, 10);
    let errors = |predict: &dyn Fn(&Sparse) -> bool| {
        diagonal(1000, 2, 1.0).iter().filter(|e| predict(&e.features) != e.positive).count()
    };
    assert!(errors(&|x| boosted.vote(x) > 0.5) < errors(&|x| boosted.trees[0].0.predict(x)));
}

#[test]
fn every_tree_of_a_forest_sees_both_classes_equally_and_the_seed_decides_all() {
    let rare = diagonal(400, 1, 1.6);
    let forest = Forest::fit(&rare, 5, 9);
    assert!(forest.trees.iter().all(|tree| tree.classes[0] == tree.classes[1]));
    assert_eq!(Forest::fit(&rare, 3, 9).trees, forest.trees[..3]);
    assert_ne!(Forest::fit(&rare, 5, 10).trees, forest.trees);
}

#[test]
fn only_a_draw_depends_on_the_tie_rule() {
    let decide = |votes: &[bool]| [Ties::Positive, Ties::Negative].map(|ties| ties.decide(votes));
    assert_eq!(
        [decide(&[true, false]), decide(&[true, true, false]), decide(&[false])],
        [[true, false], [true; 2], [false; 2]]
    );
}
