//! The other learners and the scores, against values worked by hand.

use shuyu::learn::gaussian_process::{GaussianProcess, Kernel};
use shuyu::learn::gradient_boost::{GradientBoost, Options, Row};
use shuyu::learn::linear::{Linear, Problem, Schedule, chances, feature};
use shuyu::learn::metrics::{Tally, spearman};
use shuyu::learn::select::Criterion;
use shuyu::learn::stored::{ModelFile, StoredError};
use shuyu::learn::{Random, Stacked};
use shuyu::methods::terms::Ranker;

use crate::assert_near;

#[test]
fn a_gaussian_process_on_two_points_gives_the_closed_form() {
    // Inputs and targets are ±1 already. With k = exp(−d²/2) and noise 0.1, the weights are ±1 / (1.1 − e⁻²).
    let process = GaussianProcess::fit(
        &[vec![-1.0], vec![1.0]],
        &[-1.0, 1.0],
        &[Kernel { linear: 0.0, smooth: 1.0, length: 1.0, noise: 0.1 }],
    );
    let across = (-2.0f64).exp();
    assert_near(process.mean(&[0.5]), ((-0.125f64).exp() - (-1.125f64).exp()) / (1.1 - across), 1e-12);
    assert_near(process.deviation(&[0.0]), (1.1 - 2.0 * (-1.0f64).exp() / (1.1 + across)).sqrt(), 1e-12);
    assert_near(process.deviation(&[50.0]), 1.1f64.sqrt(), 1e-12);
}

#[test]
fn the_marginal_likelihood_picks_the_kernel_that_fits() {
    let rows: Vec<Vec<f64>> = (0..30).map(|x| vec![f64::from(x) / 5.0]).collect();
    let kernels = [(1.0, 0.0), (0.0, 1.0)].map(|(linear, smooth)| Kernel { linear, smooth, length: 0.5, noise: 0.01 });
    let fit = |shape: fn(f64) -> f64| {
        GaussianProcess::fit(&rows, &rows.iter().map(|row| shape(row[0])).collect::<Vec<_>>(), &kernels)
    };
    assert_eq!([fit(|x| 3.0 * x).kernel(), fit(f64::cos).kernel()], kernels);
    assert_near(fit(f64::cos).mean(&[2.5]), 2.5f64.cos(), 0.02);
}

#[test]
fn boosted_trees_learn_an_interaction() {
    let mut random = Random::new(1);
    let rows: Vec<Row<3>> = (0..800)
        .map(|_| [(); 3].map(|()| random.unit()))
        .map(|x| Row { features: x, positive: (x[0] > 0.5) != (x[1] > 0.5), weight: 1.0 })
        .collect();
    let model = GradientBoost::fit(&rows, Options { trees: 80, depth: 3, rate: 0.3, shrink: 1.0 });
    let corners = [[0.2, 0.8, 0.5], [0.8, 0.2, 0.5], [0.2, 0.2, 0.5], [0.8, 0.8, 0.5]].repeat(100);
    let predicted: Vec<bool> = model.predict(&corners).into_iter().map(|chance| chance > 0.5).collect();
    assert_eq!(predicted, [true, true, false, false].repeat(100));
}

#[test]
fn a_linear_model_learns_to_pick_an_option_or_none() {
    let problem = |values: [u64; 2]| {
        let mut problem = Problem::default();
        for value in values {
            problem.option([feature(0, [value])]);
        }
        problem.right.extend(values.iter().position(|&value| value == 7));
        problem
    };
    let lessons = [[7, 1], [2, 7], [1, 2]].map(problem);
    let model = Linear::fit(&lessons.each_ref(), Schedule { epochs: 100, rate: 0.5, dropout: 0.0 });
    assert!(chances(&model.scores(&problem([1, 7])))[1] > 0.9);
    assert!(chances(&model.scores(&problem([2, 1]))).iter().sum::<f32>() < 0.1);
}

#[test]
fn a_stacked_model_has_not_seen_the_item_that_it_is_asked_about() {
    let items: Vec<usize> = (0..12).collect();
    let seen = Stacked::fit(&items, |items| items.iter().map(|&&item| item).collect::<Vec<_>>());
    assert!(seen.whole == items && items.iter().all(|item| !seen.without(*item).contains(item)));
}

#[test]
fn feature_selection_and_scores_match_worked_values() {
    // Windy in the golf data: 3 and 3 of the 5 and 9 days.
    assert_near(Criterion::InformationGain.score([3, 3], [5, 9]), 0.048, 0.0005);
    assert_near(Criterion::ChiSquared.score([3, 3], [5, 9]), 14.0 / 15.0, 1e-9);
    assert_near(Tally { right: 2, reported: 4, wanted: 8 }.f(2.0), 5.0 / 18.0, 1e-9);
    assert_near(spearman(&[1.0, 2.0, 2.0, 9.0], &[1.0, 3.0, 2.0, 4.0]), 4.5 / 22.5f64.sqrt(), 1e-9);
}

#[test]
fn a_model_file_tells_damage_from_another_version_and_another_kind() {
    let bytes = include_bytes!("../../models/terms.bin");
    let changed = |at: usize| Ranker::from_bytes(&[&bytes[..at], &[99], &bytes[at + 1..]].concat()).err();
    assert_eq!(changed(5), Some(StoredError::WrongKind("term model")));
    assert_eq!(changed(6), Some(StoredError::Version { name: "term model", found: 99 }));
    assert_eq!(Ranker::from_bytes(&bytes[..bytes.len() / 2]).err(), Some(StoredError::Corrupt("term model")));
}
