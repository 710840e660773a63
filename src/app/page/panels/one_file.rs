//! The app in one file: the site's offer of it, and in that file, the choice of a folder with what it lacks.

use std::collections::BTreeMap;

use js_sys::{Array, Map, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::File;
use yew::prelude::*;

use crate::app::describe;
use crate::app::packed::{Packed, packed};
use crate::app::page::browser;
use crate::app::page::context::{Page, use_page};
use crate::app::page::task::use_tasks;
use crate::app::page::widgets::{button, facts, group, text};
use crate::input::scan::Models;
use crate::messages::msg;
use crate::wiki::{MANIFEST, Manifest};
use crate::workspace::{Action, Failure};

/// `None` in the file itself.
pub fn offer(page: &Page) -> Option<Html> {
    let link =
        html! { <a class="button" href="shuyu.html" download="shuyu.html">{page.say(msg::DOWNLOAD_ONE_FILE)}</a> };
    packed().is_none().then(|| group("p", "offer", vec![link, text("span", "muted", page.say(msg::ONE_FILE_NOTE))]))
}

/// The files of a folder by their paths in it, or some of them by the names that the program asks for.
type Files = BTreeMap<String, File>;

fn by_path(files: Vec<File>) -> Files {
    let path = |file: &File| Reflect::get(file, &"webkitRelativePath".into()).ok()?.as_string();
    files.into_iter().map(|file| (path(&file).unwrap_or_default(), file)).collect()
}

/// Those of the first index that has all its shards.
async fn index_in(folder: &Files) -> Option<Files> {
    for (path, manifest) in folder {
        let Some(directory) = path.strip_suffix(MANIFEST) else { continue };
        let bytes = browser::contents(manifest).await.unwrap_or_default();
        let Ok(listed) = serde_json::from_slice::<Manifest>(&bytes) else { continue };
        let file = |name: String| Some((name.clone(), folder.get(&format!("{directory}{name}"))?.clone()));
        if let Some(whole) = listed.files().chain([MANIFEST.to_owned()]).map(file).collect() {
            return Some(whole);
        }
    }
    None
}

fn models_in(folder: &Files) -> Option<Files> {
    let [detection, recognition] =
        ["det", "rec"].map(|role| Models::path_among(folder.keys().map(String::as_str), role));
    let settings = format!("{}yml", recognition?.trim_end_matches(|c| c != '.'));
    let named = Models::FILES.into_iter().zip([detection?, recognition?, &settings]);
    Some(named.filter_map(|(name, path)| Some((name.to_owned(), folder.get(path)?.clone()))).collect())
}

/// Each takes the place of the earlier files of its kind. `None` leaves those.
async fn replace(page: &Page, packed: &Packed, index: Option<Files>, models: Option<Files>) -> Result<(), Failure> {
    let (has_index, has_models, files) = (index.is_some(), models.is_some(), Map::new());
    for (name, file) in index.into_iter().chain(models).flatten() {
        files.set(&name.into(), &file);
    }
    let is_outdated = move |name: String| if Models::FILES.contains(&&*name) { has_models } else { has_index };
    let is_outdated = Closure::<dyn Fn(String) -> bool>::new(is_outdated);
    let added = JsFuture::from(packed.add(&files, is_outdated.as_ref().unchecked_ref())).await;
    page.engine.reopen_index();
    page.act(Action::Retry);
    added.map(drop).map_err(|error| Failure::Storage(describe(&error)))
}

#[hook]
fn use_added_names() -> Vec<String> {
    let names = use_state_eq(Vec::new);
    let set = names.setter();
    let page = use_page();
    use_effect_with(page.attempt, move |_| {
        spawn_local(async move {
            let Some(packed) = packed() else { return };
            let names = JsFuture::from(packed.added_names()).await.map_or(Array::new(), JsCast::unchecked_into);
            set.set(names.iter().filter_map(|name| name.as_string()).collect());
        });
    });
    (*names).clone()
}

#[function_component]
pub fn Folder() -> Html {
    let (page, tasks, added) = (use_page(), use_tasks(), use_added_names());
    // What is to be said of the folder that she chose last.
    let remark = use_state(|| None);
    let (adding, say) = (tasks.clone(), remark.setter());
    let choose = page.on(move |page, event: Event| {
        let (page, folder, say) = (page.clone(), by_path(browser::chosen_files(&event)), say.clone());
        adding.start(String::new(), async move || {
            say.set(Some(msg::WORKING));
            let (Some(packed), index, models) = (packed(), index_in(&folder).await, models_in(&folder)) else {
                return Ok(());
            };
            let has_nothing = index.is_none() && models.is_none();
            let replaced = if has_nothing { Ok(()) } else { replace(&page, &packed, index, models).await };
            say.set(has_nothing.then_some(msg::FOLDER_HAS_NOTHING));
            replaced
        });
    });
    let removing = tasks.clone();
    let remove = page.on(move |page, _| {
        let page = page.clone();
        removing.start(String::new(), async move || match packed() {
            Some(packed) => replace(&page, &packed, Some(Files::new()), Some(Files::new())).await,
            None => Ok(()),
        });
    });
    let state = |file: &str, lacking| {
        page.say(if added.iter().any(|name| name == file) { msg::FROM_YOUR_FOLDER } else { lacking }).to_owned()
    };
    let parts = [
        (page.say(msg::WIKIPEDIA_INDEX), state(MANIFEST, msg::ABRIDGED)),
        (page.say(msg::OCR_MODELS), state(Models::FILES[0], msg::MISSING)),
    ];
    let chooser = html! {
        <label class="button">{page.say(msg::CHOOSE_A_FOLDER)}<input type="file" class="hidden" webkitdirectory=true onchange={choose} /></label>
    };
    let remover = (!added.is_empty()).then(|| button("quiet", page.say(msg::REMOVE_ADDED_FILES), remove));
    html! {
        <div class="stack">
            {text("p", "", page.say(msg::THIS_IS_ONE_FILE))}
            {facts(&parts)}
            {group("div", "row", vec![chooser, remover.unwrap_or_default()])}
            <p role="status">{remark.map_or("", |remark| page.say(remark))}</p>
            {text("p", "muted", page.say(msg::FOLDER_STAYS_HERE))}
            {tasks.view(&page)}
        </div>
    }
}
