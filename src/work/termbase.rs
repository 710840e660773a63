//! The user's own terms. A record only makes offers to an entry: see [`super::glossary::Sources`].

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::analysis::concepts::{Link, Tie, Wording};
use crate::input::Place;
use crate::text::{Key, english};

/// A spreadsheet runs a cell that starts with one of these, so Shuyu's CSV puts an apostrophe before it.
pub const FORMULA_MARKS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// What goes before the name in a cross-reference of TBX-Basic, which has no named relations.
pub fn tbx_label(tie: Tie) -> &'static str {
    match tie {
        Tie::KindOf => "kind of: ",
        Tie::PartOf => "part of: ",
        Tie::SeeAlso => "",
    }
}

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

impl Record {
    pub fn names(&self) -> impl Iterator<Item = &String> {
        [&self.term].into_iter().chain(&self.variants)
    }

    pub(super) fn link<'a>(&mut self, tie: Tie, names: impl IntoIterator<Item = &'a str>) {
        self.links.extend(names.into_iter().map(|name| Link { tie, to: Key::of(name), evidence: String::new() }));
    }

    pub(super) fn wording(&self) -> Option<Wording> {
        let source = Some(Place { file: self.source.clone(), ..Place::default() });
        (!self.definition.is_empty()).then(|| Wording { text: self.definition.clone(), source, edited: false })
    }

    /// Whether the two are surely of different concepts: by their English, or else by their definitions.
    pub(super) fn contradicts(&self, other: &Self) -> bool {
        if !self.english.is_empty() && !other.english.is_empty() {
            return !english::is_same_phrase(&self.english, &other.english);
        }
        !self.definition.is_empty() && !other.definition.is_empty() && self.definition != other.definition
    }
}

/// A termbase with its names folded, which takes too long to do again for every glossary.
#[derive(Default)]
pub struct Keyed {
    records: Arc<Vec<Record>>,
    keys: Vec<Vec<Key>>,
}

impl Keyed {
    pub fn new(records: &Arc<Vec<Record>>) -> Self {
        let keys = records.iter().map(|record| record.names().map(|name| Key::of(name)).collect()).collect();
        Self { records: records.clone(), keys }
    }

    pub fn is_of(&self, records: &Arc<Vec<Record>>) -> bool {
        Arc::ptr_eq(&self.records, records)
    }

    /// Each record with the keys of its names, the term's first.
    pub(super) fn iter(&self) -> impl Iterator<Item = (&Record, &[Key])> {
        self.records.iter().zip(self.keys.iter().map(Vec::as_slice))
    }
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
