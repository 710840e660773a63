//! Scores chains against labelled ones: MUC, B³ and CEAF-e on exact spans, and links by the kind of anaphor.

use crate::learn::metrics::{Tally, f_measure};
use crate::text::span::Span;

type Chain = Vec<Span>;

/// The kinds of anaphor that the paper reports.
pub const CLASSES: [&str; 5] = ["first person", "second person", "third person", "这/那/该/此", "noun phrase"];

/// Sums that pool over passages.
#[derive(Clone, Debug, Default)]
pub struct Score {
    /// For MUC, B³ and CEAF-e: the numerator and denominator of precision, then of recall.
    sums: [[f64; 4]; 3],
    pub anaphors: Tally,
    pub classes: [Tally; 5],
}

impl Score {
    pub fn add(&mut self, text: &str, found: &[Chain], gold: &[Chain]) {
        let matched =
            best_matching(&found.iter().map(|a| gold.iter().map(|b| dice(a, b)).collect()).collect::<Vec<_>>());
        let sums = [
            [muc(found, gold), muc(gold, found)],
            [b_cubed(found, gold), b_cubed(gold, found)],
            [[matched, found.len() as f64], [matched, gold.len() as f64]],
        ];
        for (sum, more) in self.sums.iter_mut().flatten().zip(sums.iter().flatten().flatten()) {
            *sum += more;
        }
        self.anaphors = self.anaphors + anaphors(text, found, gold);
        for (class, tally) in self.classes.iter_mut().enumerate() {
            *tally = *tally + links(found, gold, |span| class_of(span.of(text)) == class);
        }
    }

    /// F1 by MUC, B³ and CEAF-e.
    pub fn parts(&self) -> [f64; 3] {
        self.sums.map(|[a, b, c, d]| f_measure(a / b.max(1.0), c / d.max(1.0), 1.0))
    }

    pub fn conll(&self) -> f64 {
        self.parts().iter().sum::<f64>() / 3.0
    }
}

fn shared(a: &Chain, b: &Chain) -> f64 {
    a.iter().filter(|span| b.contains(span)).count() as f64
}

fn dice(a: &Chain, b: &Chain) -> f64 {
    2.0 * shared(a, b) / (a.len() + b.len()) as f64
}

fn muc(keys: &[Chain], others: &[Chain]) -> [f64; 2] {
    let kept = keys.iter().flat_map(|key| others.iter().map(move |other| (shared(key, other) - 1.0).max(0.0)));
    [kept.sum(), keys.iter().map(|key| key.len() as f64 - 1.0).sum()]
}

fn b_cubed(keys: &[Chain], others: &[Chain]) -> [f64; 2] {
    let kept =
        keys.iter().flat_map(|key| others.iter().map(move |other| shared(key, other).powi(2) / key.len() as f64));
    [kept.sum(), keys.iter().map(|key| key.len() as f64).sum()]
}

/// The greatest total of a one-to-one matching of rows to columns, by the Hungarian method.
fn best_matching(worth: &[Vec<f64>]) -> f64 {
    let size = worth.len().max(worth.first().map_or(0, Vec::len));
    let cost =
        |row: usize, column: usize| -worth.get(row - 1).and_then(|row| row.get(column - 1)).copied().unwrap_or(0.0);
    // Rows and columns count from 1. Column 0 holds the row that is being placed.
    let (mut row_price, mut column_price, mut holder) = (vec![0.0; size + 1], vec![0.0; size + 1], vec![0; size + 1]);
    for row in 1..=size {
        let (mut slack, mut from, mut seen) = (vec![f64::INFINITY; size + 1], vec![0; size + 1], vec![false; size + 1]);
        let mut column = 0;
        holder[0] = row;
        while holder[column] != 0 {
            seen[column] = true;
            for other in (1..=size).filter(|&other| !seen[other]) {
                let reduced = cost(holder[column], other) - row_price[holder[column]] - column_price[other];
                if reduced < slack[other] {
                    (slack[other], from[other]) = (reduced, column);
                }
            }
            column =
                (1..=size).filter(|&other| !seen[other]).min_by(|&a, &b| slack[a].total_cmp(&slack[b])).unwrap_or(0);
            let step = slack[column];
            for other in 0..=size {
                if seen[other] {
                    row_price[holder[other]] += step;
                    column_price[other] -= step;
                } else {
                    slack[other] -= step;
                }
            }
        }
        while column != 0 {
            holder[column] = holder[from[column]];
            column = from[column];
        }
    }
    (1..=size).map(|column| -cost(holder[column], column)).sum()
}

fn class_of(mention: &str) -> usize {
    match crate::text::fold(mention).trim_end_matches('们') {
        "我" => 0,
        "你" | "您" => 1,
        "他" | "她" | "它" | "其" => 2,
        other if other.starts_with(['这', '那', '该', '此']) => 3,
        _ => 4,
    }
}

/// A link is right if the mention and the one before it in its chain are in one labelled chain.
fn links(found: &[Chain], gold: &[Chain], counts: impl Fn(Span) -> bool) -> Tally {
    let pairs = |chains: &[Chain]| -> Vec<(Span, Span)> {
        chains
            .iter()
            .flat_map(|chain| chain.windows(2).map(|pair| (pair[0], pair[1])))
            .filter(|pair| counts(pair.1))
            .collect()
    };
    let reported = pairs(found);
    let right =
        reported.iter().filter(|(a, b)| gold.iter().any(|chain| chain.contains(a) && chain.contains(b))).count();
    Tally { right, reported: reported.len(), wanted: pairs(gold).len() }
}

/// An anaphor, matched by its start, is right if the nearest other kind of mention in its chain (before it, if there
/// is one) overlaps such a mention of its labelled chain.
fn anaphors(text: &str, found: &[Chain], gold: &[Chain]) -> Tally {
    let is_anaphor = |span: &&Span| matches!(class_of(span.of(text)), 2 | 3);
    let count = |chains: &[Chain]| chains.iter().flatten().filter(is_anaphor).count();
    let right = |chain: &Chain, anaphor: &Span| {
        let mut named = chain.iter().filter(|span| !is_anaphor(span));
        let Some(nearest) = named.clone().rfind(|span| span.start < anaphor.start).or_else(|| named.next()) else {
            return false;
        };
        let own = gold.iter().filter(|chain| chain.iter().filter(is_anaphor).any(|span| span.start == anaphor.start));
        own.flatten().any(|span| !is_anaphor(&span) && span.overlaps(*nearest))
    };
    let right =
        found.iter().map(|chain| chain.iter().filter(is_anaphor).filter(|anaphor| right(chain, anaphor)).count()).sum();
    Tally { right, reported: count(found), wanted: count(gold) }
}
