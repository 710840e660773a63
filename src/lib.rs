//! Shuyu (术语) turns technical Chinese text into a glossary.
//!
//! ```
//! use shuyu::input::Source;
//! use shuyu::project::Project;
//! use shuyu::{Models, Session};
//!
//! let models = Models::load(|file| anyhow::Ok(std::fs::read(format!("models/{file}"))?))?;
//! let project = Project::of(Source::plain("", "升力是指机翼在气流中受到的向上的力。升力随速度增大。"));
//! let mut session = Session::new(project.corpus()?.into(), models, project.inputs());
//! let analysis = session.draft_here();
//! let glossary = session.glossary(&analysis, &project);
//! assert!(glossary.listed().any(|entry| entry.term == "升力" && entry.definition.is_some()));
//! # anyhow::Ok(())
//! ```

pub mod analysis;
#[cfg(target_arch = "wasm32")]
pub mod app;
pub mod concepts;
pub mod coreference;
pub mod definitions;
pub mod export;
pub mod glossary;
mod hot;
pub mod input;
pub mod lab;
pub mod layout;
pub mod learn;
mod models;
pub mod pipeline;
pub mod project;
pub mod reading;
pub mod relatedness;
pub mod session;
pub mod span;
pub mod stored;
pub mod termbase;
pub mod terms;
pub mod text;
pub mod translation;
pub mod wiki;
pub mod workspace;

pub use analysis::{Analysis, Inputs, Settings};
pub use models::Models;
pub use session::Session;
