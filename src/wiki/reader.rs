//! Reads an index without touching a disk or a network: it names the shards that it lacks and is handed their bytes.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Composer;
use super::format::{self, MANIFEST, Manifest, NAME_LENGTH, Record, Shard, VERSION};
use crate::learn::parallel_map;
use crate::text::Dictionary;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum IndexError {
    #[error("the index file {file} could not be had: {cause}")]
    Unavailable { file: String, cause: String },
    #[error("the index file {file} is damaged, or is from another build of the index")]
    Corrupt { file: String },
    #[error("the index has format version {found}, and this release reads version {VERSION}")]
    Version { found: u64 },
}

/// The files to hand to [`Index::insert`] before asking again.
#[derive(Debug, Default, PartialEq)]
pub struct Missing(pub Vec<String>);

/// Like `collect`, but names all that is missing, so that it can be fetched at once.
pub fn all<T>(results: impl IntoIterator<Item = Result<T, Missing>>) -> Result<Vec<T>, Missing> {
    let (mut found, mut missing) = (Vec::new(), Vec::new());
    for result in results {
        match result {
            Ok(value) => found.push(value),
            Err(Missing(files)) => missing.extend(files),
        }
    }
    missing.sort_unstable();
    missing.dedup();
    if missing.is_empty() { Ok(found) } else { Err(Missing(missing)) }
}

pub struct Index {
    pub manifest: Manifest,
    /// What a word that has no record is cut into segments by.
    pub dictionary: Dictionary,
    pub composer: Arc<Composer>,
    boundaries: Vec<String>,
    /// The word shards, then the title shards.
    files: Vec<String>,
    shards: FxHashMap<String, Shard>,
}

impl Index {
    pub fn open(manifest: &[u8], dictionary: &Dictionary) -> Result<Self, IndexError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        let corrupt = || IndexError::Corrupt { file: MANIFEST.to_owned() };
        let Versioned { version } = serde_json::from_slice(manifest).map_err(|_| corrupt())?;
        if version != u64::from(VERSION) {
            return Err(IndexError::Version { found: version });
        }
        let manifest: Manifest = serde_json::from_slice(manifest).map_err(|_| corrupt())?;
        let boundaries: Vec<String> = manifest.boundaries.split_terminator('|').map(str::to_owned).collect();
        let files: Vec<String> = manifest.files().collect();
        let title_shards = manifest.concepts.div_ceil(manifest.titles_per_shard.max(1)) as usize;
        let whole = manifest.word_shards.len() == (boundaries.len() + 1) * NAME_LENGTH
            && files.len() == boundaries.len() + 1 + title_shards
            && manifest.titles_per_shard > 0
            && boundaries.is_sorted();
        if whole {
            Ok(Self {
                manifest,
                dictionary: dictionary.clone(),
                composer: Arc::default(),
                boundaries,
                files,
                shards: FxHashMap::default(),
            })
        } else {
            Err(corrupt())
        }
    }

    /// With vectors for the terms that it lacks.
    pub fn with(self, composer: Arc<Composer>) -> Self {
        Self { composer, ..self }
    }

    pub fn insert(&mut self, file: &str, bytes: &[u8]) -> Result<(), IndexError> {
        self.shards.insert(file.to_owned(), Self::unpack(file, bytes)?);
        Ok(())
    }

    fn unpack(file: &str, bytes: &[u8]) -> Result<Shard, IndexError> {
        let shard = Self::is_intact(file, bytes).then(|| Shard::from_bytes(bytes)).flatten();
        shard.ok_or_else(|| IndexError::Corrupt { file: file.to_owned() })
    }

    /// Whether these bytes are the ones that the shard's name was made from.
    pub fn is_intact(file: &str, bytes: &[u8]) -> bool {
        file.strip_suffix(".bin") == Some(&format::name_of(bytes))
    }

    /// Asks until nothing is missing, getting each file from `fetch`.
    pub fn complete<T>(
        &mut self,
        mut fetch: impl FnMut(&str) -> Result<Vec<u8>, IndexError>,
        ask: impl Fn(&Self) -> Result<T, Missing>,
    ) -> Result<T, IndexError> {
        loop {
            let files = match ask(self) {
                Ok(answer) => return Ok(answer),
                Err(Missing(files)) => files,
            };
            let fetched = files.iter().map(|file| Ok((file, fetch(file)?))).collect::<Result<Vec<_>, _>>()?;
            for (file, shard) in files.iter().zip(parallel_map(&fetched, |(file, bytes)| Self::unpack(file, bytes))) {
                self.shards.insert(file.clone(), shard?);
            }
        }
    }

    fn shard(&self, at: usize) -> Result<&Shard, Missing> {
        self.shards.get(&self.files[at]).ok_or_else(|| Missing(vec![self.files[at].clone()]))
    }

    /// Which word shard holds a key, if any does.
    pub fn shard_of(&self, key: &str) -> usize {
        self.boundaries.partition_point(|first| first.as_str() <= key)
    }

    pub fn record(&self, key: &str) -> Result<Option<&Record>, Missing> {
        let Shard::Words(records) = self.shard(self.shard_of(key))? else { return Ok(None) };
        Ok(records.binary_search_by(|record| record.0.as_str().cmp(key)).ok().map(|at| &records[at].1))
    }

    pub fn title(&self, concept: u32) -> Result<&str, Missing> {
        let (concept, per_shard) =
            (concept.min(self.manifest.concepts.saturating_sub(1)), self.manifest.titles_per_shard);
        let Shard::Titles(titles) = self.shard(self.boundaries.len() + 1 + (concept / per_shard) as usize)? else {
            return Ok("");
        };
        Ok(titles.get((concept % per_shard) as usize).map_or("", String::as_str))
    }

    /// About how many articles link to a concept; at least 1.
    pub fn in_degree(&self, concept: u32) -> u32 {
        let steps = &self.manifest.in_degrees;
        steps[..steps.partition_point(|step| step.0 <= concept)].last().map_or(1, |step| step.1.max(1))
    }
}
