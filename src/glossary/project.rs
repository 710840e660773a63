//! A user's whole work as one versioned file. The browser's store keeps the same form.

use serde::{Deserialize, Serialize};

use super::Edits;
use crate::analysis::Settings;
use crate::definitions::labels;
use crate::input::Source;
use crate::span::Span;

const FORMAT: &str = "shuyu-project";
const VERSION: u32 = 1;
/// Two texts are compared on this many sentences.
const COMPARED: usize = 500;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Project {
    pub sources: Vec<Source>,
    pub settings: Settings,
    pub edits: Edits,
    /// Sentences that the user has labelled, and those that the definition model was last retrained on.
    pub labels: Vec<labels::Line>,
    pub taught: Vec<labels::Line>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum ProjectError {
    #[error("it is not a Shuyu project file")]
    NotAProject,
    #[error("it was saved by a newer Shuyu (format version {0}); update Shuyu to open it")]
    Newer(u32),
    #[error("the project file is damaged ({0})")]
    Damaged(String),
}

#[derive(Serialize, Deserialize)]
struct File<P> {
    format: String,
    version: u32,
    project: P,
}

impl Project {
    pub const EXTENSION: &str = ".shuyu";

    pub fn is_file_name(name: &str) -> bool {
        name.to_ascii_lowercase().ends_with(Self::EXTENSION)
    }

    /// This project with other sources in place of its own.
    pub fn with_sources(&self, sources: Vec<Source>) -> Self {
        let Self { settings, edits, labels, taught, .. } = self;
        Self {
            sources,
            settings: settings.clone(),
            edits: edits.clone(),
            labels: labels.clone(),
            taught: taught.clone(),
        }
    }

    /// The project for the next text. If that revises or extends this one, by keeping a file's name or a third of
    /// its sentences, all the user's work goes with it. An unrelated text starts clean.
    pub fn followed_by(&self, sources: Vec<Source>) -> Self {
        fn sentences(sources: &[Source]) -> impl Iterator<Item = &str> {
            sources
                .iter()
                .flat_map(|source| source.text.split(['。', '\n']))
                .map(str::trim)
                .filter(|part| !part.is_empty())
        }
        let same_name =
            sources.iter().any(|new| !new.name.is_empty() && self.sources.iter().any(|old| old.name == new.name));
        let old: rustc_hash::FxHashSet<&str> = sentences(&self.sources).take(COMPARED).collect();
        let kept = sentences(&sources).take(4 * COMPARED).filter(|sentence| old.contains(sentence)).count();
        if same_name || 3 * kept >= old.len() {
            self.with_sources(sources)
        } else {
            Self { sources, ..Self::default() }
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(&File { format: FORMAT.to_owned(), version: VERSION, project: self })
            .expect("all keys are strings")
    }

    pub fn from_json(json: &str) -> Result<Self, ProjectError> {
        let json = json.trim_start_matches('\u{feff}');
        let damaged = |error: serde_json::Error| match json.contains(FORMAT) {
            true => ProjectError::Damaged(error.to_string()),
            false => ProjectError::NotAProject,
        };
        match serde_json::from_str::<File<serde::de::IgnoredAny>>(json).map_err(damaged)? {
            File { format, .. } if format != FORMAT => return Err(ProjectError::NotAProject),
            File { version, .. } if version > VERSION => return Err(ProjectError::Newer(version)),
            _ => {}
        }
        let project = serde_json::from_str::<File<Self>>(json).map_err(damaged)?.project;
        match project.sources.iter().find(|source| !is_consistent(source)) {
            Some(source) => {
                Err(ProjectError::Damaged(format!("the formatting of “{}” does not fit its text", source.name)))
            }
            None => Ok(project),
        }
    }
}

fn is_consistent(source: &Source) -> bool {
    let fits = |spans: &Vec<Span>| {
        spans.iter().all(|span| source.text.get(span.range()).is_some())
            && spans.windows(2).all(|pair| pair[0].end <= pair[1].start)
    };
    [&source.layout.headings, &source.layout.emphasis, &source.layout.code].into_iter().all(fits)
}
