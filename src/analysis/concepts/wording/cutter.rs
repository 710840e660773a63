//! Learns where a printable definition starts and ends in its sentence.

use serde::{Deserialize, Serialize};

use super::clauses::{Clauses, Edge};
use super::{said_of, written_out};
use crate::analysis::concepts::Lesson;
use crate::analysis::concepts::propose::{Offer, Proposals};
use crate::analysis::concepts::wanted::{LetterPairs, Wanted};
use crate::learn::linear::{Linear, Problem, Schedule};
use crate::learn::parallel_map;
use crate::learn::stored::ModelFile;
use crate::methods::definitions::list_after;
use crate::text::Tokens;

/// By how many log odds a cut must be better than none. A word too many harms less than a word too few.
const RELUCTANCE: f32 = 0.3;
/// A cut that leaves fewer words beside the name and its cue says nothing.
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

/// The choice among the cuts of an offer. The right ones can be printed, and hold the most of the labelled wording
/// and the least else. `None` if none can.
fn problem(proposals: &Proposals, offer: &Offer, wanted: &Wanted) -> Option<Problem> {
    let clauses = Clauses::new(&proposals.text, offer, said_of(&proposals.text, offer));
    let mut problem = Problem::default();
    let [starts, ends] = [clauses.starts(), clauses.ends()]
        .map(|edges| edges.into_iter().map(|edge| (edge.token, problem.bag(edge.features))).collect::<Vec<_>>());
    let mut fits = Vec::new();
    for &(start, start_bag) in &starts {
        for &(end, end_bag) in ends.iter().filter(|&&(end, _)| start < end) {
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
    /// From the entries that have their wordings labelled.
    pub fn fit(lessons: &[Lesson]) -> Self {
        let problems = parallel_map(lessons, |lesson| {
            let entries = lesson.entries();
            let of_offer = |offer: &Offer| {
                let wanted = &lesson.wanted[entries[offer.name]?];
                wanted.wordings.as_ref().filter(|wordings| !wordings.is_empty())?;
                problem(&lesson.proposals, offer, wanted)
            };
            lesson.proposals.offers.iter().filter_map(of_offer).collect::<Vec<_>>()
        });
        let problems: Vec<&Problem> = problems.iter().flatten().collect();
        Self(Linear::fit(&problems, Schedule { epochs: 5, rate: 0.1, dropout: 0.15 }))
    }

    /// The first of the edges is the one that cuts nothing.
    fn best(&self, edges: impl Iterator<Item = Edge>) -> Option<usize> {
        let score = |at: usize, edge: &Edge| self.0.sum(&edge.features) - if at > 0 { RELUCTANCE } else { 0.0 };
        let scored = edges.enumerate().map(|(at, edge)| (score(at, &edge), edge.token));
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, token)| token)
    }

    /// The words of an offer's sentence that its definition keeps.
    pub(super) fn cut(&self, proposals: &Proposals, offer: &Offer) -> Tokens {
        let text = &proposals.text;
        let clauses = Clauses::new(text, offer, said_of(text, offer));
        let words = clauses.words();
        let start = self.best(clauses.starts().into_iter()).unwrap_or(words.start);
        // The clauses say nothing of a list that the sentence leads in, which is mostly a part of the meaning.
        let ends = if list_after(text.doc, offer.sentence).is_some() { Vec::new() } else { clauses.ends() };
        let end = self.best(ends.into_iter().filter(|edge| edge.token > start)).unwrap_or(words.end);
        let is_content = |&at: &usize| {
            let word = text.doc.word(at);
            word.chinese && !word.stop && !text.cue(at).is_link() && !offer.mention.tokens.contains(&at)
        };
        if (start..end).filter(is_content).count() < FEWEST_WORDS { words } else { start..end }
    }
}
