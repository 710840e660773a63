//! The chosen entry: its names, its definition and the others on offer, its relations and its occurrences.

use yew::prelude::*;

use super::english::English;
use super::links::Links;
use super::summary::history_buttons;
use super::{Intent, click, verdicts};
use crate::analysis::concepts::Offer;
use crate::app::page::browser;
use crate::app::page::context::{Page, Shared, use_page};
use crate::app::page::controls::{Pager, live_box, text_box};
use crate::app::page::meaning::meaning;
use crate::app::page::widgets::{button, group, icon, percent, slots, text};
use crate::export;
use crate::input::Corpus;
use crate::text::Key;
use crate::text::span::Span;
use crate::work::glossary::{Change, Entry, Glossary, Wording};
use crate::workspace::{Action, Notice};

const OCCURRENCES_A_PAGE: usize = 12;
const MOST_OFFERS: usize = 8;
/// Bytes of context either side of an occurrence.
const CONTEXT: usize = 54;
const MOST_SUGGESTED: usize = 300;

/// A stretch of one line around `span`, with the span marked.
pub fn in_context(text: &str, span: Span) -> Html {
    let (start, end) = (span.start as usize, span.end as usize);
    let before = text[text.ceil_char_boundary(start.saturating_sub(CONTEXT))..start].rsplit('\n').next();
    let after = text[end..text.floor_char_boundary(end + CONTEXT)].split('\n').next();
    let cut = |part: Option<&str>| part.is_some_and(|part| part.len() + 3 >= CONTEXT).then_some("…");
    html! { <span lang="zh">{cut(before)}{before}<mark>{span.of(text)}</mark>{after}{cut(after)}</span> }
}

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub corpus: Shared<Corpus>,
    pub glossary: Shared<Glossary>,
    pub chosen: Option<Key>,
    /// Whether there is anything to undo, and to redo. On a phone this pane covers the list's buttons.
    pub history: [bool; 2],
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
        let boxes = vec![
            text_box(page.t("术语", "Term"), "name", 1, &entry.term, self.typing(Change::Rename)),
            live_box(
                page.t("英文", "English"),
                "gloss",
                1,
                entry.gloss.as_deref().unwrap_or_default(),
                self.typing(Change::TypeGloss),
            ),
        ];
        let variant = |name: &String| {
            let (label, onclick) = (
                page.fill(["去掉“{}”", "Remove “{}”"], &[name]),
                self.change(Change::DropVariant(entry.key.clone(), name.clone())),
            );
            html! { <button class="chip" lang="zh" title={label.clone()} aria-label={label} {onclick}>{format!("{name} ×")}</button> }
        };
        let label = (!entry.variants.is_empty()).then(|| text("span", "muted", page.t("又作：", "Also:")));
        let variants =
            group("div", "row variants", label.into_iter().chain(entry.variants.iter().map(variant)).collect());
        group("div", "stack", vec![group("div", "names", boxes), variants])
    }

    fn warnings(&self) -> Html {
        let absent = ["现在的原文里没有这条术语。", "The text as it now is does not have this term."];
        let to_check = [
            "旧版项目没有保存你确认时的措辞，这里是现在分析得到的。核对后请再按“确认”。",
            "The older project did not keep the wording that you accepted, so this is today's. Check it, and accept it again.",
        ];
        let warning = |applies: bool, words| applies.then(|| text("p", "notice", self.page.say(words)));
        slots([warning(self.entry.absent, absent), warning(self.entry.to_check, to_check)])
    }

    fn use_button(&self, label: [&'static str; 2], wording: Wording) -> Html {
        button("link", self.page.say(label), self.change(Change::Define(self.entry.key.clone(), wording)))
    }

    fn offer(&self, offer: &Offer) -> Html {
        let page = self.page;
        let in_use = self.entry.definition.as_ref().is_some_and(|current| current.text == offer.wording.text);
        let score = page.fill(["得分 {}", "score {}"], &[&percent(offer.score)]);
        let why: Vec<String> =
            [score].into_iter().chain(offer.reasons.iter().map(|reason| page.reason(reason))).collect();
        let original = Wording::selected(&self.props.corpus, offer.span);
        let actions = [
            (!in_use).then(|| self.use_button(["用这一句", "Use this one"], offer.wording.clone())),
            (in_use && original.text != offer.wording.text)
                .then(|| self.use_button(["改用原句", "Use the original"], original)),
            Some(button(
                "link",
                page.t("看原文", "Show in text"),
                click(&self.props.intend, Intent::ShowInText(offer.span)),
            )),
        ];
        let sentence = if in_use {
            text("strong", "", page.t("当前定义", "In use"))
        } else {
            meaning("", &offer.wording.text)
        };
        group(
            "li",
            "card",
            vec![
                sentence,
                text("p", "muted", &why.join(" · ")),
                group("div", "row", actions.into_iter().flatten().collect()),
            ],
        )
    }

    /// The definitions of merged entries that the text does not offer anyway.
    fn merged_wordings(&self) -> impl Iterator<Item = Html> {
        let known = |wording: &Wording| {
            self.entry
                .offers()
                .map(|offer| &offer.wording)
                .chain(&self.entry.definition)
                .any(|other| other.text == wording.text)
        };
        self.entry.merged.iter().filter_map(move |part| {
            let wording = part.definition.as_ref().filter(|wording| !known(wording))?;
            let whose =
                text("p", "muted", &self.page.fill(["来自并入的“{}”", "From “{}”, merged into this"], &[&part.term]));
            let pick = self.use_button(["用这一句", "Use this one"], wording.clone());
            Some(group("li", "card", vec![meaning("", &wording.text), whose, pick]))
        })
    }

    fn definition(&self) -> Html {
        let (page, current) = (self.page, self.entry.definition.as_ref());
        let typed = current.map_or("", |wording| &wording.text);
        let editor =
            live_box(page.t("定义", "Definition"), "definition", 5, typed, self.typing(Change::TypeDefinition));
        let source = current.map(|wording| {
            text("p", "muted", &page.fill(["出处：{}", "Source: {}"], &[&export::source(wording, page.language)]))
        });
        let offered = self.entry.offers().take(MOST_OFFERS).map(|offer| self.offer(offer));
        let offers: Vec<Html> = self.merged_wordings().chain(offered).collect();
        let none = [
            "原文里没有找到定义。可以自己写，或在原文中选中一句。",
            "No definition was found. Write one, or select a sentence in the text.",
        ];
        let offers = if offers.is_empty() { text("p", "muted", page.say(none)) } else { group("ul", "stack", offers) };
        group("div", "stack", vec![editor, source.unwrap_or_default(), offers])
    }

    fn occurrences(&self, turned: usize, turn: Callback<usize>) -> Html {
        let (page, all, corpus) = (self.page, &self.entry.occurrences, &self.props.corpus);
        let occurrence = |&span: &Span| {
            let (place, onclick) =
                (page.place(&corpus.place(span.start)), click(&self.props.intend, Intent::ShowInText(span)));
            html! { <li><button class="occurrence" {onclick}>{in_context(&corpus.text, span)}{text("span", "muted", &place)}</button></li> }
        };
        let names = [["前几处", "Earlier occurrences"], ["后几处", "Later occurrences"]];
        let pager = Pager { at: turned, count: all.len().div_ceil(OCCURRENCES_A_PAGE), stride: 1, names };
        let heading = vec![
            text("h3", "", &page.fill(["出现 {} 次", "Occurrences: {}"], &[&all.len()])),
            if pager.count > 1 { pager.plain(page.language, turn) } else { Html::default() },
        ];
        let shown = all.iter().skip(turned * OCCURRENCES_A_PAGE).take(OCCURRENCES_A_PAGE);
        group("div", "", vec![group("div", "row spread", heading), group("ul", "", shown.map(occurrence).collect())])
    }

    /// The merges that the analysis was not sure enough to make.
    fn likely_merges(&self) -> Html {
        let alike =
            self.entry.found.iter().flat_map(|concept| &concept.alike).filter_map(|key| self.props.glossary.get(key));
        let offer = |other: &std::sync::Arc<Entry>| {
            let merge = Change::Merge { from: other.key.clone(), into: self.entry.key.clone() };
            button(
                "link",
                &self.page.fill(["“{}”是同一概念？并入本条", "Is “{}” the same? Merge it in"], &[&other.term]),
                self.change(merge),
            )
        };
        group("div", "row", alike.filter(|other| other.key != self.entry.key).map(offer).collect())
    }

    fn merging(&self) -> Html {
        let (page, entry) = (self.page, self.entry);
        let (from, glossary, intend) = (entry.key.clone(), self.props.glossary.clone(), self.props.intend.clone());
        let merge = page.on(move |page, name: String| match glossary.named(&name) {
            Some(other) => intend.emit(Intent::Change(Change::Merge { from: from.clone(), into: other.key.clone() })),
            None if name.trim().is_empty() => {}
            None => page.act(Action::Tell(Notice::NoSuchEntry(name))),
        });
        let suggested = self
            .props
            .glossary
            .listed()
            .take(MOST_SUGGESTED)
            .map(|other| html! { <option value={other.term.clone()} /> });
        let splits = entry.merged.iter().map(|part| {
            let split = Change::Split { part: part.key.clone(), from: entry.key.clone() };
            button("link", &page.fill(["拆出“{}”", "Split off “{}”"], &[&part.term]), self.change(split))
        });
        let parts = vec![
            text_box(page.t("并入另一条术语", "Merge into another term"), "merge", 1, "", merge),
            html! { <datalist id="terms">{for suggested}</datalist> },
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
    let hints = [
        [
            "点一条术语，查看它的定义、出处和每一处用例。",
            "Choose a term to see its definition, its source and every use of it.",
        ],
        ["用键盘更快：J、K 上下移动，A 确认，X 剔除。", "The keyboard is quicker: J and K move, A accepts, X rejects."],
    ];
    let body = match chosen.as_ref().and_then(|key| glossary.get(key)) {
        None => group("div", "hint muted", hints.map(|hint| text("p", "", page.say(hint))).into()),
        Some(entry) => {
            let parts = Parts { page: &page, entry, props };
            let close = icon("×", page.t("关闭", "Close"), Some(click(intend, Intent::CloseSheet)));
            let corner = vec![group("span", "narrow-only", vec![history_buttons(&page, props.history)]), close];
            let turn = turned.setter();
            html! {
                <><div key={entry.key.as_str()} class="stack">
                    {group("div", "row spread", vec![verdicts(&page, entry, true, intend), group("span", "sheet-only", corner)])}
                    {parts.warnings()}
                    {parts.names()}
                    <English corpus={corpus.clone()} entry={entry.clone()} intend={intend.clone()} />
                    {parts.likely_merges()}
                    {parts.definition()}
                    <Links corpus={corpus.clone()} glossary={glossary.clone()} chosen={entry.key.clone()} intend={intend.clone()} />
                    {parts.occurrences(*turned, Callback::from(move |to| turn.set(to)))}
                    {parts.merging()}
                </div></>
            }
        }
    };
    let name = page.t("术语详情", "Entry");
    html! { <section class="pane detail" aria-label={name}>{text("h2", "hidden", name)}{body}</section> }
}
