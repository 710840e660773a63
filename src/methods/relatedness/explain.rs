//! A comparison of two words, with all that went into its score.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::features::Measures;
use super::{Estimate, Knowledge, Profile, Recipe, Regression};
use crate::messages::{Locale, Message, msg};
use crate::wiki::{self, Index, LinkOrigin, Missing};

/// Each title may cost a shard.
const SHARED_CONCEPTS: usize = 3;
/// A shared concept bears on the score if it adds so much to F8. Less comes of a passing mention.
const LEAST_BEARING: f32 = 0.012;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Word {
    pub knowledge: Knowledge,
    pub articles: u32,
    /// Titles, each with its share of the word's uses.
    pub senses: Vec<(String, f32)>,
    /// The segment whose senses and links those are, if the word has none.
    pub stand_in: Option<String>,
    pub segments: Vec<String>,
    pub in_links: u32,
}

impl Word {
    fn new(profile: &Profile) -> Self {
        Self {
            knowledge: profile.knowledge,
            articles: profile.articles,
            senses: profile.senses.iter().map(|sense| (sense.key.clone(), sense.share)).collect(),
            stand_in: profile.stand_in.clone(),
            segments: profile.segments.clone(),
            in_links: profile.senses.first().map_or(0, |sense| sense.links.inward.size),
        }
    }

    /// What the index lacks of the word that is spelled so, and what it takes instead.
    pub fn caveats(&self, spelling: &str, locale: Locale) -> Vec<String> {
        let known = match self.knowledge {
            Knowledge::TooLittle => return vec![locale.fill(msg::WORD_UNKNOWN, &[&spelling])],
            Knowledge::Parts => Some(locale.fill(msg::KNOWN_BY_PARTS, &[&spelling])),
            Knowledge::Rare => Some(locale.fill(msg::RARE_WORD, &[&spelling])),
            Knowledge::Common => None,
        };
        let stand_in = self.stand_in.as_ref().map(|part| locale.fill(msg::PART_STANDS_IN, &[&spelling, part]));
        known.into_iter().chain(stand_in).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SharedConcept {
    pub title: String,
    /// Its weight in each word's concept vector.
    pub weights: [f32; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    /// `None` if too little is known of a word.
    pub estimate: Option<Estimate>,
    pub measures: Measures,
    /// F4 and F5.
    pub over_senses: [f64; 2],
    pub words: [Word; 2],
    /// The articles that link to both commonest senses.
    pub shared_links: f64,
    /// Those that add most to F8, if any adds much.
    pub shared_concepts: Vec<SharedConcept>,
    pub links: LinkOrigin,
}

impl Comparison {
    pub fn new(index: &Index, model: &Regression, words: [&str; 2]) -> Result<Self, Missing> {
        let profiles = wiki::all(words.map(|word| Profile::new(index, word, Recipe::default())))?;
        let mut comparison = Self {
            estimate: None,
            measures: Measures::default(),
            over_senses: [0.0; 2],
            words: [0, 1].map(|at| profiles[at].as_ref().map(Word::new).unwrap_or_default()),
            shared_links: 0.0,
            shared_concepts: Vec::new(),
            links: index.manifest.links,
        };
        let [Some(a), Some(b)] = &profiles[..] else { return Ok(comparison) };
        let lengths = (a.concepts.squared_length() * b.concepts.squared_length()).sqrt();
        let bearing = |[a, b]: [f32; 2]| if a * b >= LEAST_BEARING * lengths { a * b } else { 0.0 };
        let commonest = a.senses.first().zip(b.senses.first());
        comparison.measures = Measures::with_joined(index, a, b)?;
        comparison.estimate = if a.key == b.key {
            Some(Estimate { score: 1.0, margin: 0.0 })
        } else {
            model.estimate(&comparison.measures)
        };
        comparison.over_senses = model.over_senses(&comparison.measures);
        comparison.shared_links = commonest.map_or(0.0, |(a, b)| a.links.inward.overlap(&b.links.inward));
        comparison.shared_concepts = SharedConcept::heaviest(index, [a, b], bearing, SHARED_CONCEPTS)?;
        // A long section of a book is several concepts under one title.
        let mut titles = FxHashSet::default();
        comparison.shared_concepts.retain(|concept| titles.insert(concept.title.clone()));
        Ok(comparison)
    }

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
    /// The concepts of either word for which `worth` makes the most of the two weights.
    pub fn heaviest(
        index: &Index,
        [a, b]: [&Profile; 2],
        worth: impl Fn([f32; 2]) -> f32,
        count: usize,
    ) -> Result<Vec<Self>, Missing> {
        let either = crate::learn::Sparse::combine([(&a.concepts, 1.0), (&b.concepts, 1.0)]);
        let mut weighed: Vec<(u32, [f32; 2])> =
            either.0.iter().map(|&(id, _)| (id, [a.concepts.get(id), b.concepts.get(id)])).collect();
        weighed.retain(|&(_, weights)| worth(weights) > 0.0);
        weighed.sort_by(|x, y| worth(y.1).total_cmp(&worth(x.1)));
        wiki::all(
            weighed
                .into_iter()
                .take(count)
                .map(|(id, weights)| Ok(Self { title: index.title(id)?.to_owned(), weights })),
        )
    }
}
