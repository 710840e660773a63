//! Named relations, against those labelled between the wanted entries of the books kept apart.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use serde::Deserialize;
use shuyu::analysis::concepts::Tie;
use shuyu::analysis::concepts::wanted::Wanted;
use shuyu::analysis::{Goal, Session, Settings};
use shuyu::learn::metrics::Tally;
use shuyu::text::Key;
use shuyu::work::project::Project;

use super::{row, table};
use crate::chapters;
use crate::models::ModelFiles;

const LABELS: &str = include_str!("../../../../models/labels/relations.jsonl");

#[derive(Deserialize)]
struct Labels {
    chapter: String,
    kind: Vec<[String; 2]>,
    part: Vec<[String; 2]>,
}

/// The wanted entries are given as known terms, so that only the relations are scored.
pub fn run(folder: &Path, model_files: &ModelFiles) -> Result<()> {
    let (models, chapters, mut tally) = (model_files.pipeline()?, chapters::read(folder)?, Tally::default());
    for labels in LABELS.lines().map(serde_json::from_str::<Labels>) {
        let Labels { chapter, kind, part } = labels?;
        let Some(chapter) = chapters.iter().find(|it| it.source.name == format!("{chapter}.md")) else { continue };
        let known_terms = chapter.entries.iter().map(|entry| entry.names[0].clone()).collect();
        let project = Project {
            settings: Settings { known_terms, ..Settings::default() },
            ..Project::of(chapter.source.clone())
        };
        let analysis = model_files
            .analyse(&mut Session::new(Arc::new(project.corpus()?), models.clone(), project.inputs()), Goal::Draft)?
            .book();
        let name = |keys: &[Key]| Wanted::named(&chapter.entries, keys).map(|at| chapter.entries[at].names[0].clone());
        for (concept, link) in
            analysis.concepts.iter().flat_map(|concept| concept.links.iter().map(move |link| (concept, link)))
        {
            let Some(pair) = name(&concept.keys).zip(name(std::slice::from_ref(&link.to))) else { continue };
            tally.reported += 1;
            tally.right += usize::from(if link.tie == Tie::KindOf { &kind } else { &part }.contains(&pair.into()));
        }
        tally.wanted += kind.len() + part.len();
    }
    table("Named relations in the books kept apart", ["labelled", "P", "R"]);
    row("kind of and part of", [tally.wanted as f64, tally.precision(), tally.recall()]);
    Ok(())
}
