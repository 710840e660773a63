//! The text, a section at a time, with what can be done by clicking and selecting in it.

use std::rc::Rc;

use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::{Node, ScrollIntoViewOptions, ScrollLogicalPosition};
use yew::prelude::*;

use super::highlights::{Highlights, Marked, marked_terms, mentions_in};
use super::{Intent, click};
use crate::analysis::{Analysis, Mention};
use crate::app::page::browser;
use crate::app::page::context::{Page, Shared, State, use_page, use_view_state};
use crate::app::page::controls::Pager;
use crate::app::page::widgets::{button, facts, group, icon, quoted, slots, text, toggle};
use crate::input::Corpus;
use crate::input::chapters::Correction;
use crate::messages::{Message, msg};
use crate::text::Key;
use crate::text::span::Span;
use crate::work::glossary::{Change, Glossary, Offer, Origin, Wording};
use crate::workspace::{Action, Edit};

/// A section is about this many bytes, and ends at a line's end if there is one within a tenth of that.
const SECTION: usize = 12_000;
const LONGEST_TERM: usize = 90;

#[derive(Default)]
struct Place {
    section: usize,
    /// Whether terms, definitions and chains are left unmarked.
    hidden: [bool; 3],
    /// The number of the last target that the review gave.
    followed: u32,
    target: Option<Span>,
    mention: Option<Mention>,
    selection: Option<Span>,
    /// What the text was last marked by.
    marked_by: Option<(Shared<Analysis>, Shared<Glossary>)>,
}

fn section_start(text: &str, section: usize) -> usize {
    let from = text.ceil_char_boundary(section * SECTION);
    let line_end = text[from..text.floor_char_boundary(from + SECTION / 10)].find('\n').filter(|_| section > 0);
    line_end.map_or(from, |at| from + at + 1)
}

/// An empty target is the start of a chapter.
fn scroll_to_target(target: Option<Span>) {
    let is_start = target.is_some_and(|span| span.start == span.end);
    let options = ScrollIntoViewOptions::new();
    options.set_block(if is_start { ScrollLogicalPosition::Start } else { ScrollLogicalPosition::Center });
    options.set_inline(ScrollLogicalPosition::Nearest);
    if let Some(target) = browser::find("#text .target") {
        target.scroll_into_view_with_scroll_into_view_options(&options);
    }
}

impl Place {
    /// Marking the text anew would drop a selection, so a new analysis waits until there is none.
    fn marks(&mut self, props: &Props) -> (Shared<Analysis>, Shared<Glossary>) {
        let is_selecting = || selection().is_some() || browser::find("#text:active").is_some();
        let held = self.marked_by.take().filter(|(analysis, _)| *analysis != props.analysis && is_selecting());
        self.marked_by.insert(held.unwrap_or_else(|| (props.analysis.clone(), props.glossary.clone()))).clone()
    }

    /// A project that was left on a later chapter opens at that.
    fn show_if_later(&mut self, text: &str, start: u32) {
        if start > 0 {
            self.show(text, Span { start, end: start });
        }
    }

