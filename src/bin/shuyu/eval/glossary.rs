//! How many corrections a teacher makes for every ten entries that she wants.

use std::path::Path;

use anyhow::Result;
use shuyu::analysis::Models;
use shuyu::analysis::concepts::{Lesson, Model, Tuning};

use super::tally::{COLUMNS, GATE_COLUMNS, Tally};
use super::{row, table};
use crate::chapters::{self, Use};
use crate::data::Data;
use crate::models::ModelFiles;
use crate::train::concepts::{Prepared, prepare};

/// Of the chapters read closely and of their drafts, each with its label.
fn tallies(label: &str, chapters: &[Prepared], models: &Models, model: &Model) -> [(String, Tally); 2] {
    let lessons: Vec<Lesson> = chapters.iter().flat_map(|chapter| chapter.lessons(models)).collect();
    [("read closely", true), ("draft", false)].map(|(stage, is_read)| {
        let of_stage = lessons.iter().filter(|lesson| lesson.proposals.is_read() == is_read);
        let tally = of_stage.map(|lesson| Tally::of_lesson(lesson, model)).fold(Tally::default(), Tally::add);
        (format!("{label}, {stage}"), tally)
    })
}

/// `folder` has the chapters that training uses, and those of the books that it keeps apart.
pub fn run(data: &Data, folder: &Path, marks: Option<&Path>, model_files: &ModelFiles, full: bool) -> Result<()> {
    let models = model_files.pipeline()?;
    let unseen = prepare(chapters::read(&data.folder.join("glossaries-unseen"))?, marks, &models, model_files)?;
    let labelled = if folder.is_dir() { chapters::read(folder)? } else { Vec::new() };
    let (apart, trained): (Vec<_>, Vec<_>) = labelled.into_iter().partition(|chapter| chapter.used_to == Use::Test);
    let mut rows = Vec::from(tallies("unseen sources", &unseen, &models, &models.concepts));
    if !apart.is_empty() {
        rows.extend(tallies(
            "books kept apart",
            &prepare(apart, marks, &models, model_files)?,
            &models,
            &models.concepts,
        ));
    }
    table("Corrections to the glossary", COLUMNS);
    for (label, tally) in &rows {
        row(label, tally.values());
    }
    table("Where wanted entries are lost", GATE_COLUMNS);
    for (label, tally) in &rows {
        row(label, tally.losses());
    }
    if full && !trained.is_empty() {
        table("By the number of chapters that the concept model learns from; the reader is the same", COLUMNS);
        let trained = prepare(trained, marks, &models, model_files)?;
        for step in [16, 8, 4, 2] {
            let chosen = || trained.iter().step_by(step);
            let lessons: Vec<Lesson> = chosen().flat_map(|chapter| chapter.lessons(&models)).collect();
            let (model, _) = Model::fit(&lessons, &Tuning::default());
            for (label, tally) in tallies(&chosen().count().to_string(), &unseen, &models, &model) {
                row(label, tally.values());
            }
        }
    }
    Ok(())
}
