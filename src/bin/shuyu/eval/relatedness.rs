//! `shuyu eval relatedness`.

use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use shuyu::learn::metrics::{mean, spearman};
use shuyu::learn::{Random, parallel_map};
use shuyu::methods::relatedness::features::Measures;
use shuyu::methods::relatedness::{Comparison, Feature, Knowledge, Model, Recipe, Regression};

use super::{row, table};
use crate::data::Data;
use crate::index::{Location, Opened};
use crate::models::ModelFiles;
use crate::train::relatedness::{
    COS_960, MC_30, Pair, WORDS_240, WORDSIM_297, drawn_pairs, measure, pairs, regression, taught_terms,
};

const REPEATS: u64 = 2;
const FOLDS: usize = 10;
const TWO_SETS: [&str; 2] = ["Words-240", "WordSim-297"];

fn correlation<'a>(pairs: impl Iterator<Item = &'a Pair>, score: impl Fn(&Measures) -> f64) -> f64 {
    let (ours, theirs): (Vec<f64>, Vec<f64>) =
        pairs.map(|pair| (score(&pair.rated.measures), pair.rated.score)).unzip();
    spearman(&ours, &theirs)
}

/// What `ask` gives for each pair of some sets, with a model that has not seen it. Pooled, a fold is taken from all
/// those sets at once and the model also trains on the others, as the shipped one does, less any pair being tested.
fn out_of_fold<T>(
    pairs: &[Pair],
    sets: &[usize],
    (features, directions, pooled): (&[Feature], [bool; 2], bool),
    seed: u64,
    ask: impl Fn(&Regression, &Pair) -> T,
) -> Result<Vec<(usize, T)>> {
    let (folds, mut answers) = (Random::new(seed).folds(pairs.len(), FOLDS), Vec::new());
    for fold in 0..FOLDS {
        let tested = Vec::from_iter((0..pairs.len()).filter(|&at| sets.contains(&pairs[at].set) && folds[at] == fold));
        let admitted = |pair: &&Pair| {
            (pooled || sets.contains(&pair.set)) && tested.iter().all(|&at| pairs[at].words != pair.words)
        };
        let model = regression(pairs.iter().filter(admitted), features, directions)?;
        answers.extend(tested.into_iter().map(|at| (at, ask(&model, &pairs[at]))));
    }
    Ok(answers)
}

/// Two 10-fold cross-validations of each of the two sets.
fn cross_validate(pairs: &[Pair], features: &[Feature], directions: [bool; 2], pooled: bool) -> Result<[f64; 2]> {
    let repeat = |&seed: &u64| -> Result<[f64; 2]> {
        let groups: &[&[usize]] = if pooled { &[&[WORDS_240, WORDSIM_297]] } else { &[&[WORDS_240], &[WORDSIM_297]] };
        let (mut scores, score) = (Vec::new(), |model: &Regression, pair: &Pair| model.score(&pair.rated.measures));
        for sets in groups {
            scores.extend(out_of_fold(pairs, sets, (features, directions, pooled), seed, score)?);
        }
        Ok([WORDS_240, WORDSIM_297].map(|set| {
            let of_set = scores.iter().filter(|(at, _)| pairs[*at].set == set);
            let (ours, theirs): (Vec<f64>, Vec<f64>) =
                of_set.map(|&(at, score)| (score, pairs[at].rated.score)).unzip();
            spearman(&ours, &theirs)
        }))
    };
    let repeats = parallel_map(&(0..REPEATS).collect::<Vec<_>>(), repeat).into_iter().collect::<Result<Vec<_>>>()?;
    Ok([0, 1].map(|set| mean(&repeats.iter().map(|both| both[set]).collect::<Vec<_>>())))
}

