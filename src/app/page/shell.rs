//! What surrounds every view: the header, the paste box, and the first screen.

use gloo_events::EventListener;
use yew::prelude::*;

use super::compare::Compare;
use super::context::{Page, shared};
use super::intake::Intake;
use super::lab::{Lab, Topic};
use super::map::ConceptMap;
use super::panels::{self, Panel};
use super::review::{self, Review};
use super::route::View;
use super::study::Study;
use super::widgets::{button, group, icon, text};
use super::{Message, browser, compare, notices};
use crate::export::{self, Language};
use crate::workspace::{Work, Workspace};

/// The user's last choice, or else the browser's language.
pub fn preferred_language() -> Language {
    let wanted = browser::recall("language").or(browser::window().navigator().language()).unwrap_or_default();
    let language = if wanted.starts_with("zh") { Language::Zh } else { Language::En };
    mark_root("lang", language.pick("zh", "en"));
    language
}

fn mark_root(attribute: &str, value: &str) {
    browser::document().document_element().map(|root| root.set_attribute(attribute, value));
}

const SYSTEM_IS_DARK: &str = "(prefers-color-scheme: dark)";

/// The user's last choice, or else the system's.
fn is_dark() -> bool {
    browser::recall("theme").map_or_else(|| browser::matches_media(SYSTEM_IS_DARK), |theme| theme == "dark")
}

fn show_theme() {
    mark_root("data-theme", if is_dark() { "dark" } else { "light" });
}

/// Shows the theme now, and whenever the system changes its own.
pub fn follow_theme() -> Option<EventListener> {
    show_theme();
    let system = browser::window().match_media(SYSTEM_IS_DARK).ok()??;
    Some(EventListener::new(&system, "change", |_| show_theme()))
}

fn switch_theme() {
    let theme = if is_dark() { "light" } else { "dark" };
    browser::remember("theme", theme);
    mark_root("data-theme", theme);
}

fn header(page: &Page, current: View, open: Option<Panel>) -> Html {
    let views = [
        (View::Glossary, ["术语表", "Glossary"]),
        (View::Map, ["概念图", "Map"]),
        (View::Study, ["练习", "Study"]),
        (View::Paper, ["试卷", "Paper"]),
        (View::Compare, ["词语比较", "Compare"]),
        (View::Lab(Topic::Terms), ["实验室", "Lab"]),
    ];
    let tabs = views.map(|(view, label)| {
        view.tab(page.say(label), std::mem::discriminant(&view) == std::mem::discriminant(&current))
    });
    let offered = [Panel::Export, Panel::Settings]
        .into_iter()
        .filter(|_| page.text.is_some())
        .chain([Panel::Projects, Panel::Offline]);
    let opener = |panel: Panel| {
        let (open, class) = (open == Some(panel), if panel == Panel::Export { "primary" } else { "quiet" });
        html! { <button id={panel.id()} {class} aria-expanded={open.to_string()} onclick={page.send.reform(move |_| Message::Show((!open).then_some(panel)))}>{page.say(panel.title())}</button> }
    };
    let other = page.pick(Language::En, Language::Zh);
    let switch_language = page.send.reform(move |_| {
        browser::remember("language", other.t("zh", "en"));
        mark_root("lang", other.t("zh", "en"));
        Message::Speak(other)
    });
    html! {
        <header>
            <h1><span class="seal" lang="zh">{"术语"}</span>{"Shuyu"}</h1>
            <nav class="tabs" aria-label={page.t("视图", "Views")}>{for tabs}</nav>
            <div class="row tools">{for offered.map(opener)}</div>
            <div class="row">
                {button("quiet", page.t("English", "中文"), switch_language)}
                {icon("◐", page.t("切换深浅色", "Switch light and dark"), Some(Callback::from(|_| switch_theme())))}
                {icon("?", page.t("帮助", "Help"), Some(page.send.reform(|_| Message::Show(Some(Panel::Help)))))}
            </div>
        </header>
    }
}

fn welcome(page: &Page, workspace: &Workspace) -> Html {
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
    let points = points.map(|(title, body)| {
        group("li", "", vec![text("h3", "", page.say(title)), text("p", "muted", page.say(body))])
    });
    let saved = (!workspace.projects().is_empty()).then(|| {
        group(
            "section",
            "",
            vec![text("h2", "", page.t("继续上次的工作", "Carry on")), panels::project_list(page, workspace)],
        )
    });
    group("div", "welcome", [group("ol", "points", points.into())].into_iter().chain(saved).collect())
}

fn body(page: &Page, workspace: &Workspace, view: View) -> Html {
    let words = || compare::suggested_words(workspace.work.as_ref().map(|work| &*work.glossary));
    let Some(work @ Work { project, corpus, analysis, glossary, .. }) = &workspace.work else {
        return if view == View::Compare {
            html! { <Compare suggested={words()} /> }
        } else {
            welcome(page, workspace)
        };
    };
    let (corpus, glossary) = (shared(corpus), shared(glossary));
    let title = || export::title(project, page.language);
    match view {
        View::Glossary => html! {
            <Review {corpus} {glossary} analysis={shared(analysis)} settings={project.settings.clone()}
                led_to={workspace.led_to.clone()} summary={review::Summary::of(workspace, work)} />
        },
        View::Map => html! { <ConceptMap {corpus} {glossary} title={title()} /> },
        View::Study => html! { <Study {corpus} {glossary} title={title()} /> },
        View::Paper => html! { <super::paper::PaperEditor {corpus} {glossary} project={shared(project)} /> },
        View::Compare => html! { <Compare suggested={words()} /> },
        View::Lab(topic) => {
            html! { <Lab {topic} analysis_id={workspace.analysis_id()} {corpus} project={shared(project)} suggested={words()} /> }
        }
    }
}

pub fn view(page: &Page, workspace: &Workspace, view: View, panel: Option<Panel>, download: notices::Download) -> Html {
    let empty = workspace.work.is_none() && view != View::Compare;
    let headline = match view {
        View::Glossary => ["把专业资料变成术语表", "Turn technical Chinese into a glossary"],
        _ => ["先放进一段文本", "This view needs a text first"],
    };
    let pasted = match workspace.work.as_ref().map(|work| &work.project.sources[..]) {
        Some([only]) if only.name.is_empty() => Some(shared(only)),
        _ => None,
    };
    html! {
        <div class={classes!("shell", empty.then_some("empty"), panel.map(|_| "covered"))}>
            {header(page, view, panel)}
            <main>
                <div class="headline" hidden={!empty}>
                    {text("h2", "", page.say(headline))}
                    {text("p", "muted", page.t("全部在你的浏览器里完成，文本不会发往任何地方。", "It all happens in your browser. Your text is sent nowhere."))}
                </div>
                <Intake {pasted} />
                {notices::view(page, workspace, download)}
                // The key makes the components anew for each view and text, so that none shows another's answers.
                <><div class="view" key={format!("{}{:?}", view.href(), page.text)}>{body(page, workspace, view)}</div></>
            </main>
            {panel.map(|panel| panels::view(page, workspace, panel)).unwrap_or_default()}
        </div>
    }
}
