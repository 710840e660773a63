//! The envelopes of the binary files that Shuyu writes: models and index shards.
//!
//! ```text
//! a shard, or a model of version 1:  "SHUYU" | kind | 1 | raw DEFLATE of the postcard encoding
//! a model of version 2:              "SHUYU" | kind | 2 | XXH3-64 of the rest, little-endian
//!                                            | raw DEFLATE of the postcard encoding of (column names, model)
//! ```
//!
//! A shard needs no checksum, since its name is one.

use std::io::Read;

use flate2::Compression;
use flate2::bufread::{DeflateDecoder, DeflateEncoder};
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use crate::learn::gradient_boost::GradientBoost;

const MAGIC: &[u8] = b"SHUYU";
const MODEL_VERSION: u8 = 2;
/// No file of ours unpacks to more, so a damaged one cannot exhaust memory.
const MAX_UNPACKED: u64 = 256 << 20;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum StoredError {
    #[error("this is not a Shuyu {0} file")]
    WrongKind(&'static str),
    #[error("this {name} file has format version {found}, and this release reads up to version {MODEL_VERSION}")]
    Version { name: &'static str, found: u8 },
    #[error("this {name} needs the feature “{column}”, which this release does not have")]
    UnknownColumn { name: &'static str, column: String },
    #[error("this {0} file is damaged")]
    Corrupt(&'static str),
}

pub(crate) fn opening(kind: u8, version: u8) -> Vec<u8> {
    [MAGIC, &[kind, version]].concat()
}

pub(crate) fn pack(value: &impl Serialize) -> Vec<u8> {
    let plain = postcard::to_stdvec(value).expect("stored types hold nothing that postcard refuses");
    let mut packed = Vec::new();
    DeflateEncoder::new(&plain[..], Compression::best()).read_to_end(&mut packed).expect("memory can be read");
    packed
}

pub(crate) fn unpack<T: DeserializeOwned>(packed: &[u8]) -> Option<T> {
    let mut plain = Vec::new();
    DeflateDecoder::new(packed).take(MAX_UNPACKED).read_to_end(&mut plain).ok()?;
    postcard::from_bytes(&plain).ok()
}

/// A model's boosted trees, and the columns that this release computes for them. Those that version 1 had come
/// first, in the order that it had them, since its files do not name them.
pub type Columns<'a> = Vec<(&'a mut GradientBoost, &'static [&'static str])>;

pub trait ModelFile: Serialize + DeserializeOwned {
    /// Its name in a folder of models.
    const FILE: &'static str;
    const NAME: &'static str;
    const KIND: u8;

    fn columns(&mut self) -> Columns<'_> {
        Vec::new()
    }

    fn into_bytes(mut self) -> Vec<u8> {
        let names: Vec<&[&str]> = self.columns().into_iter().map(|(trees, names)| &names[..trees.width()]).collect();
        let packed = pack(&(names, &self));
        [opening(Self::KIND, MODEL_VERSION), xxh3_64(&packed).to_le_bytes().into(), packed].concat()
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, StoredError> {
        let corrupt = || StoredError::Corrupt(Self::NAME);
        let (version, rest) = match bytes.strip_prefix(MAGIC) {
            Some([kind, version, rest @ ..]) if *kind == Self::KIND => (*version, rest),
            _ => return Err(StoredError::WrongKind(Self::NAME)),
        };
        let (stored_names, mut model): (Vec<Vec<String>>, Self) = match version {
            1 => (Vec::new(), unpack(rest).ok_or_else(corrupt)?),
            MODEL_VERSION => {
                let intact = rest.split_first_chunk().filter(|(sum, packed)| xxh3_64(packed).to_le_bytes() == **sum);
                intact.and_then(|(_, packed)| unpack(packed)).ok_or_else(corrupt)?
            }
            found => return Err(StoredError::Version { name: Self::NAME, found }),
        };
        for (at, (trees, names)) in model.columns().into_iter().enumerate() {
            let place = |column: &String| {
                let unknown = || StoredError::UnknownColumn { name: Self::NAME, column: column.clone() };
                names.iter().position(|name| name == column).ok_or_else(unknown)
            };
            let places: Vec<usize> = match stored_names.get(at) {
                Some(stored) => stored.iter().map(place).collect::<Result<_, _>>()?,
                None => (0..trees.width().min(names.len())).collect(),
            };
            *trees = trees.with_columns_at(&places, names.len()).ok_or_else(corrupt)?;
        }
        Ok(model)
    }
}
