//! A comparison of two words, with all that went into its score.

use serde::{Deserialize, Serialize};

use super::features::Measures;
use super::{Profile, Recipe, Regression};
use crate::messages::{Message, msg};
use crate::wiki::{self, Index, LinkOrigin, Missing};

/// Each title may cost a shard.
const SHARED_CONCEPTS: usize = 3;
/// So many articles link to a concept that anyone knows.
const WELL_KNOWN: f32 = 300.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Word {
    pub articles: u32,
    /// Titles, each with its share of the word's uses.
    pub senses: Vec<(String, f32)>,
    pub segments: Vec<String>,
    pub in_links: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SharedConcept {
    pub title: String,
    /// Its weight in each word's concept vector.
    pub weights: [f32; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub score: f64,
    pub uncertainty: f64,
    pub measures: Measures,
    /// F4 and F5.
    pub over_senses: [f64; 2],
    pub words: [Word; 2],
    /// The articles that link to both commonest senses.
    pub shared_links: f64,
    /// The well-known ones that weigh most in F8.
    pub shared_concepts: Vec<SharedConcept>,
    pub links: LinkOrigin,
}

impl Comparison {
    /// The inner error is a word that the index knows nothing of.
    pub fn new(index: &Index, model: &Regression, words: [&str; 2]) -> Result<Result<Self, String>, Missing> {
        let profiles = wiki::all(words.map(|word| Profile::new(index, word, Recipe::default())))?;
        let [Some(a), Some(b)] = &profiles[..] else {
            return Ok(Err(words[usize::from(profiles[0].is_some())].to_owned()));
        };
        let measures = Measures::with_joined(index, a, b)?;
        // A concept that many articles mention is one that a person knows.
        let shared_and_known = |[a, b]: [f32; 2], id| a * b * (index.in_degree(id) as f32).min(WELL_KNOWN).sqrt();
        let word = |profile: &Profile| Word {
            articles: profile.articles,
            senses: profile.senses.iter().map(|sense| (sense.key.clone(), sense.share)).collect(),
            segments: profile.segments.clone(),
            in_links: profile.senses.first().map_or(0, |sense| sense.links.inward.size),
        };
        Ok(Ok(Self {
            score: if a.key == b.key { 1.0 } else { model.score(&measures) },
            uncertainty: model.uncertainty(&measures),
            over_senses: model.over_senses(&measures),
            words: [word(a), word(b)],
            shared_links: a
                .senses
                .first()
                .zip(b.senses.first())
                .map_or(0.0, |(a, b)| a.links.inward.overlap(&b.links.inward)),
            shared_concepts: SharedConcept::heaviest(index, [a, b], shared_and_known, SHARED_CONCEPTS)?,
            links: index.manifest.links,
            measures,
        }))
    }
}

impl Comparison {
    /// Each feature's name in Chinese and English, and its value if it has one. F1 to F3 are of the commonest senses.
    pub fn features(&self) -> [(Message, Option<f64>); 14] {
        let measures = &self.measures;
        let [inward, outward] = [0, 1].map(|direction| measures.senses.first().map(|links| links[direction]));
        [
            (msg::F1_IN_LINKS, inward.map(|links| links.jaccard)),
            (msg::F1_OUT_LINKS, outward.map(|links| links.jaccard)),
            (msg::F2_IN_LINKS, inward.map(|links| links.distance)),
            (msg::F2_OUT_LINKS, outward.map(|links| links.distance)),
            (msg::F3_IN_LINKS, inward.map(|links| links.cosine)),
            (msg::F3_OUT_LINKS, outward.map(|links| links.cosine)),
            (msg::F4_LARGEST, inward.map(|_| self.over_senses[0])),
            (msg::F5_MEAN, inward.map(|_| self.over_senses[1])),
            (msg::F6_ANCHOR, Some(measures.anchor_share)),
            (msg::F7_JOINED_USES, Some(measures.joined_uses.into())),
            (msg::F8_COSINE, Some(measures.concept_cosine)),
            (msg::COSINE_OF_WORD_VECTORS, measures.vector_cosine),
            (msg::COSINE_OF_COMPOSED_VECTORS, measures.composed_cosine),
            (msg::SHARED_CHARACTERS, Some(measures.shared_characters)),
        ]
    }
}

impl SharedConcept {
    /// The concepts of either word for which `worth` makes the most of the two weights and the concept's number.
    pub fn heaviest(
        index: &Index,
        [a, b]: [&Profile; 2],
        worth: impl Fn([f32; 2], u32) -> f32,
        count: usize,
    ) -> Result<Vec<Self>, Missing> {
        let either = crate::learn::Sparse::combine([(&a.concepts, 1.0), (&b.concepts, 1.0)]);
        let mut weighed: Vec<(u32, [f32; 2])> =
            either.0.iter().map(|&(id, _)| (id, [a.concepts.get(id), b.concepts.get(id)])).collect();
        weighed.retain(|&(id, weights)| worth(weights, id) > 0.0);
        weighed.sort_by(|x, y| worth(y.1, y.0).total_cmp(&worth(x.1, x.0)));
        wiki::all(
            weighed
                .into_iter()
                .take(count)
                .map(|(id, weights)| Ok(Self { title: index.title(id)?.to_owned(), weights })),
        )
    }
}
