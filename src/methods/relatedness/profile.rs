//! Gathers what the index knows of one word: its concept vector, its senses and its dense vector.

use serde::{Deserialize, Serialize};

use crate::learn::Sparse;
use crate::text::{Dictionary, fold, is_han, is_stop_word};
use crate::wiki::{self, Index, Links, Missing, Record};

/// A word and its segments are read from at most this many shards, which bounds what a lookup fetches.
const MOST_SHARDS: usize = 3;
/// The weight of all the segments' concept vectors together, beside the word's own.
const SEGMENT_WEIGHT: f32 = 0.4;

/// A word in fewer articles is a rare one.
const MANY_ARTICLES: u32 = 20;
/// A word is known by its parts if common words make up the first of these shares of it, or any known ones the second.
const COMMON_PARTS: f32 = 0.4;
const ANY_PARTS: f32 = 0.6;
/// In articles. Only a character that is much used as a word says something by itself.
const COMMON_CHARACTER: u32 = 60;

/// How much is known of a word, from least to most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Knowledge {
    /// Little more than its characters, which is too little for a score.
    #[default]
    TooLittle,
    /// Not the word, but words that make up most of it.
    Parts,
    /// The word, from a few articles or from its vector alone.
    Rare,
    Common,
}

/// What the paper's experiments vary.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    /// How many of a word's articles make its concept vector.
    pub k: usize,
    pub merge_segments: bool,
}

impl Default for Recipe {
    fn default() -> Self {
        Self { k: 200, merge_segments: true }
    }
}

pub struct Concept<'a> {
    pub key: String,
    pub share: f32,
    pub links: &'a Links,
}

pub struct Profile<'a> {
    pub key: String,
    /// The articles that have the word itself.
    pub articles: u32,
    pub knowledge: Knowledge,
    pub concepts: Sparse,
    /// Commonest first.
    pub senses: Vec<Concept<'a>>,
    /// The segment whose senses those are, if the word has none.
    pub stand_in: Option<String>,
    /// Of length 1, or empty.
    pub vector: Vec<f32>,
    /// Whether the vector is the word's own, and not the mean of its segments'.
    pub own_vector: bool,
    /// From its runs of characters. Of length 1, or empty.
    pub composed: Vec<f32>,
    pub segments: Vec<String>,
}

impl<'a> Profile<'a> {
    /// `None` if nothing is known even of its characters.
    pub fn new(index: &'a Index, word: &str, recipe: Recipe) -> Result<Option<Self>, Missing> {
        let key = index.composer.usual_name(&fold(word)).to_owned();
        let (composed, known_runs) = index.composer.vector(&key).unwrap_or_default();
        let own = index.record(&key)?;
        let own_vector = own.map(|record| unit(record.vector())).unwrap_or_default();
        let (mut shards, mut parts) =
            (vec![index.shard_of(&key)], segments(&index.dictionary, &key, own_vector.is_empty()));
        // From the end, where the head of a compound is.
        parts.reverse();
        parts.retain(|part| {
            let shard = index.shard_of(part);
            shards.extend(Some(shard).filter(|shard| shards.len() < MOST_SHARDS && !shards.contains(shard)));
            shards.contains(&shard)
        });
        parts.reverse();
        let records = wiki::all(parts.iter().map(|part| index.record(part)))?;
        let parts: Vec<(&str, &Record)> =
            parts.into_iter().zip(records).filter_map(|(part, record)| Some((part, record?))).collect();
        if own.is_none() && parts.is_empty() && known_runs.is_empty() {
            return Ok(None);
        }
        let common_parts = parts.iter().filter(|part| part.1.articles >= MANY_ARTICLES);
        let knowledge = match own {
            Some(record) if record.articles >= MANY_ARTICLES => Knowledge::Common,
            Some(record) if record.articles > 0 || !own_vector.is_empty() => Knowledge::Rare,
            _ if index.dictionary.frequency(&key) > 0 => Knowledge::Parts,
            _ if share_covered(&key, common_parts.map(|part| part.0)) >= COMMON_PARTS => Knowledge::Parts,
            _ if share_covered(&key, parts.iter().map(|part| part.0).chain(known_runs)) >= ANY_PARTS => {
                Knowledge::Parts
            }
            _ if is_short_compound(&key, &parts) => Knowledge::Parts,
            _ => Knowledge::TooLittle,
        };

        let rarity = |record: &Record| libm::logf(1.0 + index.manifest.articles as f32 / (record.articles + 1) as f32);
        let words = parts.iter().filter(|part| recipe.merge_segments && part.0.chars().count() > 1);
        let total: f32 = words.clone().map(|part| rarity(part.1)).sum();
        let weighted = own
            .map(|record| (record, 1.0))
            .into_iter()
            .chain(words.clone().map(|part| (part.1, SEGMENT_WEIGHT * rarity(part.1) / total)));
        let vectors: Vec<(Sparse, f32)> =
            weighted.map(|(record, weight)| (concept_vector(record, recipe.k), weight)).collect();

        let mut senses = own.map_or(Ok(Vec::new()), |record| self::senses(index, &key, record))?;
        let stand_in = words.rev().find(|part| senses.is_empty() && !part.1.senses.is_empty());
        if let Some((part, record)) = stand_in {
            senses = self::senses(index, part, record)?;
        }
        let mut vector = own_vector.clone();
        for (part, record) in parts.iter().filter(|_| own_vector.is_empty()) {
            let (theirs, weight) = (unit(record.vector()), part.chars().count().min(2) as f32 * rarity(record).sqrt());
            vector.resize(vector.len().max(theirs.len()), 0.0);
            for (sum, value) in vector.iter_mut().zip(theirs) {
                *sum += weight * value;
            }
        }
        Ok(Some(Self {
            articles: own.map_or(0, |record| record.articles),
            concepts: Sparse::combine(vectors.iter().map(|(vector, weight)| (vector, *weight))),
            knowledge,
            senses,
            stand_in: stand_in.map(|part| part.0.to_owned()),
            vector: unit(vector),
            composed: unit(composed),
            own_vector: !own_vector.is_empty(),
            segments: parts.iter().map(|part| part.0.to_owned()).collect(),
            key,
        }))
    }
}

