//! Which lines are text, and which of them continue the line before.

use rustc_hash::FxHashMap;

use super::exams::without_questions;
use super::label::starts_with_label;
use super::script::is_wide;
use super::shapes::{ends_sentence, is_contents_entry, is_headword, is_reference, opens_entry, opens_references};
use crate::hot::hot;
use crate::text::layout::{Kind, Layout};
use crate::text::span::Span;

/// A line of at least this many columns that stops mid-sentence has been wrapped.
const WRAPPED_WIDTHS: std::ops::RangeInclusive<usize> = 36..=170;
/// Narrower lines, down to this, count as wrapped only beside one of the same width.
const NARROWEST_COLUMN: usize = 16;
/// So many lines either side show the width that a text is wrapped at.
const NEARBY: usize = 6;

pub(super) struct Line {
    /// Without the white space at either end.
    pub span: Span,
    pub continues: bool,
    pub kind: Kind,
    /// In columns.
    pub indent: u8,
    /// Whether its reader made it the first line of a block.
    opens_block: bool,
    after_gap: bool,
    width: usize,
}

/// The lines worth reading: no blank lines, code, page numbers, running heads, contents, references or questions.
pub(super) fn content_lines(text: &str, layout: &Layout) -> Vec<Line> {
    let mut lines = without_page_furniture(text, without_asides(text, prose_lines(text, layout)));
    for at in 1..lines.len() {
        lines[at].continues = is_wrapped(text, &lines, at);
    }
    without_questions(text, lines)
}

fn split_at_rare_breaks(line: &str) -> impl Iterator<Item = &str> {
    const BREAKS: [char; 4] = ['\r', '\u{c}', '\u{2028}', '\u{2029}'];
    // A search for one character skips ahead, and one for several must decode each.
    let has_any = BREAKS.iter().any(|&mark| line.contains(mark));
    has_any.then(|| line.split_inclusive(BREAKS)).into_iter().flatten().chain((!has_any).then_some(line))
}

#[inline(never)]
fn width(line: &str) -> usize {
    line.chars().map(|c| 1 + usize::from(is_wide(c))).sum()
}

fn prose_lines(text: &str, layout: &Layout) -> Vec<Line> {
    let (mut lines, mut offset, mut after_gap) = (Vec::new(), 0, false);
    // The open fence, and how many lines there were before it.
    let mut fence: Option<(&str, usize)> = None;
    for raw in text.split_inclusive('\n').flat_map(hot(split_at_rare_breaks)) {
        let blank = |c: char| c.is_whitespace() || c == '\u{feff}';
        let start = offset + raw.len() - raw.trim_start_matches(blank).len();
        let line = raw.trim_matches(blank);
        let second_half_of_crlf = raw == "\n" && text[..offset].ends_with('\r');
        offset += raw.len();
        if line.is_empty() {
            after_gap |= !second_half_of_crlf;
            continue;
        }
        // A fence hides its lines only once it closes, so that a stray one costs nothing.
        let marker = ["```", "~~~", "$$"].into_iter().find(|m| line.starts_with(m) && !line[m.len()..].contains(m));
        match (fence, marker) {
            (Some((open, kept)), _) if line.ends_with(open) => {
                lines.truncate(kept);
                (fence, after_gap) = (None, true);
            }
            (None, Some(marker)) => fence = Some((marker, lines.len())),
            _ => {
                let span = Span::new(start, start + line.len());
                let block =
                    layout.blocks[layout.blocks.partition_point(|block| block.span.end <= span.start)..].first();
                let block = block.filter(|block| block.span.start <= span.start);
                let kind = match block.map(|block| block.kind) {
                    Some(kind) => kind,
                    None if line.starts_with('|') => Kind::Cell(0),
                    None => Kind::Paragraph,
                };
                let is_code = span.among(&layout.code).iter().any(|code| code.contains(span));
                let is_rule = line.len() > 2 && line.chars().all(|c| "|-:= ".contains(c));
                if !is_code && !is_rule && !matches!(kind, Kind::Code | Kind::Formula | Kind::Aside) {
                    let width = width(line);
                    let indent = raw
                        .chars()
                        .take(32)
                        .map_while(|c| [(' ', 1), ('\t', 4)].iter().find(|it| it.0 == c))
                        .map(|it| it.1)
                        .sum();
                    let opens_block = block.is_some_and(|block| block.span.start as usize >= offset - raw.len());
                    lines.push(Line { span, continues: false, kind, indent, opens_block, after_gap, width });
                }
                after_gap = false;
            }
        }
    }
    lines
}

/// A list of references goes on from its title until a heading or plain prose.
fn without_asides(text: &str, mut lines: Vec<Line>) -> Vec<Line> {
    let mut in_aside = false;
    lines.retain(|line| {
        let words = line.span.of(text);
        if in_aside {
            let is_cited = starts_with_label(words)
                || words.starts_with(['[', '［'])
                || words.contains("19")
                || words.contains("20");
            let is_prose =
                words.contains('。') || [" is ", " are ", " was ", " were "].iter().any(|verb| words.contains(verb));
            in_aside = !line.kind.is_heading() && !words.starts_with('#') && (is_cited || !is_prose);
        }
        in_aside |= opens_references(words);
        !(in_aside || is_contents_entry(words) || is_reference(words))
    });
    lines
}

