//! Brings in the user's termbase, and asks what its columns are if its headers do not say.

use strum::VariantArray;
use yew::prelude::*;

use crate::app::page::browser;
use crate::app::page::context::{Page, State, use_page, use_view_state};
use crate::app::page::controls::choice;
use crate::app::page::task::{Tasks, use_tasks};
use crate::app::page::widgets::{button, file_button, group, slots, text};
use crate::app::protocol::ReadTermbase;
use crate::messages::{Message, msg};
use crate::work::import::{Column, TermbaseError};
use crate::workspace::{Edit, Failure};

const COLUMNS: [Message; 9] = [
    msg::NOT_USED,
    msg::TERM,
    msg::ENGLISH,
    msg::DEFINITION,
    msg::SOURCE,
    msg::VARIANTS,
    msg::RELATED_TERMS,
    msg::KIND_OF,
    msg::PART_OF,
];

/// A table whose columns she has yet to name, with its first rows.
#[derive(Default)]
struct Waiting(Option<(ReadTermbase, Vec<Vec<String>>)>);

async fn import(page: &Page, waiting: &State<Waiting>, mut request: ReadTermbase) -> Result<(), Failure> {
    match page.engine.ask(request.clone()).await {
        Ok(records) => {
            waiting.update(|waiting| waiting.0 = None);
            page.edit(Edit::AddTerms(records));
        }
        Err(Failure::Termbase(TermbaseError::Unclear(rows))) => {
            request.columns = vec![Column::Skip; rows.iter().map(Vec::len).max().unwrap_or(0)];
            waiting.update(|waiting| waiting.0 = Some((request, rows)));
        }
        Err(failure) => return Err(failure),
    }
    Ok(())
}

fn questions(page: &Page, waiting: &State<Waiting>, tasks: Tasks) -> Html {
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
        let (page, state, request) = (page.clone(), state.clone(), request.clone());
        tasks.start(request.name.clone(), async move || import(&page, &state, request.clone()).await);
    });
    let ask = text("p", "notice", page.say(msg::HEADERS_UNCLEAR));
    html! { <>{ask}{columns}<button class="primary" {disabled} {onclick}>{page.say(msg::IMPORT)}</button></> }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub count: usize,
    /// How many of the glossary's entries it has a term for.
    pub matched: usize,
}

#[function_component]
pub fn Termbase(&Props { count, matched }: &Props) -> Html {
    let (page, waiting) = (use_page(), use_view_state::<Waiting>());
    let tasks = use_tasks();
    let (state, starting) = (waiting.clone(), tasks.clone());
    let choose = page.on(move |page, event: Event| {
        for file in browser::chosen_files(&event) {
            let (page, state) = (page.clone(), state.clone());
            starting.start(file.name(), async move || {
                let request =
                    ReadTermbase { name: file.name(), bytes: browser::contents(&file).await?, columns: Vec::new() };
                import(&page, &state, request).await
            });
        }
    });
    let counts = (count > 0).then(|| text("p", "notice", &page.fill(msg::TERMBASE_COUNTS, &[&count, &matched])));
    let remove = (count > 0).then(|| button("", page.say(msg::REMOVE), page.click_to_edit(Edit::DropTerms)));
    let import = file_button(page.say(msg::IMPORT_A_TERMBASE), ".xlsx,.csv,.tsv,.txt,.tbx,.xml,.json,.shuyu", choose);
    let parts = vec![
        text("h3", "", page.say(msg::MY_TERMBASE)),
        text("p", "muted", page.say(msg::TERMBASE_NOTE)),
        group("div", "row", vec![import, remove.unwrap_or_default()]),
        slots([counts]),
        tasks.view(&page),
        questions(&page, &waiting, tasks.clone()),
    ];
    group("div", "stack", parts)
}
