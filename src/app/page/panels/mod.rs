//! The drawer at the side: export, settings, saved projects, offline use and help.

mod export;
mod offline;
mod projects;
mod settings;
mod termbase;

use yew::prelude::*;

pub use projects::list as project_list;
pub use settings::rule_controls;

use self::export::Exports;
use self::offline::Offline;
use self::projects::Projects;
use super::context::{Page, shared, use_page};
use super::route::use_back_to_close;
use super::widgets::{facts, group, icon, text};
use super::{Message, browser, keys};
use crate::workspace::Workspace;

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

fn help(page: &Page) -> Html {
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
            "英文文本可以提取术语和定义；指代链和相关度只适用于中文。",
            "English text gives terms and definitions. Chains of pronouns and relatedness are for Chinese.",
        ],
        [
            "相关度来自中文维基百科（CC BY-SA 4.0）。自带索引中的链接是根据条目名的出现推断的。",
            "Relatedness is computed from Chinese Wikipedia (CC BY-SA 4.0). The starter index's links are inferred from mentions of titles.",
        ],
    ];
    let shortcuts = keys::HELP.map(|(keys, chinese, english)| (keys, page.t(chinese, english).to_owned()));
    let credits = html! { <p><a href="NOTICE.txt">{page.t("数据来源与许可", "Credits and licences")}</a></p> };
    group(
        "div",
        "",
        notes
            .map(|note| text("p", "", page.say(note)))
            .into_iter()
            .chain([text("h3", "", page.t("快捷键", "Shortcuts")), facts(&shortcuts), credits])
            .collect(),
    )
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
    let (title, close) = (page.say(panel.title()), page.send.reform(|()| Message::Show(None)));
    use_back_to_close(true, close.clone());
    html! {
        <aside id="panel" class="panel" tabindex="-1" aria-label={title}>
            {group("div", "row spread", vec![text("h2", "", title), icon("×", page.t("关闭", "Close"), Some(close.reform(drop)))])}
            <><div key={format!("{}{:?}", panel.id(), page.text)}>{children.clone()}</div></>
        </aside>
    }
}

pub fn view(page: &Page, workspace: &Workspace, panel: Panel) -> Html {
    let body = match (panel, &workspace.work) {
        (Panel::Export, Some(work)) => {
            html! { <Exports corpus={shared(&work.corpus)} project={shared(&work.project)} glossary={shared(&work.glossary)} under_way={workspace.exporting()} has_chains={work.analysis.mentions.is_some()} /> }
        }
        (Panel::Settings, Some(work)) => html! {
            <div class="stack"><termbase::Termbase count={work.project.termbase.len()} />{settings::view(page, &work.project.settings)}</div>
        },
        (Panel::Export | Panel::Settings, None) => return Html::default(),
        (Panel::Projects, work) => {
            let open = work.as_ref().map(|work| work.project.title());
            html! { <Projects {open}>{project_list(page, workspace)}</Projects> }
        }
        (Panel::Offline, _) => html! { <Offline /> },
        (Panel::Help, _) => help(page),
    };
    html! { <Drawer {panel}>{body}</Drawer> }
}
