//! How does it run in a browser? The page draws and stores, and workers do everything that takes time.

#[cfg(feature = "workers")]
mod answering;
pub mod channel;
#[cfg(feature = "workers")]
pub mod engine;
#[cfg(feature = "workers")]
mod fetch;
#[cfg(feature = "workers")]
pub mod helpers;
#[cfg(feature = "workers")]
pub mod ocr;
pub mod packed;
#[cfg(feature = "page")]
pub mod page;
pub mod protocol;
#[cfg(feature = "workers")]
pub mod tools;
#[cfg(feature = "workers")]
mod turns;

/// Quicker than the standard allocator, and smaller.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// What a JavaScript exception says.
fn describe(error: &wasm_bindgen::JsValue) -> String {
    let message = js_sys::Reflect::get(error, &"message".into()).ok().and_then(|message| message.as_string());
    message.or(error.as_string()).unwrap_or_default()
}
