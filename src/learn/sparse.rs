//! Vectors that are mostly zero.

/// Values by feature, in rising order of feature. An absent feature is 0, and NaN means unknown.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sparse(pub Vec<(u32, f32)>);

#[derive(Clone, Debug, PartialEq)]
pub struct Example {
    pub features: Sparse,
    pub positive: bool,
}

impl Sparse {
    pub fn from_dense(values: &[f32]) -> Self {
        Self((0..).zip(values.iter().copied()).filter(|&(_, value)| value != 0.0).collect())
    }

    pub fn get(&self, feature: u32) -> f32 {
        self.0.binary_search_by_key(&feature, |entry| entry.0).map_or(0.0, |at| self.0[at].1)
    }

    pub fn squared_length(&self) -> f32 {
        self.0.iter().map(|entry| entry.1 * entry.1).sum()
    }

    pub fn dot(&self, other: &Self) -> f32 {
        let (mut sum, mut rest) = (0.0, other.0.iter().peekable());
        for &(feature, value) in &self.0 {
            while rest.next_if(|entry| entry.0 < feature).is_some() {}
            sum += rest.next_if(|entry| entry.0 == feature).map_or(0.0, |entry| entry.1 * value);
        }
        sum
    }

    pub fn cosine(&self, other: &Self) -> f32 {
        let lengths = (self.squared_length() * other.squared_length()).sqrt();
        if lengths > 0.0 { self.dot(other) / lengths } else { 0.0 }
    }

    /// The sum of the vectors, each times its weight.
    pub fn combine<'a>(parts: impl IntoIterator<Item = (&'a Self, f32)>) -> Self {
        let scaled = |(part, weight): (&'a Self, f32)| part.0.iter().map(move |entry| (entry.0, entry.1 * weight));
        parts.into_iter().flat_map(scaled).collect()
    }

    /// The point `gap` of the way from here to `other`.
    pub fn towards(&self, other: &Self, gap: f32) -> Self {
        Self::combine([(self, 1.0 - gap), (other, gap)])
    }
}

/// Entries may come in any order. Those of one feature are added up.
impl FromIterator<(u32, f32)> for Sparse {
    fn from_iter<I: IntoIterator<Item = (u32, f32)>>(entries: I) -> Self {
        let mut entries: Vec<(u32, f32)> = entries.into_iter().collect();
        entries.sort_by_key(|entry| entry.0);
        let sums = entries.chunk_by(|a, b| a.0 == b.0).map(|run| (run[0].0, run.iter().map(|entry| entry.1).sum()));
        Self(sums.filter(|&(_, sum)| sum != 0.0).collect())
    }
}
