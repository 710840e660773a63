//! The drawer at the side: export, settings, saved projects, offline use, help and the check of a translation.

mod chapters;
mod check;
mod export;
mod files;
mod offline;
mod one_file;
mod projects;
mod settings;
mod termbase;

use yew::prelude::*;

pub use one_file::offer as one_file_offer;
pub use projects::list as project_list;
pub use settings::rule_controls;

use self::export::Exports;
use self::offline::Offline;
use self::projects::Projects;
use super::address::FileLink;
use super::context::{Page, shared, use_page};
use super::route::{View, use_back_to_close};
use super::widgets::{facts, group, icon, text};
use super::{Signal, browser, keys};
use crate::app::packed::packed;
use crate::messages::{Message, msg};
use crate::workspace::Workspace;

#[derive(Clone, Copy, PartialEq)]
pub enum Panel {
    Export,
    Settings,
    Projects,
    Offline,
    Help,
    Check,
}

impl Panel {
    pub fn title(self) -> Message {
        [msg::EXPORT, msg::SETTINGS, msg::PROJECTS, msg::OFFLINE, msg::HELP, msg::TRANSLATION_CHECK][self as usize]
    }

    /// Of the button that opens it.
    pub fn id(self) -> &'static str {
        ["open-export", "open-settings", "open-projects", "open-offline", "open-help", "open-check"][self as usize]
    }
}

fn help(page: &Page) -> Html {
    let notes = [msg::HELP_SELECTING, msg::HELP_BRACKETS, msg::HELP_ENGLISH, msg::HELP_RELATEDNESS];
    let shortcuts = keys::HELP.map(|(keys, effect)| (keys, page.say(effect).to_owned()));
    let close = page.send.reform(|_| Signal::Show(None));
    let mut parts = vec![html! { <p><a href={View::Guide.href()} onclick={close}>{page.say(msg::GUIDE)}</a></p> }];
    parts.extend(notes.map(|note| text("p", "", page.say(note))));
    parts.extend([
        text("h3", "", page.say(msg::SHORTCUTS)),
        facts(&shortcuts),
        text("h3", "", concat!("Shuyu ", env!("CARGO_PKG_VERSION"))),
        html! { <FileLink path="NOTICE.txt" label={page.say(msg::CREDITS_AND_LICENCES)} /> },
        html! { <FileLink path="LICENSES.txt" label={page.say(msg::LICENCES_OF_LIBRARIES)} /> },
    ]);
    group("div", "", parts)
}

#[derive(PartialEq, Properties)]
struct DrawerProps {
    panel: Panel,
    children: Html,
}

/// The focus goes into the drawer, and back to its button after.
#[function_component]
fn Drawer(DrawerProps { panel, children }: &DrawerProps) -> Html {
    let page = use_page();
    use_effect_with(*panel, |&panel| {
        browser::focus("#panel");
        move || browser::focus(&format!("#{}", panel.id()))
    });
    let (title, close) = (page.say(panel.title()), page.send.reform(|()| Signal::Show(None)));
    use_back_to_close(true, close.clone());
    html! {
        <aside id="panel" class="panel" tabindex="-1" aria-label={title}>
            {group("div", "row spread", vec![text("h2", "", title), icon("×", page.say(msg::CLOSE), Some(close.reform(drop)))])}
            <><div key={format!("{}{:?}", panel.id(), page.text)}>{children.clone()}</div></>
        </aside>
    }
}

pub fn view(page: &Page, workspace: &Workspace, panel: Panel) -> Html {
    let body = match (panel, &workspace.work) {
        (Panel::Export, Some(work)) => {
            html! { <Exports corpus={shared(&work.corpus)} project={shared(&work.project)} glossary={shared(&work.glossary)} under_way={workspace.exporting()} is_surveyed={work.analysis.survey.is_some()} is_draft={work.is_draft()}
            sentence_pairs={crate::export::sure_pairs(&work.analysis, &work.glossary).count()} /> }
        }
        (Panel::Settings, Some(work)) => {
            let matched = work.glossary.entries.iter().filter(|entry| entry.is_in_termbase()).count();
            html! { <div class="stack"><termbase::Termbase termbase={shared(&work.project.termbase)} {matched} />{settings::view(page, &work.project.settings)}</div> }
        }
        (Panel::Check, Some(work)) => {
            html! { <check::Check corpus={shared(&work.corpus)} analysis={shared(&work.analysis)} glossary={shared(&work.glossary)} project={shared(&work.project)} /> }
        }
        (Panel::Export | Panel::Settings | Panel::Check, None) => return Html::default(),
        (Panel::Projects, work) => {
            let open = work.as_ref().map(|work| shared(&work.project));
            let chapters = work.as_ref().map(|work| chapters::view(page, work)).unwrap_or_default();
            html! { <Projects {open} {chapters}>{project_list(page, workspace)}</Projects> }
        }
        (Panel::Offline, _) if packed().is_some() => html! { <one_file::Folder /> },
        (Panel::Offline, _) => html! { <div class="stack"><Offline />{one_file::offer(page)}</div> },
        (Panel::Help, _) => help(page),
    };
    html! { <Drawer {panel}>{body}</Drawer> }
}
