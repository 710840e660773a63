//! Fetches the index's files. Where the browser has a cache to offer, each is kept there once it proves intact.

use std::cell::RefCell;

use futures::{StreamExt, TryStreamExt};
use js_sys::Uint8Array;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortSignal, Cache, RequestCache, RequestInit, Response};

use crate::app::channel::worker_scope;
use crate::app::describe;
use crate::wiki::{Index, IndexError, MANIFEST, Missing};

/// Requests under way at once.
pub const PARALLEL: usize = 8;
/// A network that is up but leads nowhere is waited for this long, in milliseconds, if the manifest is stored.
const PATIENCE: u32 = 4000;

#[derive(Default)]
pub struct Shards {
    /// The index's URL, ending in a slash.
    pub folder: RefCell<String>,
    index: RefCell<Option<Index>>,
}

/// `None` on plain http, and where storage is blocked.
pub async fn open_cache(name: &str) -> Option<Cache> {
    let storage = worker_scope().caches().ok().filter(|storage| !storage.is_undefined())?;
    Some(JsFuture::from(storage.open(name)).await.ok()?.unchecked_into())
}

pub async fn body(response: JsValue) -> Result<Vec<u8>, JsValue> {
    let response: Response = response.dyn_into()?;
    if !response.ok() {
        return Err(format!("HTTP {}", response.status()).into());
    }
    Ok(Uint8Array::new(&JsFuture::from(response.array_buffer()?).await?).to_vec())
}

pub async fn download(url: &str, mode: RequestCache, patience: Option<u32>) -> Result<Vec<u8>, JsValue> {
    let options = RequestInit::new();
    options.set_cache(mode);
    options.set_signal(patience.map(AbortSignal::timeout_with_u32).as_ref());
    body(JsFuture::from(worker_scope().fetch_with_str_and_init(url, &options)).await?).await
}

async fn keep(cache: Option<&Cache>, url: &str, bytes: &[u8]) -> Result<(), JsValue> {
    let Some(cache) = cache else { return Ok(()) };
    JsFuture::from(cache.put_with_str(url, &Response::new_with_opt_buffer_source(Some(&Uint8Array::from(bytes)))?))
        .await
        .map(drop)
}

async fn kept(cache: Option<&Cache>, url: &str) -> Option<Vec<u8>> {
    body(JsFuture::from(cache?.match_with_str(url)).await.ok()?).await.ok()
}

fn unavailable(file: &str, cause: &JsValue) -> IndexError {
    IndexError::Unavailable { file: file.to_owned(), cause: describe(cause) }
}

impl Shards {
    pub fn url(&self, file: &str) -> String {
        format!("{}{file}", self.folder.borrow())
    }

    pub async fn cache(&self) -> Option<Cache> {
        open_cache(&self.url("")).await
    }

    /// The manifest comes from the network if it can, so that a new index is picked up.
    async fn open(&self, cache: Option<&Cache>) -> Result<Index, IndexError> {
        let url = self.url(MANIFEST);
        let stored = kept(cache, &url).await;
        let fresh = download(&url, RequestCache::NoCache, stored.as_ref().map(|_| PATIENCE)).await;
        match fresh.map_err(|cause| unavailable(MANIFEST, &cause)).and_then(|bytes| Ok((Index::open(&bytes)?, bytes))) {
            Ok((index, bytes)) => {
                // A full store must not stop a lookup.
                let _ = keep(cache, &url, &bytes).await;
                Ok(index)
            }
            Err(error) => stored.map_or(Err(error), |bytes| Index::open(&bytes)),
        }
    }

    /// A shard's bytes, and whether the cache took them. A bad copy may be the browser's own, so it is asked past once.
    pub async fn fetch(&self, cache: Option<&Cache>, file: &str) -> Result<(Vec<u8>, Result<(), JsValue>), IndexError> {
        let url = self.url(file);
        if let Some(bytes) = kept(cache, &url).await.filter(|bytes| Index::is_intact(file, bytes)) {
            return Ok((bytes, Ok(())));
        }
        for mode in [RequestCache::Default, RequestCache::Reload] {
            let bytes = download(&url, mode, None).await.map_err(|cause| unavailable(file, &cause))?;
            if Index::is_intact(file, &bytes) {
                let stored = keep(cache, &url, &bytes).await;
                return Ok((bytes, stored));
            }
        }
        Err(IndexError::Corrupt { file: file.to_owned() })
    }

    /// Asks until nothing is missing. After a failure the manifest is read afresh, as the index may have been replaced.
    pub async fn ask<T>(&self, ask: impl Fn(&Index) -> Result<T, Missing>) -> Result<T, IndexError> {
        loop {
            let answer = self.index.borrow().as_ref().map(&ask);
            let files = match answer {
                Some(Ok(answer)) => return Ok(answer),
                Some(Err(Missing(files))) => files,
                None => {
                    let index = self.open(self.cache().await.as_ref()).await?;
                    self.index.borrow_mut().get_or_insert(index);
                    continue;
                }
            };
            let cache = self.cache().await;
            let load = async |file: &String| {
                let (bytes, _) = self.fetch(cache.as_ref(), file).await?;
                self.index.borrow_mut().as_mut().map_or(Ok(()), |index| index.insert(file, &bytes))
            };
            let loaded: Result<(), IndexError> =
                futures::stream::iter(&files).map(load).buffer_unordered(PARALLEL).try_collect().await;
            loaded.inspect_err(|_| drop(self.index.take()))?;
        }
    }
}
