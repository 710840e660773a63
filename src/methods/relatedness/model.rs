//! The two Gaussian processes: one from links to the relatedness of concepts, one from that and more to that of words.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::features::{LinkMeasures, Measures};
use super::{Knowledge, Profile};
use crate::learn::gaussian_process::{GaussianProcess, Kernel};
use crate::learn::stored::ModelFile;
use crate::wiki::Index;

const UNRELATED: f64 = 0.2;
/// So many of the process's standard deviations either side of a score hold nine in ten of people's ratings, where the
/// less known word is known by its parts, is rare, or is common. `shuyu eval relatedness` checks them.
const DEVIATIONS: [f64; 3] = [1.75, 1.55, 1.45];
/// Those are the default's. Any other model takes no fewer than hold nine in ten of a normal distribution.
const NORMAL_DEVIATIONS: f64 = 1.645;
/// The marginal likelihood chooses between these.
const KERNELS: [Kernel; 2] = [
    Kernel { linear: 0.5, smooth: 0.5, length: 1.5, noise: 0.35 },
    Kernel { linear: 0.3, smooth: 0.3, length: 1.0, noise: 0.6 },
];
/// The default's second process bends more, since its pairs are of several sorts. Cross-validation chose it.
const DEFAULT_KERNEL: [Kernel; 1] = [Kernel { linear: 0.5, smooth: 1.0, length: 1.0, noise: 0.35 }];

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
pub enum Method {
    /// The paper's features with word vectors, trained on several sets
    #[default]
    Learned,
    /// F4, F5 and F8, trained on Words-240
    Paper,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Feature {
    F4,
    F5,
    F6,
    F7,
    F8,
    /// F2 over the in-links of the commonest senses.
    Distance,
    Vectors,
    OwnVectors,
    Characters,
    Rarer,
    Commoner,
    Composed,
    /// Longer words are more often technical, and the composer is the better guide to those.
    Length,
}

impl Feature {
    pub const PAPER: &[Self] = &[Self::F4, Self::F5, Self::F8];
    pub const DEFAULT: &[Self] = &[
        Self::F4,
        Self::F8,
        Self::Vectors,
        Self::Composed,
        Self::OwnVectors,
        Self::Characters,
        Self::Length,
        Self::Rarer,
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    /// From 0 to 1.
    pub score: f64,
    /// Nine in ten of people's ratings lie within this of the score.
    pub margin: f64,
}

/// The second process along one of its features, with the others held at one pair's values.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Slice {
    /// Each value of the feature, with the mean and the standard deviation there.
    pub curve: Vec<[f64; 3]>,
    /// The feature and the rating of each pair that it learned from.
    pub rated: Vec<[f64; 2]>,
    /// The pair's own feature and mean.
    pub own: [f64; 2],
}

/// A pair to learn from, with people's score on a scale of 0 to 1.
#[derive(Clone)]
pub struct Rated {
    pub measures: Measures,
    pub score: f64,
    /// Whether the score is of relatedness, which links can show, and not of sameness of meaning.
    pub topical: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Regression {
    /// Whether in-links and out-links are used.
    directions: [bool; 2],
    features: Vec<Feature>,
    concepts: GaussianProcess,
    words: GaussianProcess,
    /// The score of [`UNLINKED`], which most pairs are.
    #[serde(skip)]
    unlinked: OnceLock<f64>,
}

/// Overlaps are mostly tiny, so their roots are taken to spread them out.
fn link_row(measures: &[LinkMeasures; 2], directions: [bool; 2]) -> Vec<f64> {
    let used = measures.iter().zip(directions).filter(|(_, used)| *used);
    used.flat_map(|(links, _)| [links.jaccard.sqrt(), links.distance, links.cosine.sqrt()]).collect()
}

/// Two concepts with no shared link.
const UNLINKED: [LinkMeasures; 2] = [LinkMeasures { jaccard: 0.0, distance: 1.0, cosine: 0.0 }; 2];

/// F4 and F5, from the score of each pair of senses. Words with no sense count as concepts with no shared link.
fn over_senses(measures: &Measures, score: impl Fn(&[LinkMeasures; 2]) -> f64) -> [f64; 2] {
    let pairs = if measures.senses.is_empty() { &[UNLINKED] } else { &measures.senses[..] };
    let scores: Vec<f64> = pairs.iter().map(score).collect();
    [scores.iter().copied().fold(f64::MIN, f64::max), crate::learn::metrics::mean(&scores)]
}

fn word_row(features: &[Feature], [largest, mean]: [f64; 2], measures: &Measures) -> Vec<f64> {
    let value = |feature: &Feature| match feature {
        Feature::F4 => largest,
        Feature::F5 => mean,
        Feature::F6 => measures.anchor_share,
        Feature::F7 => libm::log1p(measures.joined_uses.into()),
        Feature::F8 => measures.concept_cosine.sqrt(),
        Feature::Distance => measures.senses.first().map_or(1.0, |pair| pair[0].distance),
        Feature::Vectors => measures.vector_cosine.unwrap_or(0.0),
        Feature::Composed => measures.composed_cosine.or(measures.vector_cosine).unwrap_or(0.0),
        Feature::OwnVectors => f64::from(measures.own_vectors),
        Feature::Characters => measures.shared_characters,
        Feature::Length => libm::log1p(measures.characters.into()),
        Feature::Rarer => libm::log1p(measures.articles[0].into()),
        Feature::Commoner => libm::log1p(measures.articles[1].into()),
    };
    features.iter().map(value).collect()
}

impl Regression {
    /// Each word stands for its commonest sense in training the first process. `None` if no pair has senses.
    pub fn fit(pairs: &[&Rated], features: &[Feature], directions: [bool; 2]) -> Option<Self> {
        let linked = pairs
            .iter()
            .filter(|pair| pair.topical)
            .filter_map(|pair| Some((link_row(pair.measures.senses.first()?, directions), pair.score)));
        let (rows, scores): (Vec<_>, Vec<_>) = linked.unzip();
        let concepts = (!rows.is_empty()).then(|| GaussianProcess::fit(&rows, &scores, &KERNELS))?;
        let row = |pair: &&Rated| {
            let senses = over_senses(&pair.measures, |links| concepts.mean(&link_row(links, directions)));
            (word_row(features, senses, &pair.measures), pair.score)
        };
        let (rows, scores): (Vec<_>, Vec<_>) = pairs.iter().map(row).unzip();
        Some(Self {
            directions,
            features: features.to_vec(),
            words: GaussianProcess::fit(
                &rows,
                &scores,
                if features == Feature::DEFAULT { &DEFAULT_KERNEL } else { &KERNELS },
            ),
            concepts,
            unlinked: OnceLock::new(),
        })
    }

