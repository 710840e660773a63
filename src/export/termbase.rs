//! What an export carries for a translator: her own rows and fields, and what each pair of terms rests on.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::input::Corpus;
use crate::text::english;
use crate::work::glossary::{Entry, Listing};
use crate::work::termbase::Record;

/// How the translation renders an entry, where that is the English that the entry shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Pairing {
    pub confidence: f32,
    /// An English sentence that has it.
    pub context: String,
}

impl Pairing {
    pub fn of(entry: &Entry, corpus: &Corpus) -> Option<Self> {
        let gloss = entry.gloss.as_ref()?;
        let rendering = entry.sources.renderings().find(|it| english::is_same_phrase(&it.english, gloss))?;
        Some(Self {
            confidence: rendering.confidence,
            context: super::on_one_line(rendering.sentences[1].of(&corpus.text)),
        })
    }
}

/// Her termbase, as it goes back to her.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct HerRows {
    /// By entry, the row that it stands for.
    pub of_entries: Vec<Option<Record>>,
    /// The terms that the glossary lacks, and the further rows of those that it has.
    pub others: Vec<Record>,
}

impl HerRows {
    pub fn new(termbase: &[Record], listing: &Listing, hides_others: bool) -> Self {
        let first_row = |entry: &Entry| entry.sources.records.first().map(|record| Record::clone(record));
        let of_entries: Vec<Option<Record>> = listing.entries.iter().map(|entry| first_row(entry)).collect();
        let mut shown: FxHashMap<&str, &Record> =
            of_entries.iter().flatten().map(|it| (it.term.as_str(), it)).collect();
        let mut is_shown =
            |record: &Record| shown.get(&*record.term) == Some(&record) && shown.remove(&*record.term).is_some();
        let others = termbase.iter().filter(|record| !hides_others && !record.is_rejected && !is_shown(record));
        Self { others: others.cloned().collect(), of_entries }
    }
}
