//! What surrounds every view: the header, the paste box, progress and messages.

use yew::prelude::*;

use super::analysing::Busy;
use super::panels::{self, Panel};
use super::widgets::{button, group, icon, text};
use super::{App, View, browser, compare, intake, lab, map, review, study};
use crate::export::Language;

/// The user's last choice, or else the browser's language.
pub fn preferred_language() -> Language {
    let wanted = browser::recall("language").or(browser::window().navigator().language()).unwrap_or_default();
    let language = if wanted.starts_with("zh") { Language::Zh } else { Language::En };
    mark_root("lang", language.pick("zh", "en"));
    mark_root("data-theme", &browser::recall("theme").unwrap_or_default());
    language
}

fn mark_root(attribute: &str, value: &str) {
    browser::document().document_element().map(|root| root.set_attribute(attribute, value));
}

fn switch_theme() {
    let system_dark = browser::window()
        .match_media("(prefers-color-scheme: dark)")
        .ok()
        .flatten()
        .is_some_and(|query| query.matches());
    let theme = if browser::recall("theme").map_or(system_dark, |theme| theme == "dark") { "light" } else { "dark" };
    browser::remember("theme", theme);
    mark_root("data-theme", theme);
}

pub fn tab(label: &'static str, view: View, current: bool) -> Html {
    html! { <a href={view.href()} aria-current={current.then_some("page")}>{label}</a> }
}

fn header(app: &App) -> Html {
    let views = [
        (View::Glossary, ["术语表", "Glossary"]),
        (View::Map, ["概念图", "Map"]),
        (View::Study, ["练习", "Study"]),
        (View::Compare, ["词语比较", "Compare"]),
        (View::Lab(lab::Topic::Terms), ["实验室", "Lab"]),
    ];
    let tabs = views.map(|(view, label)| {
        tab(app.say(label), view, std::mem::discriminant(&view) == std::mem::discriminant(&app.view))
    });
    let offered = [Panel::Export, Panel::Settings]
        .into_iter()
        .filter(|_| app.work.is_some())
        .chain([Panel::Projects, Panel::Offline]);
    let opener = |panel: Panel| {
        let (open, class) = (app.panels.open == Some(panel), if panel == Panel::Export { "primary" } else { "quiet" });
        html! { <button id={panel.id()} {class} aria-expanded={open.to_string()} onclick={app.click(move |app| app.show((!open).then_some(panel)))}>{app.say(panel.title())}</button> }
    };
    let switch_language = |app: &mut App| {
        app.language = app.language.pick(Language::En, Language::Zh);
        browser::remember("language", app.t("zh", "en"));
        mark_root("lang", app.t("zh", "en"));
    };
    html! {
        <header>
            <h1><span class="seal" lang="zh">{"术语"}</span>{"Shuyu"}</h1>
            <nav class="tabs" aria-label={app.t("视图", "Views")}>{for tabs}</nav>
            <div class="row tools">{for offered.map(opener)}</div>
            <div class="row">
                {button("quiet", app.t("English", "中文"), app.click(switch_language))}
                {icon("◐", app.t("切换深浅色", "Switch light and dark"), Some(app.click(|_| switch_theme())))}
                {icon("?", app.t("帮助", "Help"), Some(app.click(|app| app.show(Some(Panel::Help)))))}
            </div>
        </header>
    }
}

fn progress(app: &App) -> Html {
    const STAGES: [[&str; 2]; 4] = [
        ["正在分词…", "Finding words…"],
        ["正在消解指代…", "Resolving pronouns…"],
        ["正在寻找定义…", "Finding definitions…"],
        ["正在给术语排序…", "Ranking terms…"],
    ];
    let (step, label) = match &app.engine.busy {
        Some(Busy::Waiting) => (1, app.t("正在准备…", "Getting ready…").to_owned()),
        Some(Busy::Reading(name)) => (0, app.fill(["正在读取 {}…", "Reading {}…"], &[name])),
        Some(Busy::Analysing(stage)) => (2 + *stage as usize, app.say(STAGES[*stage as usize]).to_owned()),
        Some(Busy::Quietly) | None => return Html::default(),
    };
    html! {
        <p class="notice" role="status">
            <progress max="6" value={step.to_string()} aria-label={app.t("进度", "Progress")} />
            <span>{label}</span>{button("", app.t("取消", "Cancel"), app.click(App::cancel))}
        </p>
    }
}

fn notices(app: &App) -> Html {
    let notice = |(at, notice): (usize, &super::Notice)| {
        html! {
            <p class={classes!("notice", notice.error.then_some("error"))} role="alert">
                <span>{&notice.text[app.language as usize]}</span>
                {icon("×", app.t("关闭", "Dismiss"), Some(app.click(move |app| drop(app.notices.drain(at..app.notices.len().min(at + 1))))))}
            </p>
        }
    };
    let stuck = app.engine.stuck.iter().map(|failure| app.trouble(failure));
    group(
        "div",
        "notices",
        [progress(app)].into_iter().chain(stuck).chain(app.notices.iter().enumerate().map(notice)).collect(),
    )
}

fn welcome(app: &App) -> Html {
    let points = [
        (
            ["放进资料", "Bring a text"],
            [
                "TXT、Markdown、HTML、Word 或 PDF，简体繁体都可以。",
                "TXT, Markdown, HTML, Word or PDF, in Simplified or Traditional Chinese.",
            ],
        ),
        (
            ["核对术语", "Check the terms"],
            [
                "每条术语都带着定义、出处和相关术语，可以确认、修改、合并。",
                "Each comes with its definition, its source and related terms, to accept, edit or merge.",
            ],
        ),
        (
            ["带进课堂", "Take it to class"],
            [
                "导出讲义、测验、Anki 卡片、Excel 表格或翻译术语库。",
                "Export a handout, a quiz, Anki cards, a spreadsheet or a termbase.",
            ],
        ),
    ];
    let points = points
        .map(|(title, body)| group("li", "", vec![text("h3", "", app.say(title)), text("p", "muted", app.say(body))]));
    let saved = (!app.saving.projects.is_empty()).then(|| {
        group("section", "", vec![text("h2", "", app.t("继续上次的工作", "Carry on")), panels::project_list(app)])
    });
    group("div", "welcome", [group("ol", "points", points.into())].into_iter().chain(saved).collect())
}

pub fn view(app: &App) -> Html {
    let body = match (&app.work, app.view) {
        (_, View::Compare) => compare::view(app),
        (None, _) => welcome(app),
        (Some(work), View::Glossary) => review::view(app, work),
        (Some(work), View::Map) => map::view(app, work),
        (Some(work), View::Study) => study::view(app, work),
        (Some(work), View::Lab(topic)) => lab::view(app, work, topic),
    };
    let empty = app.work.is_none() && app.view != View::Compare;
    let headline = match app.view {
        View::Glossary => ["把专业资料变成术语表", "Turn technical Chinese into a glossary"],
        _ => ["先放进一段文本", "This view needs a text first"],
    };
    html! {
        <div class={classes!("shell", empty.then_some("empty"), app.dragging.then_some("dragging"))}>
            {header(app)}
            <main>
                <div class="headline" hidden={!empty}>
                    {text("h2", "", app.say(headline))}
                    {text("p", "muted", app.t("全部在你的浏览器里完成，文本不会发往任何地方。", "It all happens in your browser. Your text is sent nowhere."))}
                </div>
                {intake::view(app)}
                {notices(app)}
                // The key gives each view new elements, so that none inherits another's scrolling or focus.
                <><div class="view" key={app.view.href()}>{body}</div></>
            </main>
            {panels::view(app)}
        </div>
    }
}
