//! What does a small neural model see when it reads the text closely?

#[cfg(feature = "engine")]
mod graph;
#[cfg(feature = "engine")]
mod interface;
mod marks;
mod passages;
mod pieces;
#[cfg(feature = "engine")]
mod reader;

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use xxhash_rust::xxh3::xxh3_64;

pub use marks::{MARKS, Marks, POINTERS, Said, TARGETS, Target, as_name, mean, most};
pub use passages::{Passage, passages};
pub use pieces::{Piece, TRAITS};
#[cfg(feature = "engine")]
pub use reader::{Reader, ReaderError};

use crate::learn::leaning;
use crate::methods::coreference::Opinion;
use crate::text::Document;
use crate::text::span::Span;

/// The reader's model, in a folder of models.
pub const FILE: &str = "reader.onnx";

/// The marks of all that was read, by place in the folded text.
pub struct Reading {
    places: Vec<Span>,
    marks: Vec<Marks>,
    /// The sentences of each passage.
    passages: Vec<Range<usize>>,
}

/// A hash of the passages that were read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ReadingId(pub u64);

/// What was said of one chapter's passages, as a block of bytes to keep and hand back.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PackedReading {
    pub id: ReadingId,
    said: Arc<ByteBuf>,
}

fn bytes_of(value: &(impl Serialize + ?Sized)) -> Vec<u8> {
    postcard::to_stdvec(value).expect("passages and marks are plain data")
}

pub(super) fn id_of(passages: &[Passage]) -> ReadingId {
    ReadingId(xxh3_64(&bytes_of(passages)))
}

impl PackedReading {
    /// It takes what [`Reading::new`] does.
    pub fn new(passages: &[Passage], said: &[Vec<Said>]) -> Self {
        Self { id: id_of(passages), said: Arc::new(bytes_of(said).into()) }
    }
}

/// A name has no more pieces.
const LONGEST_NAME: usize = 16;
/// A stretch that is at least this likely to be a name is weighed as one.
const LEAST_PROPOSED: f32 = 0.12;
/// The reader learned from glossaries, which take fewer sentences for definitions than labellers of sentences do.
const EVEN_DEFINITION: f32 = 0.3;

impl Reading {
    /// `said` has a list for each passage, with an item for each of its pieces.
    pub fn new(passages: &[Passage], said: &[Vec<Said>]) -> Self {
        let (mut places, mut marks) = (Vec::new(), Vec::new());
        for (passage, said) in passages.iter().zip(said) {
            for (at, (piece, said)) in (passage.outline.len()..).zip(passage.pieces.iter().zip(said)) {
                // A piece points at itself to say that the passage has no target for it.
                let end_of = |target: usize| Some(passage.piece(target).filter(|_| target != at)?.folded?.end);
                if let Some(place) = piece.folded {
                    places.push(place);
                    marks.push(Marks::new(said, end_of));
                }
            }
        }

        Self { places, marks, passages: passages.iter().map(|it| it.sentences.clone()).collect() }
    }

    /// `passages` are those that it was packed with. `None` if its bytes are damaged.
    pub(super) fn unpacked(packed: &PackedReading, passages: &[Passage]) -> Option<Self> {
        Some(Self::new(passages, &postcard::from_bytes::<Vec<Vec<Said>>>(&packed.said).ok()?))
    }

    /// Those of a stretch of the folded text. Empty if it was not read.
    pub fn of(&self, folded: Span) -> &[Marks] {
        let first = self.places.partition_point(|place| place.end <= folded.start);
        &self.marks[first..first + folded.among(&self.places[first..]).len()]
    }

    /// How likely it is that a sentence defines some term, on the scale of the definition model's scores.
    pub fn defining(&self, sentence: Span) -> Option<f32> {
        let marks = Some(self.of(sentence)).filter(|marks| !marks.is_empty())?;
        let named = most(marks, |marks| marks.defined);
        Some(leaning(named.midpoint(mean(marks, |marks| marks.in_definition)), EVEN_DEFINITION))
    }

    /// The stretches of the folded text that the reader takes for names, whatever the segmenter made of them.
    pub fn names(&self) -> Vec<Span> {
        let mut names = Vec::new();
        for first in (0..self.marks.len()).filter(|&first| self.marks[first].begins > LEAST_PROPOSED) {
            let is_joined = |&last: &usize| last == first || self.places[last].start <= self.places[last - 1].end + 1;
            let ends = (first..self.marks.len()).take(LONGEST_NAME).take_while(is_joined);
            let ends = ends.take_while(|&last| self.marks[last].inside > LEAST_PROPOSED);
            let likely = ends.filter(|&last| as_name(&self.marks[first..=last]) > LEAST_PROPOSED);
            names.extend(likely.map(|last| Span { start: self.places[first].start, end: self.places[last].end }));
        }
        names
    }

    /// For each token, what the reader made of it as a part of a mention. `None` if it marks no mentions.
    pub fn opinions(&self, doc: &Document) -> Option<Vec<Opinion>> {
        let mut opinions = vec![Opinion::default(); doc.tokens.len()];
        for sentences in &self.passages {
            let tokens = doc.sentences[sentences.start].tokens.start..doc.sentences[sentences.end - 1].tokens.end;
            for token in tokens.clone() {
                let marks = self.of(doc.tokens[token].folded);
                let (Some(first), Some(last)) = (marks.first(), marks.last()) else { continue };
                let token_ending_at = |end: u32| doc.tokens.partition_point(|token| token.folded.end < end);
                opinions[token] = Opinion {
                    opens: first.opens_mention,
                    closes: last.closes_mention,
                    inside: mean(marks, |marks| marks.in_mention),
                    antecedents: last.antecedent.0.map(|(end, chance)| (token_ending_at(end), chance)),
                    first_in_sight: tokens.start,
                };
            }
        }
        opinions.iter().any(|opinion| opinion.inside > 0.0).then_some(opinions)
    }
}
