//! Cuts a document into the passages that the reader takes in at once. Training reads the same passages.

use std::ops::Range;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::text::layout::Kind;
use crate::text::span::Span;
use crate::text::{Context, Document, Tag};

/// Sentences are added to a passage until it would have more pieces than this.
const USUAL_PIECES: usize = 126;
/// What a long sentence has beyond this is not read.
const MOST_PIECES: usize = 190;
/// A paragraph of fewer pieces may be a headword, so it stays in one passage with what follows it.
const SHORT_LINE: usize = 24;
/// No more of a text is read, which is some forty pages.
const MOST_READ: usize = 60_000;
pub const TRAITS: usize = 7;

/// One Chinese character, any other token, or the break before a paragraph.
#[derive(Clone, Serialize, Deserialize)]
pub struct Piece {
    pub text: Box<str>,
    /// `None` for a break.
    pub folded: Option<Span>,
    pub sentence: u32,
    /// What the reader cannot see in so short a passage, each below 32: the tag, the place in the word, emphasis,
    /// the paragraph's role, how common the word is, and how often the text has had and will have it.
    pub traits: [u8; TRAITS],
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Passage {
    pub sentences: Range<usize>,
    pub pieces: Vec<Piece>,
}

struct Cutter<'a> {
    context: &'a Context<'a>,
    /// By token: how often its word has stood before the next one so far, up to 3.
    repeats: Vec<u8>,
}

impl<'a> Cutter<'a> {
    fn new(context: &'a Context<'a>) -> Self {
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

    fn passage(&self, Extent { sentences, pieces }: Extent) -> Passage {
        Passage { pieces: sentences.clone().flat_map(|at| self.pieces(at)).take(pieces).collect(), sentences }
    }

    fn pieces(&self, at: usize) -> Vec<Piece> {
        let doc = self.context.doc;
        let sentence = &doc.sentences[at];
        let role = match sentence.kind {
            Kind::Heading(_) => 2,
            Kind::Item(_) => 1,
            _ => 0,
        };
        let mut pieces = Vec::new();
        if opens_paragraph(doc, at) {
            let traits = [Tag::Punctuation as u8, 0, 0, role, 0, 0, 0];
            pieces.push(Piece { text: "\n".into(), folded: None, sentence: at as u32, traits });
        }
        for token in sentence.tokens.clone() {
            let (word, tag) = (doc.word(token), doc.tokens[token].tag);
            let emphasised = !doc.span(token..token + 1).among(&doc.emphasis).is_empty();
            let spread = self.context.usage(token).spread / 3;
            let count = word.count.ilog2().min(3) as u8;
            let mut push = |start: usize, end: usize, place: u8| {
                let traits = [tag as u8, place, emphasised.into(), role, spread, self.repeats[token], count];
                let folded = Some(Span::new(start, end).shifted(doc.tokens[token].folded.start as usize));
                pieces.push(Piece { text: word.text[start..end].into(), folded, sentence: at as u32, traits });
            };
            if !word.chinese || word.chars == 1 {
                push(0, word.text.len(), 0);
                continue;
            }
            for (start, c) in word.text.char_indices() {
                let end = start + c.len_utf8();
                let place = match (start == 0, end == word.text.len()) {
                    (true, _) => 1,
                    (_, false) => 2,
                    (_, true) => 3,
                };
                push(start, end, place);
            }
        }
        pieces
    }
}

fn opens_paragraph(doc: &Document, sentence: usize) -> bool {
    sentence == 0 || doc.sentences[sentence - 1].paragraph != doc.sentences[sentence].paragraph
}

/// A passage before it is cut into pieces, which for a whole book would take much memory.
struct Extent {
    sentences: Range<usize>,
    pieces: usize,
}

/// In reading order. Those with no Chinese are left out.
fn extents(doc: &Document) -> Vec<Extent> {
    // Runs of sentences that must not be parted.
    let mut units: Vec<Extent> = Vec::new();
    let mut after_short_line = false;
    for (at, sentence) in doc.sentences.iter().enumerate() {
        let words = sentence.tokens.clone().map(|token| doc.word(token));
        let pieces = usize::from(opens_paragraph(doc, at))
            + words.map(|word| if word.chinese { word.chars as usize } else { 1 }).sum::<usize>();
        append(&mut units, Extent { sentences: at..at + 1, pieces }, if after_short_line { MOST_PIECES } else { 0 });
        after_short_line = opens_paragraph(doc, at)
            && pieces < SHORT_LINE
            && !matches!(doc.text_at(sentence.tokens.end - 1), "。" | ";");
    }
    let mut extents = Vec::new();
    for unit in units {
        append(&mut extents, Extent { pieces: unit.pieces.min(MOST_PIECES), ..unit }, USUAL_PIECES);
    }
    extents.retain(|extent| doc.sentences[extent.sentences.clone()].iter().any(|sentence| doc.is_chinese(sentence)));
    extents
}

/// Joins `next` to the last one if they have no more than `room` pieces together.
fn append(extents: &mut Vec<Extent>, next: Extent, room: usize) {
    match extents.last_mut() {
        Some(last) if last.pieces + next.pieces <= room => {
            last.sentences.end = next.sentences.end;
            last.pieces += next.pieces;
        }
        _ => extents.push(next),
    }
}

/// All of them, in order.
pub fn passages<'a>(context: &'a Context<'a>) -> Vec<Passage> {
    let cutter = Cutter::new(context);
    extents(context.doc).into_iter().map(|extent| cutter.passage(extent)).collect()
}

/// Those that there is time to read, in order. `priority` is by sentence.
pub fn by_priority<'a>(context: &'a Context<'a>, priority: &[f32]) -> Vec<Passage> {
    let worth = |extent: &Extent| priority[extent.sentences.clone()].iter().copied().fold(0.0, f32::max);
    let (cutter, mut extents, mut pieces) = (Cutter::new(context), extents(context.doc), 0);
    extents.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
    extents.retain(|extent| {
        pieces += extent.pieces;
        pieces <= MOST_READ
    });
    extents.sort_by_key(|extent| extent.sentences.start);
    extents.into_iter().map(|extent| cutter.passage(extent)).collect()
}
