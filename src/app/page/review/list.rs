//! The list of entries. Only the rows near the scroll position exist, so thousands cost no more than fifty.

use std::rc::Rc;

use yew::prelude::*;

use crate::app::page::analysing::Work;
use crate::app::page::widgets::{button, group, icon, quoted, slots, text};
use crate::app::page::{App, browser};
use crate::glossary::{Entry, Glossary, Status};

/// The heights of a row with a definition and of one without, in tenths of a rem, as in review.css.
const HEIGHTS: [u32; 2] = [72, 42];
const DRAWN: usize = 40;
const DRAWN_ABOVE: usize = 8;
const IN_SIGHT: usize = 12;

type Filter = ([&'static str; 2], fn(&Entry) -> bool);
const FILTERS: [Filter; 7] = [
    (["术语表", "Glossary"], Entry::is_listed),
    (["有定义", "With a definition"], |entry| entry.is_listed() && entry.definition.is_some()),
    (["无定义", "With none"], |entry| entry.is_listed() && entry.definition.is_none()),
    (["未核对", "Unchecked"], |entry| entry.is_listed() && entry.status == Status::Unchecked),
    (["已确认", "Accepted"], |entry| entry.status == Status::Accepted),
    (["已剔除", "Rejected"], |entry| entry.status == Status::Rejected),
    (["更多候选", "More candidates"], |entry| !entry.is_listed() && entry.status == Status::Unchecked),
];
const ORDERS: [[&str; 2]; 4] =
    [["重要程度", "Rank"], ["出现次数", "Count"], ["出现先后", "Place in text"], ["拼音", "Pinyin"]];

#[derive(Default)]
pub struct List {
    search: String,
    filter: usize,
    order: usize,
    /// Places in the glossary, and where each row starts, with the list's whole height last.
    pub rows: Vec<usize>,
    tops: Vec<u32>,
    made_from: (Rc<Glossary>, String, usize, usize),
    first: usize,
    /// The row that the chosen entry has, or last had.
    pub place: usize,
    /// Whether to scroll to the chosen entry.
    pub reveal: bool,
}

impl List {
    /// The box keeps its own text, so that redrawing cannot disturb typing or an input method.
    pub fn clear_search(&mut self) {
        self.search.clear();
        browser::find("#search").iter().for_each(|search| browser::set_value(search, ""));
    }

    /// The list has been made anew, so it is scrolled to its top.
    pub fn redrawn(&mut self) {
        self.clear_search();
        (self.first, self.reveal) = (0, true);
    }

    pub fn in_sight(&self) -> &[usize] {
        &self.rows[self.first.min(self.rows.len())..self.rows.len().min(self.first + IN_SIGHT)]
    }

    /// A search of the whole glossary also finds the candidates beyond it, which follow its own entries.
    fn arrange(&mut self, glossary: &Glossary) {
        let (entries, wanted) = (&glossary.entries, self.search.trim().to_lowercase());
        let named = |entry: &Entry| {
            entry.key.contains(&wanted) || entry.names().any(|name| name.to_lowercase().contains(&wanted))
        };
        let admitted = |entry: &Entry| {
            let defined = || entry.definition.as_ref().is_some_and(|wording| wording.text.contains(&wanted));
            match FILTERS[self.filter].1(entry) {
                true => wanted.is_empty() || named(entry) || defined(),
                false => self.filter == 0 && !wanted.is_empty() && entry.status != Status::Rejected && named(entry),
            }
        };
        let mut rows: Vec<usize> = (0..entries.len()).filter(|&at| admitted(&entries[at])).collect();
        let collator =
            js_sys::Intl::Collator::new(&js_sys::Array::of1(&"zh-u-co-pinyin".into()), &js_sys::Object::new())
                .compare();
        let names: Vec<wasm_bindgen::JsValue> =
            entries.iter().filter(|_| self.order == 3).map(|entry| entry.term.as_str().into()).collect();
        let closeness =
            |entry: &Entry| (!wanted.is_empty()).then(|| (entry.key != wanted, !named(entry), !entry.is_listed()));
        let closeness: Vec<_> = entries.iter().map(closeness).collect();
        rows.sort_by(|&a, &b| {
            closeness[a].cmp(&closeness[b]).then_with(|| match self.order {
                0 => a.cmp(&b),
                1 => entries[b].occurrences.len().cmp(&entries[a].occurrences.len()),
                2 => entries[a].occurrences.first().cmp(&entries[b].occurrences.first()),
                _ => collator
                    .call2(&collator, &names[a], &names[b])
                    .ok()
                    .and_then(|sign| sign.as_f64())
                    .unwrap_or(0.0)
                    .total_cmp(&0.0),
            })
        });
        let heights = rows.iter().map(|&at| HEIGHTS[usize::from(entries[at].definition.is_none())]);
        self.tops = heights.chain([0]).scan(0, |top, height| Some(std::mem::replace(top, *top + height))).collect();
        self.rows = rows;
    }
}

fn pixels_per_unit(list: &web_sys::Element) -> f64 {
    let style = browser::window().get_computed_style(list).ok().flatten();
    style.map_or(16.0, |style| js_sys::parse_float(&style.get_property_value("font-size").unwrap_or_default())) / 10.0
}

pub fn want(app: &mut App, glossary: &Rc<Glossary>) {
    let list = &mut app.review.list;
    let (made_from, search, filter, order) = &list.made_from;
    let same_query = (search, *filter, *order) == (&list.search, list.filter, list.order);
    if !same_query || !Rc::ptr_eq(made_from, glossary) {
        list.arrange(glossary);
        list.made_from = (glossary.clone(), list.search.clone(), list.filter, list.order);
    }
    if !same_query {
        (list.first, list.place) = (0, 0);
        browser::find("#entries").iter().for_each(|pane| pane.set_scroll_top(0));
    }
    let chosen = |&at: &usize| Some(&glossary.entries[at].key) == app.review.selected.as_ref();
    let (row, reveal) = (list.rows.iter().position(chosen), std::mem::take(&mut list.reveal));
    list.place = row.unwrap_or(list.place);
    if let Some(row) = row.filter(|_| reveal) {
        let [top, bottom] = [list.tops[row], list.tops[row + 1]].map(f64::from);
        app.afterwards.push(Box::new(move || {
            let Some(pane) = browser::find("#entries") else { return };
            let unit = pixels_per_unit(&pane);
            let lowest = (bottom * unit) as i32 - pane.client_height();
            pane.set_scroll_top(pane.scroll_top().max(lowest).min((top * unit) as i32));
        }));
    }
}

fn row(app: &App, entry: &Entry, top: u32) -> Html {
    let (key, chosen) = (entry.key.clone(), app.review.selected.as_ref() == Some(&entry.key));
    let class = classes!(
        "entry",
        entry.definition.as_ref().map(|_| "defined"),
        chosen.then_some("chosen"),
        (!entry.is_listed()).then_some("unlisted")
    );
    let beside = entry.gloss.iter().chain(&entry.variants).take(4).map(String::as_str).collect::<Vec<_>>().join(" · ");
    html! {
        <li key={entry.key.as_str()} {class} data-testid="entry" lang="zh" style={format!("top:{}.{}rem", top / 10, top % 10)}>
            <div class="head">
                <button class="term" aria-current={chosen.then_some("true")} onclick={app.click(move |app| app.select(&key))}>{&entry.term}</button>
                {text("span", "gloss", &beside)}
                {text("span", "count", &format!("×{}", entry.occurrences.len()))}
                {app.verdicts(entry, false)}
            </div>
            {slots([entry.definition.as_ref().map(|wording| quoted("p", "meaning", &wording.text))])}
            {group("div", "related", app.see_also(entry))}
        </li>
    }
}

fn summary(app: &App, work: &Work) -> Html {
    let count = |filter: usize| work.glossary.entries.iter().filter(|entry| FILTERS[filter].1(entry)).count();
    let counts = app.fill(
        ["术语 {}，有定义 {}，已确认 {}", "{} terms, {} defined, {} accepted"],
        &[&count(0), &count(1), &count(4)],
    );
    let saved = match (app.saving.failed, app.saving.busy || work.unsaved) {
        (true, _) => ["未能保存", "Not saved"],
        (_, true) => ["保存中…", "Saving…"],
        _ => ["已保存", "Saved"],
    };
    let (done, names) = (!app.engine.is_waited_for(), work.corpus.names().collect::<Vec<_>>().join(", "));
    let history = |sign, name, steps: &[_], redo| {
        icon(sign, app.say(name), (!steps.is_empty()).then(|| app.click(move |app| app.undo(redo))))
    };
    html! {
        <div class="row summary">
            <span data-testid={done.then_some("done")} data-source={names}>{counts}</span>
            <span class="muted" id="saved">{app.say(saved)}</span>
            {history("↶", ["撤销", "Undo"], &work.history.past, false)}
            {history("↷", ["重做", "Redo"], &work.history.future, true)}
        </div>
    }
}

pub fn view(app: &App, work: &Work) -> Html {
    let list = &app.review.list;
    let drawn = list.rows.iter().zip(&list.tops).skip(list.first.saturating_sub(DRAWN_ABOVE)).take(DRAWN);
    let link = app.link.clone();
    let onscroll = app.link.batch_callback(move |event: Event| {
        let pane = browser::target(&event)?;
        let top = (f64::from(pane.scroll_top()) / pixels_per_unit(&pane)) as u32;
        let list = &link.get_component()?.review.list;
        let first = list.tops.partition_point(|&start| start <= top).saturating_sub(1);
        (first != list.first)
            .then(|| Box::new(move |app: &mut App| app.review.list.first = first) as crate::app::page::Change)
    });
    let wanted = list.search.trim().to_owned();
    let add = (!wanted.is_empty() && work.glossary.named(&wanted).is_none()).then(|| {
        button(
            "link add",
            &app.fill(["＋ 把“{}”添加为术语", "＋ Add “{}” as a term"], &[&wanted]),
            app.click(move |app| app.add_term(&wanted)),
        )
    });
    let english = work.analysis.has_english.then(|| {
        text(
            "p",
            "muted aside",
            app.t(
                "英文部分只提取术语；定义、指代和相关度只适用于中文。",
                "In English text only terms are found. Definitions, pronouns and relatedness are for Chinese.",
            ),
        )
    });
    let trouble = app.review.asking.trouble().map(|failure| app.trouble(&failure));
    let empty = list.rows.is_empty().then(|| text("p", "muted aside", app.t("这里没有术语。", "No terms here.")));
    let height = list.tops.last().copied().unwrap_or(0);
    html! {
        <section class="pane list" aria-label={app.t("术语表", "Glossary")}>
            <div class="toolbar">
                <input id="search" type="search" aria-label={app.t("搜索", "Search")} placeholder={app.t("搜索或添加术语", "Search, or add a term")}
                    oninput={app.typed(|app, search| app.review.list.search = search)} />
                {app.choice(app.t("显示", "Show"), &app.say_all(&FILTERS.map(|filter| filter.0)), list.filter, |app, at| app.review.list.filter = at)}
                {app.choice(app.t("排序", "Sort by"), &app.say_all(&ORDERS), list.order, |app, at| app.review.list.order = at)}
            </div>
            {summary(app, work)}
            {slots([english, trouble, add, empty])}
            <div id="entries" class="scroll" tabindex="0" role="group" aria-label={app.t("术语", "Entries")} {onscroll}>
                <ul style={format!("height:{}.{}rem", height / 10, height % 10)}>{for drawn.map(|(&at, &top)| row(app, &work.glossary.entries[at], top))}</ul>
            </div>
        </section>
    }
}