    fn show(&mut self, text: &str, span: Span) {
        let section = span.start as usize / SECTION;
        self.section = section - usize::from((span.start as usize) < section_start(text, section));
        // A place with no words, as the start of a chapter is, is shown by its line.
        let line = text[span.start as usize..].split_inclusive(['\n', '。']).next().unwrap_or_default();
        self.target =
            Some(if span.start < span.end { span } else { Span { end: span.start + line.len() as u32, ..span } });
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
#[hook]
fn use_selection(place: State<Place>) {
    use_effect_with((), move |()| {
        let listeners = ["selectionchange", "pointerup", "pointercancel", "contextmenu"].map(|name| {
            let place = place.clone();
            EventListener::new(&browser::document(), name, move |_| {
                let dragging = name == "selectionchange" && browser::find("#text:active").is_some();
                if !dragging && place.get().selection != selection() {
                    place.update(|place| place.selection = selection());
                }
            })
        });
        || drop(listeners)
    });
}

#[derive(Clone, PartialEq, Properties)]
pub(super) struct Props {
    pub corpus: Shared<Corpus>,
    pub analysis: Shared<Analysis>,
    pub glossary: Shared<Glossary>,
    pub chosen: Option<Key>,
    pub threshold: f32,
    pub target: Option<(Span, u32)>,
    /// Whether no entry shares its room.
    pub is_alone: bool,
    pub intend: Callback<Intent>,
}

fn clicked(place: &mut Place, props: &Props, terms: &[Marked], event: &MouseEvent) {
    let Some(piece) = browser::target(event).filter(|_| selection().is_none()) else { return };
    let Some(here) = number(&piece, "data-at").map(|at| Span::new(at, at + 1)) else { return };
    let defined = || {
        let definition = props.analysis.accepted(props.threshold).find(|definition| definition.span.contains(here))?;
        Some(&props.glossary.named(definition.terms.first()?)?.key)
    };
    place.mention =
        mentions_in(&props.analysis, here).first().filter(|_| piece.class_name().contains("chain")).cloned();
    // The entry that opens takes some of the text's room, which must not hide what she has clicked.
    let term = number(&piece, "data-term").and_then(|at| terms.get(at));
    place.target = term.map(|term| term.span).filter(|_| props.is_alone && !browser::is_narrow());
    if let Some(key) = term.map(|term| &term.key).or_else(defined) {
        let open_sheet = place.mention.as_ref().is_none_or(|mention| mention.link.is_none());
        props.intend.emit(Intent::ChooseInList { key: key.clone(), open_sheet });
    }
}

/// What the selected words can become.
fn selection_footer(page: &Page, props: &Props, span: Span) -> Option<Html> {
    let words = props.corpus.text.get(span.range())?.trim();
    let offer = |class, label: String, change| button(class, &label, click(&props.intend, Intent::Change(change)));
    let add = (!words.is_empty() && words.len() <= LONGEST_TERM)
        .then(|| offer("primary", page.fill(msg::ADD_AS_A_TERM, &[&words]), Change::Add(words.to_owned())));
    let define = props.chosen.as_ref().and_then(|key| props.glossary.get(key)).map(|entry| {
        let label = page.fill(msg::USE_AS_DEFINITION, &[&entry.term]);
        offer(
            "",
            label,
            Change::PickDefinition(
                entry.key.clone(),
                Offer { value: Wording::selected(&props.corpus, span), origin: Origin::Text },
            ),
        )
    });
    let corpus = props.corpus.clone();
    let split = page.on(move |page, _| {
        let line_start = corpus.text[..span.start as usize].trim_end_matches([' ', '#', '\u{3000}']).len();
        let anchor = corpus.anchor(line_start as u32);
        page.edit(Edit::CorrectChapters(Correction { anchor, title: Some(String::new()) }));
    });
    let split = button("quiet", page.say(msg::START_CHAPTER), split);
    // Pressing a button must not clear the selection first.
    Some(
        html! { <div class="footer row" onmousedown={|event: MouseEvent| event.prevent_default()}>{add}{define}{split}</div> },
    )
}

/// What the clicked mention refers to.
fn mention_footer(page: &Page, place: &State<Place>, corpus: &Shared<Corpus>) -> Option<Html> {
    let mention = place.get().mention.clone()?;
    let (link, shown) = (mention.link?, corpus.clone());
    let heading = vec![
        quoted("strong", "", &format!("{} →", mention.span.of(&corpus.text))),
        button(
            "link",
            link.antecedent.of(&corpus.text),
            place.click(move |place| place.show(&shown.text, link.antecedent)),
        ),
        text("span", "muted grow", &page.basis(&link)),
        icon("×", page.say(msg::CLOSE), Some(place.click(|place| place.mention = None))),
    ];
    Some(group("div", "footer", vec![group("div", "row", heading), facts(&page.pair_features(&link.features))]))
}

fn whereabouts(page: &Page, corpus: &Corpus, section: Span) -> String {
    let [first, last] = [section.start, section.end.saturating_sub(1)].map(|at| corpus.place(at));
    match first.page.zip(last.page) {
        None if first.file == last.file => page.place(&first),
        _ if first == last => page.place(&first),
        Some((from, to)) if first.file == last.file => page.fill(msg::PP, &[&first.file, &from, &to]),
        _ => format!("{} – {}", page.place(&first), page.place(&last)),
    }
}

#[function_component]
pub(super) fn Reader(props: &Props) -> Html {
    let (page, state, whole) = (use_page(), use_view_state::<Place>(), &props.corpus.text);
    if let Some(first) = props.glossary.coverage.chosen().next().filter(|_| state.get().marked_by.is_none()) {
        state.adjust(|place| place.show_if_later(whole, first.span.start));
    }
    if let Some((span, number)) = props.target.filter(|(_, number)| *number != state.get().followed) {
        state.adjust(|place| {
            place.followed = number;
            place.show(whole, span);
        });
    }
    use_selection(state.clone());
    let (analysis, glossary) = state.adjust(|place| place.marks(props));
    let place = state.get();
    use_effect_with((place.target, place.followed), |(target, _)| scroll_to_target(*target));

    let section = Span::new(section_start(whole, place.section), section_start(whole, place.section + 1));
    let (seeing, target) = (page.clone(), place.target.filter(|target| section.contains(*target)));
    use_effect_with(target.unwrap_or(section).start, move |&offset| seeing.act(Action::See(offset)));
    let terms = Rc::new(marked_terms(&glossary, section, props.chosen.as_ref(), !place.hidden[0]));
    let layers = [("chip terms", msg::TERMS), ("chip definitions", msg::DEFINITIONS), ("chip chains", msg::CHAINS)];
    let layer = |(at, (class, label)): (usize, (&'static str, Message))| {
        toggle(class, page.say(label), None, !place.hidden[at], state.click(move |place| place.hidden[at] ^= true))
    };
    let whereabouts = text("span", "muted place", &whereabouts(&page, &props.corpus, section));
    let last = (0..whole.len().div_ceil(SECTION)).rfind(|&last| section_start(whole, last) < whole.len());
    let names = [msg::PREVIOUS_SECTION, msg::NEXT_SECTION];
    let pager = Pager { at: place.section, count: last.map_or(1, |last| last + 1), stride: 1, names };
    let turn = state.on(|place, section| {
        place.section = section;
        if let Some(pane) = browser::find("#text") {
            pane.set_scroll_top(0);
        }
    });
    let footer = place.selection.and_then(|span| selection_footer(&page, props, span));
    let footer = footer.or_else(|| mention_footer(&page, &state, &props.corpus));
    let (shown, marked) = (props.clone(), terms.clone());
    html! {
        <section class="pane reader" aria-label={page.say(msg::TEXT)}>
            {group("div", "toolbar", layers.into_iter().enumerate().map(layer).chain([whereabouts]).collect())}
            <div id="text" class="scroll" lang="zh" tabindex="0" role="group" aria-label={page.say(msg::THE_MARKED_TEXT)}
                onclick={state.on(move |place, event| clicked(place, &shown, &marked, &event))}>
                <Highlights corpus={props.corpus.clone()} {analysis} {terms} {section} threshold={props.threshold}
                    definitions={!place.hidden[1]} chains={!place.hidden[2]} target={place.target}
                    chain={place.mention.as_ref().map(|mention| mention.chain)} />
            </div>
            {slots([footer, (pager.count > 1).then(|| pager.sliding(page.locale, turn))])}
        </section>
    }
}
