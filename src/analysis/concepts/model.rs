//! The judges together, and how they are taught.

use serde::{Deserialize, Serialize};

use super::choice::NameRow;
use super::offers::{OfferRow, Proposal};
use super::pairs::PairRow;
use super::study::Study;
use super::wanted::{Need, Wanted};
use super::{Concept, listing};
use crate::input::Corpus;
use crate::learn::judge::{Answered, Case, FOLDS, Judge, Verdict};
use crate::learn::parallel_map;
use crate::learn::stored::{Columns, ModelFile};

/// A sentence that says only a part of what a term is counts for this much of one that defines it.
const PARTLY: f32 = 0.5;
/// What the draft's chances are worth for a name that the reader, choosing the most promising passages, passed by.
const UNREAD: f32 = 0.8;

#[derive(Clone, Serialize, Deserialize)]
pub struct Model {
    defines: Judge,
    belongs: Judge,
    is_taught: Judge,
    is_same: Judge,
}

impl ModelFile for Model {
    const FILE: &str = "concepts.bin";
    const NAME: &str = "concept model";
    const KIND: u8 = b'G';

    fn columns(&mut self) -> Columns<'_> {
        let judges = [&mut self.defines, &mut self.belongs, &mut self.is_taught, &mut self.is_same];
        let names = [OfferRow::NAMES, NameRow::NAMES, NameRow::NAMES, PairRow::NAMES];
        judges.into_iter().zip(names).flat_map(|(judge, names)| judge.columns(names)).collect()
    }
}

/// What the judges make of one name, in the part of the text where it stands best.
#[derive(Clone, Copy, Default)]
pub(super) struct Standing {
    /// The chances that a teacher would keep it, and that she would miss it.
    pub belongs: f32,
    pub is_taught: f32,
    /// `belongs` without the reader's word.
    pub draft: f32,
    /// Its best offer.
    pub defined: Verdict,
    pub sentence: Option<usize>,
    pub is_read: bool,
}

pub(super) struct Verdicts {
    pub offers: Vec<(Proposal, Verdict)>,
    /// By name.
    pub standings: Vec<Standing>,
    pub pairs: Vec<([usize; 2], f32)>,
}

fn standings(
    study: &Study,
    offers: (&[Proposal], &[Verdict]),
    cases: &[Case<{ NameRow::COUNT }>],
    judges: [&Judge; 2],
) -> Vec<Standing> {
    let mut standings = vec![Standing::default(); study.names.len()];
    let [belongs, is_taught] = judges.map(|judge| judge.decide(cases));
    for (at, stay) in study.stays.iter().enumerate() {
        let (best, is_read) = (&mut standings[stay.name], cases[at].is_read);
        let trust = if study.reading.is_some() && !is_read { UNREAD } else { 1.0 };
        let (draft, belongs, is_taught) = (belongs[at].draft, trust * belongs[at].chance, trust * is_taught[at].chance);
        if belongs + is_taught > best.belongs + best.is_taught {
            *best = Standing { belongs, is_taught, draft, is_read, ..*best };
        }
    }
    for (proposal, &verdict) in offers.0.iter().zip(offers.1) {
        let best = &mut standings[study.stays[proposal.stay].name];
        if verdict.chance > best.defined.chance {
            (best.defined, best.sentence) = (verdict, Some(proposal.sentence));
        }
    }
    standings
}

/// A labelled chapter, with or without the reader's marks.
pub struct Lesson<'a> {
    pub study: Study<'a>,
    pub corpus: &'a Corpus,
    pub wanted: &'a [Wanted],
    /// Chapters of one book have one number, so that no judge is tried on a book that it has learned from.
    pub book: usize,
}

/// Fits a judge to the cases of all the lessons. `answer` gives a case's answer and weight, if it teaches anything.
fn fit_judge<const N: usize>(
    lessons: &[Lesson],
    cases: &[Vec<Case<N>>],
    answer: impl Fn(usize, usize) -> Option<(bool, f32)>,
) -> Vec<Judge> {
    let mut answered = Vec::new();
    for (lesson, cases) in cases.iter().enumerate() {
        let fold = lessons[lesson].book % FOLDS;
        let known = cases.iter().enumerate().filter_map(|(at, case)| Some((case, answer(lesson, at)?)));
        answered.extend(known.map(|(case, (yes, weight))| Answered { case, yes, weight, fold }));
    }
    Judge::fit(&answered)
}

