//! The few things that the page does to the browser outside Yew.

use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::callback::Timeout;
use js_sys::{Array, Uint8Array};
use serde_bytes::ByteBuf;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Blob, BlobPropertyBag, Document, Element, Event, HtmlAnchorElement, HtmlElement, HtmlIFrameElement,
    HtmlInputElement, Storage, Url, Window,
};

use crate::app::describe;
use crate::input::{InputError, MAX_FILE_BYTES};
use crate::workspace::Failure;

pub fn window() -> Window {
    web_sys::window().expect("the page runs in a window")
}

pub fn document() -> Document {
    window().document().expect("a window has a document")
}

pub fn find(selector: &str) -> Option<HtmlElement> {
    Some(document().query_selector(selector).ok()??.unchecked_into())
}

pub fn focus(selector: &str) {
    find(selector).map(|element| element.focus());
}

/// What a `<meta>` of index.html says.
pub fn configured(name: &str) -> String {
    find(&format!("meta[name={name}]")).and_then(|meta| meta.get_attribute("content")).unwrap_or_default()
}

/// The absolute URL that a `<meta name=… content=…>` of index.html gives.
pub fn configured_url(name: &str) -> String {
    let url = Url::new_with_base(&configured(name), &window().location().href().unwrap_or_default())
        .map(|url| url.href())
        .unwrap_or_default();
    format!("{}/", url.trim_end_matches('/'))
}

/// Listens on the window until the listener is dropped.
pub fn listen<E: JsCast>(event: &'static str, handle: impl Fn(&E) + 'static) -> EventListener {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&window(), event, options, move |event| handle(event.unchecked_ref()))
}

pub fn has_focus(element: &Element) -> bool {
    document().active_element().as_ref() == Some(element)
}

/// Whether the focus is in a box that is committed on leaving, and has been typed in.
pub fn has_uncommitted_typing() -> bool {
    find("[data-committed]:focus").is_some_and(|field| field.get_attribute("data-committed") != Some(value_of(&field)))
}

pub fn matches_media(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|query| query.matches())
}

/// As narrow as a phone, where sheets cover the page. The style sheets have the same width.
pub fn is_narrow() -> bool {
    matches_media("(width < 46rem)")
}

pub fn target(event: &Event) -> Option<Element> {
    event.target()?.dyn_into().ok()
}

/// Of the input, select or text area that the event came from.
pub fn value(event: &Event) -> String {
    event.target().map(|target| value_of(&target)).unwrap_or_default()
}

pub fn value_of(element: &JsValue) -> String {
    js_sys::Reflect::get(element, &"value".into()).ok().and_then(|value| value.as_string()).unwrap_or_default()
}

pub fn set_value(element: &JsValue, value: &str) {
    js_sys::Reflect::set(element, &"value".into(), &value.into()).expect("an element is an object");
}

pub fn files(list: Option<web_sys::FileList>) -> Vec<web_sys::File> {
    list.map_or(Vec::new(), |list| (0..list.length()).filter_map(|at| list.get(at)).collect())
}

/// Empties the input, so that the same file can be chosen again.
pub fn chosen_files(event: &Event) -> Vec<web_sys::File> {
    let Some(input) = event.target().map(JsCast::unchecked_into::<HtmlInputElement>) else { return Vec::new() };
    let chosen = files(input.files());
    input.set_value("");
    chosen
}

pub async fn bytes_of(blob: &Blob) -> Result<ByteBuf, JsValue> {
    Ok(Uint8Array::new(&JsFuture::from(blob.array_buffer()).await?).to_vec().into())
}

pub async fn contents(file: &web_sys::File) -> Result<ByteBuf, Failure> {
    if file.size() > MAX_FILE_BYTES as f64 {
        return Err(Failure::Input(InputError::FileTooLarge));
    }
    bytes_of(file).await.map_err(|error| Failure::Input(InputError::Damaged(describe(&error))))
}

/// The tab's own store, then the one that all tabs share. Either may be blocked.
fn storages() -> impl Iterator<Item = Storage> {
    [window().session_storage(), window().local_storage()].into_iter().flatten().flatten()
}

/// Says whether any store took it.
pub fn try_to_remember(name: &str, value: &str) -> bool {
    let name = format!("shuyu.{name}");
    let mut is_kept = false;
    for storage in storages() {
        // An outdated value must not come back in place of one that is too large.
        _ = storage.remove_item(&name);
        is_kept |= storage.set_item(&name, value).is_ok();
    }
    is_kept
}

/// A small preference. Losing one loses no work, so a refusal is ignored.
pub fn remember(name: &str, value: &str) {
    try_to_remember(name, value);
}

pub fn recall(name: &str) -> Option<String> {
    storages().find_map(|storage| storage.get_item(&format!("shuyu.{name}")).ok()?)
}

/// It lasts through a reload, and goes when the tab closes.
pub fn remember_in_tab(name: &str, value: &str) {
    if let Ok(Some(storage)) = window().session_storage() {
        _ = storage.set_item(&format!("shuyu.{name}"), value);
    }
}

pub fn recall_in_tab(name: &str) -> Option<String> {
    window().session_storage().ok()??.get_item(&format!("shuyu.{name}")).ok()?
}

pub fn random() -> u32 {
    (js_sys::Math::random() * f64::from(u32::MAX)) as u32
}

/// A URL for some bytes, which holds until this is dropped.
pub struct Address(pub String);

impl Address {
    pub fn of(media_type: &str, bytes: &[u8]) -> Result<Self, JsValue> {
        let options = BlobPropertyBag::new();
        options.set_type(media_type);
        let blob = Blob::new_with_u8_array_sequence_and_options(&Array::of1(&Uint8Array::from(bytes)), &options)?;
        Url::create_object_url_with_blob(&blob).map(Self)
    }
}

impl Drop for Address {
    fn drop(&mut self) {
        _ = Url::revoke_object_url(&self.0);
    }
}

pub fn download(name: &str, media_type: &str, bytes: &[u8]) -> Result<(), JsValue> {
    let (link, address) =
        (document().create_element("a")?.unchecked_into::<HtmlAnchorElement>(), Address::of(media_type, bytes)?);
    link.set_href(&address.0);
    link.set_download(name);
    link.click();
    Timeout::new(60_000, move || drop(address)).forget();
    Ok(())
}

fn frame(selector: &str) -> Option<HtmlIFrameElement> {
    find(selector).map(JsCast::unchecked_into)
}

pub fn print_frame(selector: &str) {
    if let Some(window) = frame(selector).and_then(|frame| frame.content_window()) {
        _ = window.print();
    }
}

/// Prints a whole HTML page through the hidden frame of index.html.
pub fn print(html: &str) {
    let Some(printer) = frame("#printer") else { return };
    printer.set_onload(Some(Closure::once_into_js(|| print_frame("#printer")).unchecked_ref()));
    printer.set_srcdoc(html);
}

pub fn mark_root(attribute: &str, value: &str) {
    if let Some(root) = document().document_element() {
        _ = root.set_attribute(attribute, value);
    }
}
