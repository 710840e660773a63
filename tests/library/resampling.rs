//! The resamplers, on points whose geometry gives the answer.

use proptest::prelude::*;
use shuyu::learn::neighbours::neighbourhoods;
use shuyu::learn::resample::Resampler;
use shuyu::learn::resample::distance::Pair::{Medium, Safe, Unsafe};
use shuyu::learn::resample::distance::{Distribution, classify, walk};
use shuyu::learn::{Example, Sparse};

use crate::{assert_near, cases};

fn on_a_line(positives: &[f32], negatives: &[f32]) -> Vec<Example> {
    let class = |places: &[f32], positive| {
        places.iter().map(|&x| Example { features: Sparse::from_dense(&[x]), positive }).collect::<Vec<_>>()
    };
    [class(positives, true), class(negatives, false)].concat()
}

fn row(from: f32, count: usize) -> Vec<f32> {
    (0..count).map(|step| from + step as f32).collect()
}

#[test]
fn step_1_cuts_the_mean_distances_into_ten_levels() {
    let points = on_a_line(&[0.0, 1.0, 3.0], &[0.5]);
    assert_eq!(
        neighbourhoods(&points, 10).iter().take(3).map(|around| around.isolation()).collect::<Vec<_>>(),
        [2.0, 1.5, 2.5]
    );
    let distribution = Distribution::new(vec![0.0, 0.5, 1.5, 5.5, 10.0]);
    assert_eq!(distribution.levels, [2, 1, 0, 0, 0, 1, 0, 0, 0, 1]);
    assert_eq!([0.1, 1.0, 4.0, 99.0].map(|distance| distribution.share_up_to(distance)), [0.4, 0.6, 0.6, 1.0]);
    assert_near(Distribution::new(row(0.0, 201)).dense_band_end(), 189.0, 0.0);
}

#[test]
fn step_2_grades_a_pair_by_class_and_distance() {
    assert_eq!([classify(true, 2.0, 2.0), classify(true, 2.1, 2.0), classify(false, 0.1, 2.0)], [Safe, Medium, Unsafe]);
}

#[test]
fn step_3_gives_nothing_to_a_positive_whose_nearest_pair_is_not_safe() {
    assert_eq!([walk(&[Medium, Safe, Safe]), walk(&[Unsafe, Safe, Safe])], [[], []]);
    let points = on_a_line(&[row(0.0, 12), vec![100.2]].concat(), &row(95.0, 12));
    assert!(Resampler::Distance.plan(&points, 1).added.iter().all(|new| new.from != 12));
}

#[test]
fn step_4_skips_a_lone_negative_and_stops_at_many() {
    assert_eq!(walk(&[Safe, Unsafe, Safe, Medium, Safe]), [(0, None), (2, None), (3, Some(2)), (4, Some(2))]);
    assert_eq!(walk(&[Safe, Unsafe, Safe, Unsafe, Safe]), [(0, None)]);
    assert_eq!(walk(&[Safe, Unsafe, Unsafe, Safe, Safe, Safe]), [(0, None)]);
}

#[test]
fn step_5_draws_each_gap_between_the_shares_of_two_distances() {
    let points = on_a_line(&[0.0, 1.0, 3.0, 7.0, 12.0, 20.0], &row(200.0, 12));
    let distribution = Distribution::of_class(&points, &neighbourhoods(&points, 10), true);
    let plan = Resampler::Distance.plan(&points, 1);
    let from_first: Vec<_> = plan.added.iter().filter(|new| new.from == 0).collect();
    assert_eq!(from_first.iter().map(|new| new.to).collect::<Vec<_>>(), [1, 2, 3, 4, 5]);
    for new in from_first {
        let low = if new.to == 1 { 0.0 } else { distribution.share_up_to(1.0) };
        assert!((low..=distribution.share_up_to(points[new.to].features.get(0))).contains(&new.gap));
    }
}

#[test]
fn step_6_drops_far_negatives_and_those_among_positives() {
    let points = on_a_line(&row(0.0, 12), &[vec![5.5, 900.0], row(14.0, 60)].concat());
    let dropped = Resampler::Distance.plan(&points, 1).dropped;
    assert!(
        dropped.contains(&12) && dropped.contains(&13) && !dropped.contains(&40) && dropped.iter().all(|&at| at >= 12)
    );
}

#[test]
fn borderline_smote_grows_only_from_the_border_and_safe_level_smote_not_from_noise() {
    let points = on_a_line(&[row(0.0, 20), vec![60.5]].concat(), &row(19.5, 60));
    let sources =
        |resampler: Resampler| resampler.plan(&points, 1).added.iter().map(|new| new.from).collect::<Vec<_>>();
    assert!(
        !sources(Resampler::BorderlineSmote).is_empty()
            && sources(Resampler::BorderlineSmote).iter().all(|from| (17..20).contains(from))
    );
    assert_eq!(sources(Resampler::Smote), (0..21).collect::<Vec<_>>());
    // The stray's sample is put on its safe neighbour.
    assert!(Resampler::SafeLevelSmote.plan(&points, 1).added.iter().any(|new| new.from == 20 && new.gap == 1.0));
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn new_samples_lie_between_positives(
        positives in prop::collection::vec(-9.0f32..9.0, 0..15),
        negatives in prop::collection::vec(-20.0f32..20.0, 0..25),
        resampler in prop::sample::select(&Resampler::ALL[..]),
    ) {
        let points = on_a_line(&positives, &negatives);
        let plan = resampler.plan(&points, 3);
        prop_assert!(plan.added.iter().all(|new| points[new.from].positive && points[new.to].positive && (0.0..=1.0).contains(&new.gap)));
        prop_assert_eq!(plan.apply(&points).len(), points.len() + plan.added.len() - plan.dropped.len());
    }

    #[test]
    fn neighbours_agree_with_brute_force(points in prop::collection::vec([-2i8..3, -2i8..3, -2i8..3], 2..20)) {
        let examples: Vec<Example> = points.iter().map(|p| Example { features: Sparse::from_dense(&p.map(f32::from)), positive: true }).collect();
        let distance = |other: &[i8; 3]| f32::from((0..3).map(|axis| (other[axis] - points[0][axis]).pow(2)).sum::<i8>()).sqrt();
        let mut wanted: Vec<f32> = points[1..].iter().map(distance).collect();
        wanted.sort_by(f32::total_cmp);
        wanted.truncate(4);
        prop_assert_eq!(neighbourhoods(&examples, 4)[0].any_class.iter().map(|near| near.distance).collect::<Vec<_>>(), wanted);
    }
}
