//! Learns where a printable definition starts and ends.

use serde::{Deserialize, Serialize};

use super::as_read::AsRead;
use super::clauses::{Clauses, Edge, Side, nesting};
use super::ties::after_citation;
use super::{said_of, written_out};
use crate::analysis::concepts::Lesson;
use crate::analysis::concepts::propose::{Offer, Proposals};
use crate::analysis::concepts::wanted::{LetterPairs, Wanted};
use crate::analysis::reading::Marks;
use crate::learn::linear::{Linear, Problem, Schedule};
use crate::learn::parallel_map;
use crate::learn::stored::ModelFile;
use crate::methods::definitions::list_after;
use crate::text::{Document, Tokens};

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

/// Where a definition may start and end. The first of each cuts nothing of `words`.
struct Choice {
    words: Tokens,
    starts: Vec<Edge>,
    ends: Vec<Edge>,
}

impl Choice {
    fn new(proposals: &Proposals, offer: &Offer) -> Self {
        let (text, words) = (&proposals.text, said_of(&proposals.text, offer));
        let words = after_citation(text.doc, words, &offer.mention.tokens);
        let mut clauses = Clauses::new(text, offer, words.clone());
        if !text.marks_of(words.clone()).first().is_some_and(Marks::knows_wordings) {
            clauses.drop_parallels();
            return Self { words: clauses.words(), starts: clauses.starts(), ends: clauses.ends() };
        }
        let as_read = AsRead::new(proposals, offer, &clauses);
        Self {
            words,
            starts: as_read.edges(Side::Start, clauses.starts()),
            ends: as_read.edges(Side::End, clauses.ends()),
        }
    }
}

/// Whether these words leave no more brackets and quotations open than all of `words` do.
fn keeps_pairs(doc: &Document, cut: Tokens, words: &Tokens) -> bool {
    let open = |tokens: Tokens| tokens.map(|at| nesting(doc.text_at(at))).sum::<isize>();
    !cut.is_empty() && open(cut).abs() <= open(words.clone()).abs()
}

/// The choice among the cuts of an offer. The right ones can be printed, and hold the most of the labelled wording
/// and the least else. `None` if none can.
fn problem(proposals: &Proposals, offer: &Offer, wanted: &Wanted) -> Option<Problem> {
    let Choice { words, starts, ends } = Choice::new(proposals, offer);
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

    /// The words that an offer's definition keeps: of its sentence, and perhaps of one beside it.
    pub(super) fn cut(&self, proposals: &Proposals, offer: &Offer) -> Tokens {
        let (text, Choice { words, starts, ends }) = (&proposals.text, Choice::new(proposals, offer));
        let start = self.best(starts.into_iter()).unwrap_or(words.start);
        // The clauses say nothing of a list that the sentence leads in, which is mostly a part of the meaning.
        let ends = if list_after(text.doc, offer.sentence).is_some() { Vec::new() } else { ends };
        let end = self
            .best(ends.into_iter().filter(|edge| keeps_pairs(text.doc, start..edge.token, &words)))
            .unwrap_or(words.end);
        let is_content = |&at: &usize| {
            let word = text.doc.word(at);
            word.chinese && !word.stop && !text.cue(at).is_link() && !offer.mention.tokens.contains(&at)
        };
        let says_enough = (start..end).filter(is_content).count() >= FEWEST_WORDS;
        if says_enough && keeps_pairs(text.doc, start..end, &words) { start..end } else { words }
    }
}
