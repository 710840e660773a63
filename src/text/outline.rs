//! The blocks of a text: those that its reader gave, and those that plain or pasted text shows by its lines.

use super::label::{bare_number, label};
use super::lines::content_lines;
use super::nesting::{Marker, Nesting};
use crate::text::layout::{Block, Kind, Layout};
use crate::text::span::Span;

/// A section is cited by so many characters of its title.
const CITED_CHARACTERS: usize = 24;
/// The next item of a list comes within so many blocks.
const NEARBY: usize = 3;

/// A block to be analysed. A table's row is one, of the kind of its first cell.
pub(super) struct Passage {
    pub block: Block,
    /// The first is without its bullet or number.
    pub lines: Vec<Span>,
    /// Its number as a clause or a section: 2.1.4, 第六条.
    pub number: Option<Span>,
    pub has_label: bool,
}

pub(super) fn passages(text: &str, layout: &Layout) -> Vec<Passage> {
    let mut passages = Vec::new();
    // A number alone on its line belongs to the next.
    let mut number = None;
    let mut nesting = Nesting::default();
    let all = content_lines(text, layout);
    let blocks: Vec<_> = all.chunk_by(|_, next| next.continues).collect();
    let bare_numbers: Vec<_> = blocks.iter().map(|lines| bare_number(lines[0].span.of(text))).collect();
    for (at, lines) in blocks.into_iter().enumerate() {
        let (mut kind, mut first, mut marker) = (lines[0].kind, lines[0].span, Marker::GIVEN);
        // A number with no mark after it is a label only in a run of them.
        let nearby = bare_numbers[at.saturating_sub(NEARBY)..].iter().take(2 * NEARBY + 1).flatten();
        if let Some((_, length)) = bare_numbers[at].filter(|own| nearby.clone().any(|it| it.0.abs_diff(own.0) == 1)) {
            first.start += length as u32;
            kind = if kind == Kind::Paragraph { Kind::Item(0) } else { kind };
        }
        // Twice, for "## 3.2.1 …" and "- （三）…".
        for _ in 0..2 {
            let unmarked = first.of(text).trim_start_matches("**").trim_start();
            let Some((length, labelled)) = label(unmarked) else { break };
            let start = first.end - unmarked.len() as u32;
            first.start = start + length as u32;
            if !labelled.is_item() && unmarked.starts_with(|c: char| c.is_numeric() || c == '第') {
                number = Some(Span { start, end: first.start });
            }
            match (kind, labelled) {
                (Kind::Paragraph, Kind::Item(_)) => {
                    (kind, marker) = (Kind::Item(lines[0].indent / 2), Marker::typed(&unmarked[..length]));
                }
                (Kind::Paragraph, labelled) => kind = labelled,
                _ => {}
            }
        }
        match &mut kind {
            Kind::Item(depth) => *depth = depth.saturating_add(nesting.depth(marker)),
            kind if kind.is_heading() || number.is_some() => nesting = Nesting::default(),
            _ => nesting.pass_paragraph(),
        }
        if lines.len() > 1 || !first.of(text).trim().is_empty() {
            let span = Span { start: lines[0].span.start, end: lines[lines.len() - 1].span.end };
            let has_label = first != lines[0].span;
            let lines = [first].into_iter().chain(lines[1..].iter().map(|line| line.span)).collect();
            passages.push(Passage { block: Block { span, kind }, lines, number: number.take(), has_label });
        }
    }
    passages
}

/// The blocks that are analysed, in order.
pub fn outline(text: &str, layout: &Layout) -> Vec<Block> {
    passages(text, layout).into_iter().map(|passage| passage.block).collect()
}

/// Where a section starts, and how it is cited: by its number if it has one, and else by its title.
pub type Section = (u32, String);

pub fn sections(text: &str, layout: &Layout) -> Vec<Section> {
    sections_of(text, &passages(text, layout))
}

pub(super) fn sections_of(text: &str, passages: &[Passage]) -> Vec<Section> {
    let cited = |passage: &Passage| {
        let name = match passage.number.map(|number| number.of(text)) {
            Some(number) if number.starts_with('第') => number.to_owned(),
            Some(number) => format!("§{}", super::fold(number).replace(' ', "").trim_end_matches('.')),
            None if passage.block.kind.is_heading() => {
                let title = passage.lines[0].of(text).trim_matches([' ', '*', '#']);
                let cut = title.char_indices().nth(CITED_CHARACTERS);
                cut.map_or(format!("§{title}"), |(end, _)| format!("§{}…", &title[..end]))
            }
            None => return None,
        };
        Some((passage.block.span.start, name))
    };
    passages.iter().filter_map(cited).collect()
}

/// What is stressed, by the reader's word or by Markdown's stars. Quotation marks, a colon and a gloss in brackets
/// are often stressed along with a term, and are left out.
pub(super) fn emphasis(text: &str, layout: &Layout) -> Vec<Span> {
    let mut spans = layout.emphasis.clone();
    let mut stars = text.match_indices("**").map(|(at, _)| at).peekable();
    while let Some(open) = stars.next() {
        let close = stars.next_if(|&close| close - open < 300 && !text[open..close].contains('\n'));
        spans.extend(close.map(|close| Span::new(open + 2, close)));
    }
    let term = |span: Span| {
        let stressed = span.of(text).trim_start_matches(['“', '「', ' ']);
        let start = span.end as usize - stressed.len();
        let stressed = stressed.trim_end_matches(['：', ':', '。', '.', ' ']);
        let unglossed = stressed.strip_suffix(['）', ')']).and_then(|open| open.rsplit_once(['（', '(']));
        let term = unglossed.map_or(stressed, |parts| parts.0).trim_end_matches(['”', '」', ' ']);
        (!term.is_empty()).then(|| Span::new(start, start + term.len()))
    };
    Span::outermost(spans.into_iter().filter_map(term).collect())
}