    pub(super) fn over_senses(&self, measures: &Measures) -> [f64; 2] {
        let score = |links: &[LinkMeasures; 2]| self.concepts.mean(&link_row(links, self.directions));
        over_senses(measures, |links| {
            if *links == UNLINKED { *self.unlinked.get_or_init(|| score(links)) } else { score(links) }
        })
    }

    fn row(&self, measures: &Measures) -> Vec<f64> {
        word_row(&self.features, self.over_senses(measures), measures)
    }

    /// People give even unrelated words a little. The default takes that off, so that 0 means unrelated.
    fn floor(&self) -> f64 {
        if self.features.contains(&Feature::Composed) { UNRELATED } else { 0.0 }
    }

    /// A rating on the scale of the scores: from 0 to 1. The ends are never reached, so that no two pairs tie there.
    pub fn as_score(&self, rating: f64) -> f64 {
        let ease = |beyond: f64| 0.1 * libm::exp(-beyond / 0.1);
        match (rating - self.floor()) / (1.0 - self.floor()) {
            low @ ..0.1 => ease(0.1 - low),
            middle @ ..0.9 => middle,
            high => 1.0 - ease(high - 0.9),
        }
    }

    /// The best guess, however little is known.
    pub fn score(&self, measures: &Measures) -> f64 {
        self.as_score(self.words.mean(&self.row(measures)))
    }

    /// `None` if too little is known of a word.
    pub fn estimate(&self, measures: &Measures) -> Option<Estimate> {
        let deviations = match measures.knowledge {
            Knowledge::TooLittle => return None,
            Knowledge::Parts => DEVIATIONS[0],
            Knowledge::Rare => DEVIATIONS[1],
            Knowledge::Common => DEVIATIONS[2],
        };
        let deviations = if self.features == Feature::DEFAULT { deviations } else { deviations.max(NORMAL_DEVIATIONS) };
        let deviation = self.words.deviation(&self.row(measures)) / (1.0 - self.floor());
        Some(Estimate { score: self.score(measures), margin: deviations * deviation })
    }

    /// `None` if too little is known of a word.
    pub fn relate(&self, index: &Index, a: &Profile, b: &Profile) -> Option<f64> {
        let is_known = a.knowledge.min(b.knowledge) > Knowledge::TooLittle;
        if a.key == b.key { Some(1.0) } else { is_known.then(|| self.score(&Measures::new(index, a, b))) }
    }

    /// At so many values, from 0 to the largest that it has met. `None` if it does not use the feature.
    pub fn slice(&self, measures: &Measures, feature: Feature, steps: usize) -> Option<Slice> {
        let (column, mut row) = (self.features.iter().position(|&it| it == feature)?, self.row(measures));
        let own = [row[column], self.words.mean(&row)];
        let rated: Vec<[f64; 2]> = self.words.observations().map(|(row, rating)| [row[column], rating]).collect();
        let largest = rated.iter().map(|pair| pair[0]).fold(own[0], f64::max);
        let at = |step: usize| {
            row[column] = largest * step as f64 / (steps - 1) as f64;
            [row[column], self.words.mean(&row), self.words.deviation(&row)]
        };
        Some(Slice { curve: (0..steps).map(at).collect(), rated, own })
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Model {
    pub default: Regression,
    pub paper: Regression,
    /// What the default gives two words drawn at random: the median, and the 95th percentile.
    pub chance: [f64; 2],
}

impl ModelFile for Model {
    const FILE: &str = "relatedness.bin";
    const NAME: &str = "relatedness model";
    const KIND: u8 = b'R';
}

impl Model {
    pub fn by(&self, method: Method) -> &Regression {
        match method {
            Method::Learned => &self.default,
            Method::Paper => &self.paper,
        }
    }
}
