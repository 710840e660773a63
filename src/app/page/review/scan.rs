//! The strip of a scanned page that an entry came from, and the characters in it that may have been misread.

use yew::prelude::*;

use crate::app::page::context::{Page, use_page};
use crate::app::page::widgets::{group, slots, text};
use crate::app::page::{browser, scans};
use crate::input::Corpus;
use crate::input::scan::{Area, PageId, Strip};
use crate::messages::msg;
use crate::text::span::Span;
use crate::work::glossary::Entry;

const MOST_LINES: usize = 8;
/// In pixels of the picture.
const MARGIN: u16 = 6;

/// Where the text has its definition, or else its name.
fn origin(entry: &Entry) -> Option<Span> {
    let wordings = || entry.all_sources().flat_map(|sources| sources.wordings()).map(|offer| offer.value.span);
    let defining = entry.found.and_then(|found| wordings().find(|span| span.start == found.start));
    defining.or(entry.occurrences.first().copied())
}

fn doubts(corpus: &Corpus, span: Span) -> impl Iterator<Item = usize> {
    let all = corpus.strips(span).iter().flat_map(|strip| &strip.doubts);
    all.map(|&at| at as usize).filter(move |at| span.range().contains(at))
}

pub(super) fn has_doubts(entry: &Entry, corpus: &Corpus) -> bool {
    origin(entry).is_some_and(|span| doubts(corpus, span).next().is_some())
}

#[derive(PartialEq, Properties)]
struct PictureProps {
    page: PageId,
    area: Area,
}

#[function_component]
fn Picture(&PictureProps { page: id, area: [left, top, right, bottom] }: &PictureProps) -> Html {
    // The page whose picture was last sought, and its address if the store has it.
    let (page, found) = (use_page(), use_state(|| None::<(PageId, Option<browser::Address>)>));
    let set = found.setter();
    use_effect_with(id, move |_| {
        wasm_bindgen_futures::spawn_local(async move {
            set.set(Some((
                id,
                scans::picture(id).await.and_then(|jpeg| browser::Address::of("image/jpeg", &jpeg).ok()),
            )));
        });
    });
    let address = match found.as_ref().filter(|(sought, _)| *sought == id) {
        Some((_, None)) => return text("p", "muted", page.say(msg::PICTURE_NOT_HERE)),
        Some((_, Some(address))) => Some(address.0.clone()),
        None => None,
    };
    let (x, y) = (left.saturating_sub(MARGIN), top.saturating_sub(MARGIN));
    let (width, height) = (right.saturating_add(MARGIN) - x, bottom.saturating_add(MARGIN) - y);
    html! {
        <svg class="strip" viewBox={format!("{x} {y} {width} {height}")} style={format!("max-width:{width}px")} role="img" aria-label={page.say(msg::IN_THE_SCAN)}>
            <image href={address} />
        </svg>
    }
}

/// Lines that stand under one another on a page make one picture.
fn pictures(strips: &[Strip]) -> Vec<Html> {
    let is_under = |above: &Strip, next: &Strip| {
        let height = above.area[3] - above.area[1];
        above.page == next.page && next.area[1].abs_diff(above.area[1]) < height.saturating_mul(4)
    };
    let picture = |strips: &[Strip]| {
        let edges = |side: usize| strips.iter().map(move |strip| strip.area[side]);
        let area = [edges(0).min(), edges(1).min(), edges(2).max(), edges(3).max()].map(Option::unwrap_or_default);
        html! { <Picture page={strips[0].page} {area} /> }
    };
    strips[..strips.len().min(MOST_LINES)].chunk_by(is_under).map(picture).collect()
}

fn with_doubts_marked(corpus: &Corpus, span: Span) -> Option<Html> {
    let (mut parts, mut done) = (Vec::new(), span.start as usize);
    for at in doubts(corpus, span) {
        let end = corpus.text.ceil_char_boundary(at + 1);
        parts.extend([corpus.text.get(done..at)?.into(), text("mark", "", &corpus.text[at..end])]);
        done = end;
    }
    (!parts.is_empty()).then(|| html! { <p lang="zh">{for parts}{corpus.text.get(done..span.end as usize)}</p> })
}

/// Nothing for an entry that is not from a scan.
pub(super) fn view(page: &Page, entry: &Entry, corpus: &Corpus) -> Html {
    let Some(span) = origin(entry).filter(|&span| !corpus.strips(span).is_empty()) else { return Html::default() };
    let marked = with_doubts_marked(corpus, span);
    let note = marked.as_ref().map(|_| text("p", "muted", page.say(msg::DOUBTFUL_CHARACTERS)));
    let parts = vec![
        text("p", "muted", page.say(msg::IN_THE_SCAN)),
        group("div", "stack", pictures(corpus.strips(span))),
        slots([marked, note]),
    ];
    group("div", "card stack scan", parts)
}
