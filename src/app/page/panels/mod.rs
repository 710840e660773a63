//! The drawer at the side: export, settings, saved projects, offline use and help.

mod export;
mod offline;
mod projects;
mod settings;

use yew::prelude::*;

pub use projects::list as project_list;
pub use settings::rule_controls;

use super::remote::Remote;
use super::widgets::{facts, group, icon, text};
use super::{App, browser, keys};
use crate::app::protocol::{Part, Request};
use crate::export::Format;

#[derive(Clone, Copy, PartialEq)]
pub enum Panel {
    Export,
    Settings,
    Projects,
    Offline,
    Help,
}

impl Panel {
    pub fn title(self) -> [&'static str; 2] {
        [["导出", "Export"], ["设置", "Settings"], ["项目", "Projects"], ["离线", "Offline"], ["帮助", "Help"]]
            [self as usize]
    }

    /// Of the button that opens it.
    pub fn id(self) -> &'static str {
        ["open-export", "open-settings", "open-projects", "open-offline", "open-help"][self as usize]
    }
}

#[derive(Default)]
pub struct Panels {
    pub open: Option<Panel>,
    /// How far the storing for offline use has come.
    pub storing: Option<f32>,
    parts: Remote<Vec<Part>>,
    exporting: Option<Format>,
    accepted_only: bool,
}

impl App {
    /// Focus goes into a panel, and back to its button after.
    pub(super) fn show(&mut self, panel: Option<Panel>) {
        let was = std::mem::replace(&mut self.panels.open, panel);
        let focused = format!("#{}", if panel.is_some() { "panel" } else { was.map_or("paste", Panel::id) });
        self.afterwards.push(Box::new(move || browser::focus(&focused)));
        self.panels.parts = Remote::default();
        if panel == Some(Panel::Projects) {
            self.list_projects();
        }
    }
}

pub fn want(app: &mut App) {
    if app.panels.open == Some(Panel::Offline) && browser::can_work_offline() {
        app.ask(|app| &mut app.panels.parts, Request::Offline { store: false });
    }
}

fn help(app: &App) -> Html {
    let notes = [
        [
            "在原文中选中文字，可以把它添加为术语，或用作当前术语的定义。",
            "Select words in the text to add them as a term, or to make them the definition of the chosen entry.",
        ],
        [
            "定义里［方括号］中的名称是程序替换进去的，原文此处是代词。",
            "A name in ［square brackets］ in a definition stands where the text has a pronoun.",
        ],
        [
            "英文文本只提取术语；定义、指代和相关度只适用于中文。",
            "In English text only terms are found. Definitions, pronouns and relatedness are for Chinese.",
        ],
        [
            "相关度来自中文维基百科（CC BY-SA 4.0）。自带索引中的链接是根据条目名的出现推断的。",
            "Relatedness is computed from Chinese Wikipedia (CC BY-SA 4.0). The starter index's links are inferred from mentions of titles.",
        ],
    ];
    let shortcuts = keys::HELP.map(|(keys, chinese, english)| (keys, app.t(chinese, english).to_owned()));
    let credits = html! { <p><a href="NOTICE.txt">{app.t("数据来源与许可", "Credits and licences")}</a></p> };
    group(
        "div",
        "",
        notes
            .map(|note| text("p", "", app.say(note)))
            .into_iter()
            .chain([text("h3", "", app.t("快捷键", "Shortcuts")), facts(&shortcuts), credits])
            .collect(),
    )
}

pub fn view(app: &App) -> Html {
    let Some(panel) = app.panels.open else { return Html::default() };
    let body = match (panel, &app.work) {
        (Panel::Export, Some(work)) => export::view(app, work),
        (Panel::Settings, Some(work)) => settings::view(app, &work.project.settings),
        (Panel::Export | Panel::Settings, None) => return Html::default(),
        (Panel::Projects, _) => projects::view(app),
        (Panel::Offline, _) => offline::view(app),
        (Panel::Help, _) => help(app),
    };
    html! {
        <aside id="panel" class="panel" tabindex="-1" aria-label={app.say(panel.title())}>
            {group("div", "row spread", vec![text("h2", "", app.say(panel.title())), icon("×", app.t("关闭", "Close"), Some(app.click(|app| app.show(None))))])}
            <><div key={panel.id()}>{body}</div></>
        </aside>
    }
}
