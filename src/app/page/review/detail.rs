//! The chosen entry: its names, its definition and the others on offer, its relations and its occurrences.

use yew::prelude::*;

use super::definition::Definition;
use super::english::English;
use super::links::Links;
use super::picker::{self, Picker};
use super::{Intent, click, verdicts};
use crate::app::page::context::{Page, Shared, use_page};
use crate::app::page::controls::{Pager, TextBox};
use crate::app::page::widgets::{button, facts, field, group, icon, slots, text};
use crate::app::page::{browser, undo};
use crate::input::Corpus;
use crate::messages::msg;
use crate::text::Key;
use crate::text::span::Span;
use crate::work::glossary::{Change, Coverage, Entry, Glossary, Origin, Status};
use crate::workspace::Side;

const OCCURRENCES_A_PAGE: usize = 12;

/// Bytes of context either side of an occurrence.
const CONTEXT: usize = 54;

/// A stretch of one line around some spans, with those marked. They are in order, and there is at least one.
pub fn in_context(text: &str, spans: &[Span]) -> Html {
    let (start, end) = (spans[0].start as usize, spans[spans.len() - 1].end as usize);
    let mut written = start;
    let marked = spans.iter().map(|span| {
        let from = written.max(span.start as usize);
        let between = &text[std::mem::replace(&mut written, span.end as usize)..from];
        html! { <>{between}<mark>{&text[from..written]}</mark></> }
    });
    let before = text[text.ceil_char_boundary(start.saturating_sub(CONTEXT))..start].rsplit('\n').next();
    let after = text[end..text.floor_char_boundary(end + CONTEXT)].split('\n').next();
    let cut = |part: Option<&str>| part.is_some_and(|part| part.len() + 3 >= CONTEXT).then_some("…");
    html! { <span lang="zh">{cut(before)}{before}{for marked}{after}{cut(after)}</span> }
}

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub corpus: Shared<Corpus>,
    pub glossary: Shared<Glossary>,
    pub chosen: Option<Key>,
    /// On a phone this pane covers the list's buttons of undo and redo.
    pub steps: undo::Steps,
    pub intend: Callback<Intent>,
}

/// Draws the parts of one entry.
struct Parts<'a> {
    page: &'a Page,
    entry: &'a Entry,
    props: &'a Props,
}

