//! The names that head the items of one list, or headings of one level, are mostly all terms or all not.

use crate::analysis::concepts::propose::{Mention, Proposals, Text};
use crate::learn::judge::Verdict;

/// A name is compared by so many of its mentions.
const MOST_MENTIONS: usize = 24;

/// The first of a name's mentions that heads a block.
pub fn first_head<'a>(text: &Text, mentions: &'a [Mention]) -> Option<&'a Mention> {
    mentions.iter().take(MOST_MENTIONS).find(|mention| mention.is_lead() && text.head_at(mention).is_some())
}

pub struct Families {
    /// By local name: the family of the first block that it heads.
    of_name: Vec<Option<usize>>,
    /// By family: how many blocks it has, and how many of the local names.
    blocks: Vec<usize>,
    names: Vec<usize>,
}

impl Families {
    pub fn new(proposals: &Proposals) -> Self {
        let text = &proposals.text;
        let mut families = Self::empty(text.blocks.families);
        for block in &text.blocks.all {
            families.blocks[block.family] += 1;
        }
        for local in &proposals.local_names {
            let head = first_head(text, proposals.mentions_of(local));
            families.add(head.map(|head| text.blocks.of(head.sentence).family));
        }
        families
    }

    fn empty(count: usize) -> Self {
        Self { of_name: Vec::new(), blocks: vec![0; count], names: vec![0; count] }
    }

    fn add(&mut self, family: Option<usize>) {
        self.of_name.push(family);
        if let Some(family) = family {
            self.names[family] += 1;
        }
    }

    /// How many other names head blocks beside that of this one.
    pub fn siblings(&self, local_name: usize) -> usize {
        self.of_name[local_name].map_or(0, |family| self.names[family] - 1)
    }

    /// The share of the blocks of its family that a name heads.
    pub fn headed_share(&self, local_name: usize) -> Option<f32> {
        self.of_name[local_name].map(|family| self.names[family] as f32 / self.blocks[family] as f32)
    }

    /// By local name, the mean of some value over its siblings.
    pub fn means(&self, value: impl Fn(usize) -> f32) -> Vec<Option<f32>> {
        let mut sums = vec![0.0; self.names.len()];
        for (at, family) in self.of_name.iter().enumerate() {
            if let Some(family) = *family {
                sums[family] += value(at);
            }
        }
        let mean = |at: usize| {
            let family = self.of_name[at].filter(|_| self.siblings(at) > 0)?;
            Some((sums[family] - value(at)) / self.siblings(at) as f32)
        };
        (0..self.of_name.len()).map(mean).collect()
    }

    /// Moves each chance by this share of the way to the mean of its siblings'.
    pub fn pull_together(&self, verdicts: &mut [Verdict], pull: f32) {
        let means = self.means(|at| verdicts[at].chance);
        for (verdict, mean) in verdicts.iter_mut().zip(means) {
            verdict.chance += pull * mean.map_or(0.0, |mean| mean - verdict.chance);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_moves_towards_its_own_siblings_alone() {
        let mut families = Families::empty(2);
        for family in [Some(0), Some(0), Some(0), Some(1), None] {
            families.add(family);
        }
        let mut verdicts = [1.0, 1.0, 0.0, 0.25, 0.125].map(|chance| Verdict { draft: chance, chance });
        families.pull_together(&mut verdicts, 0.5);
        assert_eq!(verdicts.map(|verdict| verdict.chance), [0.75, 0.75, 0.5, 0.25, 0.125]);
    }
}
