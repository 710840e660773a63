//! What surrounds every view: the header, the paste box, and the first screen.

use gloo_events::EventListener;
use yew::prelude::*;

use super::compare::Compare;
use super::context::{Page, shared};
use super::intake::Intake;
use super::lab::{Lab, Topic};
use super::map::ConceptMap;
use super::panels::{self, Panel};
use super::read::Read;
use super::review::{self, Review};
use super::route::View;
use super::speech::Speech;
use super::study::Study;
use super::widgets::{button, group, icon, quoted, slots, text};
use super::{Signal, browser, compare, guide, notices};
use crate::export::{self, Format};
use crate::messages::{Language, Locale, msg};
use crate::workspace::{Preview, Side, Work, Workspace};

/// What is on screen.
#[derive(Clone, Copy)]
pub struct Shown {
    pub view: View,
    pub panel: Option<Panel>,
    /// Whether the paste box lies over an open text.
    pub intake: bool,
}

const SYSTEM_IS_DARK: &str = "(prefers-color-scheme: dark)";

/// The user's last choice, or else the system's.
fn is_dark() -> bool {
    browser::recall("theme").map_or_else(|| browser::matches_media(SYSTEM_IS_DARK), |theme| theme == "dark")
}

fn show_theme() {
    browser::mark_root("data-theme", if is_dark() { "dark" } else { "light" });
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
    browser::mark_root("data-theme", theme);
}

/// Each names what it switches to, in that language or script.
fn speech_buttons(page: &Page) -> Html {
    let switch = |label, speech| button("quiet", label, page.send.reform(move |_| Signal::Speak(speech)));
    let script = |label, traditional| switch(label, Speech { traditional: Some(traditional), ..page.speech });
    let language = |label, language| switch(label, Speech { language, ..page.speech });
    slots(match page.locale {
        Locale::English => [Some(language("中文", Language::Zh)), None],
        Locale::Simplified => [Some(language("English", Language::En)), Some(script("繁", true))],
        Locale::Traditional => [Some(language("English", Language::En)), Some(script("简", false))],
    })
}

fn header(page: &Page, Shown { view: current, panel: open, intake }: Shown) -> Html {
    let views = [
        (View::Glossary, msg::GLOSSARY),
        (View::Read, msg::READ),
        (View::Map, msg::MAP),
        (View::Study, msg::STUDY),
        (View::Paper, msg::PAPER),
        (View::Compare, msg::COMPARE_WORDS),
        (View::Lab(Topic::Terms), msg::LAB),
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
        html! { <button id={panel.id()} {class} aria-expanded={open.to_string()} onclick={page.send.reform(move |_| Signal::Show((!open).then_some(panel)))}>{page.say(panel.title())}</button> }
    };
    let open_text = page.text.map(|_| {
        let (name, onclick) = (page.say(msg::OPEN_TEXT), page.send.reform(move |_| Signal::ShowIntake(!intake)));
        html! { <button id="open-text" class="quiet" aria-label={name} aria-expanded={intake.to_string()} {onclick}>{name}</button> }
    });
    html! {
        <header>
            <h1><span class="seal" lang="zh">{"术语"}</span>{"Shuyu"}</h1>
            <nav class="tabs" aria-label={page.say(msg::VIEWS)}>{for tabs}</nav>
            <div class="row tools">{slots([open_text])}{for offered.map(opener)}</div>
            <div class="row">
                {speech_buttons(page)}
                {icon("◐", page.say(msg::SWITCH_LIGHT_AND_DARK), Some(Callback::from(|_| switch_theme())))}
                {icon("?", page.say(msg::HELP), Some(page.send.reform(|_| Signal::Show(Some(Panel::Help)))))}
            </div>
        </header>
    }
}

fn welcome(page: &Page, workspace: &Workspace) -> Html {
    let points = [
        (msg::BRING_A_TEXT, msg::BRING_A_TEXT_NOTE),
        (msg::CHECK_THE_TERMS, msg::CHECK_THE_TERMS_NOTE),
        (msg::TAKE_IT_TO_CLASS, msg::TAKE_IT_TO_CLASS_NOTE),
    ];
    let points = points.map(|(title, body)| {
        group("li", "", vec![text("h3", "", page.say(title)), text("p", "muted", page.say(body))])
    });
    let saved = (!workspace.projects().is_empty()).then(|| {
        group("section", "", vec![text("h2", "", page.say(msg::CARRY_ON)), panels::project_list(page, workspace)])
    });
    let guide = html! { <p class="offer"><a class="button" href={View::Guide.href()}>{page.say(msg::GUIDE)}</a>{text("span", "muted", page.say(msg::GUIDE_OPENING))}</p> };
    let offers = group("div", "stack", [guide].into_iter().chain(panels::one_file_offer(page)).collect());
    group("div", "welcome", [group("ol", "points", points.into())].into_iter().chain(saved).chain([offers]).collect())
}

