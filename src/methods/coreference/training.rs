//! Learns the coreference model, stage on stage: names, mentions, the ranker, and the trees that decide.

use super::mentions::{self, Candidate, Mention, Search};
use super::names::{NamedSentence, Names};
use super::opinions::Opinions;
use super::pairs::{Contest, Pairs};
use super::{Linker, Model, Opinion, paper};
use crate::learn::gradient_boost::{GradientBoost, Options, Row};
use crate::learn::linear::{Linear, Problem, Schedule};
use crate::learn::{Stacked, parallel_map};
use crate::text::span::{ScalarIndex, Span};
use crate::text::{Context, Dictionary, Document, Lexicon};

/// A text with its labelled chains.
pub struct Passage {
    pub doc: Document,
    pub chains: Vec<Vec<Span>>,
    /// By token, from a reader that has not learned from it. Only for a linker that is to hear the reader.
    pub opinions: Option<Vec<Opinion>>,
}

impl Passage {
    /// Mentions are `[start, end)` in Unicode scalar values. `None` if one lies outside the text.
    pub fn new(doc: Document, chains: &[Vec<[usize; 2]>]) -> Option<Self> {
        let index = ScalarIndex::new(&doc.text);
        let chains = chains
            .iter()
            .map(|chain| chain.iter().map(|&mention| index.span(mention)).collect())
            .collect::<Option<_>>()?;
        Some(Self { doc, chains, opinions: None })
    }

    fn chain_of(&self, span: Span) -> Option<usize> {
        self.chains.iter().position(|chain| chain.contains(&span))
    }

    /// The labelled chain of each mention. One that misses the exact span but ends with it has the right head,
    /// and counts.
    pub(super) fn chains_of(&self, mentions: &[Mention]) -> Vec<Option<usize>> {
        let chain = |mention: &Mention| {
            let span = self.doc.span(mention.tokens.clone());
            self.chain_of(span)
                .or_else(|| self.chains.iter().position(|chain| chain.iter().any(|gold| gold.end == span.end)))
        };
        mentions.iter().map(chain).collect()
    }
}

impl Model {
    pub fn fit(passages: &[&Passage], named: &[NamedSentence], dictionary: &Dictionary, lexicon: &Lexicon) -> Self {
        let names = Names::fit(named, dictionary, lexicon);
        let (linker, mentions) = Linker::fit(passages, &names, lexicon);
        let texts: Vec<_> = passages.iter().zip(&mentions).map(|(&passage, found)| (passage, &found[..])).collect();
        Self { names, linker, paper: paper::Classifier::fit(&texts, None) }
    }

    /// One that hears the reader, from passages that have its opinions.
    pub fn fit_linker(&self, passages: &[&Passage], lexicon: &Lexicon) -> Linker {
        Linker::fit(passages, &self.names, lexicon).0
    }
}

impl Linker {
    /// With the mentions that it finds in each passage when it has not learned from that.
    fn fit(passages: &[&Passage], names: &Names, lexicon: &Lexicon) -> (Self, Vec<Vec<Mention>>) {
        let opinions = |at: usize| passages[at].opinions.as_deref().map(Opinions);
        let contexts: Vec<Context> = passages.iter().map(|passage| Context::new(&passage.doc, lexicon)).collect();
        let places: Vec<usize> = (0..passages.len()).collect();

        let candidates: Vec<Vec<Candidate>> = parallel_map(&places, |&at| {
            let mut all = Vec::new();
            let search = Search { context: &contexts[at], names, opinions: opinions(at), in_sight: &|_| true };
            mentions::each_stretch(search, |stretch| all.extend(stretch));
            all
        });
        let lessons = parallel_map(&places, |&at| {
            let labelled = |candidate: &Candidate| {
                passages[at].chain_of(passages[at].doc.span(candidate.tokens.clone())).is_some()
            };
            candidates[at]
                .iter()
                .map(|candidate| Problem::single(candidate.features(), labelled(candidate)))
                .collect::<Vec<_>>()
        });
        let spans = Stacked::fit(&lessons, |lessons| {
            Linear::fit(
                &lessons.iter().copied().flatten().collect::<Vec<_>>(),
                Schedule { epochs: 8, rate: 0.1, dropout: 0.15 },
            )
        });
        let mentions = parallel_map(&places, |&at| mentions::choose(&contexts[at], spans.without(at), &candidates[at]));

        let contests: Vec<Vec<Contest>> = parallel_map(&places, |&at| {
            let (pairs, chains) =
                (Pairs::new(&contexts[at], &mentions[at], opinions(at)), passages[at].chains_of(&mentions[at]));
            let answered = |anaphor: usize| {
                let mut contest = pairs.contest(anaphor);
                let right = |&option: &usize| {
                    chains[anaphor].is_some() && chains[contest.antecedents[option]] == chains[anaphor]
                };
                contest.problem.right = (0..contest.antecedents.len()).filter(right).collect();
                contest
            };
            (0..mentions[at].len()).map(answered).filter(|contest| !contest.antecedents.is_empty()).collect()
        });
        let ranker = Stacked::fit(&contests, |contests| {
            let problems: Vec<&Problem> =
                contests.iter().flat_map(|passage| passage.iter().map(|contest| &contest.problem)).collect();
            Linear::fit(&problems, Schedule { epochs: 10, rate: 0.08, dropout: 0.2 })
        });
        let mut rows = Vec::new();
        for (at, contest) in
            contests.iter().enumerate().flat_map(|(at, all)| all.iter().map(move |contest| (at, contest)))
        {
            let row =
                |(option, features)| Row { features, positive: contest.problem.right.contains(&option), weight: 1.0 };
            rows.extend(contest.rows(ranker.without(at)).into_iter().enumerate().map(row));
        }
        let trees = GradientBoost::fit(&rows, Options { trees: 250, depth: 5, rate: 0.06, shrink: 10.0 });
        (Self { spans: spans.whole, ranker: ranker.whole, trees }, mentions)
    }
}
