//! Learns from its words between which clauses a printable definition starts and ends. It cuts a draft's definitions.

use serde::{Deserialize, Serialize};

use super::clauses::{Clauses, Edge};
use super::limits::{content_words, keeps_pairs};
use super::{labelled_offers, said_of, written_out};
use crate::analysis::concepts::Lesson;
use crate::analysis::concepts::propose::{Offer, Proposals, Text};
use crate::analysis::concepts::wanted::{LetterPairs, Wanted};
use crate::learn::linear::{Linear, Problem, Schedule};
use crate::learn::parallel_map;
use crate::learn::stored::ModelFile;
use crate::methods::definitions::list_after;
use crate::text::Tokens;

/// By how many log odds a cut must be better than none. A word too many harms less than a word too few.
const RELUCTANCE: f32 = 0.3;
/// A cut that leaves fewer words beside the name and its cue mostly says nothing.
const FEWEST_WORDS: usize = 3;
/// A cut that holds this much less of the full wording than the best does is as good.
const AS_GOOD: f32 = 0.01;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Cutter(Linear);

impl ModelFile for Cutter {
    const FILE: &str = "wording.bin";
    const NAME: &str = "wording model";
    const KIND: u8 = b'X';
}

/// Where a definition may start and end. The first of each cuts nothing of `words`.
struct Choice {
    words: Tokens,
    starts: Vec<Edge>,
    ends: Vec<Edge>,
}

impl Choice {
    fn new(text: &Text, offer: &Offer) -> Self {
        let mut clauses = Clauses::new(text, offer, said_of(text, offer));
        clauses.drop_parallels();
        Self { words: clauses.words(), starts: clauses.starts(), ends: clauses.ends() }
    }
}

/// The choice among the cuts of an offer. The right ones can be printed, and hold the most of the labelled wording
/// and the least else. `None` if none can.
fn problem(proposals: &Proposals, offer: &Offer, wanted: &Wanted) -> Option<Problem> {
    let Choice { words, starts, ends } = Choice::new(&proposals.text, offer);
    let mut problem = Problem::default();
    let [starts, ends] = [starts, ends]
        .map(|edges| edges.into_iter().map(|edge| (edge.token, problem.bag(edge.features))).collect::<Vec<_>>());
    let mut fits = Vec::new();
    for &(start, start_bag) in &starts {
        for &(end, end_bag) in ends.iter().filter(|&&(end, _)| keeps_pairs(proposals.text.doc, start..end, &words)) {
            problem.options.push([start_bag, end_bag, Problem::EMPTY, Problem::EMPTY]);
            let text = written_out(proposals, offer, start..end).0.text;
            fits.push(wanted.printed_as(&text).map_or(0.0, |wording| {
                let [shown, full] = [&text, &wording.full].map(|text| LetterPairs::of(text, &[]));
                shown.share_in(&full) + full.share_in(&shown)
            }));
        }
    }
    let best = fits.iter().copied().fold(0.0, f32::max);
    problem.right = (0..fits.len()).filter(|&at| fits[at] >= best - AS_GOOD).collect();
    (best > 0.0 && fits.len() > 1).then_some(problem)
}

impl Cutter {
    /// From the drafts among these lessons.
    pub fn fit<'a>(lessons: impl IntoIterator<Item = &'a Lesson<'a>>) -> Self {
        let drafts: Vec<&Lesson> = lessons.into_iter().filter(|lesson| !lesson.proposals.is_read()).collect();
        let problems = parallel_map(&drafts, |lesson| {
            let problems = labelled_offers(lesson).map(|(offer, wanted)| problem(&lesson.proposals, offer, wanted));
            problems.flatten().collect::<Vec<_>>()
        });
        let problems: Vec<&Problem> = problems.iter().flatten().collect();
        Self(Linear::fit(&problems, Schedule { epochs: 5, rate: 0.1, dropout: 0.15 }))
    }

    /// In log odds, beside the other edges of its side.
    pub(super) fn score(&self, edge: &Edge) -> f32 {
        self.0.sum(&edge.features)
    }

    /// The first of the edges is the one that cuts nothing.
    fn best(&self, edges: impl Iterator<Item = Edge>) -> Option<usize> {
        let score = |at: usize, edge: &Edge| self.score(edge) - if at > 0 { RELUCTANCE } else { 0.0 };
        let scored = edges.enumerate().map(|(at, edge)| (score(at, &edge), edge.token));
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, token)| token)
    }

    /// The words of an offer's sentence that its definition keeps.
    pub(super) fn cut(&self, text: &Text, offer: &Offer) -> Tokens {
        let Choice { words, starts, ends } = Choice::new(text, offer);
        let start = self.best(starts.into_iter()).unwrap_or(words.start);
        // The clauses say nothing of a list that the sentence leads in, which is mostly a part of the meaning.
        let ends = if list_after(text.doc, offer.sentence).is_some() { Vec::new() } else { ends };
        let end = self
            .best(ends.into_iter().filter(|edge| keeps_pairs(text.doc, start..edge.token, &words)))
            .unwrap_or(words.end);
        let is_sound =
            content_words(text, offer, start..end) >= FEWEST_WORDS && keeps_pairs(text.doc, start..end, &words);
        if is_sound { start..end } else { words }
    }
}
