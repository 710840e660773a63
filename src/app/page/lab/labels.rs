//! The sentences that the user has labelled: to correct, remove, upload, download and retrain on.

use std::sync::Arc;

use yew::prelude::*;

use crate::analysis::Settings;
use crate::app::page::browser;
use crate::app::page::context::{Page, Shared, use_page};
use crate::app::page::controls::{Pager, valued};
use crate::app::page::task::{Tasks, use_tasks};
use crate::app::page::widgets::{button, file_button, group, icon, quoted, slots, text};
use crate::app::protocol::ReadLabels;
use crate::messages::msg;
use crate::methods::definitions::labels::{self, Line};
use crate::work::project::Project;
use crate::workspace::Edit;

const LABELS_A_PAGE: usize = 50;

pub fn term_box(page: &Page, line: &Line) -> Html {
    let labelled = line.clone();
    let rename = page.on(move |page, typed: String| {
        page.edit(Edit::Label(vec![Line { terms: Settings::word_list(&typed), ..labelled.clone() }]))
    });
    let name = page.say(msg::THE_TERM_DEFINED);
    html! { <TermBox {name} terms={line.terms.join("、")} {rename} /> }
}

#[derive(PartialEq, Properties)]
struct TermBoxProps {
    name: &'static str,
    terms: String,
    rename: Callback<String>,
}

/// Its value is set only when the label changes, so that an answer from the engine does not undo her typing.
#[function_component]
fn TermBox(TermBoxProps { name, terms, rename }: &TermBoxProps) -> Html {
    let node = use_node_ref();
    let element = node.clone();
    use_effect_with(terms.clone(), move |terms| {
        if let Some(element) = element.get() {
            browser::set_value(&element, terms);
        }
    });
    html! { <input ref={node} lang="zh" size="8" aria-label={*name} placeholder={*name} onchange={valued::<Event>(rename)} /> }
}

fn row(page: &Page, line: &Line) -> Html {
    let term =
        if line.definition { term_box(page, line) } else { text("span", "muted", page.say(msg::NOT_A_DEFINITION)) };
    let remove =
        icon("✕", page.say(msg::REMOVE_THIS_LABEL), Some(page.click_to_edit(Edit::Unlabel(line.text.clone()))));
    html! { <li key={line.text.as_str()} class="row">{quoted("span", "grow", &line.text)}{term}{remove}</li> }
}

fn list(page: &Page, labels: &Arc<Vec<Line>>, turned: &UseStateHandle<usize>) -> Html {
    let all = labels.clone();
    let download = page.on(move |page, _| {
        let lines: String = all.iter().filter_map(|line| Some(serde_json::to_string(line).ok()? + "\n")).collect();
        page.download("labels.jsonl", "application/jsonl", lines.as_bytes());
    });
    let (count, turn) = (labels.len().div_ceil(LABELS_A_PAGE), turned.setter());
    let names = [msg::NEWER_LABELS, msg::OLDER_LABELS];
    let pager = Pager { at: (**turned).min(count - 1), count, stride: 1, names };
    let shown = labels.iter().rev().skip(pager.at * LABELS_A_PAGE).take(LABELS_A_PAGE);
    let tools = vec![
        button("link", page.say(msg::DOWNLOAD_LABELS), download),
        slots([(count > 1).then(|| pager.plain(page.locale, Callback::from(move |to| turn.set(to))))]),
    ];
    let rows = group("ul", "stack labels", shown.map(|line| row(page, line)).collect());
    html! { <details><summary>{page.say(msg::MY_LABELS)}</summary>{group("div", "row spread", tools)}{rows}</details> }
}

fn upload(page: &Page, tasks: &Tasks, event: &Event) {
    for file in browser::chosen_files(event) {
        let page = page.clone();
        tasks.start(file.name(), async move || {
            let lines = page.engine.ask(ReadLabels { bytes: browser::contents(&file).await? }).await?;
            page.edit(Edit::Label(lines));
            Ok(())
        });
    }
}

fn model_in_use(page: &Page, Project { labels, taught, .. }: &Project) -> String {
    let message = if taught.is_empty() {
        msg::BUNDLED_MODEL_IN_USE
    } else if taught == labels {
        msg::RETRAINED_MODEL_IN_USE
    } else {
        msg::RETRAINED_MODEL_IS_BEHIND
    };
    page.fill(message, &[&labels.len()])
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub project: Shared<Project>,
}

#[function_component]
pub fn Labels(Props { project }: &Props) -> Html {
    let (page, tasks, turned) = (&use_page(), use_tasks(), use_state_eq(|| 0));
    let (is_taught, uploading) = (!project.taught.is_empty(), tasks.clone());
    let revert =
        is_taught.then(|| button("", page.say(msg::USE_THE_BUNDLED_MODEL), page.click_to_edit(Edit::Teach(false))));
    let controls = vec![
        button("primary", page.say(msg::RETRAIN_AND_USE), page.click_to_edit(Edit::Teach(true))),
        file_button(
            page.say(msg::UPLOAD_LABELS),
            ".jsonl,.json,.txt",
            page.on(move |page, event| upload(page, &uploading, &event)),
        ),
        slots([revert]),
        text("span", "muted training", &model_in_use(page, project)),
    ];
    let too_few = msg::TOO_FEW_FOR_FOREST;
    let too_few = (is_taught && !labels::can_grow_forest(&project.taught))
        .then(|| text("p", "muted", &page.fill(too_few, &[&labels::FEWEST_FOR_FOREST])));
    let list = (!project.labels.is_empty()).then(|| list(page, &project.labels, &turned));
    group("div", "stack", vec![group("div", "row", controls), tasks.view(page), slots([too_few, list])])
}
