//! The published method: six features of a pair of mentions, and a boosted C4.5 tree.

use serde::{Deserialize, Serialize};

use super::attributes::{Form, Kind};
use super::{Basis, Link, Mention, Passage, Resolution};
use crate::learn::adaboost::Boosted;
use crate::learn::tree::{Options, Test};
use crate::learn::{Example, Sparse};
use crate::text::Document;

/// The six features. Type is asked of both mentions, so it fills two columns.
pub const FEATURES: [&str; 6] = ["type", "gender", "number", "distance", "abbreviation", "agreement"];
const COLUMNS: [&str; 7] =
    ["antecedent type", "anaphor type", "gender", "number", "distance", "abbreviation", "agreement"];
const CATEGORIES: [u32; 7] = [6, 6, 2, 2, 0, 2, 2];
const KINDS: [&str; 6] = ["person", "place", "organisation", "time", "pronoun", "general noun"];
const TRIALS: usize = 10;
/// How many mentions back a pair may reach.
const REACH: usize = 30;
/// Six features cannot tell a likely mention from an unlikely one, so the tree sees only the likely.
const LEAST_CHANCE: f32 = 0.15;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PairFeatures {
    /// Of the antecedent and the anaphor.
    pub kinds: [Kind; 2],
    /// Whether the two agree; `None` if either is unknown.
    pub gender: Option<bool>,
    pub number: Option<bool>,
    /// In sentences.
    pub distance: u32,
    pub abbreviation: bool,
    pub agreement: bool,
}

pub(super) fn agree<T: PartialEq>(a: Option<T>, b: Option<T>) -> Option<bool> {
    Some(a? == b?)
}

/// Whether `short` is `long`, a substring of it or a subsequence of it.
pub(super) fn abbreviates(short: &str, long: &str) -> bool {
    let mut rest = long.chars();
    short.chars().all(|c| rest.any(|other| other == c))
}

impl PairFeatures {
    pub fn new(doc: &Document, antecedent: &Mention, anaphor: &Mention) -> Self {
        let (first, second) = (doc.folded(antecedent.tokens.clone()), doc.folded(anaphor.tokens.clone()));
        let personal =
            |mention: &Mention| matches!(mention.form, Form::Human | Form::Thing | Form::First | Form::Second);
        let agreement = match (anaphor.form, antecedent.kind) {
            _ if personal(antecedent) && personal(anaphor) => first == second,
            (Form::Human, Kind::Place) => second == "她",
            (Form::Human | Form::First | Form::Second, kind) => kind == Kind::Person,
            (Form::Thing, kind) => !matches!(kind, Kind::Person | Kind::Time),
            (Form::Noun | Form::Pointer, kind) => kind == anaphor.kind,
            (_, kind) => kind != Kind::Time,
        };
        Self {
            kinds: [antecedent.kind, anaphor.kind],
            gender: agree(antecedent.gender, anaphor.gender),
            number: agree(antecedent.number, anaphor.number),
            distance: (anaphor.sentence - antecedent.sentence) as u32,
            abbreviation: abbreviates(first, second) || abbreviates(second, first),
            agreement,
        }
    }

    /// The columns of the tree, with those of the feature `without` blanked.
    pub fn columns(self, without: Option<usize>) -> Sparse {
        let known = |value: Option<bool>| value.map_or(f32::NAN, f32::from);
        let [first, second] = self.kinds.map(|kind| f32::from(kind as u8));
        let mut columns = [
            first,
            second,
            known(self.gender),
            known(self.number),
            self.distance as f32,
            self.abbreviation.into(),
            self.agreement.into(),
        ];
        match without {
            Some(0) => columns[..2].fill(0.0),
            Some(feature) => columns[feature + 1] = 0.0,
            None => {}
        }
        Sparse::from_dense(&columns)
    }
}

/// One branch of a test, in words.
pub fn describe(test: Test, branch: usize) -> String {
    let column = COLUMNS[test.feature as usize];
    match (test.threshold, test.feature) {
        (Some(threshold), _) => format!("{column} {} {threshold}", ["<=", ">"][branch]),
        (None, 0 | 1) => format!("{column} = {}", KINDS[branch]),
        (None, 2 | 3) => format!("{column} = {}", ["differs", "same"][branch]),
        (None, _) => format!("{column} = {}", branch == 1),
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Classifier {
    pub boosted: Boosted,
    /// The feature left out, in the experiment that removes each in turn.
    without: Option<usize>,
}

/// The pairs of one anaphor, nearest first. A clash of gender rules a pair out.
fn pairs(
    doc: &Document,
    mentions: &[Mention],
    anaphor: usize,
    without: Option<usize>,
) -> impl Iterator<Item = (usize, Sparse)> {
    let likely = |at: usize| mentions[at].chance >= LEAST_CHANCE;
    let earlier =
        (anaphor.saturating_sub(4 * REACH)..anaphor).rev().filter(move |&at| likely(anaphor) && likely(at)).take(REACH);
    let pairs = earlier.map(move |at| (at, PairFeatures::new(doc, &mentions[at], &mentions[anaphor])));
    pairs
        .filter(move |(_, pair)| without == Some(1) || pair.gender != Some(false))
        .map(move |(at, pair)| (at, pair.columns(without)))
}

impl Classifier {
    /// Each text comes with the mentions found in it. An anaphor gives its nearest true antecedent as a
    /// positive, and the mentions between them as negatives.
    pub fn fit(texts: &[(&Passage, &[Mention])], without: Option<usize>) -> Self {
        let mut examples = Vec::new();
        for &(passage, mentions) in texts {
            let (doc, chains) = (&passage.doc, passage.chains_of(mentions));
            for anaphor in 0..mentions.len() {
                let right = |at: usize| chains[anaphor].is_some() && chains[at] == chains[anaphor];
                let pairs: Vec<_> = pairs(doc, mentions, anaphor, without).collect();
                let Some(nearest) = pairs.iter().position(|pair| right(pair.0)) else { continue };
                examples.extend(
                    pairs.into_iter().take(nearest + 1).map(|(at, features)| Example { features, positive: right(at) }),
                );
            }
        }
        let options = Options { categories: CATEGORIES.to_vec(), fewest_cases: 10.0, ..Options::default() };
        Self { boosted: Boosted::fit(&examples, &vec![1.0; examples.len()], &options, TRIALS), without }
    }

    /// Links each mention to the nearest one before it that the trees accept.
    pub fn resolve(&self, doc: &Document, mentions: Vec<Mention>) -> Resolution {
        let link = |anaphor: usize| {
            let vote =
                |(antecedent, columns)| Link { antecedent, score: self.boosted.vote(&columns), basis: Basis::Model };
            pairs(doc, &mentions, anaphor, self.without).map(vote).find(|link| link.score > 0.5)
        };
        Resolution { links: (0..mentions.len()).map(link).collect(), mentions }
    }
}
