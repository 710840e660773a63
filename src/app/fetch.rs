//! Downloads, and the browser's cache. A download may be slow, but it fails once it stalls.

use gloo_timers::callback::Timeout;
use js_sys::{Array, JSON, Object, Reflect, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortController, Cache, ReadableStreamDefaultReader, RequestCache, RequestInit, Response};

use crate::app::channel::worker_scope;
use crate::app::packed::packed;
use crate::learn::stored::ModelFile;
use crate::workspace::{Failure, Part};

/// How long a download may bring nothing, in milliseconds.
pub const PATIENCE: u32 = 10_000;

/// The URL of the folder that this worker came from.
pub fn program_folder() -> String {
    let url = worker_scope().location().href();
    url[..url.rfind('/').map_or(0, |slash| slash + 1)].to_owned()
}

/// Ends its request when dropped, as when the user cancels.
struct Watchdog(AbortController);

impl Watchdog {
    fn bark_after(&self, patience: u32) -> Timeout {
        let request = self.0.clone();
        Timeout::new(patience, move || request.abort_with_reason(&"no answer".into()))
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        self.0.abort();
    }
}

/// `arrived` is told the length of each part that comes.
pub async fn download(
    url: &str,
    mode: RequestCache,
    patience: u32,
    arrived: &dyn Fn(usize),
) -> Result<Vec<u8>, JsValue> {
    let (options, watchdog) = (RequestInit::new(), Watchdog(AbortController::new()?));
    options.set_cache(mode);
    options.set_signal(Some(&watchdog.0.signal()));
    let first_byte = watchdog.bark_after(patience);
    let asked = match packed() {
        Some(packed) => packed.fetch(url),
        None => worker_scope().fetch_with_str_and_init(url, &options),
    };
    let response: Response = JsFuture::from(asked).await?.unchecked_into();
    drop(first_byte);
    let Some(body) = response.body().filter(|_| response.ok()) else {
        return Err(format!("HTTP {}", response.status()).into());
    };
    let (reader, mut bytes) = (ReadableStreamDefaultReader::new(&body)?, Vec::new());
    loop {
        let _next_part = watchdog.bark_after(patience);
        let read = JsFuture::from(reader.read()).await?;
        let Ok(part) = Reflect::get(&read, &"value".into())?.dyn_into::<Uint8Array>() else { return Ok(bytes) };
        arrived(part.length() as usize);
        bytes.extend(part.to_vec());
    }
}

/// A file of the program's folder. A classroom's line may be busy for a while, so this waits longer.
pub async fn program_file(name: &str, arrived: &dyn Fn(usize)) -> Result<Vec<u8>, JsValue> {
    download(&format!("{}{name}", program_folder()), RequestCache::Default, 3 * PATIENCE, arrived).await
}

/// One of the models, which belongs to `part`. A draft waits for the English ones, so not for long.
pub async fn model<M: ModelFile>(part: Part) -> Result<M, Failure> {
    let patience = if part == Part::English { PATIENCE } else { 3 * PATIENCE };
    let bytes = download(&format!("{}{}", program_folder(), M::FILE), RequestCache::Default, patience, &drop).await;
    bytes.ok().and_then(|bytes| M::from_bytes(&bytes).ok()).ok_or(Failure::NotLoaded(part))
}

/// The size of each file of the program's folder, by its name.
pub async fn program_sizes() -> Option<Vec<(String, f64)>> {
    let json = String::from_utf8(program_file("files.json", &drop).await.ok()?).ok()?;
    let sizes = Object::entries(JSON::parse(&json).ok()?.dyn_ref()?);
    sizes
        .iter()
        .map(Array::unchecked_from_js)
        .map(|size: Array| size.get(0).as_string().zip(size.get(1).as_f64()))
        .collect()
}

/// `None` on plain http, where storage is blocked, and in the one file, which has nothing to download.
pub async fn open_cache(name: &str) -> Option<Cache> {
    let storage = worker_scope().caches().ok().filter(|storage| !storage.is_undefined() && packed().is_none())?;
    Some(JsFuture::from(storage.open(name)).await.ok()?.unchecked_into())
}

pub async fn keep(cache: Option<&Cache>, url: &str, bytes: &[u8]) -> Result<(), JsValue> {
    let Some(cache) = cache else { return Ok(()) };
    let response = Response::new_with_opt_buffer_source(Some(&Uint8Array::from(bytes)))?;
    // A browser runs code only if it is served as such.
    match url.rsplit('.').next() {
        Some("js") => response.headers().set("Content-Type", "text/javascript")?,
        Some("wasm") => response.headers().set("Content-Type", "application/wasm")?,
        _ => {}
    }
    JsFuture::from(cache.put_with_str(url, &response)).await.map(drop)
}

pub async fn kept(cache: Option<&Cache>, url: &str) -> Option<Vec<u8>> {
    let response: Response = JsFuture::from(cache?.match_with_str(url)).await.ok()?.dyn_into().ok()?;
    Some(Uint8Array::new(&JsFuture::from(response.array_buffer().ok()?).await.ok()?).to_vec())
}
