//! The user's own terms, brought from a spreadsheet, a TBX file or an earlier project.

#[cfg(feature = "engine")]
mod files;
mod tables;
#[cfg(feature = "engine")]
mod tbx;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

#[cfg(feature = "engine")]
pub use files::read;
pub use tables::{Column, from_rows};

use crate::analysis::concepts::{Concept, Link, Offer, Tie, Wording};
use crate::input::{InputError, Place};
use crate::text::Key;
use crate::work::glossary::Status;
use crate::work::project::Project;

pub const MAX_RECORDS: usize = 100_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    pub term: String,
    pub variants: Vec<String>,
    pub english: String,
    pub definition: String,
    pub source: String,
    pub links: Vec<Link>,
    /// She rejected it in the project that it came from.
    pub is_rejected: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum TermbaseError {
    #[error(transparent)]
    Input(#[from] InputError),
    /// With its first rows, from which the user can say what each column is.
    #[error("no column is headed 术语 or Term; add a row of headers, or name the columns with --termbase-columns")]
    Unclear(Vec<Vec<String>>),
    #[error("it has no terms")]
    Empty,
    #[error("it has more than {MAX_RECORDS} terms; split it")]
    TooLarge,
}

impl Record {
    pub fn names(&self) -> impl Iterator<Item = &String> {
        [&self.term].into_iter().chain(&self.variants)
    }

    fn link<'a>(&mut self, tie: Tie, names: impl IntoIterator<Item = &'a str>) {
        self.links.extend(names.into_iter().map(|name| Link { tie, to: Key::of(name), evidence: String::new() }));
    }

    /// Gives a concept what the termbase says of it. The text's own definitions stay on offer.
    pub(crate) fn fill(&self, concept: &mut Concept) {
        concept.is_in_termbase = true;
        concept.gloss = Some(self.english.clone()).filter(|english| !english.is_empty()).or(concept.gloss.take());
        concept.links.splice(0..0, self.links.iter().cloned());
        if !self.definition.is_empty() {
            let source = Some(Place { file: self.source.clone(), ..Place::default() });
            let (wording, span) = (
                Wording { text: self.definition.clone(), source, edited: false },
                concept.occurrences.first().copied().unwrap_or_default(),
            );
            concept.offers.insert(0, Offer { wording, span, score: 1.0, reasons: Vec::new() });
        }
    }
}

/// What the user has decided in a project, and the termbase that it had.
pub fn of_project(project: &Project) -> Vec<Record> {
    let judged = project.edits.0.values().filter(|edit| edit.status != Status::Unchecked && edit.merged_into.is_none());
    let record = |edit: &std::sync::Arc<crate::work::glossary::Edit>| {
        let wording = edit.definition.clone().unwrap_or_default();
        Record {
            term: edit.name.clone().unwrap_or_else(|| edit.spelling.clone()),
            variants: edit.variants.clone().unwrap_or_default(),
            english: edit.gloss.clone().unwrap_or_default(),
            source: wording
                .source
                .map(|place| place.to_string())
                .filter(|place| !place.is_empty())
                .unwrap_or_else(|| project.title()),
            definition: wording.text,
            links: edit.links.clone(),
            is_rejected: edit.status == Status::Rejected,
        }
    };
    joined(&project.termbase, judged.map(record).collect())
}

/// A later record takes the place of an earlier one of its term.
pub fn joined(earlier: &[Record], later: Vec<Record>) -> Vec<Record> {
    let (mut all, mut places) = (Vec::new(), FxHashMap::default());
    for record in earlier.iter().cloned().chain(later) {
        match *places.entry(Key::of(&record.term)).or_insert(all.len()) {
            at if at < all.len() => all[at] = record,
            _ => all.push(record),
        }
    }
    all
}
