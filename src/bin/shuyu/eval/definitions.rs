//! `shuyu eval definitions`.

use anyhow::Result;
use shuyu::analysis::{Goal, Models, Session, Settings, Supplier};
use shuyu::input::Source;
use shuyu::learn::forest::Ties;
use shuyu::learn::metrics::{Tally, mean};
use shuyu::learn::neighbours::neighbourhoods;
use shuyu::learn::parallel_map;
use shuyu::learn::resample::distance::Distribution;
use shuyu::learn::resample::{Resampler, WIDE};
use shuyu::learn::select::Criterion;
use shuyu::methods::definitions::labels::{Score, Text};
use shuyu::methods::definitions::paper::{Classifier, Recipe, Vocabulary, tally};
use shuyu::methods::definitions::{Method, Model, THRESHOLD};
use shuyu::work::project::Project;

use super::{row, table};
use crate::data::Data;
use crate::models::ModelFiles;
use crate::train::refs;

const SOURCES: [&str; 7] = ["d2l", "oi", "aviation", "medicine", "accounting", "law", "wiki"];
const SCORES: [&str; 5] = ["P", "R", "F1", "F2", "term right"];
/// The paper scored on data that held its training sentences.
const BOTH_WAYS: [&str; 4] = ["F1 as the paper scored", "F2 as the paper scored", "F1 unseen", "F2 unseen"];

/// From raw text, through the pipeline's own steps.
fn score(
    texts: &[&Text],
    models: &Models,
    supplier: &Supplier,
    goal: Goal,
    method: Method,
    threshold: f32,
) -> Result<Score> {
    let score = |text: &&Text| {
        let settings = Settings { definition_method: method, ..Settings::default() };
        let project = Project { settings, ..Project::of(Source::plain("", &text.doc.text)) };
        let mut session = Session::new(project.corpus()?.into(), models.clone(), project.inputs());
        let analysis = supplier.analyse(&mut session, goal)?;
        let reported =
            analysis.accepted(threshold).map(|definition| (definition.span, definition.terms.first().cloned()));
        Ok(text.score(&reported.collect::<Vec<_>>()))
    };
    parallel_map(texts, score).into_iter().sum()
}

fn figures(score: Score) -> [f64; 5] {
    let sentences = score.sentences;
    [sentences.precision(), sentences.recall(), sentences.f(1.0), sentences.f(2.0), score.term_accuracy()]
}

pub fn run(data: &Data, model_files: &ModelFiles, full: bool) -> Result<()> {
    let (models, dev) = (&model_files.pipeline()?, data.definitions("dev")?);
    table("Definitions on zh-dev, from raw text", SCORES);
    let supplier = &model_files.supplier;
    row(
        "default, read closely",
        figures(score(&refs(&dev), models, supplier, Goal::CloseReading, Method::Learned, THRESHOLD)?),
    );
    for threshold in [THRESHOLD, 0.3, 0.7] {
        row(
            format!("draft, threshold {threshold}"),
            figures(score(&refs(&dev), models, supplier, Goal::Draft, Method::Learned, threshold)?),
        );
    }
    row("the paper's forest", figures(score(&refs(&dev), models, supplier, Goal::Draft, Method::Forest, THRESHOLD)?));
    if !full {
        return Ok(());
    }

    let (train, own) = (data.definitions("train")?, data.own_definitions()?);
    table(
        "Leave one source out: the draft, trained on every other source",
        ["definitions", "reported"].iter().chain(&SCORES),
    );
    // The reader is left out, since it has learned from some of these sources.
    let mut f1s = Vec::new();
    for source in SOURCES {
        let (tested, others): (Vec<&Text>, Vec<&Text>) =
            train.iter().chain(&dev).partition(|text| text.name.starts_with(source));
        let model = Model::fit(
            &others.into_iter().chain(own.iter().filter(|text| !text.name.starts_with(source))).collect::<Vec<_>>(),
            &models.lexicon,
        );
        let score = score(
            &tested,
            &Models { definitions: model.into(), ..models.clone() },
            supplier,
            Goal::Draft,
            Method::Learned,
            THRESHOLD,
        )?;
        row(source, [score.sentences.wanted as f64, score.sentences.reported as f64].into_iter().chain(figures(score)));
        f1s.extend((score.sentences.wanted > 0).then_some(score.sentences.f(1.0)));
    }
    say!("\nMean F1 over the {} sources that have definitions: {:.3}", f1s.len(), mean(&f1s));
    experiments(&refs(&train), &refs(&dev));
    Ok(())
}

fn experiments(train: &[&Text], dev: &[&Text]) {
    let polls = |recipe: Recipe| {
        let classifier = Classifier::fit(train, recipe);
        [classifier.poll(&[train, dev].concat()), classifier.poll(dev)]
    };
    let both = |tallies: [Tally; 2]| tallies.into_iter().flat_map(|tally| [tally.f(1.0), tally.f(2.0)]);
    let once = |recipe: Recipe| both(polls(recipe).map(|poll| tally(&poll, recipe.trees, recipe.ties)));

    table("The share of words kept (30 trees, no resampling)", BOTH_WAYS);
    for share in [0.05, 0.15, 0.35, 0.6, 1.0] {
        for (name, criterion) in [("information gain", Criterion::InformationGain), ("χ²", Criterion::ChiSquared)] {
            row(format!("{:.0}%, {name}", 100.0 * share), once(Recipe { share, criterion, ..Recipe::BASELINE }));
        }
    }
    table("The number of trees, and the tie rule", BOTH_WAYS);
    for resampler in [Resampler::None, Resampler::Distance] {
        let polls = polls(Recipe { resampler, trees: 50, ..Recipe::BASELINE });
        for (trees, ties) in
            [2, 10, 30, 50].into_iter().flat_map(|trees| [(trees, Ties::Positive), (trees, Ties::Negative)])
        {
            row(
                format!("resampling: {}, {trees} trees, ties {ties:?}", resampler.name()),
                both(polls.each_ref().map(|poll| tally(poll, trees, ties))),
            );
        }
    }
    table("The resamplers (30 trees, ties negative)", BOTH_WAYS);
    for resampler in Resampler::ALL {
        row(resampler.name(), once(Recipe { resampler, ..Recipe::BASELINE }));
    }

    let examples = Vocabulary::select(train, Recipe::BASELINE.criterion, Recipe::BASELINE.share).examples(train);
    let around = neighbourhoods(&examples, WIDE);
    table(
        "Mean distance to the 10 nearest of the same class: sentences in each tenth of the range",
        (1..=10).map(|level| level.to_string()).chain(["from".into(), "to".into()]),
    );
    for (name, positive) in [("definitions", true), ("others", false)] {
        let found = Distribution::of_class(&examples, &around, positive);
        row(
            name,
            found
                .levels
                .map(|count| count as f64)
                .into_iter()
                .chain([found.quantile(0.0).into(), found.quantile(1.0).into()]),
        );
    }
    let (plan, positives) =
        (Resampler::Distance.plan(&examples, 1), examples.iter().filter(|example| example.positive).count());
    say!(
        "\nThe distance method adds {} positives to {positives}, and drops {} negatives.",
        plan.added.len(),
        plan.dropped.len()
    );
}