impl Model {
    /// The concepts, best first, and how many of them the glossary lists.
    pub fn concepts(&self, study: &Study, corpus: &Corpus) -> (Vec<Concept>, usize) {
        let proposals = study.proposals();
        let offers = self.defines.decide(&study.offer_cases(&proposals));
        let cases = study.name_cases(&proposals, &offers);
        let standings = standings(study, (&proposals, &offers), &cases, [&self.belongs, &self.is_taught]);
        let (pairs, cases) = study.pair_cases(&standings);
        let pairs = pairs.into_iter().zip(self.is_same.decide(&cases).iter().map(|verdict| verdict.chance)).collect();
        listing::list(study, corpus, Verdicts { offers: proposals.into_iter().zip(offers).collect(), standings, pairs })
    }

    /// The model of all the lessons, and models that each lack some books: the one at `book % len` lacks that book.
    pub fn fit(lessons: &[Lesson]) -> (Self, Vec<Self>) {
        let all: Vec<usize> = (0..lessons.len()).collect();
        let fold = |lesson: usize| lessons[lesson].book % FOLDS;
        let entries = parallel_map(lessons, |Lesson { study, wanted, .. }| {
            study
                .names
                .iter()
                .map(|name| Wanted::named(wanted, &name.term.keys).filter(|_| name.is_weighed))
                .collect::<Vec<_>>()
        });
        let wanted = |lesson: usize, stay: usize| {
            entries[lesson][lessons[lesson].study.stays[stay].name].map(|at| &lessons[lesson].wanted[at])
        };

        let proposals = parallel_map(lessons, |lesson| lesson.study.proposals());
        let cases = parallel_map(&all, |&at| lessons[at].study.offer_cases(&proposals[at]));
        let defines = fit_judge(lessons, &cases, |lesson, at| {
            let (wanted, Lesson { study, corpus, .. }) =
                (wanted(lesson, proposals[lesson][at].stay)?, &lessons[lesson]);
            let text = study.wording(corpus, &proposals[lesson][at]).0.text;
            Some((
                wanted.accepts(&text),
                if wanted.accepts(&text) && !wanted.is_defined_by(&text) { PARTLY } else { 1.0 },
            ))
        });
        let offers = parallel_map(&all, |&at| defines[fold(at)].decide(&cases[at]));

        let cases = parallel_map(&all, |&at| lessons[at].study.name_cases(&proposals[at], &offers[at]));
        let belongs = fit_judge(lessons, &cases, |lesson, at| Some((wanted(lesson, at).is_some(), 1.0)));
        // She would miss a concept only once, so that is laid to its most used name.
        let is_main = |lesson: usize, stay: usize| {
            let (study, entries) = (&lessons[lesson].study, &entries[lesson]);
            let names = (0..entries.len()).filter(|&other| entries[other] == entries[study.stays[stay].name]);
            names.min_by_key(|&name| {
                (
                    !study.names[name].is_chinese(),
                    std::cmp::Reverse(study.names[name].uses.iter().filter(|place| place.covered < 0.1).count()),
                )
            }) == Some(study.stays[stay].name)
        };
        let is_taught = fit_judge(lessons, &cases, |lesson, at| {
            Some((wanted(lesson, at).is_some_and(|it| it.need == Need::Must) && is_main(lesson, at), 1.0))
        });

        let (pairs, cases): (Vec<_>, Vec<_>) = parallel_map(&all, |&at| {
            let (study, judges) = (&lessons[at].study, [&belongs[fold(at)], &is_taught[fold(at)]]);
            study.pair_cases(&standings(study, (&proposals[at], &offers[at]), &cases[at], judges))
        })
        .into_iter()
        .unzip();
        let is_same = fit_judge(lessons, &cases, |lesson, at| {
            let [a, b] = pairs[lesson][at].map(|name| entries[lesson][name]);
            a.or(b).map(|_| (a == b, 1.0))
        });

        let judges = defines.into_iter().zip(belongs).zip(is_taught).zip(is_same);
        let mut models: Vec<Self> = judges
            .map(|(((defines, belongs), is_taught), is_same)| Self { defines, belongs, is_taught, is_same })
            .collect();
        (models.remove(FOLDS), models)
    }
}
