//! Cuts a document into the passages that the reader takes in at once. Training reads the same passages.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::pieces::{Piece, Splitter, Standing, length, opens_paragraph};
use crate::analysis::blocks::Blocks;
use crate::text::layout::Kind;
use crate::text::{Context, Document};

/// Sentences are added to a passage until it would have more pieces than this.
const USUAL_PIECES: usize = 320;
/// What a long sentence has beyond this is not read.
const MOST_PIECES: usize = 400;
/// A paragraph of fewer pieces may be a headword, so it stays in one passage with what follows it.
const SHORT_LINE: usize = 24;
/// Of the outline above a passage, and of each of its lines.
const OUTLINE_PIECES: usize = 48;
const OUTLINE_LINE_PIECES: usize = 24;

#[derive(Clone, Serialize, Deserialize)]
pub struct Passage {
    pub sentences: Range<usize>,
    /// The headings and parent items that it stands under, outermost first. They are marked in their own passages.
    pub outline: Vec<Piece>,
    pub pieces: Vec<Piece>,
}

impl Passage {
    /// By its place among those of the outline and then the others.
    pub fn piece(&self, at: usize) -> Option<&Piece> {
        self.outline.get(at).or_else(|| self.pieces.get(at - self.outline.len()))
    }
}

/// A passage before it is cut into pieces.
struct Extent {
    sentences: Range<usize>,
    pieces: usize,
}

/// The sentences that say what this one is about, innermost first: the opening of its own paragraph, and then each
/// heading, parent item and lead-in of a list above it.
fn sentences_above(doc: &Document, blocks: &Blocks, sentence: usize) -> Vec<usize> {
    let own = blocks.of(sentence);
    let parents = std::iter::successors(own.parent, |&parent| blocks.all[parent].parent);
    let above = parents.map(|parent| match &blocks.all[parent].sentences {
        lead_in if doc.sentences[lead_in.start].kind == Kind::Paragraph => lead_in.end - 1,
        line => line.start,
    });
    Some(own.sentences.start).filter(|&opening| opening < sentence).into_iter().chain(above).collect()
}

fn outline(splitter: &Splitter, above: &[usize]) -> Vec<Piece> {
    let mut outline = Vec::new();
    for &sentence in above {
        let mut line = splitter.pieces(sentence, Standing::Outline);
        line.truncate(OUTLINE_LINE_PIECES);
        if outline.len() + line.len() > OUTLINE_PIECES {
            break;
        }
        outline.splice(..0, line);
    }
    outline
}

/// In reading order. Those with no Chinese are left out.
fn extents(doc: &Document) -> Vec<Extent> {
    // Runs of sentences that must not be parted.
    let mut units: Vec<Extent> = Vec::new();
    let mut after_short_line = false;
    for (at, sentence) in doc.sentences.iter().enumerate() {
        let pieces = length(doc, at);
        append(&mut units, Extent { sentences: at..at + 1, pieces }, if after_short_line { USUAL_PIECES } else { 0 });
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
pub fn passages(context: &Context) -> Vec<Passage> {
    let (splitter, blocks) = (Splitter::new(context), Blocks::new(context.doc));
    let passage = |Extent { sentences, pieces }| Passage {
        outline: outline(&splitter, &sentences_above(context.doc, &blocks, sentences.start)),
        pieces: sentences.clone().flat_map(|at| splitter.pieces(at, Standing::Body)).take(pieces).collect(),
        sentences,
    };
    extents(context.doc).into_iter().map(passage).collect()
}