/// How often the interval holds people's rating, by how well the less known word is known.
fn intervals(pairs: &[Pair]) -> Result<()> {
    let miss = |model: &Regression, Pair { rated, .. }: &Pair| {
        model.estimate(&rated.measures).map(|it| ((model.as_score(rated.score) - it.score).abs(), it.margin))
    };
    let misses =
        out_of_fold(pairs, &[WORDS_240, WORDSIM_297, MC_30, COS_960], (Feature::DEFAULT, [true; 2], true), 0, miss)?;
    table("Intervals, cross-validated over the four sets", ["pairs", "mean ±", "ratings inside"]);
    let levels = [Knowledge::Common, Knowledge::Rare, Knowledge::Parts];
    for (name, levels) in
        [("all", &levels[..]), ("common", &levels[..1]), ("rare", &levels[1..2]), ("by parts", &levels[2..])]
    {
        let own = misses.iter().filter(|(at, _)| levels.contains(&pairs[*at].rated.measures.knowledge));
        let (margins, inside): (Vec<f64>, Vec<f64>) =
            own.filter_map(|(_, miss)| *miss).map(|(miss, margin)| (margin, f64::from(miss <= margin))).unzip();
        row(name, [margins.len() as f64, mean(&margins), mean(&inside)]);
    }
    Ok(())
}

/// The chance that one of the first scores is above one of the second.
fn chance_above(higher: Vec<f64>, mut lower: Vec<f64>) -> f64 {
    lower.sort_by(f64::total_cmp);
    let beaten = |score: &f64| {
        let [below, up_to] = [lower.partition_point(|it| it < score), lower.partition_point(|it| it <= score)];
        (below + up_to) as f64 / 2.0 / lower.len() as f64
    };
    mean(&Vec::from_iter(higher.iter().map(beaten)))
}

/// The chance that two terms of one chapter score above two of different ones: where a pair with no score counts as two
/// random words do, and among the pairs that have one. Then the share that have none. No pair shares a character.
fn topic_auc(folder: &Path, index: &mut Opened, model: &Model) -> Result<[f64; 3]> {
    let chapters = crate::chapters::read(folder)?;
    let terms: Vec<(usize, &String)> = chapters
        .iter()
        .enumerate()
        .flat_map(|(at, it)| taught_terms(it).into_iter().map(move |term| (at, term)))
        .collect();
    let (mut same, mut different) = (Vec::new(), Vec::new());
    for (count, (a, b)) in (0..terms.len()).flat_map(|a| (0..a).map(move |b| (a, b))).enumerate() {
        let ((chapter, a), (other, b)) = (terms[a], terms[b]);
        if !a.contains(|c| b.contains(c)) && (chapter == other || count % 11 == 0) {
            let measures = measure(index, &[a.clone(), b.clone()], Recipe::default())?;
            let score = (measures.knowledge > Knowledge::TooLittle).then(|| model.default.score(&measures));
            if chapter == other { same.push(score) } else { different.push(score) }
        }
    }
    let auc = |unscored: Option<f64>| {
        let [same, different] = [&same, &different].map(|all| all.iter().filter_map(|it| it.or(unscored)).collect());
        chance_above(same, different)
    };
    let unscored = mean(&Vec::from_iter(same.iter().chain(&different).map(|score| f64::from(score.is_none()))));
    Ok([auc(Some(model.chance[0])), auc(None), unscored])
}

