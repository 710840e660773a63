//! The pieces of a sentence, each with what the reader cannot see in its text.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::text::layout::Kind;
use crate::text::span::Span;
use crate::text::{Context, Document, Tag, Tokens};

/// A title of Wikipedia's is looked for in so many words at most.
const LONGEST_TITLE: usize = 5;

/// What a piece's traits stand for, in their order. A model's file names those that it takes.
pub const TRAITS: [&str; 10] =
    ["tag", "place_in_word", "emphasis", "role", "spread", "repeats", "count", "block", "title", "outline"];

/// One Chinese character, any other token, or the break before a paragraph.
#[derive(Clone, Serialize, Deserialize)]
pub struct Piece {
    pub text: Box<str>,
    /// `None` for a break.
    pub folded: Option<Span>,
    pub sentence: u32,
    pub traits: [u8; TRAITS.len()],
}

/// Whether a sentence is read for itself, or only stands above the passage as a heading or a parent item.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Standing {
    Body,
    Outline,
}

pub(super) struct Splitter<'a> {
    context: &'a Context<'a>,
    /// By token: how often its word has stood before the next one so far, up to 3.
    repeats: Vec<u8>,
}

/// 0 for plain text, 1 for an item and 2 for a heading.
fn role(kind: Kind) -> u8 {
    u8::from(kind.is_item()) + 2 * u8::from(kind.is_heading())
}

/// The kind of block in more detail, with its level or depth.
fn block(kind: Kind) -> u8 {
    match kind {
        Kind::Heading(level) => level.clamp(1, 4),
        Kind::Item(depth) => 5 + depth.min(3),
        Kind::Cell(_) => 9,
        Kind::Caption | Kind::Note => 10,
        _ => 0,
    }
}

/// 0 for what stands alone, and else 1, 2 and 3 for the first, the middle and the last.
fn place(is_first: bool, is_last: bool) -> u8 {
    match (is_first, is_last) {
        (true, true) => 0,
        (true, false) => 1,
        (false, false) => 2,
        (false, true) => 3,
    }
}

pub(super) fn opens_paragraph(doc: &Document, sentence: usize) -> bool {
    sentence == 0 || doc.sentences[sentence - 1].paragraph != doc.sentences[sentence].paragraph
}

/// How many pieces a sentence has.
pub(super) fn length(doc: &Document, sentence: usize) -> usize {
    let words = doc.sentences[sentence].tokens.clone().map(|token| doc.word(token));
    let pieces = words.map(|word| if word.chinese { word.chars as usize } else { 1 });
    usize::from(opens_paragraph(doc, sentence)) + pieces.sum::<usize>()
}

impl<'a> Splitter<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        let (doc, mut pairs, mut repeats) = (context.doc, FxHashMap::<(u32, u32), u8>::default(), Vec::new());
        for sentence in doc.sentences.iter().map(|sentence| &doc.tokens[sentence.tokens.clone()]) {
            for (at, token) in sentence.iter().enumerate() {
                let partner =
                    sentence.get(at + 1).filter(|next| next.tag.is_nominal()).map_or(u32::MAX, |next| next.word);
                let uses = pairs.entry((token.word, partner)).or_default();
                repeats.push(std::mem::replace(uses, (*uses + 1).min(3)));
            }
        }
        Self { context, repeats }
    }

    /// For each of these tokens, 1 more than its place in the longest title that holds it, or 0 if none does.
    fn places_in_titles(&self, tokens: Tokens) -> Vec<u8> {
        let mut places = Vec::with_capacity(tokens.len());
        while places.len() < tokens.len() {
            let start = tokens.start + places.len();
            let mut ends = (start + 1..=tokens.end.min(start + LONGEST_TITLE)).rev();
            match ends.find(|&end| self.context.is_title(start..end)) {
                Some(end) => places.extend((start..end).map(|token| 1 + place(token == start, token + 1 == end))),
                None => places.push(0),
            }
        }
        places
    }

    pub fn pieces(&self, at: usize, standing: Standing) -> Vec<Piece> {
        let doc = self.context.doc;
        let sentence = &doc.sentences[at];
        let (role, block, outline) =
            (role(sentence.kind), block(sentence.kind), u8::from(standing == Standing::Outline));
        let mut pieces = Vec::new();
        if opens_paragraph(doc, at) || standing == Standing::Outline {
            let traits = [Tag::Punctuation as u8, 0, 0, role, 0, 0, 0, block, 0, outline];
            pieces.push(Piece { text: "\n".into(), folded: None, sentence: at as u32, traits });
        }
        for (token, title) in sentence.tokens.clone().zip(self.places_in_titles(sentence.tokens.clone())) {
            let (word, tag) = (doc.word(token), doc.tokens[token].tag as u8);
            let emphasis = u8::from(!doc.span(token..token + 1).among(&doc.emphasis).is_empty());
            let (spread, repeats) = (self.context.usage(token).spread / 3, self.repeats[token]);
            let count = word.count.ilog2().min(3) as u8;
            let mut push = |start: usize, end: usize| {
                let place = place(start == 0, end == word.text.len());
                let traits = [tag, place, emphasis, role, spread, repeats, count, block, title, outline];
                let folded = Some(Span::new(start, end).shifted(doc.tokens[token].folded.start as usize));
                pieces.push(Piece { text: word.text[start..end].into(), folded, sentence: at as u32, traits });
            };
            if word.chinese {
                for (start, c) in word.text.char_indices() {
                    push(start, start + c.len_utf8());
                }
            } else {
                push(0, word.text.len());
            }
        }
        pieces
    }
}
