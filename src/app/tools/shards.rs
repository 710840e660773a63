//! Fetches the index's files. Where the browser has a cache to offer, each is kept there once it proves intact.

use std::cell::RefCell;
use std::sync::Arc;

use futures::lock::Mutex;
use futures::{StreamExt, TryStreamExt};
use wasm_bindgen::JsValue;
use web_sys::{Cache, RequestCache};

use crate::app::describe;
use crate::app::fetch::{PATIENCE, download, keep, kept, open_cache, program_file};
use crate::learn::stored::ModelFile;
use crate::text::Dictionary;
use crate::wiki::{Composer, Index, IndexError, MANIFEST, Missing};

/// Requests under way at once.
pub const PARALLEL: usize = 6;
/// A network that is up but leads nowhere is waited for only this long, in milliseconds, if the manifest is stored.
const PATIENCE_IF_STORED: u32 = 4000;

pub struct Shards {
    /// The index's URL, ending in a slash.
    folder: String,
    dictionary: Dictionary,
    composer: Mutex<Option<Arc<Composer>>>,
    index: RefCell<Option<Index>>,
}

fn unavailable(file: &str, cause: &JsValue) -> IndexError {
    IndexError::Unavailable { file: file.to_owned(), cause: describe(cause) }
}

impl Shards {
    pub fn new(folder: String, dictionary: Dictionary) -> Self {
        Self { folder, dictionary, composer: Mutex::default(), index: None.into() }
    }

    pub fn url(&self, file: &str) -> String {
        format!("{}{file}", self.folder)
    }

    pub async fn cache(&self) -> Option<Cache> {
        open_cache(&self.url("")).await
    }

    /// It is fetched with the first lookup, since no draft waits for it.
    async fn composer(&self) -> Result<Arc<Composer>, IndexError> {
        let mut kept = self.composer.lock().await;
        if let Some(composer) = &*kept {
            return Ok(composer.clone());
        }
        let bytes = program_file(Composer::FILE, &drop).await.map_err(|cause| unavailable(Composer::FILE, &cause))?;
        let composer =
            Composer::from_bytes(&bytes).map_err(|_| IndexError::Corrupt { file: Composer::FILE.to_owned() })?;
        Ok(kept.insert(composer.into()).clone())
    }

    /// The manifest comes from the network if it can, so that a new index is picked up.
    async fn open(&self, cache: Option<&Cache>) -> Result<Index, IndexError> {
        let url = self.url(MANIFEST);
        let stored = kept(cache, &url).await;
        let patience = if stored.is_some() { PATIENCE_IF_STORED } else { PATIENCE };
        let fresh = download(&url, RequestCache::NoCache, patience, &drop).await;
        match fresh
            .map_err(|cause| unavailable(MANIFEST, &cause))
            .and_then(|bytes| Ok((Index::open(&bytes, &self.dictionary)?, bytes)))
        {
            Ok((index, bytes)) => {
                // A full store must not stop a lookup.
                let _ = keep(cache, &url, &bytes).await;
                Ok(index)
            }
            Err(error) => stored.map_or(Err(error), |bytes| Index::open(&bytes, &self.dictionary)),
        }
    }

    /// A shard's bytes, and whether the cache took them. A bad copy may be the browser's own, so it is asked past once.
    pub async fn fetch(&self, cache: Option<&Cache>, file: &str) -> Result<(Vec<u8>, Result<(), JsValue>), IndexError> {
        let url = self.url(file);
        if let Some(bytes) = kept(cache, &url).await.filter(|bytes| Index::is_intact(file, bytes)) {
            return Ok((bytes, Ok(())));
        }
        for mode in [RequestCache::Default, RequestCache::Reload] {
            let bytes = download(&url, mode, PATIENCE, &drop).await.map_err(|cause| unavailable(file, &cause))?;
            if Index::is_intact(file, &bytes) {
                let stored = keep(cache, &url, &bytes).await;
                return Ok((bytes, stored));
            }
        }
        Err(IndexError::Corrupt { file: file.to_owned() })
    }

    /// After a failure the manifest is read afresh, as the index may have been replaced.
    pub async fn ask<T>(&self, ask: impl Fn(&Index) -> Result<T, Missing>) -> Result<T, IndexError> {
        self.complete(ask).await.inspect_err(|_| drop(self.index.take()))
    }

    /// Asks until nothing is missing.
    pub async fn complete<T>(&self, ask: impl Fn(&Index) -> Result<T, Missing>) -> Result<T, IndexError> {
        loop {
            let answer = self.index.borrow().as_ref().map(&ask);
            let files = match answer {
                Some(Ok(answer)) => return Ok(answer),
                Some(Err(Missing(files))) => files,
                None => {
                    let index = self.open(self.cache().await.as_ref()).await?.with(self.composer().await?);
                    self.index.borrow_mut().get_or_insert(index);
                    continue;
                }
            };
            let cache = self.cache().await;
            let load = async |file: &String| {
                let (bytes, _) = self.fetch(cache.as_ref(), file).await?;
                self.index.borrow_mut().as_mut().map_or(Ok(()), |index| index.insert(file, &bytes))
            };
            futures::stream::iter(&files).map(load).buffer_unordered(PARALLEL).try_collect::<()>().await?;
        }
    }
}
