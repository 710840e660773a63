//! What an export carries for a translator: her own rows and fields, and what each pair of terms rests on.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::input::Corpus;
use crate::text::{Key, english};
use crate::work::glossary::{Entry, Listing, Origin, Status};
use crate::work::termbase::{Record, deprecated_rows};

/// A pair that she has not accepted goes into her termbase from this confidence.
const LIKELY: f32 = 0.5;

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
    /// By entry, whether its English is left out: a guess would pass for hers once it is in her termbase.
    pub withholds_english: Vec<bool>,
}

/// Whether an entry's English is only paired, and is unlikely or one that she forbids.
fn is_poor_guess(entry: &Entry, corpus: &Corpus, deprecated: &FxHashMap<Key, Vec<&Record>>) -> bool {
    let is_guess = entry.origins.gloss == Some(Origin::Translation) && entry.status != Status::Accepted;
    let Some(guess) = entry.gloss.as_ref().filter(|_| is_guess) else { return false };
    let of_rows = deprecated.get(&Key::of(&entry.term)).into_iter().flatten().map(|record| &record.english);
    let mut forbidden = entry.sources.records.iter().flat_map(|record| &record.forbidden).chain(of_rows);
    Pairing::of(entry, corpus).is_some_and(|pairing| pairing.confidence < LIKELY)
        || forbidden.any(|it| english::is_same_phrase(it, guess))
}

impl HerRows {
    pub fn new(termbase: &[Record], corpus: &Corpus, listing: &Listing, hides_others: bool) -> Self {
        let first_row = |entry: &Entry| entry.sources.records.first().map(|record| Record::clone(record));
        let of_entries: Vec<Option<Record>> = listing.entries.iter().map(|entry| first_row(entry)).collect();
        let mut shown: FxHashMap<&str, &Record> =
            of_entries.iter().flatten().map(|it| (it.term.as_str(), it)).collect();
        let mut is_shown =
            |record: &Record| shown.get(&*record.term) == Some(&record) && shown.remove(&*record.term).is_some();
        let others = termbase.iter().filter(|record| !hides_others && !record.is_rejected && !is_shown(record));
        let (has_english, deprecated) = (termbase.iter().any(|it| !it.english.is_empty()), deprecated_rows(termbase));
        let withheld = listing.entries.iter().map(|entry| has_english && is_poor_guess(entry, corpus, &deprecated));
        Self { others: others.cloned().collect(), of_entries, withholds_english: withheld.collect() }
    }
}
