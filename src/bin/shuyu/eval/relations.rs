//! Named relations, against those labelled between the wanted entries of chapters that no model has seen.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use shuyu::analysis::concepts::relations::Labels;
use shuyu::analysis::concepts::wanted::Wanted;
use shuyu::analysis::{Goal, Session, Settings};
use shuyu::text::Key;
use shuyu::work::project::Project;

use super::{row, table};
use crate::chapters::{self, Chapter, Use};
use crate::data::Data;
use crate::models::ModelFiles;

struct Counts {
    reported: usize,
    /// Of those, the ones that are labelled, and the ones that are labelled or follow from labelled ones.
    right: usize,
    true_ones: usize,
    wanted: usize,
}

/// Of all its links, and of those that say more than that one name ends with the other. The wanted entries are given
/// as known terms, so that only the relations are scored.
fn counts(chapter: &Chapter, labels: &Labels, goal: Goal, model_files: &ModelFiles) -> Result<[Counts; 2]> {
    let known_terms = chapter.entries.iter().map(|entry| entry.names[0].clone()).collect();
    let settings = Settings { known_terms, ..Settings::default() };
    let project = Project { settings, ..Project::of(chapter.source.clone()) };
    let mut session = Session::new(Arc::new(project.corpus()?), model_files.pipeline()?, project.inputs());
    let entry = |keys: &[Key]| Wanted::named(&chapter.entries, keys).map(|at| &chapter.entries[at]);
    let mut found = Vec::new();
    for concept in model_files.analyse(&mut session, goal)?.book().concepts {
        for link in &concept.links {
            let entries = entry(&concept.keys).zip(entry(std::slice::from_ref(&link.to)));
            found.extend(
                entries
                    .filter(|(from, to)| from.names != to.names)
                    .map(|(from, to)| (&from.names[0], &to.names[0], link.tie)),
            );
        }
    }
    Ok([false, true].map(|is_beyond_names| {
        let is_counted = |from: &str, to: &str| !is_beyond_names || !from.ends_with(to);
        let found = || found.iter().filter(|(from, to, _)| is_counted(from, to));
        let right = found().filter(|&&(from, to, tie)| labels.tie(from, to) == Some(tie)).count();
        let true_ones = found().filter(|&&(from, to, tie)| labels.implies(from, to, tie)).count();
        Counts {
            right,
            true_ones,
            reported: found().count(),
            wanted: labels.pairs().filter(|[from, to]| is_counted(from, to)).count(),
        }
    }))
}

pub fn run(data: &Data, folder: &Path, model_files: &ModelFiles) -> Result<()> {
    let labels = crate::train::relations::labels()?;
    table("Named relations", ["labelled", "P", "P of the nearest alone", "R"]);
    for (name, folder) in [("unseen chapters", &*data.folder.join("glossaries-unseen")), ("books kept apart", folder)] {
        let chapters = chapters::read(folder)?;
        for (stage, goal) in [("draft", Goal::Draft), ("read", Goal::CloseReading)] {
            let mut all = Vec::new();
            for chapter in chapters.iter().filter(|chapter| chapter.used_to == Use::Test) {
                let Some(labels) = labels.iter().find(|labels| labels.chapter == chapter.name) else { continue };
                all.push(counts(chapter, labels, goal, model_files)?);
            }
            for (at, links) in ["all", "beyond head words"].into_iter().enumerate() {
                let sum = |count: fn(&Counts) -> usize| all.iter().map(|it| count(&it[at])).sum::<usize>() as f64;
                let (reported, right, wanted) = (sum(|it| it.reported), sum(|it| it.right), sum(|it| it.wanted));
                let figures = [wanted, sum(|it| it.true_ones) / reported, right / reported, right / wanted];
                row(format!("{name}, {stage}, {links}"), figures);
            }
        }
    }
    Ok(())
}
