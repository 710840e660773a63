//! `shuyu eval terms`.

use std::time::Instant;

use anyhow::Result;
use peak_alloc::PeakAlloc;
use shuyu::analysis::{Models, Supplier};
use shuyu::input::Source;
use shuyu::learn::metrics::Tally;
use shuyu::methods::terms;
use shuyu::methods::terms::rules::{self, CONFIDENCES, Combine, SUPPORTS};
use shuyu::methods::terms::{Candidates, Evidence, Method, Ranker, scoring};
use shuyu::text::{Context, Document};

use super::{row, table};
use crate::data::{Data, TermText};
use crate::models::ModelFiles;
use crate::train::terms::{BOOKS, Material, Origin, Prepared};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const FOLDS: usize = 5;
const ACTER: [&str; 3] = ["acter-corp", "acter-equi", "acter-wind"];

pub fn run(data: &Data, model_files: &ModelFiles, full: bool) -> Result<()> {
    let (material, models) = (Material::new(data, model_files)?, &model_files.pipeline()?);
    let prepare = |text: &TermText| Prepared::new(text, models, &model_files.supplier);
    let english = ACTER.iter().map(|name| prepare(&data.listed(name)?)).collect::<Result<Vec<_>>>()?;
    // Each fold also leaves out one of the books, so the same five rankers serve both tests.
    let left_out = |origin: Origin, fold: usize| match origin {
        Origin::Abstract(at) => at % FOLDS == fold,
        Origin::Book(at) => at == fold,
        Origin::Own => false,
    };
    let rankers: Vec<Ranker> = (0..FOLDS).map(|fold| material.fit(|origin| !left_out(origin, fold))).collect();

    let columns = ["CSL F1@5", "deep-learning R@1000", "graph-theory R@1000", "ACTER corp F1@N", "equi", "wind"];
    table("Terms, each text scored by a ranker that has not seen it", columns);
    for method in Method::ALL {
        let score = |text: &Prepared, ranker, depth| {
            scoring::at_depth(&text.rank(&models.lexicon, method, ranker), &text.gold, depth)
        };
        let (mut keywords, mut books) = (Tally::default(), Vec::new());
        for (origin, text, _) in &material.texts {
            match *origin {
                Origin::Abstract(at) => keywords = keywords + score(text, &rankers[at % FOLDS], 5),
                Origin::Book(at) => books.push(score(text, &rankers[at], 1000).recall()),
                Origin::Own => {}
            }
        }
        let acter = english.iter().map(|text| score(text, &models.terms, text.gold.len()).f(1.0));
        row(format!("{method:?}"), [keywords.f(1.0)].into_iter().chain(books).chain(acter));
    }
    if full {
        experiments(data, models, &model_files.supplier, &english)?;
    }
    Ok(())
}

/// Abstracts as one corpus, whose right terms are all their keywords.
fn joined<'a>(abstracts: impl Iterator<Item = &'a TermText>) -> TermText {
    let (texts, terms): (Vec<&str>, Vec<&[String]>) =
        abstracts.map(|text| (text.source.text.as_str(), &text.terms[..])).unzip();
    TermText { source: Source::plain("", &texts.join("。\n")), terms: terms.concat(), discipline: String::new() }
}

fn grid(text: &Prepared, combine: Combine) -> [[Tally; 7]; 7] {
    let (gold, wanted) = scoring::mark(&text.doc, &text.candidates, &text.gold);
    rules::grid(&text.candidates, SUPPORTS, combine, &gold, wanted)
}

/// The thresholds with the best F1, then precision, recall and F1 there.
fn best(text: &Prepared, combine: Combine) -> [f64; 5] {
    let cells = grid(text, combine)
        .into_iter()
        .zip(SUPPORTS)
        .flat_map(|(row, s)| row.into_iter().zip(CONFIDENCES).map(move |(tally, c)| (s, c, tally)));
    let (support, confidence, tally) = cells.max_by(|a, b| a.2.f(1.0).total_cmp(&b.2.f(1.0))).unwrap_or_default();
    [1000.0 * f64::from(support), confidence.into(), tally.precision(), tally.recall(), tally.f(1.0)]
}

fn experiments(data: &Data, models: &Models, supplier: &Supplier, english: &[Prepared]) -> Result<()> {
    const BEST: [&str; 5] = ["best support ‰", "best confidence", "P", "R", "F1"];
    let prepare = |text: &TermText| Prepared::new(text, models, supplier);
    let abstracts = data.abstracts()?;
    let all = prepare(&joined(abstracts.iter()))?;

    table("Association rules on 1,000 abstracts: F1 by support (rows) and confidence (columns)", CONFIDENCES);
    for (support, cells) in SUPPORTS.iter().zip(grid(&all, Combine::Mean)) {
        row(support, cells.map(|tally| tally.f(1.0)));
    }
    table("The five ways to combine confidences", BEST);
    for combine in Combine::ALL {
        row(format!("{combine:?}"), best(&all, combine));
    }

    table("Association rules by size, discipline and language", BEST);
    for size in [10, 100, 1000] {
        row(format!("{size} abstracts"), best(&prepare(&joined(abstracts.iter().take(size)))?, Combine::Mean));
    }
    let of = |discipline: &str| abstracts.iter().filter(|text| text.discipline == discipline).collect::<Vec<_>>();
    let mut disciplines: Vec<&str> = abstracts.iter().map(|text| text.discipline.as_str()).collect();
    disciplines.sort_by_cached_key(|name| (std::cmp::Reverse(of(name).len()), *name));
    disciplines.dedup();
    for name in disciplines.into_iter().take(3) {
        row(format!("{name} ({})", of(name).len()), best(&prepare(&joined(of(name).into_iter()))?, Combine::Mean));
    }
    for name in BOOKS {
        row(format!("Chinese: {name}"), best(&prepare(&data.listed(name)?)?, Combine::Mean));
    }
    for (name, text) in ACTER.iter().zip(english) {
        row(format!("English: {name}"), best(text, Combine::Mean));
    }

    table("Time and peak heap on 1,000 abstracts, from text to ranking", ["seconds", "MB"]);
    for method in Method::ALL {
        HEAP.reset_peak_usage();
        let (started, before) = (Instant::now(), HEAP.current_usage());
        let doc = Document::plain(&all.doc.text, &models.dictionary);
        let context = Context::new(&doc, &models.lexicon);
        let candidates = Candidates::new(&context, &Evidence::default());
        terms::rank(
            &context,
            &candidates,
            terms::score(&context, &candidates, method, Default::default(), &models.terms),
            method,
        );
        row(
            format!("{method:?}"),
            [started.elapsed().as_secs_f64(), ((HEAP.peak_usage() - before) as f64 / 1e6).round()],
        );
    }
    Ok(())
}
