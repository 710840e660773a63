//! Teaches the concept model from labelled chapters.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use shuyu::analysis::concepts::{Inputs, Lesson, Model, Proposals, Tuning};
use shuyu::analysis::reading::Reading;
use shuyu::analysis::{Findings, Models, Settings};
use shuyu::input::Corpus;
use shuyu::methods::terms::Ranking;

use crate::chapters::{self, Chapter, Use};
use crate::eval::tally::Tally;
use crate::models::ModelFiles;

/// A chapter, with all that the earlier stages make of it.
pub struct Prepared {
    pub chapter: Chapter,
    corpus: Corpus,
    settings: Settings,
    findings: Findings,
    ranking: Ranking,
    /// Only by a model that has not learned from the chapter.
    reading: Option<Reading>,
}

/// `marks` is a folder of readings that stand in for the reader's.
pub fn prepare(
    chapters: Vec<Chapter>,
    marks: Option<&Path>,
    models: &Models,
    model_files: &ModelFiles,
) -> Result<Vec<Prepared>> {
    let prepare = |chapter: Chapter| {
        let (settings, supplier) = (Settings::default(), &model_files.supplier);
        let findings = supplier.findings(chapter.source.clone(), models)?;
        let (corpus, ranking) =
            (Corpus::new(&[Arc::new(chapter.source.clone())])?, findings.ranking(&settings, models));
        let reading = crate::marks::reading(&chapter, &findings.passages(models), marks, supplier)?;
        Ok(Prepared { chapter, corpus, settings, findings, ranking, reading })
    };
    chapters.into_iter().map(prepare).collect()
}

impl Prepared {
    /// Every wanted entry that is proposed at all is then listed.
    pub fn with_entries_known(mut self) -> Self {
        self.settings.known_terms = self.chapter.entries.iter().map(|entry| entry.names[0].clone()).collect();
        self
    }

    /// As a draft, and as read if it has been.
    pub fn lessons<'a>(&'a self, models: &'a Models) -> impl Iterator<Item = Lesson<'a>> {
        let Self { chapter, corpus, settings, findings: Findings { doc, definitions, .. }, ranking, reading } = self;
        let Models { lexicon, cutter, close_cutter, .. } = models;
        let draft = Inputs {
            corpus,
            doc,
            lexicon,
            cutter,
            close_cutter,
            settings,
            ranking,
            ranks_kept: usize::MAX,
            definitions,
            reading: None,
        };
        let read = reading.as_ref().map(|reading| Inputs { reading: Some(reading), ..draft });
        let book = (shuyu::text::hash(&chapter.book) % 1000) as usize;
        let lesson = move |inputs| Lesson { proposals: Proposals::new(inputs), wanted: &chapter.entries, book };
        [draft].into_iter().chain(read).map(lesson)
    }
}

/// Those of a folder that may be learned from.
pub fn prepare_training(folder: &Path, marks: Option<&Path>, model_files: &ModelFiles) -> Result<Vec<Prepared>> {
    let mut chapters = chapters::read(folder)?;
    chapters.retain(|chapter| chapter.used_to != Use::Test);
    let prepared = prepare(chapters, marks, &model_files.pipeline()?, model_files)?;
    let is_any_read = prepared.iter().any(|chapter| chapter.reading.is_some());
    ensure!(is_any_read, "no chapter is marked \"use\": \"weigh\", or has a file in the folder given as --marks");
    Ok(prepared)
}

pub fn lessons<'a>(prepared: &'a [Prepared], models: &'a Models) -> Vec<Lesson<'a>> {
    prepared.iter().flat_map(|chapter| chapter.lessons(models)).collect()
}

pub fn fit(prepared: &[Prepared], models: &Models) -> Model {
    let (lessons, tuning) = (lessons(prepared, models), Tuning::default());
    let (model, partial) = Model::fit(&lessons, &tuning);
    for (stage, is_read) in [("draft", false), ("read", true)] {
        let tried = lessons.par_iter().filter(|lesson| lesson.proposals.is_read() == is_read);
        let tally = tried
            .map(|lesson| Tally::of_lesson(lesson, &partial[lesson.book % partial.len()], &tuning))
            .reduce(Tally::default, Tally::add);
        eprintln!("Leaving books out, {stage}: {tally}");
    }
    model
}