fn preview(page: &Page, Preview { title, entries }: &Preview) -> Html {
    let rows = entries.iter().flat_map(|entry| {
        let definition = entry.definition.as_ref().map_or("", |wording| &wording.text);
        [quoted("dt", "", &entry.term), quoted("dd", "", definition)]
    });
    let heading = [quoted("h2", "", title), text("p", "muted", page.say(msg::PREVIEW_NOTE))];
    group("section", "preview", heading.into_iter().chain([group("dl", "", rows.collect())]).collect())
}

fn body(page: &Page, workspace: &Workspace, view: View) -> Html {
    let words = || compare::suggested_words(workspace.work.as_ref());
    let Some(work @ Work { project, corpus, analysis, glossary, .. }) = &workspace.work else {
        return match view {
            View::Compare => html! { <Compare suggested={words()} /> },
            View::Guide => guide::view(page),
            _ => workspace.preview().map_or_else(|| welcome(page, workspace), |it| preview(page, it)),
        };
    };
    let (corpus, glossary) = (shared(corpus), shared(glossary));
    let title = || export::title_of(Format::Handout, project, &work.glossary, page.locale);
    match view {
        View::Glossary => html! {
            <Review {corpus} {glossary} analysis={shared(analysis)} settings={project.settings.clone()}
                led_to={workspace.led_to.clone()} summary={review::Summary::of(workspace, work)} />
        },
        View::Read => {
            html! { <Read {corpus} {glossary} analysis={shared(analysis)} project={shared(project)} originals={page.figures.count()} /> }
        }
        View::Guide => guide::view(page),
        View::Map => {
            html! { <ConceptMap {corpus} {glossary} title={title()} steps={work.next_steps(Side::Glossary)} /> }
        }
        View::Study => html! { <Study {corpus} {glossary} title={title()} /> },
        View::Paper => {
            html! { <super::paper::PaperEditor {corpus} {glossary} project={shared(project)} steps={work.next_steps(Side::Paper)} is_draft={work.is_draft()} /> }
        }
        View::Compare => html! { <Compare suggested={words()} {corpus} analysis_id={workspace.analysis_id()} /> },
        View::Lab(topic) => {
            html! { <Lab {topic} analysis_id={workspace.analysis_id()} {corpus} {glossary} analysis={shared(analysis)} project={shared(project)} suggested={words()} /> }
        }
    }
}

pub fn view(page: &Page, workspace: &Workspace, shown: Shown, download: notices::Download) -> Html {
    let Shown { view, panel, intake } = shown;
    let empty = workspace.work.is_none() && view.needs_text();
    let headline = match view {
        View::Glossary => msg::HEADLINE,
        _ => msg::NEEDS_A_TEXT,
    };
    let pasted =
        workspace.work.iter().flat_map(|work| &work.project.sources).find(|source| source.name.is_empty()).map(shared);
    let is_of_pictures = workspace.work.as_ref().is_some_and(|work| {
        work.project
            .sources
            .iter()
            .all(|source| !source.strips.is_empty() && !source.name.to_lowercase().ends_with(".pdf"))
    });
    html! {
        <div class={classes!("shell", empty.then_some("empty"), workspace.preview().map(|_| "previewing"), panel.map(|_| "covered"), intake.then_some("taking-in"))}>
            {header(page, shown)}
            <main>
                <div class="headline" hidden={!empty}>
                    {text("h2", "", page.say(headline))}
                    {text("p", "muted", page.say(msg::PRIVACY_NOTE))}
                </div>
                <Intake {pasted} {is_of_pictures} />
                {notices::view(page, workspace, download)}
                // The key makes the components anew for each view and text, so that none shows another's answers.
                <><div class="view" key={format!("{}{:?}", view.href(), page.text)}>{body(page, workspace, view)}</div></>
            </main>
            {panel.map(|panel| panels::view(page, workspace, panel)).unwrap_or_default()}
        </div>
    }
}
