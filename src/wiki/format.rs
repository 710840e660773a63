//! The files of an index.
//!
//! ```text
//! manifest.json   counts, credit, and the name and first key of every shard
//! <name>.bin      a word shard:  (key, Record) in sorted order
//! <name>.bin      a title shard: the titles of `titles_per_shard` consecutive concepts
//! ```
//!
//! A shard's name is the start of the hash of its bytes, so the name is its checksum too, and a shard of another
//! build can never be taken for one of this. Concepts are numbered from the most linked-to down.

use serde::{Deserialize, Serialize};

use super::links::Links;
use crate::learn::stored;

pub const MANIFEST: &str = "manifest.json";
pub(super) const VERSION: u8 = 1;
/// Hexadecimal digits in a shard's name.
pub(super) const NAME_LENGTH: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LinkOrigin {
    Real,
    /// The source had none, so an article links to every title that it mentions.
    Inferred,
    Mixed,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    pub version: u8,
    pub credit: String,
    pub links: LinkOrigin,
    pub articles: u32,
    pub concepts: u32,
    /// Of all the shards.
    pub bytes: u64,
    /// The most articles kept for a word.
    pub k: usize,
    /// Steps of (first concept, about how many articles link to it and to those after).
    pub(super) in_degrees: Vec<(u32, u32)>,
    pub(super) titles_per_shard: u32,
    /// Names run together.
    pub(super) title_shards: String,
    pub(super) word_shards: String,
    /// Where each word shard but the first begins, separated by `|`, which no key has.
    pub(super) boundaries: String,
}

impl Manifest {
    /// The file names of all the shards.
    pub fn files(&self) -> impl Iterator<Item = String> {
        let names = [&self.word_shards, &self.title_shards].into_iter();
        names.flat_map(|names| (0..names.len() / NAME_LENGTH).filter_map(|at| file_at(names, at)))
    }
}

pub(super) fn file_at(names: &str, at: usize) -> Option<String> {
    let name = names.get(at * NAME_LENGTH..(at + 1) * NAME_LENGTH)?;
    name.bytes().all(|byte| byte.is_ascii_hexdigit()).then(|| format!("{name}.bin"))
}

pub(super) fn name_of(bytes: &[u8]) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(bytes))[..NAME_LENGTH].to_owned()
}

/// All that the index holds for one folded word, phrase or title.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// The articles that have it, its uses in all, and the articles in which it is a link's anchor.
    pub articles: u32,
    pub uses: u32,
    pub anchored: u32,
    /// The articles that use it most, in rising order, and how often each does.
    #[serde(with = "steps")]
    pub concepts: Vec<u32>,
    pub frequencies: Vec<u8>,
    /// Commonest first.
    pub senses: Vec<Sense>,
    /// If this key is a concept's title.
    pub links: Option<Links>,
    /// Two components a byte, low half first. A half h stands for h − 7.5.
    #[serde(with = "serde_bytes")]
    pub(super) vector: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sense {
    /// The key of the concept's record; empty if it is this one.
    pub key: String,
    /// In hundredths of the word's uses as an anchor.
    pub share: u8,
}

impl Record {
    /// The word's dense vector, on no particular scale. Empty if it has none.
    pub fn vector(&self) -> Vec<f32> {
        Self::widen(&self.vector)
    }

    pub(super) fn widen(halves: &[u8]) -> Vec<f32> {
        halves.iter().flat_map(|byte| [byte & 15, byte >> 4]).map(|half| f32::from(half) - 7.5).collect()
    }

    /// Sixteen even levels, a third of a standard deviation apart, which is best for normal components.
    pub fn quantise(vector: &[f32]) -> Vec<u8> {
        let step = (vector.iter().map(|value| value * value).sum::<f32>() / vector.len() as f32).sqrt() / 3.0;
        let level = |value: &f32| (value / step + 8.0).clamp(0.0, 15.0) as u8;
        vector.chunks(2).map(|pair| level(&pair[0]) | pair.get(1).map_or(8, level) << 4).collect()
    }
}

#[derive(Serialize, Deserialize)]
pub(super) enum Shard {
    Words(Vec<(String, Record)>),
    Titles(Vec<String>),
}

impl Shard {
    const KIND: u8 = b'I';

    #[cfg(not(target_arch = "wasm32"))]
    pub fn to_bytes(&self) -> Vec<u8> {
        [stored::opening(Self::KIND, VERSION), stored::pack(self)].concat()
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        stored::unpack(bytes.strip_prefix(&stored::opening(Self::KIND, VERSION)[..])?)
    }
}

/// For `#[serde(with)]`: a rising list as the steps between its members, which are small.
pub(super) mod steps {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(ids: &[u32], out: S) -> Result<S::Ok, S::Error> {
        ids.iter().scan(0, |last, &id| Some(id - std::mem::replace(last, id))).collect::<Vec<u32>>().serialize(out)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<u32>, D::Error> {
        let mut ids = Vec::<u32>::deserialize(input)?;
        for at in 1..ids.len() {
            ids[at] = ids[at].saturating_add(ids[at - 1]);
        }
        Ok(ids)
    }
}