/// Whether it is only two or three characters that are each a common word, as 拱脚 is.
fn is_short_compound(key: &str, parts: &[(&str, &Record)]) -> bool {
    let is_common =
        |character| parts.iter().any(|(part, it)| part.contains(character) && it.articles >= COMMON_CHARACTER);
    key.chars().count() <= 3 && key.chars().all(|character| is_han(character) && is_common(character))
}

/// The share of a word that lies in known parts of more than a character.
fn share_covered<'a>(key: &str, known: impl Iterator<Item = &'a str>) -> f32 {
    let places = known.filter(|part| part.chars().count() > 1).flat_map(|part| key.match_indices(part));
    let places: Vec<_> = places.map(|(start, part)| start..start + part.len()).collect();
    let covered = key.char_indices().filter(|(at, _)| places.iter().any(|place| place.contains(at)));
    covered.count() as f32 / key.chars().count() as f32
}

/// The words inside a word. With `finer`, one that the segmenter leaves whole is halved, down to characters.
fn segments<'a>(dictionary: &Dictionary, key: &'a str, finer: bool) -> Vec<&'a str> {
    let mut parts = dictionary.segment(key);
    if parts.len() == 1 && key.chars().all(is_han) {
        let halves = key.char_indices().skip(1).map(|(at, _)| key.split_at(at));
        let worth = |half: &str| if half.chars().count() > 1 { dictionary.frequency(half).min(1000) } else { 0 };
        let best = halves.max_by_key(|(a, b)| (worth(a) + 1) * (worth(b) + 1));
        let best = best.filter(|(a, b)| finer || worth(a).min(worth(b)) > 0);
        parts = best.map_or(Vec::new(), |(a, b)| vec![a, b]);
    }
    parts.retain(|part| *part != key && (finer || !is_stop_word(part)) && *part != "的");
    parts
}

fn senses<'a>(index: &'a Index, word: &str, record: &Record) -> Result<Vec<Concept<'a>>, Missing> {
    let concept = |sense: &wiki::Sense| {
        let key = if sense.key.is_empty() { word } else { &sense.key };
        let links = index.record(key)?.and_then(|record| record.links.as_ref());
        Ok(links.map(|links| Concept { key: key.to_owned(), share: f32::from(sense.share) / 100.0, links }))
    };
    Ok(wiki::all(record.senses.iter().map(concept))?.into_iter().flatten().collect())
}

/// The k articles that use a word most, weighted by how often. Of length 1.
fn concept_vector(record: &Record, k: usize) -> Sparse {
    let mut postings: Vec<(u32, u8)> =
        record.concepts.iter().copied().zip(record.frequencies.iter().copied()).collect();
    if postings.len() > k {
        postings.sort_by_key(|posting| std::cmp::Reverse(posting.1));
        postings.truncate(k);
    }
    let weights = unit(postings.iter().map(|posting| posting.1.into()).collect());
    postings.iter().map(|posting| posting.0).zip(weights).collect()
}

fn unit(mut vector: Vec<f32>) -> Vec<f32> {
    let length = vector.iter().map(|value| value * value).sum::<f32>().sqrt();
    for value in &mut vector {
        *value /= length.max(f32::MIN_POSITIVE);
    }
    vector
}