pub fn run(data: &Data, folder: &Path, model_files: &ModelFiles, location: &Location, full: bool) -> Result<()> {
    let (mut index, model) = (location.open(&data.dictionary, model_files.composer()?)?, model_files.get::<Model>()?);
    let all = pairs(data, &mut index, Recipe::default())?;
    let of = |set: usize| all.iter().filter(move |pair| pair.set == set);
    table("Terms of one chapter against terms of two", ["topic AUC", "of the scored pairs", "pairs with no score"]);
    for chapters in ["glossaries-unseen", "glossaries"] {
        row(chapters, topic_auc(&data.folder.join(chapters), &mut index, &model)?);
    }
    table("Relatedness: Spearman's ρ by two 10-fold cross-validations", TWO_SETS);
    let with_drawn = [all.clone(), drawn_pairs(folder, &all, &mut index)?].concat();
    row("default", cross_validate(&with_drawn, Feature::DEFAULT, [true; 2], true)?);
    row("the paper's F4, F5 and F8", cross_validate(&all, Feature::PAPER, [true; 2], false)?);
    let held_out = correlation(all.iter().filter(|pair| pair.held_out), |measures| model.default.score(measures));
    say!("\nThe shipped model on the COS960 pairs held out of its training: {held_out:.3}");
    say!("Two random words score {:.2}, and 5% of them above {:.2}.", model.chance[0], model.chance[1]);
    intervals(&with_drawn)?;
    if !full {
        return Ok(());
    }

    table("Single measures, with no learning", TWO_SETS.iter().chain(&["MC30", "COS960"]));
    type Single = (&'static str, fn(&Measures) -> f64);
    let singles: [Single; 7] = [
        ("F1, in-links", |m| m.senses.first().map_or(0.0, |links| links[0].jaccard)),
        ("F2, in-links", |m| m.senses.first().map_or(-1.0, |links| -links[0].distance)),
        ("F3, in-links", |m| m.senses.first().map_or(0.0, |links| links[0].cosine)),
        ("F6", |m| m.anchor_share),
        ("F7", |m| m.joined_uses.into()),
        ("F8", |m| m.concept_cosine),
        ("dense vectors", |m| m.vector_cosine.unwrap_or(0.0)),
    ];
    for (name, measure) in singles {
        row(name, [WORDS_240, WORDSIM_297, MC_30, COS_960].map(|set| correlation(of(set), measure)));
    }

    table("The paper's experiments, cross-validated within each set", TWO_SETS);
    for (name, directions) in
        [("in-links", [true, false]), ("out-links", [false, true]), ("both directions", [true; 2])]
    {
        row(format!("F4 and F5 over {name}"), cross_validate(&all, &[Feature::F4, Feature::F5], directions, false)?);
    }
    use Feature::{F4, F5, F6, F7, F8};
    for features in [&[F8][..], &[F4, F8], &[F4, F5, F6, F7], &[F4, F5, F6, F7, F8]] {
        row(format!("{features:?}"), cross_validate(&all, features, [true; 2], false)?);
    }
    let unmerged = Recipe { merge_segments: false, ..Recipe::default() };
    row(
        "F4, F5, F8 without segments",
        cross_validate(&pairs(data, &mut index, unmerged)?, Feature::PAPER, [true; 2], false)?,
    );
    for k in [10, 50, 100, 150, 200, 300, 500].into_iter().filter(|&k| k <= index.index.manifest.k).collect::<Vec<_>>()
    {
        let recipe = Recipe { k, ..Recipe::default() };
        row(
            format!("F4, F5, F8 with k = {k}"),
            cross_validate(&pairs(data, &mut index, recipe)?, Feature::PAPER, [true; 2], false)?,
        );
    }

    table("F4, F5 and F8, trained on one set and tested on another", ["the other", "MC30"]);
    for (name, trained, other) in [("Words-240", WORDS_240, WORDSIM_297), ("WordSim-297", WORDSIM_297, WORDS_240)] {
        let model = regression(of(trained), Feature::PAPER, [true; 2])?;
        row(
            format!("trained on {name}"),
            [other, MC_30].map(|set| correlation(of(set), |measures| model.score(measures))),
        );
    }
    lookups(&index.index, &all, location, &model.default)
}

/// What one full comparison costs, over every pair of the four sets.
fn lookups(warm: &shuyu::wiki::Index, pairs: &[Pair], location: &Location, model: &Regression) -> Result<()> {
    let (mut kilobytes, mut milliseconds) = (Vec::new(), Vec::new());
    for Pair { words: [a, b], .. } in pairs {
        let mut cold = location.open(&warm.dictionary, warm.composer.clone())?;
        let mut compare = || cold.ask(|index| Comparison::new(index, model, [a, b])).map(drop);
        compare()?;
        let started = Instant::now();
        compare()?;
        milliseconds.push(started.elapsed().as_secs_f64() * 1e3);
        kilobytes.push((cold.bytes as f64 / 1e3).round());
    }
    table("One comparison, with its explanation", ["median", "99th percentile", "most"]);
    for (name, mut values) in [("cold, KB read with the manifest", kilobytes), ("warm, ms", milliseconds)] {
        values.sort_by(f64::total_cmp);
        row(name, [50, 99, 100].map(|percent| values[(values.len() - 1) * percent / 100]));
    }
    Ok(())
}
