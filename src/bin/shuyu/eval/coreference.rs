//! `shuyu eval coreference`.

use std::time::Instant;

use anyhow::Result;
use shuyu::analysis::references::{self, Reference};
use shuyu::analysis::{Analysis, Goal, Models, Session};
use shuyu::input::Source;
use shuyu::methods::coreference::scoring::{CLASSES, Score};
use shuyu::methods::coreference::{Method, Model, Passage, Resolution, paper};
use shuyu::text::span::Span;
use shuyu::text::{Context, Document, Lexicon};
use shuyu::work::project::Project;

use super::{row, table};
use crate::data::Data;
use crate::models::ModelFiles;

fn score(passages: &[Passage], lexicon: &Lexicon, resolve: impl Fn(&Context) -> Resolution) -> Score {
    let mut score = Score::default();
    for Passage { doc, chains, .. } in passages {
        let resolution = resolve(&Context::new(doc, lexicon));
        let spans =
            |chain: Vec<usize>| chain.into_iter().map(|at| doc.span(resolution.mentions[at].tokens.clone())).collect();
        score.add(&doc.text, &resolution.chains().into_iter().map(spans).collect::<Vec<_>>(), chains);
    }
    score
}

/// Through the pipeline's own steps.
fn read_closely(passage: &Passage, models: &Models, model_files: &ModelFiles) -> Result<Analysis> {
    let project = Project::of(Source::plain("", &passage.doc.text));
    let mut session = Session::new(project.corpus()?.into(), models.clone(), project.inputs());
    model_files.prepare(&mut session, Goal::CloseReading)?;
    model_files.analyse(&mut session, Goal::Survey)
}

fn score_as_read(passages: &[Passage], analyses: &[Analysis]) -> Score {
    let mut score = Score::default();
    for (Passage { doc, chains, .. }, analysis) in passages.iter().zip(analyses) {
        score.add(&doc.text, &analysis.chains(), chains);
    }
    score
}

/// One is right if a labelled chain has mentions that end where it and its meaning do.
fn print_references(passages: &[Passage], analyses: &[Analysis]) {
    table("What a reading edition explains on zh-dev, by the least score", ["shown", "right"]);
    for least_score in [0.0, 0.6, 0.7, 0.8, 0.9, 0.95] {
        let mut verdicts = Vec::new();
        for (Passage { doc, chains, .. }, analysis) in passages.iter().zip(analyses) {
            let has = |chain: &[Span], span: Span| chain.iter().any(|mention| mention.end == span.end);
            let is_right = |it: Reference| chains.iter().any(|chain| has(chain, it.span) && has(chain, it.meaning));
            verdicts.extend(references::find(&doc.text, analysis.mentions(), least_score).into_iter().map(is_right));
        }
        let (shown, right) = (verdicts.len() as f64, verdicts.iter().filter(|&&is_right| is_right).count() as f64);
        row(least_score.to_string(), [shown, right / shown]);
    }
}

fn figures(score: &Score) -> impl Iterator<Item = f64> {
    score.parts().into_iter().chain([score.conll(), score.anaphors.f(1.0)])
}

pub fn run(data: &Data, model_files: &ModelFiles, full: bool) -> Result<()> {
    const SCORES: [&str; 5] = ["MUC", "B³", "CEAF-e", "CoNLL F1", "anaphor F1"];
    let (model, lexicon, train, dev) =
        (model_files.get::<Model>()?, &model_files.get()?, data.passages("train")?, data.passages("dev")?);
    let models = model_files.pipeline()?;
    let read = dev.iter().map(|passage| read_closely(passage, &models, model_files)).collect::<Result<Vec<_>>>()?;
    let mut scores = vec![("default, read closely, open (zh-dev)".to_owned(), score_as_read(&dev, &read))];
    for (name, method) in [("default, draft", Method::Learned), ("six features", Method::Tree)] {
        for (test, passages) in [("open (zh-dev)", &dev), ("closed (zh-train)", &train)] {
            scores
                .push((format!("{name}, {test}"), score(passages, lexicon, |context| model.resolve(context, method))));
        }
    }
    table("Coreference, from raw text", SCORES);
    for (name, score) in &scores {
        row(name, figures(score));
    }

    let mentions = |passage: &Passage| model.mentions(&Context::new(&passage.doc, lexicon));
    let found = |passage: &Passage| {
        let spans: Vec<Span> = mentions(passage).into_iter().map(|mention| passage.doc.span(mention.tokens)).collect();
        passage.chains.iter().flatten().map(|gold| spans.contains(gold)).collect::<Vec<bool>>()
    };
    let found: Vec<bool> = dev.iter().flat_map(found).collect();
    say!(
        "\nMention recall on zh-dev, exact spans: {:.3}",
        found.iter().filter(|&&found| found).count() as f64 / found.len() as f64
    );
    if !full {
        return Ok(());
    }

    print_references(&dev, &read);
    table("Links by the kind of anaphor", CLASSES.iter().flat_map(|class| [format!("{class} P"), "R".to_owned()]));
    for (name, score) in &scores {
        row(name, score.classes.iter().flat_map(|tally| [tally.precision(), tally.recall()]))
    }

    table("The six-feature tree without each feature, trained on zh-train and tested on zh-dev", SCORES);
    let found: Vec<_> = train.iter().map(mentions).collect();
    let texts: Vec<_> = train.iter().zip(&found).map(|(passage, found)| (passage, &found[..])).collect();
    for without in [None].into_iter().chain((0..paper::FEATURES.len()).map(Some)) {
        let tree = paper::Classifier::fit(&texts, without);
        let name = without.map_or("all six".to_owned(), |feature| format!("without {}", paper::FEATURES[feature]));
        row(name, figures(&score(&dev, lexicon, |context| tree.resolve(context.doc, model.mentions(context)))));
    }

    table("Time to resolve deep-learning.md, once and ten times over", ["MB", "seconds"]);
    let book = crate::data::text(&data.folder.join("documents/deep-learning.md"))?;
    for copies in [1, 10] {
        let text = book.repeat(copies);
        let source = shuyu::input::read("book.md", text.as_bytes())?;
        let (doc, started) = (Document::new(&source.text, &source.layout, &[], &data.dictionary), Instant::now());
        model.resolve(&Context::new(&doc, lexicon), Method::Learned);
        row(format!("×{copies}"), [text.len() as f64 / 1e6, started.elapsed().as_secs_f64()]);
    }
    say!(
        "\n### The first of the boosted trees\n\n```\n{}\n```",
        model.paper.boosted.trees[0].0.print(&paper::describe)
    );
    Ok(())
}
