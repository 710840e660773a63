//! Which concepts does the text teach, which names are one concept, and which wording defines each?
//!
//! Three learned judges take turns: on each sentence that may define a name (`offers`), on each name (`choice`), and
//! on each pair of names that may be one (`pairs`).

mod choice;
mod listing;
mod model;
mod offers;
mod pairs;
mod relations;
mod study;
pub mod wanted;
mod wording;

use serde::{Deserialize, Serialize};

pub use model::{Lesson, Model};
pub use relations::{Link, Tie};
pub use study::Study;
pub use wording::Wording;

use crate::analysis::translation::Rendering;
use crate::methods::definitions::Reason;
use crate::text::Key;
use crate::text::span::Span;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Concept {
    pub term: String,
    pub variants: Vec<String>,
    /// Of all its names, the term's first.
    pub keys: Vec<Key>,
    /// The English that the text gives for it.
    pub gloss: Option<String>,
    /// From 0 to 1.
    pub score: f32,
    /// In order, none overlapping.
    #[serde(with = "crate::text::span::packed")]
    pub occurrences: Vec<Span>,
    /// Best first.
    pub offers: Vec<ScoredWording>,
    /// Other concepts that may be this one under another name.
    pub alike: Vec<Key>,
    /// To the broader concepts.
    pub links: Vec<Link>,
    /// What the translation may call it, best first.
    pub renderings: Vec<Rendering>,
}

/// A wording that may define a concept.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScoredWording {
    pub wording: Wording,
    /// What it was cut from.
    pub span: Span,
    /// At or above the threshold it is shown as the definition.
    pub score: f32,
    pub reasons: Vec<Reason>,
}
