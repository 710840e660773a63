//! Huang and Du's measures, and those added to them.

use serde::{Deserialize, Serialize};

use super::{Knowledge, Profile};
use crate::wiki::{self, Index, LinkSet, Missing};

/// F1 to F3 for one direction of links.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LinkMeasures {
    /// F1.
    pub jaccard: f64,
    /// F2, the normalised Google distance, capped at 1, which is also its value with no shared link.
    pub distance: f64,
    /// F3.
    pub cosine: f64,
}

impl LinkMeasures {
    /// `in_degree` gives the number of articles, of `articles` in all, that link to a concept.
    pub fn new(a: &LinkSet, b: &LinkSet, articles: u32, in_degree: impl Fn(u32) -> u32) -> Self {
        let (shared, all) = (a.overlap(b), f64::from(articles));
        if shared == 0.0 {
            return Self { distance: 1.0, ..Self::default() };
        }
        let (small, large) = (f64::from(a.size.min(b.size)), f64::from(a.size.max(b.size)));
        // Concepts are numbered by their in-degrees, so neighbours in a set mostly have the same.
        let squares = |concepts: &mut dyn Iterator<Item = u32>| {
            let degrees: Vec<u32> = concepts.map(&in_degree).collect();
            let runs = degrees.chunk_by(|a, b| a == b);
            runs.map(|run| run.len() as f64 * libm::log(all / f64::from(run[0])).powi(2)).sum::<f64>()
        };
        let level = a.level.max(b.level);
        let lengths = (squares(&mut a.sample(level)) * squares(&mut b.sample(level))).sqrt();
        Self {
            jaccard: shared / (small + large - shared),
            distance: (libm::log(large / shared) / libm::log(all / small).max(1e-9)).min(1.0),
            cosine: squares(&mut a.shared(b)) / lengths.max(1e-9),
        }
    }
}

/// Everything measured of a pair of words. F4 and F5 are learned from `senses`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Measures {
    /// For each pair of their senses, the commonest two first: over in-links, and over out-links.
    pub senses: Vec<[LinkMeasures; 2]>,
    /// F6: of the articles that have the two words joined, the share in which that is an anchor.
    pub anchor_share: f64,
    /// F7: how often the joined phrase occurs.
    pub joined_uses: u32,
    /// F8.
    pub concept_cosine: f64,
    /// `None` if either word has no dense vector.
    pub vector_cosine: Option<f64>,
    /// The same, of the vectors composed from their characters.
    pub composed_cosine: Option<f64>,
    /// How many of the two have a vector of their own.
    pub own_vectors: u8,
    /// Dice's coefficient of their characters.
    pub shared_characters: f64,
    /// Of both together.
    pub characters: u32,
    /// The articles that have the rarer word, and the commoner.
    pub articles: [u32; 2],
    /// Of the less known.
    pub knowledge: Knowledge,
}

impl Measures {
    /// All but F6 and F7, which need more shards and which the shipped models do not use.
    pub fn new(index: &Index, a: &Profile, b: &Profile) -> Self {
        let measure = |a: &LinkSet, b: &LinkSet| {
            LinkMeasures::new(a, b, index.manifest.articles, |concept| index.in_degree(concept))
        };
        let pairs = a.senses.iter().flat_map(|a| b.senses.iter().map(move |b| (a.links, b.links)));
        let cosine = |a: &[f32], b: &[f32]| {
            (!a.is_empty() && !b.is_empty()).then(|| a.iter().zip(b).map(|(a, b)| f64::from(a * b)).sum())
        };
        let found_in = |a: &str, b: &str| a.chars().filter(|&c| crate::text::is_han(c) && b.contains(c)).count();
        let characters = (a.key.chars().count() + b.key.chars().count()).max(1);
        Self {
            senses: pairs.map(|(a, b)| [measure(&a.inward, &b.inward), measure(&a.outward, &b.outward)]).collect(),
            concept_cosine: a.concepts.cosine(&b.concepts).into(),
            vector_cosine: cosine(&a.vector, &b.vector),
            composed_cosine: cosine(&a.composed, &b.composed),
            own_vectors: u8::from(a.own_vector) + u8::from(b.own_vector),
            shared_characters: (found_in(&a.key, &b.key) + found_in(&b.key, &a.key)) as f64 / characters as f64,
            characters: characters as u32,
            articles: [a.articles.min(b.articles), a.articles.max(b.articles)],
            knowledge: a.knowledge.min(b.knowledge),
            ..Self::default()
        }
    }

    /// With F6 and F7, over both orders of joining.
    pub fn with_joined(index: &Index, a: &Profile, b: &Profile) -> Result<Self, Missing> {
        let joined = wiki::all([(a, b), (b, a)].map(|(a, b)| index.record(&format!("{}{}", a.key, b.key))))?;
        let sum = |count: fn(&wiki::Record) -> u32| joined.iter().flatten().map(|record| count(record)).sum::<u32>();
        let anchor_share = f64::from(sum(|record| record.anchored)) / f64::from(sum(|record| record.articles).max(1));
        Ok(Self { anchor_share, joined_uses: sum(|record| record.uses), ..Self::new(index, a, b) })
    }
}
