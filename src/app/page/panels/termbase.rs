//! Brings in the user's termbase, and shows a table's first rows with the meaning of each column for her to correct.

use std::sync::Arc;

use strum::VariantArray;
use yew::prelude::*;

use crate::app::page::browser;
use crate::app::page::context::{Page, Shared, State, use_page, use_view_state};
use crate::app::page::controls::choice;
use crate::app::page::notices::alert;
use crate::app::page::task::use_tasks;
use crate::app::page::widgets::{button, file_button, group, quoted, slots, text, toggle};
use crate::app::protocol::ReadTermbase;
use crate::messages::{Message, msg};
use crate::work::import::{Column, Opened, Table};
use crate::work::termbase::{self, Record};
use crate::workspace::{Edit, Failure};

const COLUMNS: [Message; 12] = [
    msg::NOT_USED,
    msg::TERM,
    msg::ENGLISH,
    msg::DEFINITION,
    msg::SOURCE,
    msg::VARIANTS,
    msg::RELATED_TERMS,
    msg::KIND_OF,
    msg::PART_OF,
    msg::FORBIDDEN_TERMS,
    msg::TERM_STATUS,
    msg::OWN_FIELD,
];
const SHOWN_ROWS: usize = 3;
const SHOWN_CHARACTERS: usize = 14;

/// The table that she chose last.
struct Import {
    name: String,
    table: Table,
    /// Her termbase before it, and with it. A correction holds only while the termbase is still the second.
    before: Option<Arc<Vec<Record>>>,
    after: Vec<Record>,
    trouble: Option<Failure>,
}

#[derive(Default)]
struct Last(Option<Import>);

impl Import {
    /// The edit that brings the table in as its columns now are. `termbase` is hers at this moment.
    fn edit(&mut self, termbase: &Arc<Vec<Record>>) -> Option<Edit> {
        let records = self.table.records(&self.name).map_err(Failure::Termbase);
        self.trouble = records.as_ref().err().cloned();
        let before = self.before.take().filter(|_| **termbase == self.after).unwrap_or_else(|| termbase.clone());
        self.after = records.map_or_else(|_| termbase.to_vec(), |records| termbase::joined(&before, records));
        self.before = Some(before);
        self.trouble.is_none().then(|| Edit::SetTerms(self.after.clone()))
    }
}

/// Changes the table, and imports it anew if its columns have been settled.
fn correct<E: 'static>(
    page: &Page,
    last: &State<Last>,
    props: &Props,
    change: impl Fn(&mut Table, E) + 'static,
) -> Callback<E> {
    let (last, termbase) = (last.clone(), props.termbase.to_arc());
    page.on(move |page, event| {
        let edit = last.adjust(|last| {
            let import = last.0.as_mut()?;
            change(&mut import.table, event);
            import.table.is_clear.then(|| import.edit(&termbase)).flatten()
        });
        last.update(|_| {});
        if let Some(edit) = edit {
            page.edit(edit);
        }
    })
}

