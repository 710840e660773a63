//! The articles that link to a concept, and those that it links to.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Links {
    pub inward: LinkSet,
    pub outward: LinkSet,
}

/// A set of concepts. A large one keeps only those whose hashes have `level` leading zeros: a sample that agrees
/// with every other set's, so overlaps can still be estimated without bias.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LinkSet {
    /// Of the whole set.
    pub size: u32,
    pub level: u8,
    #[serde(with = "super::format::steps")]
    ids: Vec<u32>,
}

fn is_sampled(id: u32, level: u8) -> bool {
    id.wrapping_add(1).wrapping_mul(0x9e37_79b1).leading_zeros() >= level.into()
}

impl LinkSet {
    pub fn new(mut ids: Vec<u32>, most_kept: usize) -> Self {
        ids.sort_unstable();
        ids.dedup();
        Self { size: ids.len() as u32, level: 0, ids }.thinned(most_kept)
    }

    pub(super) fn thinned(mut self, most_kept: usize) -> Self {
        while self.ids.len() > most_kept {
            self.level += 1;
            self.ids.retain(|&id| is_sampled(id, self.level));
        }
        self
    }

    /// The members in the sample of this level or of the set's own, whichever is thinner, in rising order.
    pub fn sample(&self, level: u8) -> impl Iterator<Item = u32> {
        self.ids.iter().copied().filter(move |&id| is_sampled(id, level))
    }

    /// The members that both samples hold.
    pub fn shared<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = u32> + 'a {
        let (few, many) = if self.ids.len() < other.ids.len() { (self, other) } else { (other, self) };
        few.ids.iter().copied().filter(|id| many.ids.binary_search(id).is_ok())
    }

    /// The size of the intersection: exact if both sets are whole, and otherwise estimated.
    pub fn overlap(&self, other: &Self) -> f64 {
        let scaled = self.shared(other).count() as f64 * libm::exp2(self.level.max(other.level).into());
        scaled.min(self.size.min(other.size).into())
    }
}
