//! The URLs of the site's own files, which in the one file must be unpacked first.

use wasm_bindgen_futures::{JsFuture, spawn_local};
use yew::prelude::*;

use super::browser;
use crate::app::packed::packed;

/// `path` is from the site's root. `None` if the one file lacks it.
async fn of(path: &str) -> Option<String> {
    match packed() {
        Some(packed) => JsFuture::from(packed.address(path)).await.ok()?.as_string(),
        None => Some(path.to_owned()),
    }
}

pub fn in_program(name: &str) -> String {
    browser::configured_url("shuyu-program") + name
}

/// `None` until it is known.
#[hook]
fn use_address(path: &str) -> Option<String> {
    let address = use_state_eq(|| None);
    let set = address.setter();
    use_effect_with(path.to_owned(), move |path| {
        let path = path.clone();
        spawn_local(async move { set.set(of(&path).await) });
    });
    (*address).clone()
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub path: String,
    pub label: &'static str,
}

#[function_component]
pub fn FileLink(Props { path, label }: &Props) -> Html {
    let href = use_address(path);
    html! { <p><a {href} target="_blank">{*label}</a></p> }
}

#[function_component]
pub fn Illustration(Props { path, label }: &Props) -> Html {
    let src = use_address(path);
    html! { <img {src} alt={*label} /> }
}
