//! A project as versioned JSON.

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use super::{Project, v1, v2};
use crate::input::Source;
use crate::messages::{Locale, msg};

const FORMAT: &str = "shuyu-project";
const VERSION: u32 = 3;
/// A project file names its format within so many bytes.
const OPENING_BYTES: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{}", self.say(Locale::English))]
pub enum ProjectError {
    NotAProject,
    Newer(u32),
    Damaged(String),
}

impl ProjectError {
    pub fn say(&self, locale: Locale) -> String {
        match self {
            Self::NotAProject => locale.say(msg::NOT_A_PROJECT).to_owned(),
            Self::Newer(version) => locale.fill(msg::PROJECT_TOO_NEW, &[version]),
            Self::Damaged(cause) => locale.fill(msg::PROJECT_DAMAGED, &[cause]),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct File<P> {
    format: String,
    version: u32,
    project: P,
}

fn parse<P: DeserializeOwned>(json: &str) -> Result<File<P>, ProjectError> {
    serde_json::from_str(json).map_err(|error| match json.contains(FORMAT) {
        true => ProjectError::Damaged(error.to_string()),
        false => ProjectError::NotAProject,
    })
}

impl Project {
    pub const EXTENSION: &str = ".shuyu";

    /// By its name or by how it opens, since mail and chat programs make people rename a file of unknown type.
    pub fn is_file(name: &str, bytes: &[u8]) -> bool {
        let opening = String::from_utf8_lossy(&bytes[..bytes.len().min(OPENING_BYTES)]);
        let is_json = opening.trim_start_matches('\u{feff}').trim_start().starts_with('{');
        name.to_ascii_lowercase().ends_with(Self::EXTENSION) || (is_json && opening.contains(&format!("\"{FORMAT}\"")))
    }

    /// The project of a text, or the one that the text is the file of: it may have been pasted, or saved in UTF-16.
    pub fn from_source(source: Source) -> Result<Self, ProjectError> {
        if Self::is_file("", source.text.as_bytes()) { Self::from_json(&source.text) } else { Ok(Self::of(source)) }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(&File { format: FORMAT.to_owned(), version: VERSION, project: self })
            .expect("all keys are strings")
    }

    pub fn from_json(json: &str) -> Result<Self, ProjectError> {
        let json = json.trim_start_matches('\u{feff}');
        let damaged = |error: serde_json::Error| ProjectError::Damaged(error.to_string());
        let project = match parse::<IgnoredAny>(json)? {
            File { format, .. } if format != FORMAT => return Err(ProjectError::NotAProject),
            File { version: ..=1, .. } => v2::migrate(v1::migrate(parse(json)?.project)).map_err(damaged)?,
            File { version: 2, .. } => v2::migrate(parse(json)?.project).map_err(damaged)?,
            File { version: VERSION, .. } => parse::<Self>(json)?.project,
            File { version, .. } => return Err(ProjectError::Newer(version)),
        };
        match project.sources.iter().find(|source| !source.is_sound()) {
            Some(source) => {
                Err(ProjectError::Damaged(format!("the formatting of “{}” does not fit its text", source.name)))
            }
            None => Ok(project),
        }
    }
}
