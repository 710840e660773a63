//! Which concepts does the text teach, which names are one concept, and which wording defines each?
//!
//! 1. [`propose`] gathers every name that may be a term, and the sentences that may define it.
//! 2. [`score`] has learned judges give each of those a chance, and each pair of names that may be one concept.
//! 3. [`join`] makes groups of the names that are one concept.
//! 4. [`decide`] lists a group or not, and says why.
//!
//! [`assemble`] runs the last two and writes the concepts out, and [`relations`] then links them. The numbers that they
//! go by are in [`Tuning`].

mod assemble;
mod decide;
mod facts;
mod join;
mod propose;
pub mod relations;
mod respellings;
mod score;
mod tuning;
pub mod wanted;
mod wording;

use serde::{Deserialize, Serialize};

pub use assemble::{Listing, list};
pub use decide::Why;
pub use propose::Proposals;
pub use relations::{Link, Tie};
pub use score::{Lesson, Model, Scores};
pub use tuning::Tuning;
pub use wording::{CloseCutter, Cutter, Wording};

use crate::analysis::Settings;
use crate::analysis::attribution::Attributed;
use crate::analysis::reading::Reading;
use crate::analysis::translation::Rendering;
use crate::input::Corpus;
use crate::methods::definitions::Reason;
use crate::methods::terms::Ranking;
use crate::text::span::Span;
use crate::text::{Document, Key, Lexicon};

/// All that this stage knows of a text.
#[derive(Clone, Copy)]
pub struct Inputs<'a> {
    pub corpus: &'a Corpus,
    pub doc: &'a Document,
    pub lexicon: &'a Lexicon,
    pub cutter: &'a Cutter,
    pub close_cutter: &'a CloseCutter,
    pub settings: &'a Settings,
    /// What the earlier stages found.
    pub ranking: &'a Ranking,
    /// A term of a later rank becomes a concept only if the judges look at it.
    pub ranks_kept: usize,
    pub definitions: &'a [Attributed],
    /// `None` for a draft.
    pub reading: Option<&'a Reading>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Concept {
    pub term: String,
    pub variants: Vec<String>,
    /// Of all its names. The first is that of its term in the whole book, and is its entry's key.
    pub keys: Vec<Key>,
    /// The English that the text gives for it.
    pub gloss: Option<String>,
    /// From 0 to 1. A listed concept has a half or more.
    pub score: f32,
    /// What settled whether it is listed.
    pub why: Why,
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
    /// The places of the chapters that list it, in order.
    pub taught_in: Vec<usize>,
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
