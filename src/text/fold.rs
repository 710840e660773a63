//! The folded form of a text, on which all matching works, and the way back to the user's own spelling.
//!
//! Folding simplifies the script, halves widths, lowers case, joins wrapped lines, and drops labels and the
//! spaces beside Chinese characters. Each paragraph ends in a line feed, and a tab separates table cells.

use serde::{Deserialize, Serialize};

use super::Key;
use super::finder::Finder;
use super::noise::{Noise, noise};
use super::normal_forms::compose;
use super::outline::{Passage, Section, passages, sections_of};
use super::script::{fold_char, is_spaced, is_wide, simplify, unify_radical};
use super::shapes::spaced_term;
use crate::text::layout::{Kind, Layout};
use crate::text::span::Span;

/// Stands for a formula, a piece of code or an address.
pub(super) const OPAQUE: char = '\u{fffc}';
const STRIDE: usize = 32;
/// In characters, of a term with what is in brackets after it.
const LONGEST_BEFORE_DASH: usize = 16;

#[derive(Serialize, Deserialize)]
pub(super) struct Paragraph {
    pub folded: Span,
    /// With its label.
    pub source: Span,
    pub kind: Kind,
    /// Whether it has a number as a clause or a section.
    pub is_numbered: bool,
    pub has_label: bool,
}

/// From `folded` up to the next anchor, the folded text follows the source byte for byte, or, if the lengths
/// differ, is the image of one source character or piece of noise.
#[derive(Serialize, Deserialize)]
struct Anchor {
    folded: u32,
    source: Span,
    exact: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Folded {
    pub text: String,
    pub paragraphs: Vec<Paragraph>,
    pub sections: Vec<Section>,
    anchors: Vec<Anchor>,
    /// The anchor that holds every [`STRIDE`]th byte. Ranking looks up each occurrence of each term, and this
    /// spares it a search of all the anchors.
    strides: Vec<u32>,
}

/// Folding leaves such a character alone, but for its script.
fn is_common_han(c: char) -> bool {
    ('\u{4E00}'..='\u{9FFF}').contains(&c)
}

/// The folded form of a word or phrase, as a key to match it by.
pub fn fold(phrase: &str) -> String {
    if phrase.chars().all(is_common_han) {
        return simplify(phrase).into_owned();
    }
    let mut pieces = Vec::new();
    fold_line(phrase, Span::new(0, phrase.len()), &[], |_, c| c == '\t', &mut pieces);
    simplify(&pieces.iter().map(|piece| piece.0).collect::<String>()).trim().replace('\t', " ")
}

/// Every place where `text` has one of `phrases`, however either is spelled. A word of another alphabet must stand
/// whole. The spans are in no order, and may overlap.
pub fn find_all(text: &str, phrases: &[&str]) -> Vec<Span> {
    let folded = Folded::new(text, &Layout::default());
    let finder = Finder::new(&phrases.iter().map(|phrase| Key::of(phrase)).collect::<Vec<_>>());
    finder.matches(&folded.text).map(|(_, span)| folded.source(span)).collect()
}

/// Notes set a meaning after its term with a long dash as often as with a colon: 素烧——第一次烧制.
fn colon_for_dash(pieces: &mut Vec<(char, Span)>) {
    let is_of_name = |c: char| c.is_alphanumeric() || " ()/".contains(c);
    let Some(at) = pieces.iter().take(LONGEST_BEFORE_DASH).position(|piece| !is_of_name(piece.0)) else { return };
    let dashes = pieces[at..].iter().take_while(|piece| piece.0 == '—').count();
    if at > 1 && dashes > 1 && at + dashes < pieces.len() {
        let span = Span { start: pieces[at].1.start, end: pieces[at + dashes - 1].1.end };
        pieces.splice(at..at + dashes, [(':', span)]);
    }
}

impl Folded {
    pub fn new(text: &str, layout: &Layout) -> Self {
        let passages = passages(text, layout);
        let mut folded = Self { sections: sections_of(text, &passages), ..Self::default() };
        let mut pieces: Vec<(char, Span)> = Vec::new();
        for passage in passages {
            pieces.clear();
            let (first, kind) = (passage.lines[0], passage.block.kind);
            let term_end = spaced_term(first.of(text)).filter(|_| kind == Kind::Paragraph || kind.is_item());
            for &span in &passage.lines {
                let tab = term_end.map(|end| first.start as usize + end);
                let is_tab = |at: usize, c: char| c == '\t' || Some(at) == tab || (c == '|' && kind.is_cell());
                fold_line(text, span, span.among(&layout.code), is_tab, &mut pieces);
            }
            if !kind.is_heading() {
                colon_for_dash(&mut pieces);
            }
            folded.push_paragraph(&pieces, &passage);
        }
        let mut anchor = 0;
        for at in (0..folded.text.len() as u32).step_by(STRIDE) {
            anchor = folded.anchor_from(anchor, at);
            folded.strides.push(anchor as u32);
        }
        folded
    }

