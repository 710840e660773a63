//! Teaches the concept model from labelled chapters.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use shuyu::analysis::concepts::{Lesson, Model, Study};
use shuyu::analysis::reading::Reading;
use shuyu::analysis::{Findings, Models, Settings};
use shuyu::input::Corpus;
use shuyu::methods::terms::Ranking;

use crate::chapters::{self, Chapter, Use};
use crate::eval::glossary::Tally;
use crate::models::ModelFiles;

/// A chapter, with all that the earlier stages make of it.
pub struct Prepared {
    pub chapter: Chapter,
    pub corpus: Corpus,
    findings: Findings,
    ranking: Ranking,
    /// Only of chapters that the reader has not learned from.
    reading: Option<Reading>,
}

pub fn prepare(mut chapters: Vec<Chapter>, models: &Models, model_files: &ModelFiles) -> Result<Vec<Prepared>> {
    let reader = model_files.supplier.reader()?;
    chapters.retain(|chapter| chapter.used_to != Use::Distil);
    let prepare = |chapter: Chapter| {
        let findings = model_files.supplier.findings(chapter.source.clone(), models)?;
        let passages = (chapter.used_to != Use::Teach).then(|| findings.passages(models));
        let reading =
            passages.map(|passages| anyhow::Ok(Reading::new(&passages, reader.read_all(&passages)?))).transpose()?;
        let (corpus, ranking) =
            (Corpus::new(&[Arc::new(chapter.source.clone())])?, findings.ranking(&Settings::default(), models));
        Ok(Prepared { chapter, corpus, findings, ranking, reading })
    };
    chapters.into_iter().map(prepare).collect()
}

impl Prepared {
    /// As a draft, and as read if it has been.
    pub fn lessons<'a>(&'a self, models: &'a Models, settings: &'a Settings) -> impl Iterator<Item = Lesson<'a>> {
        let book = (shuyu::text::hash(&self.chapter.book) % 1000) as usize;
        [None].into_iter().chain(self.reading.iter().map(Some)).map(move |reading| Lesson {
            study: Study::new(&self.findings, &self.ranking, settings, &models.lexicon, reading),
            corpus: &self.corpus,
            wanted: &self.chapter.entries,
            book,
        })
    }
}

pub fn fit(folder: &Path, model_files: &ModelFiles) -> Result<Model> {
    let (models, settings, mut chapters) = (model_files.pipeline()?, Settings::default(), chapters::read(folder)?);
    chapters.retain(|chapter| chapter.used_to != Use::Test);
    ensure!(chapters.iter().any(|chapter| chapter.used_to == Use::Weigh), "no chapter is marked \"use\": \"weigh\"");
    let prepared = prepare(chapters, &models, model_files)?;
    let lessons: Vec<Lesson> = prepared.iter().flat_map(|chapter| chapter.lessons(&models, &settings)).collect();
    let (model, partial) = Model::fit(&lessons);
    for (stage, is_read) in [("draft", false), ("read", true)] {
        let tried = lessons.par_iter().filter(|lesson| lesson.study.is_read() == is_read);
        let tally = tried
            .map(|lesson| Tally::of_lesson(lesson, &partial[lesson.book % partial.len()]))
            .reduce(Tally::default, Tally::add);
        eprintln!("Leaving books out, {stage}: {tally}");
    }
    Ok(model)
}
