//! Shuyu (术语) turns technical Chinese text into a glossary.
//!
//! ```
//! use shuyu::analysis::{Goal, Session, Supplier};
//! use shuyu::input::Source;
//! use shuyu::work::project::Project;
//!
//! let supplier = Supplier::new(|file| std::fs::read(format!("models/{file}")));
//! let project = Project::of(Source::plain("", "升力是指机翼在气流中受到的向上的力。升力随速度增大。"));
//! let mut session = Session::new(project.corpus()?.into(), supplier.models()?, project.inputs());
//! let analysis = supplier.analyse(&mut session, Goal::Draft)?;
//! let glossary = project.glossary(&analysis, &session);
//! assert!(glossary.listed().any(|entry| entry.term == "升力" && entry.definition.is_some()));
//! # anyhow::Ok(())
//! ```

pub mod analysis;
#[cfg(target_arch = "wasm32")]
pub mod app;
pub mod export;
mod hot;
pub mod input;
pub mod lab;
pub mod learn;
pub mod messages;
pub mod methods;
pub mod text;
pub mod wiki;
pub mod work;
pub mod workspace;
