//! The glossary beside the text: the list of entries, the chosen entry, and the text itself.

mod detail;
mod highlights;
mod list;
mod reader;

use std::rc::Rc;

use rustc_hash::FxHashMap;
use yew::prelude::*;

pub use detail::in_context;
pub use reader::{listen_for_selections, scroll_to_target};

use super::analysing::Work;
use super::remote::Remote;
use super::widgets::{button, group, toggle};
use super::{App, browser};
use crate::app::protocol::{Indexed, Query};
use crate::glossary::{Entry, Glossary, Relation, Status};
use crate::span::Span;

/// An entry's key and its relations.
type Related = (String, Vec<Relation>);

#[derive(Default)]
pub struct Review {
    pub list: list::List,
    reader: reader::Reader,
    selected: Option<String>,
    /// How many pages of the chosen entry's occurrences have been turned.
    occurrence_page: usize,
    /// On a narrow screen the entry is a sheet over the list, and the text takes the list's place.
    pub sheet_open: bool,
    text_in_front: bool,
    asking: Remote<Indexed<Vec<Related>>>,
    related: FxHashMap<String, Vec<Relation>>,
}

pub fn scroll_to_top() {
    ["#entries", "#text"].into_iter().filter_map(browser::find).for_each(|pane| pane.set_scroll_top(0));
}

impl App {
    fn glossary(&self) -> Rc<Glossary> {
        self.work.as_ref().map(|work| work.glossary.clone()).unwrap_or_default()
    }

    /// Shows an entry in the list and in the text, at its definition or else its first occurrence.
    pub(super) fn select(&mut self, key: &str) {
        self.select_in_list(key);
        let Some((work, entry)) = self.work.as_ref().and_then(|work| Some((work, work.glossary.get(key)?))) else {
            return;
        };
        let mut candidates = entry.candidates.iter().map(|&at| &work.analysis.definitions[at]);
        let defined = candidates.find(|definition| definition.score >= work.project.settings.definition_threshold);
        if let Some(span) = defined.map(|definition| definition.span).or(entry.occurrences.first().copied()) {
            self.show_in_text(span);
        }
    }

    pub(super) fn select_in_list(&mut self, key: &str) {
        browser::find(".detail").iter().for_each(|pane| pane.set_scroll_top(0));
        (self.review.selected, self.review.occurrence_page, self.review.sheet_open) = (Some(key.to_owned()), 0, true);
        self.review.list.reveal = true;
    }

    fn jump(&mut self, span: Span) {
        self.show_in_text(span);
        (self.review.text_in_front, self.review.sheet_open) = (true, false);
    }

    fn neighbour(&self, by: isize) -> Option<String> {
        let (glossary, rows) = (self.glossary(), &self.review.list.rows);
        let at = self.review.list.place;
        let there = rows.get(at).is_some_and(|&row| Some(&glossary.entries[row].key) == self.review.selected.as_ref());
        // An entry that has left the list has left its place to the next.
        Some(glossary.entries[*rows.get(at.checked_add_signed(if there { by } else { by.min(0) })?)?].key.clone())
    }

    pub(super) fn step(&mut self, by: isize) {
        self.neighbour(by).into_iter().for_each(|key| self.select(&key));
    }

    pub(super) fn judge(&mut self, status: Status) {
        let Some(key) = self.review.selected.clone() else { return };
        let next = self.neighbour(1);
        self.edit(&key, None, &|edit| edit.status = status);
        next.into_iter().for_each(|key| self.select(&key));
    }

    /// The accept and reject buttons of one entry.
    fn verdicts(&self, entry: &Entry, labelled: bool) -> Html {
        let verdict = |(status, sign, class, name): (Status, &str, &'static str, [&'static str; 2])| {
            let (key, name) = (entry.key.clone(), self.say(name));
            let label = if labelled { format!("{sign} {name}") } else { sign.to_owned() };
            toggle(class, &label, Some(name), entry.status == status, self.click(move |app| app.toggle(&key, status)))
        };
        let both = [
            (Status::Accepted, "✓", "accept", ["确认", "Accept"]),
            (Status::Rejected, "✕", "reject", ["剔除", "Reject"]),
        ];
        group("span", "verdicts", both.map(verdict).into())
    }

    fn see_also(&self, entry: &Entry) -> Vec<Html> {
        let link = |relation: &Relation| {
            let key = relation.key.clone();
            button("link", &relation.term, self.click(move |app| app.select(&key)))
        };
        self.review.related.get(&entry.key).into_iter().flatten().filter(|relation| relation.shown).map(link).collect()
    }
}

/// Related terms are looked up only for the entries in sight.
pub fn want(app: &mut App) {
    let glossary = app.glossary();
    list::want(app, &glossary);
    if let Some(Ok(Indexed { value, trouble: None })) = &mut app.review.asking.answer {
        app.review.related.extend(value.drain(..));
    }
    let in_sight = app.review.list.in_sight().iter().map(|&row| glossary.entries[row].key.clone());
    let keys: Vec<String> = in_sight.chain(app.review.selected.clone()).collect();
    if !keys.is_empty() && !app.engine.drawing {
        app.ask(|app| &mut app.review.asking, app.query(Query::Related(keys)));
    }
}

pub fn view(app: &App, work: &Work) -> Html {
    let review = &app.review;
    let selected = review.selected.as_ref().and_then(|key| work.glossary.get(key));
    let side = |(text, label): (bool, [&'static str; 2])| {
        toggle(
            "",
            app.say(label),
            None,
            review.text_in_front == text,
            app.click(move |app| (app.review.text_in_front, app.review.sheet_open) = (text, false)),
        )
    };
    let class = classes!(
        "review",
        review.text_in_front.then_some("text-in-front"),
        selected.filter(|_| review.sheet_open).map(|_| "sheet-open")
    );
    html! {
        <div {class}>
            {group("div", "segments sides", [(false, ["术语", "Terms"]), (true, ["原文", "Text"])].map(side).into())}
            {list::view(app, work)}
            {detail::view(app, work, selected)}
            {reader::view(app, work, selected)}
        </div>
    }
}
