//! The panel of saved projects.

use wasm_bindgen::JsValue;
use yew::prelude::*;

use crate::app::page::context::{Page, Shared, use_page};
use crate::app::page::controls::text_box;
use crate::app::page::widgets::{button, decimal, group, quoted, slots, text};
use crate::app::page::{browser, intake};
use crate::messages::{Locale, msg};
use crate::work::project::Project;
use crate::workspace::{Action, Edit, Placement, Summary, Workspace};

pub fn list(page: &Page, workspace: &Workspace) -> Html {
    let row = |Summary { id, title, edits, version, bytes, saved }: Summary| {
        let is_open = workspace.open_id() == Some(&id);
        // The open one may have changed since the store was listed.
        let (title, edits) = match workspace.work.as_ref().filter(|_| is_open) {
            Some(work) => (work.project.title(), work.project.edits.0.len()),
            None => (title, edits),
        };
        let when = saved.map_or(page.say(msg::NOT_SAVED).to_owned(), |time| {
            js_sys::Date::new(&time.into())
                .to_locale_string(
                    if page.locale == Locale::English { "en-GB" } else { page.tag() },
                    &JsValue::UNDEFINED,
                )
                .into()
        });
        let version = (version > 1).then(|| page.fill(msg::VERSION, &[&version]));
        let size = bytes.map(|bytes| format!("{} KB", decimal(bytes as f64 / 1000.0, 1)));
        let edits = page.fill(msg::EDITS, &[&edits]);
        let about = version.into_iter().chain(size).chain([edits, when]).collect::<Vec<_>>().join(" · ");
        let question = page.fill(msg::CONFIRM_DELETE, &[&title]);
        let open = page.click(Action::OpenSaved(id.clone()));
        let delete = page.on(move |page, _| {
            if browser::window().confirm_with_message(&question).unwrap_or(false) {
                page.act(Action::Delete(id.clone()));
            }
        });
        let opener = html! {
            <button class="option" aria-current={is_open.then_some("true")} onclick={open}>{quoted("strong", "", &title)}{text("span", "muted", &about)}</button>
        };
        group("li", "row", vec![opener, button("quiet", page.say(msg::DELETE), delete)])
    };
    group("ul", "stack projects", workspace.projects().into_iter().map(row).collect())
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub open: Option<Shared<Project>>,
    /// Those of the open one.
    pub chapters: Html,
    pub children: Html,
}

#[function_component]
pub fn Projects(Props { open, chapters, children }: &Props) -> Html {
    let page = use_page();
    let listing = page.clone();
    use_effect_with((), move |()| listing.act(Action::ListProjects));
    let note = page.say(msg::PROJECTS_NOTE);
    let own = open.as_ref().map(|project| {
        let rename = page.on(|page, name| page.edit(Edit::Name(name)));
        let name = text_box(page.say(msg::THIS_PROJECT_NAME), "project-name", 1, &project.title(), rename);
        group("div", "stack", vec![name, super::files::view(&page, project), chapters.clone()])
    });
    let opener = intake::chooser(&page, page.say(msg::OPEN_A_PROJECT_FILE), ".shuyu,.txt,.json", Placement::Open);
    let heading = group("div", "row spread", vec![text("h3", "", page.say(msg::ALL_PROJECTS)), opener]);
    group("div", "stack", vec![text("p", "muted", note), slots([own]), heading, children.clone()])
}
