//! Stores the parts that are otherwise fetched when needed. Only what is missing is fetched, so a cut-off run resumes.

use std::collections::HashSet;

use futures::{StreamExt, TryStreamExt};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::Cache;

use super::shards::{PARALLEL, Shards};
use super::{Answer, Tools};
use crate::app::channel::Reporter;
use crate::app::describe;
use crate::app::fetch::{keep, open_cache, program_file, program_folder, program_sizes};
use crate::app::protocol::{ListStored, Progress, StopStoring, StoreAll, StoredPart};
use crate::wiki::{IndexError, MANIFEST};
use crate::workspace::{Failure, Part};

const LAZY: [Part; 5] = [Part::Pdf, Part::English, Part::Xlsx, Part::Reader, Part::Ocr];

fn refused(error: JsValue) -> Failure {
    Failure::Storage(describe(&error))
}

async fn stored_urls(cache: &Cache) -> Result<HashSet<String>, Failure> {
    let requests: js_sys::Array = JsFuture::from(cache.keys()).await.map_err(refused)?.unchecked_into();
    Ok(requests.iter().map(|request| request.unchecked_into::<web_sys::Request>().url()).collect())
}

/// The service worker keeps the program in a cache named by its folder's URL, and this worker keeps the index.
async fn caches(shards: &Shards) -> Result<(Cache, Cache), Failure> {
    open_cache(&program_folder()).await.zip(shards.cache().await).ok_or(Failure::Storage(String::new()))
}

/// The name and size of each file of the program, by the part that it belongs to.
async fn program_files() -> Result<Vec<(Part, String, f64)>, Failure> {
    let sizes = program_sizes().await.ok_or(Failure::NotLoaded(Part::Engine))?;
    let usual = |file: &str| if file.starts_with("bilingual") { Part::English } else { Part::Engine };
    let part = |file: &str| LAZY.into_iter().find(|part| file.starts_with(part.file_prefix())).unwrap_or(usual(file));
    Ok(sizes.into_iter().map(|(file, size)| (part(&file), file, size)).collect())
}

/// The index's files, and their size in all.
async fn index_files(shards: &Shards) -> Result<(Vec<String>, u64), IndexError> {
    shards.ask(|index| Ok((index.manifest.files().collect(), index.manifest.bytes))).await
}

impl Answer<Tools> for ListStored {
    async fn answer(self, tools: &Tools, _: Reporter) -> Result<Vec<StoredPart>, Failure> {
        let shards = &tools.loaded().await?.shards;
        let ((program, index), files, folder) = (caches(shards).await?, program_files().await?, program_folder());
        let (in_program, in_index) = (stored_urls(&program).await?, stored_urls(&index).await?);
        let stock = |part: Part| {
            let own = files.iter().filter(|file| file.0 == part);
            let stored = own.clone().filter(|(_, file, _)| in_program.contains(&format!("{folder}{file}"))).count();
            StoredPart { part, bytes: own.clone().map(|(.., size)| size).sum(), files: own.count(), stored }
        };
        // With no manifest to be had, all that is known is that the index is missing.
        let (names, bytes) = index_files(shards).await.unwrap_or_default();
        let stored = names.iter().filter(|file| in_index.contains(&shards.url(file))).count();
        let index = StoredPart { part: Part::Index, bytes: bytes as f64, files: names.len().max(1), stored };
        Ok([Part::Engine].into_iter().chain(LAZY).map(stock).chain([index]).collect())
    }
}

async fn store_all(shards: &Shards, reporter: Reporter) -> Result<(), Failure> {
    let (program, index) = caches(shards).await?;
    let have = stored_urls(&program).await?;
    for (part, file, _) in program_files().await? {
        let url = format!("{}{file}", program_folder());
        if !have.contains(&url) {
            let bytes = program_file(&file, &drop).await.map_err(|_| Failure::NotLoaded(part))?;
            keep(Some(&program), &url, &bytes).await.map_err(refused)?;
        }
    }
    let ((files, _), have) = (index_files(shards).await.map_err(Failure::Index)?, stored_urls(&index).await?);
    let missing: Vec<&String> = files.iter().filter(|file| !have.contains(&shards.url(file))).collect();
    let fetch =
        async |file: &&String| shards.fetch(Some(&index), file).await.map_err(Failure::Index)?.1.map_err(refused);
    let (mut fetched, mut count) = (futures::stream::iter(&missing).map(fetch).buffer_unordered(PARALLEL), 0usize);
    while fetched.try_next().await?.is_some() {
        count += 1;
        if count.is_multiple_of(10) {
            reporter.report(Progress::Fetched(count as f32 / missing.len() as f32));
        }
    }
    // Shards of an index that has since been replaced.
    let current: HashSet<String> =
        files.iter().map(String::as_str).chain([MANIFEST]).map(|file| shards.url(file)).collect();
    for url in have.difference(&current) {
        JsFuture::from(index.delete_with_str(url)).await.map_err(refused)?;
    }
    Ok(())
}

impl Answer<Tools> for StoreAll {
    async fn answer(self, tools: &Tools, reporter: Reporter) -> Result<(), Failure> {
        tools.storing.run(async { store_all(&tools.loaded().await?.shards, reporter).await }).await
    }
}

impl Answer<Tools> for StopStoring {
    async fn answer(self, tools: &Tools, _: Reporter) -> Result<(), Failure> {
        tools.storing.stop();
        Ok(())
    }
}
