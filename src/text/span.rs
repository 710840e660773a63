//! Places in a text.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// A half-open range of UTF-8 bytes. Unless a name says "folded", it points into the text as the user gave it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// Texts are refused long before they reach 4 GB, so offsets fit.
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline]
    pub fn of(self, text: &str) -> &str {
        &text[self.range()]
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }

    #[inline]
    pub fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    #[inline]
    pub fn shifted(self, by: usize) -> Self {
        Self::new(self.start as usize + by, self.end as usize + by)
    }

    /// What of it lies inside `outer`, counted from the start of that.
    pub fn inside(self, outer: Self) -> Option<Self> {
        let [start, end] = [self.start, self.end].map(|at| at.clamp(outer.start, outer.end) - outer.start);
        (start < end).then_some(Self { start, end })
    }

    /// A key to sort by start, and among those of one start the longest first.
    #[inline]
    pub fn outer_first(self) -> u64 {
        u64::from(self.start) << 32 | u64::from(!self.end)
    }

    /// In order, without those that overlap an earlier or a longer one.
    pub fn outermost(mut spans: Vec<Span>) -> Vec<Span> {
        spans.sort_unstable_by_key(|span| span.outer_first());
        spans.dedup_by(|later, earlier| later.overlaps(*earlier));
        spans
    }

    /// The members of `sorted`, which must be in order and disjoint, that overlap this span.
    pub fn among(self, sorted: &[Span]) -> &[Span] {
        let rest = &sorted[sorted.partition_point(|span| span.end <= self.start)..];
        &rest[..rest.partition_point(|span| span.start < self.end)]
    }
}

/// Converts between byte offsets and counts of Unicode scalar values, which files and labels use.
pub struct ScalarIndex<'a> {
    text: &'a str,
    /// The byte offset of every `STRIDE`th character.
    marks: Vec<usize>,
}

impl<'a> ScalarIndex<'a> {
    const STRIDE: usize = 64;

    pub fn new(text: &'a str) -> Self {
        let starts = text.char_indices().map(|(at, _)| at).chain([text.len()]);
        Self { text, marks: starts.step_by(Self::STRIDE).collect() }
    }

    pub fn scalar(&self, byte: u32) -> usize {
        let mark = self.marks.partition_point(|&at| at <= byte as usize) - 1;
        mark * Self::STRIDE + self.text[self.marks[mark]..byte as usize].chars().count()
    }

    /// `None` if the range is reversed or runs past the text.
    pub fn span(&self, [start, end]: [usize; 2]) -> Option<Span> {
        (start <= end).then_some(Span::new(self.byte(start)?, self.byte(end)?))
    }

    fn byte(&self, scalar: usize) -> Option<usize> {
        let from = *self.marks.get(scalar / Self::STRIDE)?;
        let mut starts = self.text[from..].char_indices().map(|(at, _)| from + at).chain([self.text.len()]);
        starts.nth(scalar % Self::STRIDE)
    }
}

/// For `#[serde(with)]`: a long list of spans as one block of bytes, which is quicker to read than its numbers one by one.
pub(crate) mod packed {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::Span;

    pub fn serialize<S: Serializer>(spans: &[Span], out: S) -> Result<S::Ok, S::Error> {
        out.serialize_bytes(
            &spans.iter().flat_map(|span| [span.start, span.end]).flat_map(u32::to_le_bytes).collect::<Vec<_>>(),
        )
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Span>, D::Error> {
        let bytes = serde_bytes::ByteBuf::deserialize(input)?;
        let pairs = bytes.as_chunks::<4>().0.as_chunks::<2>().0;
        Ok(pairs
            .iter()
            .map(|&[start, end]| Span { start: u32::from_le_bytes(start), end: u32::from_le_bytes(end) })
            .collect())
    }
}
