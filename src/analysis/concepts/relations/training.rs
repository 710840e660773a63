//! Teaches the model from labelled chapters. Each stage learns from what the one before says of books it has not seen.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Tie;
use super::evidence::{Candidate, Scene};
use super::model::{Model, Wording, chances};
use super::neighbours::among_neighbours;
use crate::analysis::concepts::wanted::Wanted;
use crate::analysis::concepts::{Listing, Proposals};
use crate::learn::gradient_boost::{GradientBoost, Options, Row};
use crate::learn::judge::FOLDS;
use crate::learn::linear::{Linear, Problem, Schedule};
use crate::learn::metrics::Tally;
use crate::learn::parallel_map;

const LONGEST_CHAIN: usize = 3;
const SCHEDULE: Schedule = Schedule { epochs: 3, rate: 0.1, dropout: 0.2 };
const TREES: Options = Options { trees: 200, depth: 5, rate: 0.1, shrink: 20.0 };

/// A chapter's relations, each as the first names of the narrower entry and of the broader.
#[derive(Deserialize)]
pub struct Labels {
    pub chapter: String,
    kind: Vec<[String; 2]>,
    part: Vec<[String; 2]>,
}

impl Labels {
    pub fn pairs(&self) -> impl Iterator<Item = &[String; 2]> {
        self.kind.iter().chain(&self.part)
    }

    pub fn tie(&self, narrower: &str, broader: &str) -> Option<Tie> {
        let has = |pairs: &[[String; 2]]| pairs.iter().any(|pair| *pair == [narrower, broader]);
        has(&self.kind).then_some(Tie::KindOf).or(has(&self.part).then_some(Tie::PartOf))
    }

    /// Whether a chain of two or three labelled relations gives this one. A kind of a kind is a kind, and a chain with
    /// a part in it gives a part. Only the nearest broader entry was labelled, so such a link is true, if of less use.
    pub fn implies(&self, narrower: &str, broader: &str, tie: Tie) -> bool {
        let steps =
            || self.kind.iter().map(|pair| (pair, Tie::KindOf)).chain(self.part.iter().map(|it| (it, Tie::PartOf)));
        let mut reached = vec![(narrower, Tie::KindOf)];
        (0..LONGEST_CHAIN).any(|_| {
            let onward = |&(name, so_far): &(&str, Tie)| {
                let own = steps().filter(move |(pair, _)| pair[0] == name);
                Vec::from_iter(own.map(|(pair, step)| (pair[1].as_str(), so_far.max(step))))
            };
            reached = reached.iter().flat_map(onward).collect();
            reached.contains(&(broader, tie))
        })
    }
}

pub struct Lesson<'a> {
    scene: Scene,
    labels: &'a Labels,
    /// By concept: the first name of its entry, if it has one.
    names: Vec<Option<String>>,
    fold: usize,
}

impl<'a> Lesson<'a> {
    /// Chapters of one book have one number, so that no stage is tried on a book that it has learned from.
    pub fn new(proposals: &Proposals, listing: &Listing, wanted: &[Wanted], labels: &'a Labels, book: usize) -> Self {
        let scene = Scene::new(proposals, listing);
        let name = |keys| Wanted::named(wanted, keys).map(|at| wanted[at].names[0].clone());
        let names = scene.subjects.iter().map(|subject| name(&subject.keys)).collect();
        Self { scene, labels, names, fold: book % FOLDS }
    }

    /// The outer `None` is for a pair that teaches nothing: it was not put to the labeller, or is only implied.
    fn tie(&self, [narrower, broader]: [usize; 2]) -> Option<Option<Tie>> {
        let (narrower, broader) = (self.names[narrower].as_ref()?, self.names[broader].as_ref()?);
        let tie = self.labels.tie(narrower, broader);
        let is_implied =
            || [Tie::KindOf, Tie::PartOf].into_iter().any(|tie| self.labels.implies(narrower, broader, tie));
        (narrower != broader && (tie.is_some() || !is_implied())).then_some(tie)
    }

    fn is_tied(&self, candidate: &Candidate) -> Option<bool> {
        Some(self.tie([candidate.narrower, candidate.broader])?.is_some())
    }

    fn is_part(&self, candidate: &Candidate) -> Option<bool> {
        Some(self.tie([candidate.narrower, candidate.broader])?? == Tie::PartOf)
    }

