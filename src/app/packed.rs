//! The app in one file. There the scripts of www/packed/ stand in for the network, in the page and in each worker.

use js_sys::{Function, Map, Promise, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::Worker;

#[wasm_bindgen]
extern "C" {
    pub type Packed;

    /// As the browser's own, for a file of the program or of the index.
    #[wasm_bindgen(method)]
    pub fn fetch(this: &Packed, url: &str) -> Promise;

    /// Gives a URL for a file of the program.
    #[wasm_bindgen(method)]
    pub fn address(this: &Packed, name: &str) -> Promise;

    #[wasm_bindgen(method, catch, js_name = startWorker)]
    pub fn start_worker(this: &Packed, name: &str) -> Result<Worker, JsValue>;

    /// In the page alone: takes in blobs by their names, and drops the earlier ones whose names are outdated.
    #[wasm_bindgen(method)]
    pub fn add(this: &Packed, files: &Map, is_outdated: &Function) -> Promise;

    /// In the page alone: gives an array.
    #[wasm_bindgen(method, js_name = addedNames)]
    pub fn added_names(this: &Packed) -> Promise;
}

/// `None` on a site.
pub fn packed() -> Option<Packed> {
    Reflect::get(&js_sys::global(), &"packed".into()).ok().filter(JsValue::is_object).map(JsCast::unchecked_into)
}
