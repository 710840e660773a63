//! What general Chinese and English look like, as a contrast to the user's text.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use xorf::{BinaryFuse8, BinaryFuse8Ref, DmaSerializable, Filter, FilterRef};

use super::titles::Titles;
use super::{Dictionary, fold, hash, is_han};
use crate::learn::stored::ModelFile;

/// Words in fewer articles than this, and at the edge of fewer titles, are left out.
const FEWEST_ARTICLES: u32 = 40;
const FEWEST_TITLES: u32 = 14;

/// How Wikipedia uses a word. Each count is stored as a small logarithm.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    /// The articles that have it. For an English word, its frequency on a like scale.
    pub spread: u8,
    /// Its uses per article that has it: topics recur, everyday words do not.
    pub burst: u8,
    /// The titles of several words that it opens, and that it closes.
    pub opens: u8,
    pub closes: u8,
}

#[derive(Serialize, Deserialize)]
pub struct Lexicon {
    /// A binary fuse filter, in its two parts.
    descriptor: [u8; BinaryFuse8::DESCRIPTOR_LEN],
    #[serde(with = "serde_bytes")]
    fingerprints: Vec<u8>,
    /// The low 28 bits of each word's hash in rising order, as steps from the one before.
    steps: Vec<u32>,
    usage: Vec<Usage>,
    #[serde(skip)]
    table: std::sync::OnceLock<FxHashMap<u32, Usage>>,
}

impl ModelFile for Lexicon {
    const FILE: &str = "lexicon.bin";
    const NAME: &str = "lexicon";
    const KIND: u8 = b'L';
}

fn short(hash: u64) -> u32 {
    hash as u32 & 0x0fff_ffff
}

fn level(count: u32) -> u8 {
    (libm::log2f(count as f32 + 1.0) * 2.0) as u8
}

impl Lexicon {
    /// Whether a folded phrase, given by its hash, titles a Wikipedia page and may be a term. One in 256 others passes too.
    pub fn is_title(&self, hash: u64) -> bool {
        BinaryFuse8Ref::from_dma(&self.descriptor, &self.fingerprints).contains(&hash)
    }

    pub fn usage(&self, hash: u64) -> Usage {
        let table = self.table.get_or_init(|| {
            let keys = self.steps.iter().scan(0, |key, step| {
                *key += step;
                Some(*key)
            });
            keys.zip(self.usage.iter().copied()).collect()
        });
        table.get(&short(hash)).copied().unwrap_or_default()
    }
}

#[derive(Default, Clone, Copy)]
struct Counts {
    articles: u32,
    uses: u32,
    opens: u32,
    closes: u32,
}

#[derive(Default)]
pub struct LexiconBuilder {
    titles: Titles,
    counts: FxHashMap<u32, Counts>,
}

impl LexiconBuilder {
    pub fn add_title(&mut self, title: &str, dictionary: &Dictionary) {
        if let Some([first, .., last]) = self.titles.add(title, dictionary).as_deref() {
            self.counts.entry(short(*first)).or_default().opens += 1;
            self.counts.entry(short(*last)).or_default().closes += 1;
        }
    }

    pub fn add_article(&mut self, text: &str, dictionary: &Dictionary) {
        let mut uses: FxHashMap<u32, u32> = FxHashMap::default();
        for word in dictionary.segment(&fold(text)).into_iter().filter(|word| word.contains(is_han)) {
            *uses.entry(short(hash(word))).or_default() += 1;
        }
        for (word, count) in uses {
            let counts = self.counts.entry(word).or_default();
            counts.articles += 1;
            counts.uses += count;
        }
    }

    /// `per_billion` is the word's frequency in general English.
    pub fn add_english(&mut self, word: &str, per_billion: u32) {
        let counts = self.counts.entry(short(hash(word))).or_default();
        counts.articles = per_billion / 40;
        counts.uses = counts.articles;
    }

    /// The titles that look most like these folded terms are kept. `None` if there is no title.
    pub fn finish(self, terms: &[String]) -> Option<Lexicon> {
        let titles = self.titles.most_like(terms);
        let common =
            |counts: &Counts| counts.articles >= FEWEST_ARTICLES || counts.opens + counts.closes >= FEWEST_TITLES;
        let mut words: Vec<(u32, Counts)> = self.counts.into_iter().filter(|(_, counts)| common(counts)).collect();
        words.sort_unstable_by_key(|word| word.0);
        let usage = |counts: &Counts| Usage {
            spread: level(counts.articles),
            burst: level(8 * (counts.uses - counts.articles) / (counts.articles + 4)),
            opens: level(counts.opens) / 2,
            closes: level(counts.closes) / 2,
        };
        let filter = BinaryFuse8::try_from(&titles).ok().filter(|_| !titles.is_empty())?;
        let mut descriptor = [0; BinaryFuse8::DESCRIPTOR_LEN];
        filter.dma_copy_descriptor_to(&mut descriptor);
        Some(Lexicon {
            descriptor,
            fingerprints: filter.dma_fingerprints().to_vec(),
            steps: words.iter().scan(0, |last, word| Some(word.0 - std::mem::replace(last, word.0))).collect(),
            usage: words.iter().map(|word| usage(&word.1)).collect(),
            table: Default::default(),
        })
    }
}