    /// Any one of a tied pair's sightings may be what says so. Its names are a problem of their own.
    fn problems_of_ties(&self) -> Vec<Problem> {
        let mut sighted: BTreeMap<[usize; 2], Problem> = BTreeMap::new();
        for sighting in &self.scene.sightings.all {
            for pair in self.scene.pairs_in(sighting) {
                let Some(tie) = self.tie(pair) else { continue };
                let problem = sighted.entry(pair).or_default();
                problem.right.extend(tie.map(|_| problem.options.len()));
                problem.option(self.scene.words_of(sighting).iter().copied());
            }
        }
        let named = sighted.keys().copied().chain(self.scene.pairs_by_name());
        let of_names = |pair| Some(Problem::single(self.scene.words_of_names(pair), self.tie(pair)?.is_some()));
        let named: Vec<Problem> = named.filter_map(of_names).collect();
        sighted.into_values().chain(named).collect()
    }

    fn problems_of_parts(&self, is_tied: &Linear) -> Vec<Problem> {
        let problem = |it: &Candidate| Some(Problem::single(self.scene.words_of_candidate(it), self.is_part(it)?));
        self.scene.candidates(is_tied).iter().filter_map(problem).collect()
    }

    /// Of the links that a model would make from this chance.
    pub fn tally(&self, models: &[Model], least_chance: f32) -> Tally {
        let mut tally = Tally { wanted: self.labels.pairs().count(), ..Tally::default() };
        for found in models[self.fold].judge(&self.scene).iter().filter(|found| found.chance >= least_chance) {
            let Some(tie) = self.tie([found.narrower, found.broader]) else { continue };
            tally.reported += 1;
            tally.right += usize::from(tie == Some(found.tie));
        }
        tally
    }
}

/// For each fold what is fitted to the cases of the other lessons, and then what is fitted to all. `cases` are by lesson.
fn by_fold<C: Sync, M: Send>(lessons: &[Lesson], cases: &[Vec<C>], fit: impl Fn(&[&C]) -> M + Sync + Send) -> Vec<M> {
    parallel_map(&Vec::from_iter(0..=FOLDS), |&fold| {
        let others = lessons.iter().zip(cases).filter(|(lesson, _)| lesson.fold != fold);
        fit(&Vec::from_iter(others.flat_map(|(_, cases)| cases)))
    })
}

fn trees_by_fold<'a>(
    lessons: &[Lesson<'a>],
    candidates: &[Vec<Candidate>],
    answer: fn(&Lesson<'a>, &Candidate) -> Option<bool>,
) -> Vec<GradientBoost> {
    let rows_of = |(lesson, candidates): (&Lesson<'a>, &Vec<Candidate>)| {
        let row = |it: &Candidate| Some(Row { features: it.row.values(), positive: answer(lesson, it)?, weight: 1.0 });
        Vec::from_iter(candidates.iter().filter_map(row))
    };
    let rows: Vec<_> = lessons.iter().zip(candidates).map(rows_of).collect();
    by_fold(lessons, &rows, |rows| GradientBoost::fit(&Vec::from_iter(rows.iter().copied().cloned()), TREES))
}

impl Model {
    /// The model of all the lessons, and for [`Lesson::tally`] models that each lack some books.
    pub fn fit(lessons: &[Lesson]) -> (Self, Vec<Self>) {
        let linear = |problems: &[&Problem]| Linear::fit(problems, SCHEDULE);
        let is_tied = by_fold(lessons, &parallel_map(lessons, Lesson::problems_of_ties), linear);
        let is_part = by_fold(lessons, &parallel_map(lessons, |it| it.problems_of_parts(&is_tied[it.fold])), linear);
        let wording: Vec<Wording> =
            is_tied.into_iter().zip(is_part).map(|(is_tied, is_part)| Wording { is_tied, is_part }).collect();

        let candidates = parallel_map(lessons, |lesson| wording[lesson.fold].candidates(&lesson.scene));
        let alone = trees_by_fold(lessons, &candidates, Lesson::is_tied);
        let likelier = |(lesson, candidates): (&Lesson, Vec<Candidate>)| {
            let first_chances = chances(&alone[lesson.fold], &candidates);
            among_neighbours(&lesson.scene, candidates, &first_chances)
        };
        let candidates: Vec<_> = lessons.iter().zip(candidates).map(likelier).collect();
        let among_neighbours = trees_by_fold(lessons, &candidates, Lesson::is_tied);
        let is_part = trees_by_fold(lessons, &candidates, Lesson::is_part);

        let model = |fold: usize| Self {
            wording: wording[fold].clone(),
            alone: alone[fold].clone(),
            among_neighbours: among_neighbours[fold].clone(),
            is_part: is_part[fold].clone(),
        };
        (model(FOLDS), (0..FOLDS).map(model).collect())
    }
}