fn columns(page: &Page, last: &State<Last>, props: &Props) -> Html {
    let Some(Import { name, table, trouble, .. }) = &last.get().0 else { return Html::default() };
    let column = |(at, &chosen): (usize, &Column)| {
        let cells = table.rows[table.first_row..].iter().filter_map(|row| row.get(at));
        let cells = cells.filter(|cell| !cell.is_empty()).take(SHOWN_ROWS);
        let cells: Vec<String> = cells.map(|cell| cell.chars().take(SHOWN_CHARACTERS).collect()).collect();
        let (label, under) = if table.first_row > 0 {
            (table.header(at), cells.join(" · "))
        } else {
            (cells.join(" · "), String::new())
        };
        let pick = correct(page, last, props, move |table, kind: usize| table.columns[at] = Column::VARIANTS[kind]);
        group(
            "li",
            "",
            vec![choice(&label, &page.say_all(&COLUMNS), chosen as usize, pick), quoted("p", "muted", &under)],
        )
    };
    let opening = if table.is_clear {
        page.fill(msg::COLUMNS_AS_READ, &[name])
    } else {
        page.say(msg::HEADERS_UNCLEAR).to_owned()
    };
    let flip = correct(page, last, props, |table, _| {
        table.first_row = usize::from(table.first_row == 0).min(table.rows.len())
    });
    let confirm = (!table.is_clear).then(|| {
        let (disabled, onclick) =
            (!table.columns.contains(&Column::Term), correct(page, last, props, |table, _| table.is_clear = true));
        html! { <button class="primary" {disabled} {onclick}>{page.say(msg::IMPORT)}</button> }
    });
    let remarks = table.remarks(page.locale).into_iter().map(|remark| text("p", "muted", &page.sentence(remark)));
    let parts = vec![
        text("p", "", &opening),
        group("ul", "termbase-columns", table.columns.iter().enumerate().map(column).collect()),
        group(
            "div",
            "row",
            vec![toggle("chip", page.say(msg::HAS_HEADERS), None, table.first_row > 0, flip), slots([confirm])],
        ),
        group("div", "", remarks.collect()),
        slots([trouble.as_ref().map(|failure| alert(true, &page.failure(name, failure), Vec::new()))]),
    ];
    group("div", "card stack", parts)
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub termbase: Shared<Vec<Record>>,
    /// How many of the glossary's entries it has a term for.
    pub matched: usize,
}

#[function_component]
pub fn Termbase(props: &Props) -> Html {
    let (page, last, tasks) = (use_page(), use_view_state::<Last>(), use_tasks());
    // A file takes a while to read, and is added to the termbase as that is by then.
    let termbase = use_mut_ref(|| props.termbase.to_arc());
    termbase.replace(props.termbase.to_arc());
    let (state, starting) = (last.clone(), tasks.clone());
    let choose = page.on(move |page, event: Event| {
        for file in browser::chosen_files(&event) {
            let (page, state, termbase) = (page.clone(), state.clone(), termbase.clone());
            starting.start(file.name(), async move || {
                let name = file.name();
                let opened = page
                    .engine
                    .ask(ReadTermbase { name: name.clone(), bytes: browser::contents(&file).await? })
                    .await?;
                let is_clear = !matches!(&opened, Opened::Table(table) if !table.is_clear && !table.rows.is_empty());
                let records = is_clear.then(|| opened.records(&name)).transpose().map_err(Failure::Termbase)?;
                let before = termbase.borrow().clone();
                let after = termbase::joined(&before, records.clone().unwrap_or_default());
                let table = if let Opened::Table(table) = opened { Some(table) } else { None };
                state.update(|last| {
                    last.0 = table.map(|table| Import { name, table, before: Some(before), after, trouble: None })
                });
                if let Some(records) = records {
                    page.edit(Edit::AddTerms(records));
                }
                Ok(())
            });
        }
    });
    let (count, forgetting) = (props.termbase.len(), last.clone());
    let counts = (count > 0).then(|| text("p", "notice", &page.fill(msg::TERMBASE_COUNTS, &[&count, &props.matched])));
    let drop_terms = page.on(move |page, _| {
        forgetting.update(|last| last.0 = None);
        page.edit(Edit::SetTerms(Vec::new()));
    });
    let remove = (count > 0).then(|| button("", page.say(msg::REMOVE), drop_terms));
    let import = file_button(page.say(msg::IMPORT_A_TERMBASE), ".xlsx,.csv,.tsv,.txt,.tbx,.xml,.json,.shuyu", choose);
    let parts = vec![
        text("h3", "", page.say(msg::MY_TERMBASE)),
        text("p", "muted", page.say(msg::TERMBASE_NOTE)),
        group("div", "row", vec![import, remove.unwrap_or_default()]),
        slots([counts]),
        tasks.view(&page),
        columns(&page, &last, props),
    ];
    group("div", "stack", parts)
}
