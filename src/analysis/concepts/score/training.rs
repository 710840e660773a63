//! Teaches the judges from labelled chapters. Each learns from what those before it say of books they have not seen.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::{Model, name_scores, names, offers, pairs};
use crate::analysis::concepts::propose::Name;
use crate::analysis::concepts::wanted::{Need, Wanted};
use crate::analysis::concepts::wording::worded;
use crate::analysis::concepts::{Proposals, Tuning};
use crate::learn::judge::{Answered, Case, FOLDS, Judge};
use crate::learn::parallel_map;
use crate::text::Key;

/// A sentence that says only a part of what a term is, or cannot be printed where another can, counts for this much.
const PARTLY: f32 = 0.5;

/// A labelled chapter, with or without the reader's marks.
pub struct Lesson<'a> {
    pub proposals: Proposals<'a>,
    pub wanted: &'a [Wanted],
    /// Chapters of one book have one number, so that no judge is tried on a book that it has learned from.
    pub book: usize,
}

impl Lesson<'_> {
    /// By name: the place of its entry among the wanted ones, if it has one and is judged.
    pub(in crate::analysis::concepts) fn entries(&self) -> Vec<Option<usize>> {
        let mut by_key: FxHashMap<Key, usize> = FxHashMap::default();
        for (at, wanted) in self.wanted.iter().enumerate().rev() {
            by_key.extend(wanted.keys().into_iter().map(|key| (key, at)));
        }
        let entry = |name: &Name| name.term.keys.iter().find_map(|key| by_key.get(key).copied());
        self.proposals.names.iter().map(|name| entry(name).filter(|_| name.is_judged)).collect()
    }
}

/// What a case should be told, and how much it counts.
struct Answer {
    yes: bool,
    weight: f32,
}

impl From<bool> for Answer {
    fn from(yes: bool) -> Self {
        Self { yes, weight: 1.0 }
    }
}

/// A lesson's answers. `None` where a case teaches nothing.
struct AnswerKey<'a> {
    lesson: &'a Lesson<'a>,
    entries: Vec<Option<usize>>,
}

impl<'a> AnswerKey<'a> {
    fn new(lesson: &'a Lesson<'a>) -> Self {
        Self { lesson, entries: lesson.entries() }
    }

    fn fold(&self) -> usize {
        self.lesson.book % FOLDS
    }

    fn defines(&self, offer: usize) -> Option<Answer> {
        let offer = &self.lesson.proposals.offers[offer];
        let wanted = &self.lesson.wanted[self.entries[offer.name]?];
        let text = worded(&self.lesson.proposals, offer).0.text;
        let yes = wanted.accepts(&text);
        let has_better = wanted.has_wordings() && wanted.printed_as(&text).is_none();
        Some(Answer { yes, weight: if yes && (has_better || !wanted.is_defined_by(&text)) { PARTLY } else { 1.0 } })
    }

    fn is_kept(&self, local_name: usize) -> Option<Answer> {
        Some(self.entries[self.lesson.proposals.local_names[local_name].name].is_some().into())
    }

    /// She would miss a concept only once, so that is laid to its most used Chinese name.
    fn is_missed(&self, local_name: usize) -> Option<Answer> {
        let (names, name) = (&self.lesson.proposals.names, self.lesson.proposals.local_names[local_name].name);
        let is_must = self.entries[name].is_some_and(|entry| self.lesson.wanted[entry].need == Need::Must);
        let free_mentions = |name: usize| names[name].mentions.iter().filter(|it| it.inside.ranked < 0.1).count();
        let its_names = (0..names.len()).filter(|&other| self.entries[other] == self.entries[name]);
        let main = || its_names.min_by_key(|&other| (!names[other].is_chinese(), Reverse(free_mentions(other))));
        Some((is_must && main() == Some(name)).into())
    }

    fn is_same(&self, names: [usize; 2]) -> Option<Answer> {
        let [one, other] = names.map(|name| self.entries[name]);
        one.or(other).map(|_| (one == other).into())
    }
}

/// For each fold a judge that has not seen it, and then one of all. `answer` takes a lesson's place and a case's.
fn fit_judge<const N: usize>(
    keys: &[AnswerKey],
    cases: &[Vec<Case<N>>],
    answer: impl Fn(usize, usize) -> Option<Answer>,
) -> Vec<Judge> {
    let mut answered = Vec::new();
    for (lesson, cases) in cases.iter().enumerate() {
        for (at, case) in cases.iter().enumerate() {
            if let Some(Answer { yes, weight }) = answer(lesson, at) {
                answered.push(Answered { case, yes, weight, fold: keys[lesson].fold() });
            }
        }
    }
    Judge::fit(&answered)
}

impl Model {
    /// The model of all the lessons, and models that each lack some books: the one at `book % len` lacks that book.
    pub fn fit(lessons: &[Lesson], tuning: &Tuning) -> (Self, Vec<Self>) {
        let places: Vec<usize> = (0..lessons.len()).collect();
        let keys = parallel_map(&places, |&at| AnswerKey::new(&lessons[at]));

        let cases = parallel_map(lessons, |lesson| offers::cases(&lesson.proposals));
        let defines = fit_judge(&keys, &cases, |lesson, offer| keys[lesson].defines(offer));
        let verdicts = parallel_map(&places, |&at| defines[keys[at].fold()].decide(&cases[at]));
        drop(cases);

        let cases = parallel_map(&places, |&at| names::cases(&lessons[at].proposals, &verdicts[at]));
        let is_kept = fit_judge(&keys, &cases, |lesson, name| keys[lesson].is_kept(name));
        let is_missed = fit_judge(&keys, &cases, |lesson, name| keys[lesson].is_missed(name));

        let pair_cases = parallel_map(&places, |&at| {
            let (proposals, fold) = (&lessons[at].proposals, keys[at].fold());
            let judges = [&is_kept[fold], &is_missed[fold]];
            pairs::cases(proposals, &name_scores(proposals, &verdicts[at], &cases[at], judges, tuning))
        });
        let (paired, cases): (Vec<_>, Vec<_>) = pair_cases.into_iter().unzip();
        let is_same = fit_judge(&keys, &cases, |lesson, pair| keys[lesson].is_same(paired[lesson][pair]));

        let model = |fold: usize| Self {
            defines: defines[fold].clone(),
            is_kept: is_kept[fold].clone(),
            is_missed: is_missed[fold].clone(),
            is_same: is_same[fold].clone(),
        };
        (model(FOLDS), (0..FOLDS).map(model).collect())
    }
}