fn is_page_number(line: &str) -> bool {
    let rest = line.strip_prefix("Page").unwrap_or(line);
    line.len() < 40
        && line.chars().any(char::is_numeric)
        && rest.chars().all(|c| c.is_numeric() || c.is_whitespace() || "-–—－·/第页頁共，of".contains(c))
}

/// A running head is a short line that recurs beside page numbers, or that holds one.
fn without_page_furniture(text: &str, mut lines: Vec<Line>) -> Vec<Line> {
    let numbers: Vec<bool> = lines.iter().map(|line| is_page_number(line.span.of(text))).collect();
    let heads: Vec<Option<String>> = (lines.iter().enumerate())
        .map(|(at, line)| {
            let words = line.span.of(text);
            let by_number = numbers[at.saturating_sub(1)..numbers.len().min(at + 2)].contains(&true);
            let numbered = words.ends_with(['页', '頁']) && words.contains('第');
            ((by_number || numbered)
                && line.width <= 100
                && !line.kind.is_heading()
                && !words.starts_with('#')
                && !words.contains(['。', '，']))
            .then(|| words.chars().filter(|c| c.is_alphabetic()).collect())
        })
        .collect();
    let mut repeats: FxHashMap<&str, usize> = FxHashMap::default();
    for head in heads.iter().flatten() {
        *repeats.entry(head).or_default() += 1;
    }
    let mut keep = numbers.iter().zip(&heads).map(|(n, head)| !n && head.as_deref().is_none_or(|h| repeats[h] < 2));
    lines.retain(|_| keep.next() == Some(true));
    lines
}

/// Whether the line has the shape "term：meaning".
fn is_entry(line: &str) -> bool {
    line.chars().take(20).find(|c| "：:，,。".contains(*c)).is_some_and(|c| "：:".contains(c))
}

/// Whether a line runs to the margin: no line near it is much longer, and some that stop in mid-sentence are as long.
fn fills_measure(text: &str, lines: &[Line], at: usize) -> bool {
    let (width, nearby) = (lines[at].width, at.saturating_sub(NEARBY)..lines.len().min(at + NEARBY + 1));
    let others = || nearby.clone().filter(|&other| other != at).map(|other| &lines[other]);
    let fellows = others().filter(|other| other.width.abs_diff(width) <= 2 + width / 16).count();
    let longer = others().filter(|other| other.width > width + 4 + width / 6).count();
    let has_stops = others().any(|other| other.span.of(text).contains(['。', '.', '；']));
    fellows > longer && (has_stops || fellows > 3)
}

/// Whether the line at this place goes on from the one before.
#[inline(never)]
fn is_wrapped(text: &str, lines: &[Line], at: usize) -> bool {
    let (line, next, previous) = (&lines[at - 1], &lines[at], lines[..at - 1].last());
    let (words, next_words) = (line.span.of(text), next.span.of(text));
    let is_apart = |line: &Line| line.kind.is_heading() || line.kind.is_cell() || line.span.of(text).starts_with('#');
    if ends_sentence(words)
        || is_apart(line)
        || is_apart(next)
        || words.contains(['\t', '|'])
        || next_words.contains('\t')
    {
        return false;
    }
    let is_other_kind = next.opens_block && (line.kind != next.kind || next.kind != Kind::Paragraph);
    if is_other_kind || starts_with_label(next_words) || (!line.continues && is_headword(words)) {
        return false;
    }
    if words.ends_with(['，', ',', '、']) || next_words.starts_with(['，', '。', '、', '；', '）']) {
        return true;
    }
    let alike = |other: &Line| line.width.abs_diff(other.width) * 8 <= line.width;
    let punctuated = |words: &str| words.contains(['，', '。', '、', ',', '.', '；']);
    let full = line.width * 100 >= next.width * 80;
    // Text pasted into a document from a PDF has a paragraph for each line, all of one width.
    let is_block = next.opens_block && !alike(next) && !previous.is_some_and(alike);
    if !full || is_block || (is_entry(words) && is_entry(next_words)) || opens_entry(words, next_words) {
        false
    } else if WRAPPED_WIDTHS.contains(&line.width) {
        // Paragraphs that have no final stop are as long as they happen to be.
        let is_cut = fills_measure(text, lines, at - 1) || (!next.after_gap && next_words.contains(['。', '.', '；']));
        is_cut && (punctuated(words) || (!next.after_gap && (punctuated(next_words) || alike(next))))
    } else {
        let in_column = alike(next) || (line.continues && previous.is_some_and(alike));
        let in_prose = line.continues || punctuated(words) || punctuated(next_words);
        (NARROWEST_COLUMN..*WRAPPED_WIDTHS.start()).contains(&line.width) && !next.after_gap && in_column && in_prose
    }
}
