//! Brings in the user's termbase, and asks what its columns are if its headers do not say.

use strum::VariantArray;
use yew::prelude::*;

use crate::app::page::browser;
use crate::app::page::context::{Page, State, use_page, use_view_state};
use crate::app::page::controls::choice;
use crate::app::page::widgets::{button, file_button, group, text};
use crate::app::page::words::Pair;
use crate::app::protocol::ReadTermbase;
use crate::work::termbase::{Column, TermbaseError};
use crate::workspace::{Action, Edit, Failure, Notice};

const COLUMNS: [Pair; 9] = [
    ["不用", "Not used"],
    ["术语", "Term"],
    ["英文", "English"],
    ["定义", "Definition"],
    ["出处", "Source"],
    ["其他写法", "Variants"],
    ["相关术语", "See also"],
    ["属于", "Kind of"],
    ["所在整体", "Part of"],
];

/// A table whose columns she has yet to name, with its first rows.
#[derive(Default)]
struct Waiting(Option<(ReadTermbase, Vec<Vec<String>>)>);

async fn import(page: Page, waiting: State<Waiting>, name: String, request: Result<ReadTermbase, Failure>) {
    let read = async { page.engine.ask(request.clone()?).await };
    match (read.await, request.clone()) {
        (Ok(records), _) => {
            waiting.update(|waiting| waiting.0 = None);
            page.edit(Edit::AddTerms(records));
        }
        (Err(Failure::Termbase(TermbaseError::Unclear(rows))), Ok(mut request)) => {
            request.columns = vec![Column::Skip; rows.iter().map(Vec::len).max().unwrap_or(0)];
            waiting.update(|waiting| waiting.0 = Some((request, rows)));
        }
        (Err(failure), _) => page.act(Action::Tell(Notice::Failed { subject: name, failure })),
    }
}

fn questions(page: &Page, waiting: &State<Waiting>) -> Html {
    let Some((request, rows)) = waiting.get().0.clone() else { return Html::default() };
    let column = |(at, &chosen): (usize, &Column)| {
        let cells: Vec<String> =
            rows.iter().filter_map(|row| Some(row.get(at)?.chars().take(12).collect())).take(3).collect();
        let pick = waiting.on(move |waiting, kind: usize| {
            if let Some((request, _)) = &mut waiting.0 {
                request.columns[at] = Column::VARIANTS[kind];
            }
        });
        choice(&cells.join(" · "), &page.say_all(&COLUMNS), chosen as usize, pick)
    };
    let columns: Html = request.columns.iter().enumerate().map(column).collect();
    let (disabled, state) = (!request.columns.contains(&Column::Term), waiting.clone());
    let onclick = page.on(move |page, _| {
        wasm_bindgen_futures::spawn_local(import(
            page.clone(),
            state.clone(),
            request.name.clone(),
            Ok(request.clone()),
        ));
    });
    let ask = text(
        "p",
        "notice",
        page.t("看不出表头。请告诉我每一列是什么。", "Its headers are unclear. Say what each column is."),
    );
    html! { <>{ask}{columns}<button class="primary" {disabled} {onclick}>{page.t("导入", "Import")}</button></> }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub count: usize,
}

#[function_component]
pub fn Termbase(&Props { count }: &Props) -> Html {
    let (page, waiting) = (use_page(), use_view_state::<Waiting>());
    let state = waiting.clone();
    let choose = page.on(move |page, event: Event| {
        for file in browser::chosen_files(&event) {
            let (page, state) = (page.clone(), state.clone());
            wasm_bindgen_futures::spawn_local(async move {
                let request = browser::contents(&file).await.map(|bytes| ReadTermbase {
                    name: file.name(),
                    bytes,
                    columns: Vec::new(),
                });
                import(page, state, file.name(), request).await;
            });
        }
    });
    let note = [
        "XLSX、CSV、TBX，或上一章的项目文件。原文里出现的术语会带上你的英文和定义。现有 {} 条。",
        "XLSX, CSV, TBX, or an earlier chapter's project file. Its terms that the text has bring your English and definitions. It holds {}.",
    ];
    let remove = (count > 0).then(|| button("", page.t("移除", "Remove"), page.click_to_edit(Edit::DropTerms)));
    let import =
        file_button(page.t("导入术语库", "Import a termbase"), ".xlsx,.csv,.tsv,.txt,.tbx,.xml,.json,.shuyu", choose);
    let parts = vec![
        text("h3", "", page.t("我的术语库", "My termbase")),
        text("p", "muted", &page.fill(note, &[&count])),
        group("div", "row", vec![import, remove.unwrap_or_default()]),
        questions(&page, &waiting),
    ];
    group("div", "stack", parts)
}
