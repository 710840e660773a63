//! One yes-or-no question, learned: a linear model of the words, trees over that and the evidence, and further trees
//! that correct those where the reader has been.

use serde::{Deserialize, Serialize};

use crate::learn::gradient_boost::{GradientBoost, Options, Row};
use crate::learn::linear::{Linear, Problem, Schedule};
use crate::learn::parallel_map;
use crate::learn::stored::Columns;

/// The first two columns of every row are for the judge to fill.
const WORDING: usize = 0;
const DRAFT: usize = 1;
pub(crate) const FOLDS: usize = 4;

pub(crate) struct Case<const N: usize> {
    pub row: [f32; N],
    /// Hashed features.
    pub words: Vec<u32>,
    pub is_read: bool,
}

/// Chances.
#[derive(Clone, Copy, Default)]
pub(crate) struct Verdict {
    /// Without the reader's word.
    pub draft: f32,
    pub chance: f32,
}

/// A case with its answer.
pub(crate) struct Answered<'a, const N: usize> {
    pub case: &'a Case<N>,
    pub yes: bool,
    pub weight: f32,
    pub fold: usize,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Judge {
    wording: Linear,
    draft: GradientBoost,
    read: GradientBoost,
}

fn worded<const N: usize>(wording: &Linear, case: &Case<N>) -> [f32; N] {
    let mut row = case.row;
    row[WORDING] = wording.sum(&case.words);
    row
}

impl Judge {
    pub fn columns(&mut self, names: &'static [&'static str]) -> Columns<'_> {
        vec![(&mut self.draft, names), (&mut self.read, names)]
    }

    pub fn decide<const N: usize>(&self, cases: &[Case<N>]) -> Vec<Verdict> {
        let mut rows: Vec<[f32; N]> = cases.iter().map(|case| worded(&self.wording, case)).collect();
        let mut verdicts: Vec<Verdict> =
            self.draft.predict(&rows).into_iter().map(|draft| Verdict { draft, chance: draft }).collect();
        for (row, verdict) in rows.iter_mut().zip(&verdicts) {
            row[DRAFT] = verdict.draft;
        }
        let read: Vec<usize> = (0..cases.len()).filter(|&at| cases[at].is_read).collect();
        for (&at, chance) in read.iter().zip(self.read.predict(&read.iter().map(|&at| rows[at]).collect::<Vec<_>>())) {
            verdicts[at].chance = chance;
        }
        verdicts
    }

    /// For each fold a judge that has not seen it, and then one of all the cases. Each stage learns from what the
    /// stage before says of cases that it has not seen.
    pub fn fit<const N: usize>(cases: &[Answered<N>]) -> Vec<Self> {
        let folds: Vec<usize> = (0..=FOLDS).collect();
        let of =
            |fold: usize, is_read: bool| cases.iter().filter(move |it| it.fold != fold && it.case.is_read == is_read);
        let wording = parallel_map(&folds, |&fold| {
            let problems: Vec<Problem> =
                of(fold, false).map(|it| Problem::single(it.case.words.clone(), it.yes)).collect();
            Linear::fit(&problems.iter().collect::<Vec<_>>(), Schedule { epochs: 3, rate: 0.07, dropout: 0.3 })
        });
        let row = |it: &Answered<N>| Row {
            features: worded(&wording[it.fold], it.case),
            positive: it.yes,
            weight: it.weight,
        };
        let draft = parallel_map(&folds, |&fold| {
            GradientBoost::fit(
                &of(fold, false).map(row).collect::<Vec<_>>(),
                Options { trees: 200, depth: 5, rate: 0.1, shrink: 20.0 },
            )
        });
        let mut read_rows: Vec<(usize, Row<N>)> = Vec::new();
        for (fold, draft) in draft[..FOLDS].iter().enumerate() {
            let rows: Vec<Row<N>> = of(FOLDS, true).filter(|it| it.fold == fold).map(row).collect();
            let chances = draft.predict(&rows.iter().map(|row| row.features).collect::<Vec<_>>());
            for (mut row, chance) in rows.into_iter().zip(chances) {
                row.features[DRAFT] = chance;
                read_rows.push((fold, row));
            }
        }
        let read = parallel_map(&folds, |&fold| {
            let rows: Vec<Row<N>> = read_rows.iter().filter(|it| it.0 != fold).map(|it| it.1.clone()).collect();
            GradientBoost::fit(&rows, Options { trees: 400, depth: 5, rate: 0.05, shrink: 50.0 })
        });
        wording.into_iter().zip(draft).zip(read).map(|((wording, draft), read)| Self { wording, draft, read }).collect()
    }
}
