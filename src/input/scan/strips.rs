//! Finds each recognised line again in the text that was set from them all.

use super::{RecognisedLine, RecognisedPage, RecognisedPages, Strip};
use crate::input::Source;
use crate::text::span::Span;

/// Setting a line changes only its spaces and a final hyphen.
fn letters(text: &str) -> impl Iterator<Item = (usize, char)> {
    text.char_indices().filter(|&(_, c)| !c.is_whitespace() && c != '-')
}

/// `start` is where `text` stands in the whole.
fn of_page(page: &RecognisedPage, text: &str, start: usize) -> Vec<Strip> {
    let (offsets, mut free): (Vec<usize>, Vec<char>) = letters(text).unzip();
    // A short line may be a part of a long one too, so the long ones claim their places first.
    let mut lines: Vec<&RecognisedLine> = page.lines.iter().collect();
    lines.sort_by_key(|line| (std::cmp::Reverse(line.text.len()), line.area[1]));
    let strip = |line: &RecognisedLine| {
        let (own_offsets, wanted): (Vec<usize>, Vec<char>) = letters(&line.text).unzip();
        let first = free.windows(wanted.len().max(1)).position(|stretch| stretch == wanted)?;
        let last = first + wanted.len() - 1;
        free[first..=last].fill(' ');
        let in_text =
            |doubt: &u32| Some((start + offsets[first + own_offsets.binary_search(&(*doubt as usize)).ok()?]) as u32);
        let span = Span::new(offsets[first], offsets[last] + wanted[wanted.len() - 1].len_utf8()).shifted(start);
        Some(Strip { span, page: page.id, area: line.area, doubts: line.doubts.iter().filter_map(in_text).collect() })
    };
    lines.into_iter().filter_map(strip).collect()
}

/// In the order of the text, and disjoint.
pub(in crate::input) fn find(source: &Source, pages: &RecognisedPages) -> Vec<Strip> {
    let mut strips = Vec::new();
    for (&number, page) in pages {
        let range = source.page_range(number);
        strips.extend(of_page(page, &source.text[range.clone()], range.start));
    }
    strips.sort_by_key(|strip| strip.span.start);
    strips
}
