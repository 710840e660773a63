//! How does it run in a browser? The page draws and stores, and workers do everything that takes time.

pub mod channel;
#[cfg(feature = "workers")]
pub mod engine;
#[cfg(feature = "page")]
pub mod page;
pub mod protocol;

/// What a JavaScript exception says.
fn describe(error: &wasm_bindgen::JsValue) -> String {
    let message = js_sys::Reflect::get(error, &"message".into()).ok().and_then(|message| message.as_string());
    message.or(error.as_string()).unwrap_or_default()
}
