//! The published tree, and its path for a pair of the visitor's choosing.

use serde::{Deserialize, Serialize};

use crate::analysis::{Findings, Models};
use crate::learn::tree::Tree;
use crate::methods::coreference::paper::PairFeatures;
use crate::methods::coreference::{Form, Resolution};
use crate::text::span::Span;

const MOST_ANAPHORS: usize = 60;
const MOST_ANTECEDENTS: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    /// The pronouns and pointer phrases that the analysis is surest of, and the mentions before the chosen one, nearest first.
    pub anaphors: Vec<Span>,
    pub antecedents: Vec<Span>,
    /// The places of the chosen pair in those lists.
    pub chosen: [usize; 2],
    pub features: PairFeatures,
    /// The first of the boosted trees, and the branches that the pair takes in it.
    pub tree: Tree,
    pub path: Vec<usize>,
    /// Of all the boosted trees.
    pub vote: f32,
}

/// With no antecedent given, takes the nearest that the trees accept, or else the nearest. `None` if the text has no anaphor.
pub fn trial(findings: &Findings, models: &Models, anaphor: usize, antecedent: Option<usize>) -> Option<Trial> {
    let (doc, classifier) = (&findings.doc, &models.coreference.paper);
    let Resolution { mentions, links } = findings.resolution(models);
    let score = |&at: &usize| links[at].map_or(0.0, |link| link.score);
    let mut anaphors: Vec<usize> =
        (0..mentions.len()).filter(|at| mentions[*at].form != Form::Noun && score(at) > 0.0).collect();
    // A link to another pronoun or pointer mostly repeats its words, and shows little of the tree.
    let repeats = |&at: &usize| links[at].is_some_and(|link| mentions[link.antecedent].form != Form::Noun);
    anaphors.sort_by(|a, b| repeats(a).cmp(&repeats(b)).then(score(b).total_cmp(&score(a))));
    anaphors.truncate(MOST_ANAPHORS);
    let anaphor = anaphor.min(anaphors.len().checked_sub(1)?);
    let (at, linked) = (anaphors[anaphor], links[anaphors[anaphor]]?.antecedent);
    let earlier: Vec<usize> =
        (0..at).rev().filter(|&other| other + MOST_ANTECEDENTS >= at || other == linked).collect();
    let is_accepted = |&other: &usize| {
        classifier.boosted.vote(&PairFeatures::new(doc, &mentions[other], &mentions[at]).columns(None)) > 0.5
    };
    let antecedent =
        antecedent.filter(|&chosen| chosen < earlier.len()).or(earlier.iter().position(is_accepted)).unwrap_or(0);
    let features = PairFeatures::new(doc, &mentions[earlier[antecedent]], &mentions[at]);
    let (columns, tree) = (features.columns(None), classifier.boosted.trees[0].0.clone());
    let spans = |places: &[usize]| places.iter().map(|&at| doc.span(mentions[at].tokens.clone())).collect();
    Some(Trial {
        anaphors: spans(&anaphors),
        antecedents: spans(&earlier),
        chosen: [anaphor, antecedent],
        features,
        path: tree.path(&columns).into_iter().map(|(_, branch)| branch).collect(),
        vote: classifier.boosted.vote(&columns),
        tree,
    })
}
