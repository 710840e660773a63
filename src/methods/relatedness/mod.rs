//! How related are two words, and why?

pub mod document;
mod explain;
pub mod features;
mod model;
mod profile;

pub use explain::{Comparison, SharedConcept, Word};
pub use model::{Estimate, Feature, Method, Model, Rated, Regression, Slice};
pub use profile::{Knowledge, Profile, Recipe};
