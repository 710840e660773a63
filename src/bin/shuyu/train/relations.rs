//! Teaches the model of named relations from labelled chapters.

use std::path::Path;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use shuyu::analysis::concepts::relations::{Labels, Lesson, Model};
use shuyu::analysis::concepts::{self, Tuning};
use shuyu::learn::metrics::Tally;

use super::concepts::{Prepared, prepare};
use crate::chapters::{self, Use};
use crate::models::ModelFiles;

pub fn labels() -> Result<Vec<Labels>> {
    let lines = include_str!("../../../../models/labels/relations.jsonl").lines();
    Ok(lines.map(serde_json::from_str).collect::<Result<_, _>>()?)
}

pub fn fit(folder: &Path, model_files: &ModelFiles) -> Result<Model> {
    let (labels, models, tuning) = (labels()?, model_files.pipeline()?, Tuning::default());
    let labels_of = |name: &str| labels.iter().find(|labels| labels.chapter == name);
    let mut chapters = chapters::read(folder)?;
    chapters.retain(|chapter| chapter.used_to != Use::Test && labels_of(&chapter.name).is_some());
    ensure!(!chapters.is_empty(), "{} has no chapter whose relations are labelled", folder.display());
    let prepared: Vec<Prepared> =
        prepare(chapters, None, &models, model_files)?.into_iter().map(Prepared::with_entries_known).collect();
    let lesson = |prepared: &Prepared| {
        let concepts::Lesson { proposals, wanted, book } = prepared.lessons(&models).next()?;
        let listing = concepts::list(&proposals, &models.concepts.score(&proposals, &tuning), &tuning);
        Some(Lesson::new(&proposals, &listing, wanted, labels_of(&prepared.chapter.name)?, book))
    };
    let lessons: Vec<Lesson> = prepared.par_iter().filter_map(lesson).collect();
    let (model, partial) = Model::fit(&lessons);
    for least_chance in [-0.2, -0.1, 0.0, 0.1].map(|step| tuning.link_from + step) {
        let tally: Tally = lessons.par_iter().map(|lesson| lesson.tally(&partial, least_chance)).sum();
        eprintln!("Leaving books out, from {least_chance:.2}: P {:.3}, R {:.3}", tally.precision(), tally.recall());
    }
    Ok(model)
}
