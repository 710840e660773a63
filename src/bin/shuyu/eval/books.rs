//! Whole books, against the terms that their authors indexed. An index leaves much out, so it tells nothing of precision.

use std::sync::Arc;

use anyhow::Result;
use serde::Deserialize;
use shuyu::analysis::concepts::Concept;
use shuyu::analysis::{Goal, Session};
use shuyu::input::Source;
use shuyu::text::Key;
use shuyu::work::project::Project;

use super::{row, table};
use crate::data::{self, Data};
use crate::models::ModelFiles;

const BOOKS: [&str; 2] = ["aerospace", "machine-translation"];
const HEAD: usize = 100;

#[derive(Deserialize)]
struct Chapter {
    path: String,
    text: String,
    /// Each by its names.
    terms: Vec<Vec<String>>,
}

/// How many are listed, the share of `wanted` that they hold, how many of those are in the first hundred, and the
/// average precision of the list.
fn figures(listed: &[Arc<Concept>], wanted: &[Vec<Key>]) -> [f64; 4] {
    let rank = |names: &Vec<Key>| listed.iter().position(|concept| concept.keys.iter().any(|key| names.contains(key)));
    let mut ranks: Vec<usize> = wanted.iter().filter_map(rank).collect();
    let recall = ranks.len() as f64 / wanted.len() as f64;
    ranks.sort_unstable();
    ranks.dedup();
    let precisions: f64 = ranks.iter().enumerate().map(|(found, rank)| (found + 1) as f64 / (rank + 1) as f64).sum();
    [listed.len() as f64, recall, ranks.partition_point(|&rank| rank < HEAD) as f64, precisions / wanted.len() as f64]
}

/// Only `full` reads them closely, which takes minutes.
pub fn run(data: &Data, model_files: &ModelFiles, full: bool) -> Result<()> {
    table(
        "Whole books, against their indexes",
        ["listed", "recall", "indexed among the first 100", "average precision"],
    );
    for book in BOOKS {
        let chapters: Vec<Chapter> = data::json_lines(&data.folder.join(format!("authors/{book}.jsonl.bz2")))?;
        let mut wanted: Vec<Vec<Key>> = chapters
            .iter()
            .flat_map(|it| &it.terms)
            .map(|names| names.iter().map(|name| Key::of(name)).collect())
            .collect();
        wanted.sort();
        wanted.dedup_by(|a, b| a.first() == b.first());
        let mut project = Project::default();
        project.sources.extend(chapters.iter().map(|it| Arc::new(Source::plain(&it.path, &it.text))));
        let mut session = Session::new(project.corpus()?.into(), model_files.pipeline()?, project.inputs());
        let stages = [("draft", Goal::Draft), ("read closely", Goal::CloseReading)];
        for &(stage, goal) in &stages[..1 + usize::from(full)] {
            let joined = model_files.analyse(&mut session, goal)?.book();
            row(format!("{book}, {stage}"), figures(&joined.concepts[..joined.listed], &wanted));
        }
    }
    Ok(())
}
