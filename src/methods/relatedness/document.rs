//! What the user's own text says about two of its terms: whether they share passages more than chance would have it.

use rustc_hash::FxHashMap;

use crate::learn::select::Criterion;
use crate::text::span::Span;

/// G² at p = 0.01.
const SIGNIFICANT: f64 = 6.63;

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
            let mut own: Vec<u32> =
                spans.iter().map(|span| starts.partition_point(|&start| start <= span.start) as u32).collect();
            own.dedup();
            for &passage in &own {
                terms[passage as usize].push(term);
            }
            passages.push(own);
        }
        Self { passages, terms }
    }

    /// The terms that share a passage with this one, each with the cosine of their passages, and whether that is
    /// significant. In no order.
    pub fn partners(&self, term: usize) -> Vec<(usize, f64, bool)> {
        let mut shared: FxHashMap<u32, u32> = FxHashMap::default();
        for &other in self.passages[term].iter().flat_map(|&passage| &self.terms[passage as usize]) {
            *shared.entry(other).or_default() += 1;
        }
        let (own, all) = (self.passages[term].len() as u32, self.terms.len() as u32);
        let partner = |(other, both): (u32, u32)| {
            let theirs = self.passages[other as usize].len() as u32;
            let gain = Criterion::InformationGain.score([theirs - both, both], [all - own, own]);
            let more_than_chance = f64::from(both) * f64::from(all) > f64::from(own) * f64::from(theirs);
            let significant = more_than_chance && 2.0 * f64::from(all) * std::f64::consts::LN_2 * gain >= SIGNIFICANT;
            // The 1 keeps two terms that each occur once from looking inseparable.
            (other as usize, f64::from(both) / (f64::from(own + 1) * f64::from(theirs + 1)).sqrt(), significant)
        };
        shared.into_iter().filter(|&(other, _)| other as usize != term).map(partner).collect()
    }
}
