//! The sentences that the user has labelled, to correct, remove and download.

use std::sync::Arc;

use yew::prelude::*;

use crate::analysis::Settings;
use crate::app::describe;
use crate::app::page::browser;
use crate::app::page::context::Page;
use crate::app::page::controls::valued;
use crate::app::page::widgets::{button, group, icon, quoted, text};
use crate::methods::definitions::labels::Line;
use crate::workspace::{Action, Edit, Failure, Notice};

/// The download has them all.
const MOST_SHOWN: usize = 200;
const FILE: &str = "labels.jsonl";

fn row(page: &Page, line: &Line) -> Html {
    let labelled = line.clone();
    let rename = page.on(move |page, typed: String| {
        page.edit(Edit::Label(vec![Line { terms: Settings::word_list(&typed), ..labelled.clone() }]))
    });
    let term = match line.definition {
        true => {
            html! { <input lang="zh" size="8" aria-label={page.t("被定义的术语", "The term defined")} value={line.terms.join("、")} onchange={valued::<Event>(&rename)} /> }
        }
        false => text("span", "muted", page.t("不是定义", "not a definition")),
    };
    let remove =
        icon("✕", page.t("删去标注", "Remove this label"), Some(page.click_to_edit(Edit::Unlabel(line.text.clone()))));
    html! { <li key={line.text.as_str()} class="row">{quoted("span", "grow", &line.text)}{term}{remove}</li> }
}

pub fn list(page: &Page, labels: &Arc<Vec<Line>>) -> Html {
    if labels.is_empty() {
        return Html::default();
    }
    let all = labels.clone();
    let download = page.on(move |page, _| {
        let lines: String = all.iter().filter_map(|line| Some(serde_json::to_string(line).ok()? + "\n")).collect();
        if let Err(error) = browser::download(FILE, "application/jsonl", lines.as_bytes()) {
            page.act(Action::Tell(Notice::Failed {
                subject: FILE.to_owned(),
                failure: Failure::Storage(describe(&error)),
            }));
        }
    });
    let rows = group("ul", "stack", labels.iter().rev().take(MOST_SHOWN).map(|line| row(page, line)).collect());
    html! { <details><summary>{page.t("我的标注", "My labels")}</summary>{button("link", page.t("下载标注", "Download labels"), download)}{rows}</details> }
}