impl Parts<'_> {
    fn change(&self, change: Change) -> Callback<MouseEvent> {
        click(&self.props.intend, Intent::Change(change))
    }

    fn typing(&self, change: fn(Key, String) -> Change) -> Callback<String> {
        let key = self.entry.key.clone();
        self.props.intend.reform(move |typed| Intent::Change(change(key.clone(), typed)))
    }

    fn names(&self) -> Html {
        let (page, entry) = (self.page, self.entry);
        let one_line = |label, id: &'static str, value: &str, commit, origin: Option<Origin>| {
            let (value, live, subject) = (value.to_owned(), id == "gloss", entry.key.clone());
            let origin = text("p", "origin", &origin.map(|origin| page.origin_in(entry, origin)).unwrap_or_default());
            group(
                "div",
                "",
                vec![
                    field(page.say(label), html! { <TextBox {id} rows=1 {value} {commit} {live} {subject} /> }),
                    origin,
                ],
            )
        };
        let gloss = entry.gloss.as_deref().unwrap_or_default();
        let boxes = vec![
            one_line(msg::TERM, "name", &entry.term, self.typing(Change::Rename), Some(entry.origins.term)),
            one_line(msg::ENGLISH, "gloss", gloss, self.typing(Change::TypeGloss), entry.origins.gloss),
        ];
        let variant = |name: &String| {
            let (label, onclick) = (
                page.fill(msg::REMOVE_VARIANT, &[name]),
                self.change(Change::DropVariant(entry.key.clone(), name.clone())),
            );
            html! { <button class="chip" lang="zh" title={label.clone()} aria-label={label} {onclick}>{format!("{name} ×")}</button> }
        };
        let label = (!entry.variants.is_empty()).then(|| text("span", "muted", page.say(msg::OTHER_NAMES)));
        let variants =
            group("div", "row variants", label.into_iter().chain(entry.variants.iter().map(variant)).collect());
        group("div", "stack", vec![group("div", "names", boxes), variants])
    }

    /// Those of a book that teach it.
    fn chapters(&self) -> Html {
        let coverage = &self.props.glossary.coverage;
        let mut own = Coverage { is_chosen: vec![false; coverage.chapters.len()], ..coverage.clone() };
        for chapter in coverage.chapters_of(self.entry) {
            own.is_chosen[chapter] = true;
        }
        let name = own.name(self.page.locale).filter(|_| own.is_chosen.contains(&true));
        text("span", "muted grow", &name.unwrap_or_default())
    }

    /// What else her termbase says of it.
    fn own_fields(&self) -> Html {
        let mut rows: Vec<(&str, String)> = Vec::new();
        for record in self.entry.all_sources().flat_map(|sources| &sources.records) {
            let forbidden = Some(record.forbidden.join("; ")).filter(|names| !names.is_empty());
            rows.extend(forbidden.map(|names| (self.page.say(msg::FORBIDDEN_TERMS), names)));
            rows.extend(record.fields.iter().map(|field| (field.name.as_str(), field.value.clone())));
        }
        slots([(!rows.is_empty()).then(|| group("div", "own-fields", vec![facts(&rows)]))])
    }

    fn warnings(&self) -> Html {
        let absent = msg::ABSENT_WARNING;
        let to_check = msg::TO_CHECK_WARNING;
        let warning = |applies: bool, words| applies.then(|| text("p", "notice", self.page.say(words)));
        slots([warning(self.entry.absent, absent), warning(self.entry.to_check, to_check)])
    }

    fn occurrences(&self, turned: usize, turn: Callback<usize>) -> Html {
        let (page, all, corpus) = (self.page, &self.entry.occurrences, &self.props.corpus);
        let occurrence = |&span: &Span| {
            let (place, onclick) =
                (page.place(&corpus.place(span.start)), click(&self.props.intend, Intent::ShowInText(span)));
            html! { <li><button class="occurrence" {onclick}>{in_context(&corpus.text, &[span])}{text("span", "muted", &place)}</button></li> }
        };
        let names = [msg::EARLIER_OCCURRENCES, msg::LATER_OCCURRENCES];
        let pager = Pager { at: turned, count: all.len().div_ceil(OCCURRENCES_A_PAGE), stride: 1, names };
        let heading = vec![
            text("h3", "", &page.fill(msg::OCCURRENCES, &[&all.len()])),
            if pager.count > 1 { pager.plain(page.locale, turn) } else { Html::default() },
        ];
        let shown = all.iter().skip(turned * OCCURRENCES_A_PAGE).take(OCCURRENCES_A_PAGE);
        group("div", "", vec![group("div", "row spread", heading), group("ul", "", shown.map(occurrence).collect())])
    }

    /// The merges that the analysis was not sure enough to make.
    fn likely_merges(&self) -> Html {
        let alike = self
            .entry
            .sources
            .concepts
            .iter()
            .flat_map(|concept| &concept.alike)
            .filter_map(|key| self.props.glossary.get(key));
        let offer = |other: &std::sync::Arc<Entry>| {
            let merge = Change::Merge { from: other.key.clone(), into: self.entry.key.clone() };
            button("link", &self.page.fill(msg::OFFER_TO_MERGE, &[&other.term]), self.change(merge))
        };
        group(
            "div",
            "row",
            alike.filter(|other| other.key != self.entry.key && other.status != Status::Rejected).map(offer).collect(),
        )
    }

    fn merging(&self) -> Html {
        let (page, entry) = (self.page, self.entry);
        let (from, glossary) = (entry.key.clone(), self.props.glossary.clone());
        let pick = self.props.intend.reform(move |into| Intent::Change(Change::Merge { from: from.clone(), into }));
        let merged = entry.merged.iter().map(|part| (part.key.clone(), part.term.as_str()));
        let splits = merged.chain(entry.separable_names().map(|name| (Key::of(name), name))).map(|(part, name)| {
            let split = Change::Split { part, from: entry.key.clone() };
            button("link", &page.fill(msg::SPLIT_OFF, &[&name]), self.change(split))
        });
        let parts = vec![
            html! { <Picker id="merge" label={page.say(msg::MERGE_INTO_ANOTHER_TERM)} verb={page.say(msg::MERGE)} {glossary} subject={entry.key.clone()} {pick} /> },
            picker::suggestions(&self.props.glossary),
            group("div", "row", splits.collect()),
        ];
        group("div", "stack", parts)
    }
}

#[function_component]
pub(super) fn Detail(props: &Props) -> Html {
    let (page, turned) = (use_page(), use_state_eq(|| 0));
    let Props { corpus, glossary, chosen, intend, .. } = props;
    let turn = turned.setter();
    use_effect_with(chosen.clone(), move |_| {
        turn.set(0);
        if let Some(pane) = browser::find(".detail") {
            pane.set_scroll_top(0);
        }
    });
    let body = match chosen.as_ref().and_then(|key| glossary.get(key)) {
        None => Html::default(),
        Some(entry) => {
            let parts = Parts { page: &page, entry, props };
            let close = icon("×", page.say(msg::CLOSE), Some(click(intend, Intent::CloseSheet)));
            let corner =
                vec![group("span", "narrow-only", vec![undo::buttons(&page, Side::Glossary, &props.steps)]), close];
            let turn = turned.setter();
            html! {
                <div class="stack">
                    {group("div", "row spread", vec![verdicts(&page, entry, true, intend), parts.chapters(), group("span", "corner", corner)])}
                    {parts.warnings()}
                    {parts.names()}
                    <English corpus={corpus.clone()} entry={entry.clone()} intend={intend.clone()} />
                    {parts.own_fields()}
                    {parts.likely_merges()}
                    {Definition { page: &page, entry, corpus, intend }.view()}
                    <Links corpus={corpus.clone()} glossary={glossary.clone()} chosen={entry.key.clone()} intend={intend.clone()} />
                    {parts.occurrences(*turned, Callback::from(move |to| turn.set(to)))}
                    {parts.merging()}
                </div>
            }
        }
    };
    let name = page.say(msg::ENTRY);
    html! { <section class="pane detail" aria-label={name}>{text("h2", "hidden", name)}{body}</section> }
}
