//! Which name the reader gives the words of a definition to.

use rustc_hash::FxHashMap;

use super::{Name, Text};
use crate::analysis::reading::{Marks, as_name};

/// A sentence is offered to a name that this share of it is given to, as a definition.
const OFFERED_FROM: f32 = 0.05;

impl Name {
    /// How surely the reader takes what ends at this place of the folded text for this name.
    pub fn ends_at(&self, text: &Text, end: u32) -> f32 {
        let at = self.mentions.partition_point(|mention| mention.folded.end < end);
        // A longer name may end at the same place.
        let surety = |folded| (2.0 * as_name(text.marks(folded))).min(1.0);
        self.mentions.get(at).filter(|it| it.folded.end == end).map_or(0.0, |mention| surety(mention.folded))
    }
}

impl Text<'_> {
    /// The chance that a piece, if it is in a definition, is in one of this name.
    pub fn owned_by(&self, name: &Name, marks: &Marks) -> f32 {
        marks.owner.at(|end| name.ends_at(self, end))
    }

    /// By the end of a name in the folded text: the sentences that the reader takes to define it.
    pub(super) fn owned_sentences(&self) -> FxHashMap<u32, Vec<usize>> {
        let mut owned: FxHashMap<u32, Vec<usize>> = FxHashMap::default();
        for at in (0..self.doc.sentences.len()).filter(|_| self.inputs.reading.is_some()) {
            let (all, mut shares) = (self.sentence_marks(at), FxHashMap::<u32, f32>::default());
            for marks in all {
                for (end, chance) in marks.owner.0 {
                    *shares.entry(end).or_default() += chance * marks.in_definition / all.len() as f32;
                }
            }
            for (end, _) in shares.into_iter().filter(|&(_, share)| share >= OFFERED_FROM) {
                owned.entry(end).or_default().push(at);
            }
        }
        owned
    }
}
