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
    /// The boosted trees' vote on each of those.
    pub votes: Vec<f32>,
    /// The places of the chosen pair in those lists.
    pub chosen: [usize; 2],
    pub features: PairFeatures,
    /// The first of the boosted trees, and the branches that the pair takes in it.
    pub tree: Tree,
    pub path: Vec<usize>,
}

/// Whether a vote is for a link.
pub fn is_yes(vote: f32) -> bool {
    vote > 0.5
}

impl Trial {
    /// The place of the nearest mention that the trees accept.
    pub fn answer(&self) -> Option<usize> {
        self.votes.iter().copied().position(is_yes)
    }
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
    let earlier_than = |at: usize| {
        let is_offered =
            |&other: &usize| other + MOST_ANTECEDENTS >= at || links[at].is_some_and(|it| it.antecedent == other);
        Vec::from_iter((0..at).rev().filter(is_offered))
    };
    let vote = |other: usize, at: usize| {
        classifier.boosted.vote(&PairFeatures::new(doc, &mentions[other], &mentions[at]).columns(None))
    };
    // The first to be shown is one that the published trees resolve, and as the analysis does. A pronoun shows more than 该公司.
    anaphors.sort_by_cached_key(|&at| {
        let answer = earlier_than(at).into_iter().find(|&other| is_yes(vote(other, at)));
        (answer != links[at].map(|link| link.antecedent), answer.is_none(), mentions[at].form == Form::Pointer)
    });
    let anaphor = anaphor.min(anaphors.len().checked_sub(1)?);
    let (at, earlier) = (anaphors[anaphor], earlier_than(anaphors[anaphor]));
    let votes: Vec<f32> = earlier.iter().map(|&other| vote(other, at)).collect();
    let antecedent =
        antecedent.filter(|&chosen| chosen < earlier.len()).or(votes.iter().copied().position(is_yes)).unwrap_or(0);
    let features = PairFeatures::new(doc, &mentions[earlier[antecedent]], &mentions[at]);
    let (columns, tree) = (features.columns(None), classifier.boosted.trees[0].0.clone());
    let spans = |places: &[usize]| places.iter().map(|&at| doc.span(mentions[at].tokens.clone())).collect();
    Some(Trial {
        anaphors: spans(&anaphors),
        antecedents: spans(&earlier),
        chosen: [anaphor, antecedent],
        features,
        path: tree.path(&columns).into_iter().map(|(_, branch)| branch).collect(),
        votes,
        tree,
    })
}
