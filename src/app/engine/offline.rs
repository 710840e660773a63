//! Stores the parts that are otherwise fetched when needed. Only what is missing is fetched, so a cut-off run resumes.

use std::collections::{BTreeMap, HashSet};

use futures::{StreamExt, TryStreamExt};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Cache, RequestCache};

use super::shards::{PARALLEL, Shards, download, open_cache};
use crate::app::channel::report;
use crate::app::describe;
use crate::app::protocol::{Failure, Lazy, Part, Progress};
use crate::wiki::MANIFEST;

fn refused(error: JsValue) -> Failure {
    Failure::Storage(describe(&error))
}

async fn stored_urls(cache: &Cache) -> Result<HashSet<String>, Failure> {
    let requests: js_sys::Array = JsFuture::from(cache.keys()).await.map_err(refused)?.unchecked_into();
    Ok(requests.iter().map(|request| request.unchecked_into::<web_sys::Request>().url()).collect())
}

/// The service worker keeps the program in a cache named by its folder's URL, and `files.json` there gives each size.
pub async fn parts(shards: &Shards, store: bool) -> Result<Vec<Part>, Failure> {
    let folder = super::program_folder();
    let (program, index) =
        open_cache(&folder).await.zip(shards.cache().await).ok_or(Failure::Storage(String::new()))?;
    let sizes = download(&format!("{folder}files.json"), RequestCache::Default, None).await.ok();
    let sizes: BTreeMap<String, f64> =
        sizes.and_then(|json| serde_json::from_slice(&json).ok()).ok_or(Failure::NotLoaded(Lazy::Engine))?;
    let listed = shards.ask(|index| Ok((index.manifest.files().collect::<Vec<_>>(), index.manifest.bytes))).await;
    // With no manifest to be had, all that is known is that the index is missing.
    let (mut files, bytes) = if store { listed.map_err(Failure::Index)? } else { listed.unwrap_or_default() };
    files.sort_unstable();
    let of_worker = |which: Lazy| sizes.iter().filter(move |(file, _)| file.starts_with(which.module()));

    if store {
        for which in Lazy::HELPERS {
            let have = stored_urls(&program).await?;
            for url in of_worker(which).map(|(file, _)| format!("{folder}{file}")).filter(|url| !have.contains(url)) {
                JsFuture::from(program.add_with_str(&url)).await.map_err(|_| Failure::NotLoaded(which))?;
            }
        }
        let have = stored_urls(&index).await?;
        let missing: Vec<&String> = files.iter().filter(|file| !have.contains(&shards.url(file))).collect();
        let fetch =
            async |file: &&String| shards.fetch(Some(&index), file).await.map_err(Failure::Index)?.1.map_err(refused);
        let (mut fetched, mut count) = (futures::stream::iter(&missing).map(fetch).buffer_unordered(PARALLEL), 0usize);
        while fetched.try_next().await?.is_some() {
            count += 1;
            if count.is_multiple_of(10) {
                report(Progress::Storing(count as f32 / missing.len() as f32));
            }
        }
        // Shards of an index that has since been replaced.
        let current = |url: &String| {
            url.rsplit('/').next().is_some_and(|file| file == MANIFEST || files.binary_search(&file.to_owned()).is_ok())
        };
        for url in have.iter().filter(|url| !current(url)) {
            JsFuture::from(index.delete_with_str(url)).await.map_err(refused)?;
        }
    }

    let (in_program, in_index) = (stored_urls(&program).await?, stored_urls(&index).await?);
    let worker = |which: Lazy| Part {
        which,
        bytes: of_worker(which).map(|(_, size)| size).sum(),
        files: of_worker(which).count(),
        stored: of_worker(which).filter(|(file, _)| in_program.contains(&format!("{folder}{file}"))).count(),
    };
    let stored = files.iter().filter(|file| in_index.contains(&shards.url(file))).count();
    let index = Part { which: Lazy::Index, bytes: bytes as f64, files: files.len().max(1), stored };
    Ok([Lazy::Engine].into_iter().chain(Lazy::HELPERS).map(worker).chain([index]).collect())
}
