//! The chosen entry: its names, its definition and the others on offer, its relations and its occurrences.

use yew::prelude::*;

use crate::app::page::App;
use crate::app::page::analysing::Work;
use crate::app::page::widgets::{button, group, icon, percent, quoted, text};
use crate::export;
use crate::glossary::{Entry, Wording};
use crate::span::Span;

const OCCURRENCES_A_PAGE: usize = 12;
const MOST_CANDIDATES: usize = 8;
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

fn names(app: &App, entry: &Entry) -> Html {
    let (key, glossed) = (entry.key.clone(), entry.key.clone());
    let rename =
        app.text_box(app.t("术语", "Term"), "name", 1, &entry.term, move |app, name| app.rename(&key, name.trim()));
    let gloss = app.live_box(
        app.t("英文", "English"),
        "gloss",
        1,
        entry.gloss.as_deref().unwrap_or_default(),
        move |app, gloss| {
            app.improve(&glossed, Some("gloss"), &|edit| edit.gloss = Some(gloss.trim().to_owned()));
        },
    );
    let variants = (!entry.variants.is_empty())
        .then(|| quoted("p", "muted", &app.fill(["又作：{}", "Also: {}"], &[&entry.variants.join("、")])));
    group("div", "stack", vec![group("div", "names", vec![rename, gloss]), variants.unwrap_or_default()])
}

fn definition(app: &App, work: &Work, entry: &Entry) -> Html {
    let (key, current) = (entry.key.clone(), entry.definition.clone().unwrap_or_default());
    let source = entry.definition.as_ref().map(|wording| {
        text("p", "muted", &app.fill(["出处：{}", "Source: {}"], &[&export::source(wording, app.language)]))
    });
    let editor =
        app.live_box(app.t("定义", "Definition"), "definition", 4, &current.text.clone(), move |app, text| {
            app.improve(&key, Some("definition"), &|edit| {
                edit.definition =
                    Some(Wording { text: text.trim().to_owned(), edited: true, source: current.source.clone() })
            });
        });
    let candidate = |&at: &usize| {
        let found = &work.analysis.definitions[at];
        let (wording, key, span) = (Wording::of(&work.corpus, found), entry.key.clone(), found.span);
        let in_use = entry.definition.as_ref().is_some_and(|current| current.text == wording.text);
        let why = found.reasons.iter().map(|reason| app.reason(reason)).chain(
            found.pronoun.map(|_| app.t("代词已换成所指的术语", "a pronoun is replaced by its term").to_owned()),
        );
        let why = [app.fill(["得分 {}", "score {}"], &[&percent(found.score)])]
            .into_iter()
            .chain(why)
            .collect::<Vec<_>>()
            .join(" · ");
        let sentence =
            if in_use { text("strong", "", app.t("当前定义", "In use")) } else { quoted("p", "", &wording.text) };
        let pick = (!in_use).then(|| {
            button(
                "link",
                app.t("用这一句", "Use this one"),
                app.click(move |app| app.improve(&key, None, &|edit| edit.definition = Some(wording.clone()))),
            )
        });
        let show = button("link", app.t("看原文", "Show in text"), app.click(move |app| app.jump(span)));
        group(
            "li",
            "card",
            vec![sentence, text("p", "muted", &why), group("div", "row", pick.into_iter().chain([show]).collect())],
        )
    };
    let candidates = match entry.candidates.is_empty() {
        true => text(
            "p",
            "muted",
            app.t(
                "原文里没有找到定义。可以自己写，或在原文中选中一句。",
                "No definition was found. Write one, or select a sentence in the text.",
            ),
        ),
        false => group("ul", "stack", entry.candidates.iter().take(MOST_CANDIDATES).map(candidate).collect()),
    };
    group("div", "stack", vec![editor, source.unwrap_or_default(), candidates])
}

