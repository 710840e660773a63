//! What the user's own text says about two of its terms: whether they share passages more than chance would have it.

use rustc_hash::FxHashMap;

use super::Estimate;
use crate::learn::select::Criterion;
use crate::messages::{Locale, msg};
use crate::text::span::Span;

/// G² at p = 0.01.
const SIGNIFICANT: f64 = 6.63;
/// In a comparison, passages that chance could have brought two words into count for this much.
const INSIGNIFICANT_WEIGHT: f64 = 0.5;

/// How many passages have each of two terms, how many have both, and how many there are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Counts {
    pub each: [u32; 2],
    pub both: u32,
    pub all: u32,
}

impl Counts {
    /// The 1 keeps two terms that each occur once from looking inseparable.
    pub fn cosine(self) -> f64 {
        f64::from(self.both) / (f64::from(self.each[0] + 1) * f64::from(self.each[1] + 1)).sqrt()
    }

    /// Whether they share more passages than chance would have it.
    pub fn is_significant(self) -> bool {
        let Self { each: [own, theirs], both, all } = self;
        let gain = Criterion::InformationGain.score([theirs - both, both], [all - own, own]);
        let more_than_chance = f64::from(both) * f64::from(all) > f64::from(own) * f64::from(theirs);
        more_than_chance && 2.0 * f64::from(all) * std::f64::consts::LN_2 * gain >= SIGNIFICANT
    }
}

/// Evidence from 0 to 1 takes a score that share of the way to 1.
pub fn raised(score: f64, evidence: f64) -> f64 {
    1.0 - (1.0 - score) * (1.0 - evidence)
}

fn passage_of(starts: &[u32], span: Span) -> u32 {
    starts.partition_point(|&start| start <= span.start) as u32
}

/// Where a text has two words.
#[derive(Clone, Debug, PartialEq)]
pub struct Together {
    pub counts: Counts,
    /// For each passage that has both, the two places that are nearest each other, in order. The nearest come first.
    pub meetings: Vec<[Span; 2]>,
}

impl Together {
    /// `starts` is where each passage starts, and `places` are each word's, in order. A word inside the other, as 升力 is
    /// inside 升力系数, does not count there.
    pub fn new(starts: &[u32], places: [&[Span]; 2]) -> Self {
        let is_free = |word: usize, span: Span| !span.among(places[1 - word]).iter().any(|other| other.contains(span));
        let of_word =
            |word: usize| places[word].iter().filter(move |&&it| is_free(word, it)).map(move |&it| (it, word));
        let mut uses: Vec<(Span, usize)> = of_word(0).chain(of_word(1)).collect();
        uses.sort_unstable();
        let gap = |pair: &[Span; 2]| pair[1].start.saturating_sub(pair[0].end);
        let (mut each, mut meetings) = ([0; 2], Vec::new());
        for passage in uses.chunk_by(|a, b| passage_of(starts, a.0) == passage_of(starts, b.0)) {
            each = [0, 1].map(|word| each[word] + u32::from(passage.iter().any(|used| used.1 == word)));
            let neighbours = passage.windows(2).filter(|pair| pair[0].1 != pair[1].1);
            meetings.extend(neighbours.map(|pair| [pair[0].0, pair[1].0]).min_by_key(gap));
        }
        meetings.sort_by_key(gap);
        Self { counts: Counts { each, both: meetings.len() as u32, all: starts.len() as u32 + 1 }, meetings }
    }

    /// The counts in words.
    pub fn summary(&self, words: [&str; 2], locale: Locale) -> String {
        let Counts { each, both, .. } = self.counts;
        let weight = match both {
            0 => msg::TEXT_ADDS_NOTHING,
            _ if self.counts.is_significant() => msg::TEXT_ADDS_MUCH,
            _ => msg::TEXT_ADDS_LITTLE,
        };
        locale.fill(msg::PASSAGE_COUNTS, &[&words[0], &each[0], &words[1], &each[1], &both, &locale.say(weight)])
    }

    /// The index's estimate with the text's evidence. Where the index has none, any score above that is possible.
    pub fn added_to(&self, by_index: Option<Estimate>) -> Option<Estimate> {
        let by_text_alone = (self.counts.both > 0).then_some(Estimate { score: 0.0, margin: 1.0 });
        let Estimate { score, margin } = by_index.or(by_text_alone)?;
        let evidence = self.counts.cosine() * if self.counts.is_significant() { 1.0 } else { INSIGNIFICANT_WEIGHT };
        Some(Estimate { score: raised(score, evidence), margin: margin * (1.0 - evidence) })
    }
}

pub struct Cooccurrence {
    /// By term, its passages; and by passage, its terms.
    passages: Vec<Vec<u32>>,
    terms: Vec<Vec<u32>>,
}

impl Cooccurrence {
    /// `starts` is where each passage of the text starts.
    pub fn new<'a>(starts: &[u32], occurrences: impl Iterator<Item = &'a [Span]>) -> Self {
        let (mut passages, mut terms) = (Vec::new(), vec![Vec::new(); starts.len() + 1]);
        for (term, spans) in (0..).zip(occurrences) {
            let mut own: Vec<u32> = spans.iter().map(|&span| passage_of(starts, span)).collect();
            own.dedup();
            for &passage in &own {
                terms[passage as usize].push(term);
            }
            passages.push(own);
        }
        Self { passages, terms }
    }

    /// The terms that share a passage with this one, in no order.
    pub fn partners(&self, term: usize) -> Vec<(usize, Counts)> {
        let mut shared: FxHashMap<usize, u32> = FxHashMap::default();
        for &other in self.passages[term].iter().flat_map(|&passage| &self.terms[passage as usize]) {
            *shared.entry(other as usize).or_default() += 1;
        }
        shared.remove(&term);
        let counts = |other: usize, both| Counts {
            each: [term, other].map(|it| self.passages[it].len() as u32),
            both,
            all: self.terms.len() as u32,
        };
        shared.into_iter().map(|(other, both)| (other, counts(other, both))).collect()
    }
}
