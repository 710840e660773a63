//! The text, a section at a time, with what can be done by clicking and selecting in it.

use wasm_bindgen::JsCast;
use web_sys::{Node, ScrollIntoViewOptions, ScrollLogicalPosition};
use yew::prelude::*;

use super::highlights::{Highlights, Shared, mentions_in};
use crate::analysis::Mention;
use crate::app::page::analysing::Work;
use crate::app::page::widgets::{button, facts, group, icon, quoted, slots, text, toggle};
use crate::app::page::{App, Change, browser};
use crate::glossary::Entry;
use crate::span::Span;

/// A section is about this many bytes, and ends at a line's end if there is one within a tenth of that.
const SECTION: usize = 12_000;
const LONGEST_TERM: usize = 90;

#[derive(Default)]
pub struct Reader {
    section: usize,
    hidden: [bool; 3],
    target: Option<Span>,
    mention: Option<Mention>,
    selection: Option<Span>,
}

fn section_start(text: &str, section: usize) -> usize {
    let from = text.ceil_char_boundary(section * SECTION);
    let line_end = text[from..text.floor_char_boundary(from + SECTION / 10)].find('\n').filter(|_| section > 0);
    line_end.map_or(from, |at| from + at + 1)
}

pub fn scroll_to_target() {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Center);
    options.set_inline(ScrollLogicalPosition::Nearest);
    browser::find("#text .target")
        .iter()
        .for_each(|target| target.scroll_into_view_with_scroll_into_view_options(&options));
}

impl App {
    pub(super) fn show_in_text(&mut self, span: Span) {
        let Some(work) = &self.work else { return };
        let section = span.start as usize / SECTION;
        self.review.reader.section =
            section - usize::from((span.start as usize) < section_start(&work.corpus.text, section));
        self.review.reader.target = Some(span);
        self.afterwards.push(Box::new(scroll_to_target));
    }

    fn turn_to(&mut self, section: usize) {
        self.review.reader.section = section;
        browser::find("#text").iter().for_each(|pane| pane.set_scroll_top(0));
    }
}

fn number(element: &web_sys::Element, attribute: &str) -> Option<usize> {
    element.get_attribute(attribute)?.parse().ok()
}

/// The byte offset of one end of a selection, which the browser gives in UTF-16 units of a text node. A whole
/// paragraph ends at the start of the element after it.
fn offset(node: Node, units: u32) -> Option<usize> {
    if let Some(element) = node.dyn_ref::<web_sys::Element>() {
        let first_piece = || number(&element.query_selector("#text [data-at]").ok()??, "data-at");
        return number(element, "data-at").or_else(first_piece).filter(|_| units == 0);
    }
    let start = number(&node.parent_element()?, "data-at")?;
    let before: Vec<u16> = node.text_content()?.encode_utf16().take(units as usize).collect();
    Some(start + String::from_utf16_lossy(&before).len())
}

fn selection() -> Option<Span> {
    let range = browser::window().get_selection().ok()??.get_range_at(0).ok().filter(|range| !range.collapsed())?;
    let start = offset(range.start_container().ok()?, range.start_offset().ok()?)?;
    Some(Span::new(start, offset(range.end_container().ok()?, range.end_offset().ok()?)?))
}

/// `selectionchange` does not bubble to the window, so this listens on the document. A drag is waited out, since
/// the buttons that a selection brings up would move the text under the pointer.
pub fn listen_for_selections(app: &App) {
    let link = app.link.clone();
    let changed = app.link.batch_callback(move |event: Event| {
        (event.type_() != "selectionchange" || browser::find("#text:active").is_none()).then_some(())?;
        let selected = selection();
        (link.get_component()?.review.reader.selection != selected)
            .then(|| Box::new(move |app: &mut App| app.review.reader.selection = selected) as Change)
    });
    for event in ["selectionchange", "pointerup", "pointercancel", "contextmenu"] {
        browser::listen_on(&browser::document(), event, changed.clone());
    }
}

fn clicked(app: &mut App, event: MouseEvent) {
    let Some((work, piece)) = app.work.as_ref().zip(browser::target(&event)).filter(|_| selection().is_none()) else {
        return;
    };
    let Some(at) = number(&piece, "data-at") else { return };
    let here = Span::new(at, at + 1);
    let defined = || {
        let definition = work
            .analysis
            .accepted(work.project.settings.definition_threshold)
            .find(|definition| definition.span.contains(here))?;
        work.glossary.named(&definition.terms.first()?.spelling)
    };
    let key = number(&piece, "data-entry")
        .and_then(|at| work.glossary.entries.get(at))
        .or_else(defined)
        .map(|entry| entry.key.clone());
    app.review.reader.mention =
        mentions_in(&work.analysis, here).first().filter(|_| piece.class_name().contains("chain")).cloned();
    app.review.reader.target = None;
    if let Some(key) = key {
        app.select_in_list(&key);
        app.review.sheet_open = app.review.reader.mention.as_ref().is_none_or(|mention| mention.link.is_none());
    }
}

