//! How many corrections a teacher makes for every ten entries that she wants.

use std::fmt;
use std::path::Path;

use anyhow::Result;
use shuyu::analysis::concepts::wanted::{Correction, Need, corrections};
use shuyu::analysis::concepts::{Concept, Lesson, Model};
use shuyu::analysis::{Models, Settings};
use shuyu::methods::definitions::THRESHOLD;

use super::{row, table};
use crate::chapters::{self, Use};
use crate::data::Data;
use crate::models::ModelFiles;
use crate::train::concepts::{Prepared, prepare};

const COLUMNS: [&str; 7] =
    ["per 10", "listed per must", "delete", "merge", "add", "wrong definition", "missed definition"];

#[derive(Default)]
pub struct Tally {
    corrections: Vec<(Correction, String)>,
    musts: usize,
    listed: usize,
}

impl Tally {
    pub fn of_lesson(lesson: &Lesson, model: &Model) -> Self {
        fn entry(concept: &Concept) -> (&[shuyu::text::Key], Option<&str>) {
            let shown = concept.offers.first().filter(|offer| offer.score >= THRESHOLD);
            (&concept.keys, shown.map(|offer| offer.wording.text.as_str()))
        }
        let (concepts, listed) = model.concepts(&lesson.study, lesson.corpus);
        let musts = lesson.wanted.iter().filter(|wanted| wanted.need == Need::Must).count();
        Self { corrections: corrections(concepts[..listed].iter().map(entry), lesson.wanted), musts, listed }
    }

    pub fn add(mut self, mut other: Self) -> Self {
        self.corrections.append(&mut other.corrections);
        Self { musts: self.musts + other.musts, listed: self.listed + other.listed, ..self }
    }

    fn values(&self) -> impl Iterator<Item = f64> {
        use Correction::{Add, Delete, Merge, MissedDefinition, WrongDefinition};
        let count = |kind| self.corrections.iter().filter(|correction| correction.0 == kind).count() as f64;
        let per_must = [10 * self.corrections.len(), self.listed].map(|count| count as f64 / self.musts as f64);
        per_must.into_iter().chain([Delete, Merge, Add, WrongDefinition, MissedDefinition].map(count))
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let cells = COLUMNS
            .iter()
            .zip(self.values())
            .map(|(name, value)| format!("{name} {}", (value * 100.0).round() / 100.0));
        out.write_str(&cells.collect::<Vec<_>>().join(", "))
    }
}

fn report(label: &str, chapters: &[Prepared], models: &Models, model: &Model) {
    let settings = Settings::default();
    let lessons: Vec<Lesson> = chapters.iter().flat_map(|chapter| chapter.lessons(models, &settings)).collect();
    for (stage, is_read) in [("read closely", true), ("draft", false)] {
        let tallies = lessons
            .iter()
            .filter(|lesson| lesson.study.is_read() == is_read)
            .map(|lesson| Tally::of_lesson(lesson, model));
        row(format!("{label}, {stage}"), tallies.fold(Tally::default(), Tally::add).values());
    }
}

/// `folder` has the chapters that training uses, and those of the books that it keeps apart.
pub fn run(data: &Data, folder: &Path, model_files: &ModelFiles, full: bool) -> Result<()> {
    let models = model_files.pipeline()?;
    table("Corrections to the glossary", COLUMNS);
    let tested = prepare(chapters::read(&data.folder.join("glossaries-unseen"))?, &models, model_files)?;
    report("unseen sources", &tested, &models, &models.concepts);
    if !folder.is_dir() {
        return Ok(());
    }
    let (apart, others): (Vec<_>, Vec<_>) =
        chapters::read(folder)?.into_iter().partition(|chapter| chapter.used_to == Use::Test);
    report("books kept apart", &prepare(apart, &models, model_files)?, &models, &models.concepts);
    if full {
        table("By the number of chapters that the concept model learns from; the reader is the same", COLUMNS);
        let (others, settings) = (prepare(others, &models, model_files)?, Settings::default());
        for step in [16, 8, 4, 2] {
            let chosen = || others.iter().step_by(step);
            let lessons: Vec<Lesson> = chosen().flat_map(|chapter| chapter.lessons(&models, &settings)).collect();
            report(&chosen().count().to_string(), &tested, &models, &Model::fit(&lessons).0);
        }
    }
    Ok(())
}