fn occurrences(app: &App, work: &Work, entry: &Entry) -> Html {
    let (page, pages) = (app.review.occurrence_page, entry.occurrences.len().div_ceil(OCCURRENCES_A_PAGE));
    let occurrence = |&span: &Span| {
        let place = text("span", "muted", &app.place(&work.corpus.place(span.start)));
        html! { <li><button class="occurrence" onclick={app.click(move |app| app.jump(span))}>{in_context(&work.corpus.text, span)}{place}</button></li> }
    };
    let turn = |sign, name, to: usize| {
        icon(sign, app.say(name), (to < pages).then(|| app.click(move |app| app.review.occurrence_page = to)))
    };
    let pager = (pages > 1).then(|| {
        let position = text("span", "muted", &format!("{} / {pages}", page + 1));
        group(
            "span",
            "row",
            vec![
                turn("‹", ["前几处", "Earlier occurrences"], page.wrapping_sub(1)),
                position,
                turn("›", ["后几处", "Later occurrences"], page + 1),
            ],
        )
    });
    let heading = text("h3", "", &app.fill(["出现 {} 次", "Occurrences: {}"], &[&entry.occurrences.len()]));
    let shown = entry.occurrences.iter().skip(page * OCCURRENCES_A_PAGE).take(OCCURRENCES_A_PAGE);
    group(
        "div",
        "",
        vec![
            group("div", "row spread", vec![heading, pager.unwrap_or_default()]),
            group("ul", "", shown.map(occurrence).collect()),
        ],
    )
}

fn merging(app: &App, work: &Work, entry: &Entry) -> Html {
    let key = entry.key.clone();
    let merge =
        app.text_box(app.t("并入另一条术语", "Merge into another term"), "merge", 1, "", move |app, name| {
            match app.glossary().named(name.trim()) {
                Some(other) => app.merge(&key, &other.key),
                None if name.trim().is_empty() => {}
                None => app.tell(true, [format!("术语表里没有“{name}”。"), format!("The glossary has no “{name}”.")]),
            }
        });
    let suggested =
        work.glossary.listed().take(MOST_SUGGESTED).map(|other| html! { <option value={other.term.clone()} /> });
    let part = |(key, name): &(String, String)| {
        let key = key.clone();
        let unmerge = app.click(move |app| {
            app.edit_all(&|edits| edits.0.get_mut(&key).into_iter().for_each(|edit| edit.merged_into = None))
        });
        button("link", &app.fill(["拆出“{}”", "Split off “{}”"], &[name]), unmerge)
    };
    group(
        "div",
        "stack",
        vec![
            merge,
            html! { <datalist id="terms">{for suggested}</datalist> },
            group("div", "row", entry.merged.iter().map(part).collect()),
        ],
    )
}

pub fn view(app: &App, work: &Work, entry: Option<&Entry>) -> Html {
    let body = entry.map_or_else(
        || {
            let hints = [
                [
                    "点一条术语，查看它的定义、出处和每一处用例。",
                    "Choose a term to see its definition, its source and every use of it.",
                ],
                [
                    "用键盘更快：J、K 上下移动，A 确认，X 剔除。",
                    "The keyboard is quicker: J and K move, A accepts, X rejects.",
                ],
            ];
            group("div", "hint muted", hints.map(|hint| text("p", "", app.say(hint))).into())
        },
        |entry| {
            let close = group(
                "span",
                "sheet-only",
                vec![icon("×", app.t("关闭", "Close"), Some(app.click(|app| app.review.sheet_open = false)))],
            );
            let related = Some(app.see_also(entry)).filter(|related| !related.is_empty());
            let parts = vec![
                group("div", "row spread", vec![app.verdicts(entry, true), close]),
                names(app, entry),
                definition(app, work, entry),
                related
                    .map(|related| {
                        group("div", "", vec![text("h3", "", app.t("参见", "See also")), group("div", "row", related)])
                    })
                    .unwrap_or_default(),
                occurrences(app, work, entry),
                merging(app, work, entry),
            ];
            html! { <><div key={entry.key.as_str()} class="stack">{for parts}</div></> }
        },
    );
    html! { <section class="pane detail" aria-label={app.t("术语详情", "Entry")}>{text("h2", "hidden", app.t("术语详情", "Entry"))}{body}</section> }
}
