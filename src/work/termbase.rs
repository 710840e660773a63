//! The user's own terms. A record only makes offers to an entry: see [`super::glossary::Sources`].

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::analysis::concepts::{Link, Tie, Wording};
use crate::input::Place;
use crate::text::{Key, english, fold};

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

/// How a termbase ranks one of several rows or terms, the best first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    Preferred,
    #[default]
    Admitted,
    /// Such a row makes no offers. It only forbids its English.
    Deprecated,
}

impl Standing {
    /// By the words of a status, in Chinese or English.
    pub fn of(status: &str) -> Self {
        const AGAINST: &str = "deprecated forbidden superseded obsolete rejected notrecommended donotuse 禁用 禁止 弃用 废弃 \
            废止 作废 停用 不推荐 不建议";
        let letters: String = fold(status).chars().filter(|c| c.is_alphabetic()).collect();
        let says = |words: &str| words.split_whitespace().any(|word| letters.contains(word));
        match () {
            _ if says(AGAINST) => Self::Deprecated,
            _ if says("preferred 首选 优选 优先 推荐") && !letters.starts_with(['非', 'n']) => Self::Preferred,
            _ => Self::Admitted,
        }
    }
}

/// A value that Shuyu has no use for, and hands back as it came.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Field {
    pub name: String,
    pub value: String,
}

/// One row. A term may have several.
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
    pub standing: Standing,
    /// Names that must not be used for it.
    pub forbidden: Vec<String>,
    pub fields: Vec<Field>,
}

impl Record {
    pub fn names(&self) -> impl Iterator<Item = &String> {
        [&self.term].into_iter().chain(&self.variants)
    }

    /// The file that it was read from is the source of a definition that gives none.
    pub(super) fn found_in(mut self, file: &str) -> Self {
        if self.source.is_empty() && !self.definition.is_empty() {
            self.source = file.to_owned();
        }
        self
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

/// By their terms.
pub fn deprecated_rows(termbase: &[Record]) -> FxHashMap<Key, Vec<&Record>> {
    let mut rows: FxHashMap<Key, Vec<&Record>> = FxHashMap::default();
    for record in termbase.iter().filter(|record| record.standing == Standing::Deprecated) {
        rows.entry(Key::of(&record.term)).or_default().push(record);
    }
    rows
}

/// The later rows of a term take the place of its earlier ones.
pub fn joined(earlier: &[Record], later: Vec<Record>) -> Vec<Record> {
    let renewed: FxHashSet<Key> = later.iter().filter(|_| !earlier.is_empty()).map(|it| Key::of(&it.term)).collect();
    let kept = earlier.iter().filter(|record| renewed.is_empty() || !renewed.contains(&Key::of(&record.term)));
    kept.cloned().chain(later).collect()
}