    #[inline(never)]
    fn push_paragraph(&mut self, pieces: &[(char, Span)], passage: &Passage) {
        let (start, source) = (self.text.len(), passage.block.span);
        let plain: String = pieces.iter().map(|piece| piece.0).collect();
        for (c, &(_, span)) in simplify(&plain).chars().zip(pieces) {
            let exact = c.len_utf8() == span.range().len() && c != OPAQUE;
            match self.anchors.last_mut() {
                Some(last) if exact && last.exact && last.source.end == span.start => last.source.end = span.end,
                _ => self.anchors.push(Anchor { folded: self.text.len() as u32, source: span, exact }),
            }
            self.text.push(c);
        }
        if self.text.len() > start {
            let (kind, is_numbered, has_label) = (passage.block.kind, passage.number.is_some(), passage.has_label);
            self.paragraphs.push(Paragraph {
                folded: Span::new(start, self.text.len()),
                source,
                kind,
                is_numbered,
                has_label,
            });
            let end = Span { start: source.end, end: source.end };
            self.anchors.push(Anchor { folded: self.text.len() as u32, source: end, exact: false });
            self.text.push('\n');
        }
    }

    /// The anchor that holds the folded byte `at`, given one that is no later.
    #[inline]
    fn anchor_from(&self, earlier: usize, at: u32) -> usize {
        earlier + self.anchors[earlier + 1..].iter().take_while(|anchor| anchor.folded <= at).count()
    }

    /// Where a non-empty stretch of the folded text came from.
    pub fn source(&self, folded: Span) -> Span {
        let holding = |at: u32| &self.anchors[self.anchor_from(self.strides[at as usize / STRIDE] as usize, at)];
        let (first, last) = (holding(folded.start), holding(folded.end - 1));
        Span {
            start: first.source.start + if first.exact { folded.start - first.folded } else { 0 },
            end: if last.exact { last.source.start + folded.end - last.folded } else { last.source.end },
        }
    }

    /// How the user spells a stretch of the folded text, less the spaces, line wraps and pinyin inside it.
    pub fn spelling(&self, text: &str, folded: Span) -> String {
        let (mut spelling, mut done) = (String::new(), 0);
        for (at, c) in folded.of(&self.text).char_indices() {
            let source = self.source(Span::new(at, at + c.len_utf8()).shifted(folded.start as usize));
            if c == ' ' {
                spelling.push(' ');
            } else if source.end > done {
                spelling.extend(source.of(text).chars().map(unify_radical));
                done = source.end;
            }
        }
        spelling
    }
}

/// Appends the folded characters of one line, each with its source. The line break before it counts as a space.
#[inline(never)]
fn fold_line(
    text: &str,
    line: Span,
    mut code: &[Span],
    is_tab: impl Fn(usize, char) -> bool,
    pieces: &mut Vec<(char, Span)>,
) {
    let (mut at, end) = (line.start as usize, line.end as usize);
    let (mut gap, mut previous, mut after_tab) = (1, ' ', false);
    while let Some(c) = text[at..end].chars().next() {
        // Most characters are Chinese ones in the middle of a run.
        if gap == 0 && is_common_han(c) && code.first().is_none_or(|span| span.start as usize > at) {
            pieces.push((c, Span::new(at, at + c.len_utf8())));
            (at, previous) = (at + c.len_utf8(), c);
            continue;
        }
        let found = match code.first() {
            Some(span) if span.start as usize <= at => {
                code = &code[1..];
                Some(Noise::Opaque((span.end as usize).clamp(at, end) - at))
            }
            _ if super::is_han(c) => None,
            _ => noise(&text[at..end], previous),
        };
        let (c, length) = match found {
            Some(Noise::Silent(length) | Noise::Opaque(length @ 0)) => {
                at += length;
                continue;
            }
            Some(Noise::Opaque(length)) => (OPAQUE, length),
            None => (c, c.len_utf8()),
        };
        let span = Span::new(at, at + length);
        (at, previous) = (at + length, c);
        if c.is_whitespace() || c.is_control() || is_tab(span.start as usize, c) {
            (gap, after_tab) = (gap + 1, after_tab || is_tab(span.start as usize, c));
            continue;
        }
        // An accent typed apart from its letter.
        let accented = pieces.last_mut().filter(|_| gap == 0 && ('\u{300}'..='\u{36f}').contains(&c));
        if let Some((composed, letter)) = accented.and_then(|last| Some((compose(last.0, c)?, last))) {
            *letter = (composed, Span { end: span.end, ..letter.1 });
            continue;
        }
        fold_char(c, |folded| {
            if let Some(&(last, before)) = pieces.last().filter(|_| gap > 0) {
                let between = Span { start: before.end, end: span.start };
                let wrapped_at_hyphen = last == '-' && span.start == line.start;
                if after_tab || gap > 3 || (gap == 3 && is_wide(last)) {
                    pieces.push(('\t', between));
                } else if !is_wide(last)
                    && !is_wide(folded)
                    && (is_spaced(last) || is_spaced(folded))
                    && !wrapped_at_hyphen
                {
                    pieces.push((' ', between));
                }
            }
            (gap, after_tab) = (0, false);
            pieces.push((folded, span));
        });
    }
}
