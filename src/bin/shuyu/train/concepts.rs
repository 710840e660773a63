//! Teaches the concept model from labelled chapters.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use shuyu::analysis::concepts::{Cutter, Inputs, Lesson, Model, Proposals, Tuning};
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
    /// Only of chapters that the reader has not learned from.
    reading: Option<Reading>,
}

pub fn prepare(mut chapters: Vec<Chapter>, models: &Models, model_files: &ModelFiles) -> Result<Vec<Prepared>> {
    let reader = model_files.supplier.reader()?;
    chapters.retain(|chapter| chapter.used_to != Use::Distil);
    let prepare = |chapter: Chapter| {
        let mut prepared = Prepared::unread(chapter, models, model_files)?;
        if prepared.chapter.used_to != Use::Teach {
            let passages = prepared.findings.passages(models);
            prepared.reading = Some(Reading::new(&passages, reader.read_all(&passages)?));
        }
        Ok(prepared)
    };
    chapters.into_iter().map(prepare).collect()
}

impl Prepared {
    fn unread(chapter: Chapter, models: &Models, model_files: &ModelFiles) -> Result<Self> {
        let (settings, findings) =
            (Settings::default(), model_files.supplier.findings(chapter.source.clone(), models)?);
        let (corpus, ranking) =
            (Corpus::new(&[Arc::new(chapter.source.clone())])?, findings.ranking(&settings, models));
        Ok(Self { chapter, corpus, settings, findings, ranking, reading: None })
    }

    /// As a draft, and as read if it has been.
    pub fn lessons<'a>(&'a self, models: &'a Models) -> impl Iterator<Item = Lesson<'a>> {
        let Self { chapter, corpus, settings, findings: Findings { doc, definitions, .. }, ranking, reading } = self;
        let Models { lexicon, cutter, .. } = models;
        let draft = Inputs { corpus, doc, lexicon, cutter, settings, ranking, definitions, reading: None };
        let read = reading.as_ref().map(|reading| Inputs { reading: Some(reading), ..draft });
        let book = (shuyu::text::hash(&chapter.book) % 1000) as usize;
        let lesson = move |inputs| Lesson { proposals: Proposals::new(inputs), wanted: &chapter.entries, book };
        [draft].into_iter().chain(read).map(lesson)
    }
}

/// The cutter goes by the words alone, so no chapter is read for it.
pub fn fit_cutter(folder: &Path, model_files: &ModelFiles) -> Result<Cutter> {
    let (models, mut chapters) = (model_files.pipeline()?, chapters::read(folder)?);
    chapters.retain(|chapter| matches!(chapter.used_to, Use::Teach | Use::Weigh));
    let prepared = chapters.into_iter().map(|chapter| Prepared::unread(chapter, &models, model_files));
    let prepared = prepared.collect::<Result<Vec<_>>>()?;
    Ok(Cutter::fit(&prepared.iter().flat_map(|chapter| chapter.lessons(&models)).collect::<Vec<_>>()))
}

pub fn fit(folder: &Path, model_files: &ModelFiles) -> Result<Model> {
    let (models, mut chapters) = (model_files.pipeline()?, chapters::read(folder)?);
    chapters.retain(|chapter| chapter.used_to != Use::Test);
    ensure!(chapters.iter().any(|chapter| chapter.used_to == Use::Weigh), "no chapter is marked \"use\": \"weigh\"");
    let prepared = prepare(chapters, &models, model_files)?;
    let lessons: Vec<Lesson> = prepared.iter().flat_map(|chapter| chapter.lessons(&models)).collect();
    let (model, partial) = Model::fit(&lessons, &Tuning::default());
    for (stage, is_read) in [("draft", false), ("read", true)] {
        let tried = lessons.par_iter().filter(|lesson| lesson.proposals.is_read() == is_read);
        let tally = tried
            .map(|lesson| Tally::of_lesson(lesson, &partial[lesson.book % partial.len()]))
            .reduce(Tally::default, Tally::add);
        eprintln!("Leaving books out, {stage}: {tally}");
    }
    Ok(model)
}
