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
use crate::train::concepts::{Prepared, lessons, prepare};

/// Values of [`Tuning::list_from`] on either side of the default.
const THRESHOLDS: [f32; 5] = [0.35, 0.4, 0.45, 0.5, 0.55];

/// Of the chapters read closely, or of their drafts.
fn tally(lessons: &[Lesson], is_read: bool, model: &Model, tuning: &Tuning) -> Tally {
    let of_stage = lessons.iter().filter(|lesson| lesson.proposals.is_read() == is_read);
    of_stage.map(|lesson| Tally::of_lesson(lesson, model, tuning)).fold(Tally::default(), Tally::add)
}

/// Of both stages, each with its label.
fn tallies(label: &str, lessons: &[Lesson], model: &Model) -> [(String, Tally); 2] {
    [("read closely", true), ("draft", false)]
        .map(|(stage, is_read)| (format!("{label}, {stage}"), tally(lessons, is_read, model, &Tuning::default())))
}

fn by_threshold(sets: &[(&str, Vec<Lesson>)], model: &Model) {
    table("Read closely, by the worth from which a concept is listed", COLUMNS);
    for (label, lessons) in sets {
        for list_from in THRESHOLDS {
            let tuning = Tuning { list_from, ..Tuning::default() };
            row(format!("{label}, {list_from}"), tally(lessons, true, model, &tuning).values());
        }
    }
}

fn by_training_size(trained: &[Prepared], unseen: &[Lesson], models: &Models) {
    table("By the number of chapters that the concept model learns from; the reader is the same", COLUMNS);
    for step in [16, 8, 4, 2] {
        let chosen = || trained.iter().step_by(step);
        let lessons: Vec<Lesson> = chosen().flat_map(|chapter| chapter.lessons(models)).collect();
        let (model, _) = Model::fit(&lessons, &Tuning::default());
        for (label, tally) in tallies(&chosen().count().to_string(), unseen, &model) {
            row(label, tally.values());
        }
    }
}

/// `folder` has the chapters that training uses, and those of the books that it keeps apart.
pub fn run(data: &Data, folder: &Path, marks: Option<&Path>, model_files: &ModelFiles, full: bool) -> Result<()> {
    let models = model_files.pipeline()?;
    let unseen = prepare(chapters::read(&data.folder.join("glossaries-unseen"))?, marks, &models, model_files)?;
    let labelled = if folder.is_dir() { chapters::read(folder)? } else { Vec::new() };
    let (apart, trained): (Vec<_>, Vec<_>) = labelled.into_iter().partition(|chapter| chapter.used_to == Use::Test);
    let apart = prepare(apart, marks, &models, model_files)?;
    let mut sets = vec![("unseen sources", lessons(&unseen, &models))];
    if !apart.is_empty() {
        sets.push(("books kept apart", lessons(&apart, &models)));
    }
    let rows: Vec<_> = sets.iter().flat_map(|(label, lessons)| tallies(label, lessons, &models.concepts)).collect();
    table("Corrections to the glossary", COLUMNS);
    for (label, tally) in &rows {
        row(label, tally.values());
    }
    table("Where wanted entries are lost", GATE_COLUMNS);
    for (label, tally) in &rows {
        row(label, tally.losses());
    }
    if full {
        by_threshold(&sets, &models.concepts);
    }
    if full && !trained.is_empty() {
        by_training_size(&prepare(trained, marks, &models, model_files)?, &sets[0].1, &models);
    }
    Ok(())
}
