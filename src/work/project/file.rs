//! A project as versioned JSON.

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use super::{Project, v1};

const FORMAT: &str = "shuyu-project";
const VERSION: u32 = 2;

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

fn parse<P: DeserializeOwned>(json: &str) -> Result<File<P>, ProjectError> {
    serde_json::from_str(json).map_err(|error| match json.contains(FORMAT) {
        true => ProjectError::Damaged(error.to_string()),
        false => ProjectError::NotAProject,
    })
}

impl Project {
    pub const EXTENSION: &str = ".shuyu";

    pub fn is_file_name(name: &str) -> bool {
        name.to_ascii_lowercase().ends_with(Self::EXTENSION)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(&File { format: FORMAT.to_owned(), version: VERSION, project: self })
            .expect("all keys are strings")
    }

    pub fn from_json(json: &str) -> Result<Self, ProjectError> {
        let json = json.trim_start_matches('\u{feff}');
        let project = match parse::<IgnoredAny>(json)? {
            File { format, .. } if format != FORMAT => return Err(ProjectError::NotAProject),
            File { version: ..=1, .. } => {
                v1::migrate(parse(json)?.project).map_err(|error| ProjectError::Damaged(error.to_string()))?
            }
            File { version: VERSION, .. } => parse::<Self>(json)?.project,
            File { version, .. } => return Err(ProjectError::Newer(version)),
        };
        match project.sources.iter().find(|source| !source.layout.fits(&source.text)) {
            Some(source) => {
                Err(ProjectError::Damaged(format!("the formatting of “{}” does not fit its text", source.name)))
            }
            None => Ok(project),
        }
    }
}
