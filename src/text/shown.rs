//! All of a text as blocks to be shown, with what the analysis passes over: code, formulas, references and questions.

use super::label::{is_numeral, label};
use super::outline::passages;
use super::{fold, is_han};
use crate::text::layout::{Kind, Layout};
use crate::text::span::Span;

/// In characters.
const LONGEST_TITLE: usize = 24;
const FENCES: [(&str, Kind); 3] = [("```", Kind::Code), ("~~~", Kind::Code), ("$$", Kind::Formula)];

#[derive(Debug, PartialEq)]
pub struct ShownBlock {
    pub kind: Kind,
    /// Those of a paragraph that was wrapped. Code and a formula have one, whatever breaks are in it.
    pub lines: Vec<Span>,
}

impl ShownBlock {
    pub fn span(&self) -> Span {
        Span { start: self.lines[0].start, end: self.lines[self.lines.len() - 1].end }
    }
}

/// Those that are not blank, without the white space at either end.
fn lines_in(text: &str, span: Span) -> Vec<Span> {
    let mut start = span.start as usize;
    let trimmed = |line: &str| {
        let from = start + line.len() - line.trim_start().len();
        start += line.len();
        (!line.trim().is_empty()).then(|| Span::new(from, from + line.trim().len()))
    };
    span.of(text).split_inclusive(['\n', '\r']).filter_map(trimmed).collect()
}

/// The block that typed fences enclose, if the first line opens one, and how many lines that takes.
fn fenced(text: &str, lines: &[Span]) -> Option<(ShownBlock, usize)> {
    let opening = lines[0].of(text);
    let (fence, kind) =
        FENCES.into_iter().find(|(fence, _)| opening.strip_prefix(fence).is_some_and(|rest| !rest.contains(fence)))?;
    let last = 1 + lines[1..].iter().position(|line| line.of(text).ends_with(fence))?;
    let start = if kind == Kind::Code { lines[0].end } else { lines[0].start + fence.len() as u32 };
    let inside = Span { start, end: lines[last].end - fence.len() as u32 };
    Some((ShownBlock { kind, lines: vec![inside] }, last + 1))
}

/// The blocks of a stretch that the analysis passes over.
fn passed_over(text: &str, layout: &Layout, span: Span, blocks: &mut Vec<ShownBlock>) {
    let lines = lines_in(text, span);
    let mut rest = &lines[..];
    while let Some(&line) = rest.first() {
        let given = layout.blocks[layout.blocks.partition_point(|block| block.span.end <= line.start)..].first();
        let (block, count) = match given.filter(|block| block.span.start <= line.start) {
            Some(block) if matches!(block.kind, Kind::Code | Kind::Formula) => {
                let whole = Span { start: block.span.start.max(span.start), end: block.span.end.min(span.end) };
                (ShownBlock { kind: block.kind, lines: vec![whole] }, rest.partition_point(|it| it.start < whole.end))
            }
            Some(block) => (ShownBlock { kind: block.kind, lines: vec![line] }, 1),
            None => fenced(text, rest).unwrap_or((ShownBlock { kind: Kind::Paragraph, lines: vec![line] }, 1)),
        };
        blocks.push(block);
        rest = &rest[count..];
    }
}

/// The level of a numbered line that reads as a title: 一、, （一）, 2.1.
fn title_level(line: &str) -> Option<u8> {
    let (length, _) = label(line)?;
    let (number, title) = (fold(&line[..length]), line[length..].trim());
    let is_title = (1..=LONGEST_TITLE).contains(&title.chars().count())
        && !title.contains(['。', '，', '；', '：', ':', ',', '\t', '=', '？'])
        && title.contains(char::is_alphabetic);
    let parts = number.split('.').filter(|part| !part.trim().is_empty()).count() as u8;
    let level = match number.chars().next()? {
        first if first.is_ascii_digit() => (parts > 1).then_some(parts)?,
        first if is_numeral(first) => 7,
        '(' if number.contains(is_han) => 8,
        _ => return None,
    };
    is_title.then_some(level)
}

/// The analysis takes numbered titles for the items of a list. They are shown as headings where something stands under them.
fn promote_titles(text: &str, blocks: &mut [ShownBlock]) {
    let level = |block: &ShownBlock| title_level(block.span().of(text)).filter(|_| block.lines.len() == 1);
    for at in 1..blocks.len() {
        let is_plain = matches!(blocks[at - 1].kind, Kind::Paragraph | Kind::Item(_));
        let own = level(&blocks[at - 1]).filter(|_| is_plain && !blocks[at].kind.is_heading());
        if let Some(own) = own.filter(|&own| level(&blocks[at]).is_none_or(|next| next > own)) {
            blocks[at - 1].kind = Kind::Heading(own);
        }
    }
}

/// In order. A table's row is one block, of the kind of its first cell.
pub fn shown_blocks(text: &str, layout: &Layout) -> Vec<ShownBlock> {
    let (mut blocks, mut done) = (Vec::new(), 0);
    for mut passage in passages(text, layout) {
        passage.lines[0].start = passage.block.span.start;
        for (at, line) in passage.lines.into_iter().enumerate() {
            let before = blocks.len();
            passed_over(text, layout, Span { start: done, end: line.start }, &mut blocks);
            let is_unbroken = at > 0 && blocks.len() == before;
            match blocks.last_mut().filter(|_| is_unbroken) {
                Some(block) => block.lines.push(line),
                None => blocks.push(ShownBlock { kind: passage.block.kind, lines: vec![line] }),
            }
            done = line.end;
        }
    }
    passed_over(text, layout, Span { start: done, end: text.len() as u32 }, &mut blocks);
    promote_titles(text, &mut blocks);
    blocks
}
