//! Unicode's normal forms. A browser has the tables, so the site does not bring its own.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

#[cfg(not(target_arch = "wasm32"))]
fn normalised(text: &str, is_compatible: bool) -> String {
    use unicode_normalization::UnicodeNormalization;
    if is_compatible { text.nfkc().collect() } else { text.nfc().collect() }
}

#[cfg(target_arch = "wasm32")]
fn normalised(text: &str, is_compatible: bool) -> String {
    js_sys::JsString::from(text).normalize(if is_compatible { "NFKC" } else { "NFC" }).into()
}

/// The plain characters that `c` stands for: its NFKC.
pub(super) fn compatible(c: char) -> String {
    // A call into the browser is slow, and a text has few such characters, each many times.
    thread_local!(static KNOWN: RefCell<FxHashMap<char, String>> = RefCell::default());
    KNOWN.with_borrow_mut(|known| known.entry(c).or_insert_with(|| normalised(&c.to_string(), true)).clone())
}

/// The one character for a letter with this accent, if there is one.
pub(super) fn compose(letter: char, accent: char) -> Option<char> {
    normalised(&String::from_iter([letter, accent]), false).parse().ok()
}
