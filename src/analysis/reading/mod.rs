//! What does a small neural model see when it reads the text closely?

mod passages;
#[cfg(feature = "engine")]
mod reader;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use xxhash_rust::xxh3::xxh3_64;

pub use passages::{Passage, Piece, by_priority, passages};
#[cfg(feature = "engine")]
pub use reader::{Reader, ReaderError};

use crate::learn::leaning;
use crate::text::span::Span;

/// The reader's model, in a folder of models.
pub const FILE: &str = "reader.onnx";

/// What the reader says of one piece, each as a chance. The order is that of `Mark` in training/examples.py.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Marks {
    /// Of a name that belongs in a glossary: the piece begins it, ends it, or is anywhere in it.
    pub begins: f32,
    pub ends: f32,
    pub inside: f32,
    /// Of that name: the text teaches it, defines it here, or says here at least a part of what it is.
    pub taught: f32,
    pub defined: f32,
    pub told_of: f32,
    /// It is another name for one just given.
    pub renames: f32,
    pub in_definition: f32,
}

/// The marks of all that was read, by place in the folded text.
#[derive(Serialize, Deserialize)]
pub struct Reading {
    /// A hash of the passages that were read.
    passages: u64,
    #[serde(with = "crate::text::span::packed")]
    places: Vec<Span>,
    marks: Vec<Marks>,
}

/// A reading as one block of bytes, for whoever only keeps it and hands it back.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PackedReading(Arc<ByteBuf>);

impl PackedReading {
    pub(super) fn unpacked(&self) -> Option<Reading> {
        postcard::from_bytes(&self.0).ok()
    }
}

fn bytes_of(value: &(impl Serialize + ?Sized)) -> Vec<u8> {
    postcard::to_stdvec(value).expect("passages and marks are plain data")
}

/// A name has no more pieces.
const LONGEST_NAME: usize = 16;
/// A stretch that is at least this likely to be a name is weighed as one.
const LEAST_PROPOSED: f32 = 0.12;
/// The reader learned from glossaries, which take fewer sentences for definitions than labellers of sentences do.
const EVEN_DEFINITION: f32 = 0.3;

impl Reading {
    /// `marks` has a list for each passage, with one for each of its pieces.
    pub fn new(passages: &[Passage], marks: Vec<Vec<Marks>>) -> Self {
        let pieces = passages.iter().zip(marks).flat_map(|(passage, marks)| passage.pieces.iter().zip(marks));
        let (places, marks) = pieces.filter_map(|(piece, marks)| Some((piece.folded?, marks))).unzip();
        Self { passages: xxh3_64(&bytes_of(passages)), places, marks }
    }

    pub(super) fn is_of(&self, passages: &[Passage]) -> bool {
        self.passages == xxh3_64(&bytes_of(passages))
    }

    pub(super) fn packed(&self) -> PackedReading {
        PackedReading(Arc::new(bytes_of(self).into()))
    }

    /// Those of a stretch of the folded text. Empty if it was not read.
    pub fn of(&self, folded: Span) -> &[Marks] {
        let first = self.places.partition_point(|place| place.end <= folded.start);
        &self.marks[first..first + folded.among(&self.places[first..]).len()]
    }

    /// How likely it is that a sentence defines some term, on the scale of the definition model's scores.
    pub fn defining(&self, sentence: Span) -> Option<f32> {
        let marks = Some(self.of(sentence)).filter(|marks| !marks.is_empty())?;
        let named = marks.iter().map(|marks| marks.defined).fold(0.0, f32::max);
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
}

/// How likely it is that these pieces are one whole name.
pub fn as_name(marks: &[Marks]) -> f32 {
    let (Some(first), Some(last)) = (marks.first(), marks.last()) else { return 0.0 };
    let unbroken = marks.windows(2).map(|pair| 1.0 - pair[0].ends.min(pair[1].begins)).fold(1.0, f32::min);
    let inside = marks.iter().map(|marks| marks.inside).fold(1.0, f32::min);
    first.begins.min(last.ends).min(inside) * unbroken
}

/// The mean of one mark over some pieces.
#[inline]
pub fn mean(marks: &[Marks], mark: fn(&Marks) -> f32) -> f32 {
    marks.iter().map(mark).sum::<f32>() / marks.len().max(1) as f32
}