/// What the selected words can become, or else what the clicked mention refers to.
fn footer(app: &App, work: &Work, selected: Option<&Entry>) -> Option<Html> {
    let (reader, whole) = (&app.review.reader, &work.corpus.text);
    if let Some((span, words)) =
        reader.selection.and_then(|span| Some((span, whole.get(span.range())?.trim().to_owned())))
    {
        let add = (!words.is_empty() && words.len() <= LONGEST_TERM).then(|| {
            button(
                "primary",
                &app.fill(["把“{}”添加为术语", "Add “{}” as a term"], &[&words]),
                app.click(move |app| app.add_term(&words)),
            )
        });
        let define = selected.map(|entry| {
            let key = entry.key.clone();
            button(
                "",
                &app.fill(["用作“{}”的定义", "Use as the definition of “{}”"], &[&entry.term]),
                app.click(move |app| app.define(&key, span)),
            )
        });
        // Pressing a button must not clear the selection first.
        return Some(
            html! { <div class="footer row" onmousedown={|event: MouseEvent| event.prevent_default()}>{add}{define}</div> },
        );
    }
    let mention = reader.mention.as_ref()?;
    let link = mention.link.as_ref()?;
    let antecedent = link.antecedent;
    let heading = vec![
        quoted("strong", "", &format!("{} →", mention.span.of(whole))),
        button("link", antecedent.of(whole), app.click(move |app| app.show_in_text(antecedent))),
        text("span", "muted grow", &app.basis(link)),
        icon("×", app.t("关闭", "Close"), Some(app.click(|app| app.review.reader.mention = None))),
    ];
    Some(group("div", "footer", vec![group("div", "row", heading), facts(&app.pair_features(&link.features))]))
}

pub fn view(app: &App, work: &Work, selected: Option<&Entry>) -> Html {
    let (reader, whole) = (&app.review.reader, &work.corpus.text);
    let sections = (0..whole.len().div_ceil(SECTION))
        .rfind(|&last| section_start(whole, last) < whole.len())
        .map_or(1, |last| last + 1);
    let section = Span::new(section_start(whole, reader.section), section_start(whole, reader.section + 1));
    let layer = |(at, (class, label)): (usize, (&'static str, [&'static str; 2]))| {
        toggle(
            class,
            app.say(label),
            None,
            !reader.hidden[at],
            app.click(move |app| app.review.reader.hidden[at] ^= true),
        )
    };
    let layers = [
        ("chip terms", ["术语", "Terms"]),
        ("chip definitions", ["定义", "Definitions"]),
        ("chip chains", ["指代", "Chains"]),
    ];
    let turn = |sign, name, to: usize| {
        icon(sign, app.say(name), (to < sections).then(|| app.click(move |app| app.turn_to(to))))
    };
    let pager = (sections > 1).then(|| {
        let slider =
            app.slider(&format!("{} / {sections}", reader.section + 1), reader.section, sections - 1, App::turn_to);
        group(
            "div",
            "row pager",
            vec![
                turn("‹", ["上一部分", "Previous section"], reader.section.wrapping_sub(1)),
                slider,
                turn("›", ["下一部分", "Next section"], reader.section + 1),
            ],
        )
    });
    let [first, last] = [section.start, section.end.saturating_sub(1)].map(|at| work.corpus.place(at));
    let place = match first.page.zip(last.page) {
        _ if first == last => app.place(&first),
        Some((from, to)) if first.file == last.file => {
            app.fill(["{} 第 {}–{} 页", "{}, pp. {}–{}"], &[&first.file, &from, &to])
        }
        _ => format!("{} – {}", app.place(&first), app.place(&last)),
    };
    let place = text("span", "muted place", &place);
    html! {
        <section class="pane reader" aria-label={app.t("原文", "Text")}>
            {group("div", "toolbar", layers.into_iter().enumerate().map(layer).chain([place]).collect())}
            <div id="text" class="scroll" lang="zh" tabindex="0" role="group" aria-label={app.t("带标注的原文", "The marked text")} onclick={app.on(clicked)}>
                <Highlights corpus={Shared(work.corpus.clone())} analysis={Shared(work.analysis.clone())} glossary={Shared(work.glossary.clone())}
                    {section} threshold={work.project.settings.definition_threshold} layers={reader.hidden.map(|hidden| !hidden)}
                    selected={selected.map(|entry| entry.key.clone())} target={reader.target} chain={reader.mention.as_ref().map(|mention| mention.chain)} />
            </div>
            {slots([footer(app, work, selected), pager])}
        </section>
    }
}
