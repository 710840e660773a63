//! A test paper that the user edits and keeps with her project.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Form, Item, Kind, Question, QuestionChange};
use crate::learn::Random;
use crate::messages::{Locale, msg};
use crate::text::Key;
use crate::work::glossary::Scope;

/// Of questions, and of marks for one.
pub const MOST_OF_A_KIND: usize = 100;
/// By kind.
const USUAL_COUNTS: [usize; Kind::VARIANTS.len()] = [6, 4, 3, 4, 3, 2];
const USUAL_MARKS: [f32; Kind::VARIANTS.len()] = [2.0, 2.0, 1.0, 1.0, 5.0, 8.0];

/// How many questions of each kind, and the marks for one. A saved plan may lack the later kinds, and asks for none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    counts: Vec<usize>,
    marks: Vec<f32>,
}

impl Default for Plan {
    fn default() -> Self {
        Self { counts: USUAL_COUNTS.into(), marks: USUAL_MARKS.into() }
    }
}

impl Plan {
    /// It asks for no other kinds.
    pub fn of(counts: &[(Kind, usize)]) -> Self {
        let mut plan = Self { counts: Vec::new(), ..Self::default() };
        for &(kind, count) in counts {
            plan.set_count(kind, count);
        }
        plan
    }

    pub fn count(&self, kind: Kind) -> usize {
        self.counts.get(kind as usize).copied().unwrap_or(0)
    }

    pub fn total_count(&self) -> usize {
        self.counts.iter().sum()
    }

    pub fn marks(&self, kind: Kind) -> f32 {
        self.marks.get(kind as usize).copied().unwrap_or(USUAL_MARKS[kind as usize])
    }

    pub fn set_count(&mut self, kind: Kind, count: usize) {
        self.counts = Kind::VARIANTS.iter().map(|&it| if it == kind { count } else { self.count(it) }).collect();
    }

    /// To the nearest half.
    pub fn set_marks(&mut self, kind: Kind, marks: f32) {
        let marks = (2.0 * marks).round() / 2.0;
        self.marks = Kind::VARIANTS.iter().map(|&it| if it == kind { marks } else { self.marks(it) }).collect();
    }
}

/// What the user can do to her paper.
#[derive(Clone, Debug, PartialEq)]
pub enum PaperChange {
    /// Sets it from these questions. Those that are hers stay.
    Set {
        questions: Vec<Question>,
        seed: u32,
        /// The subjects of its questions that lie outside the scope. They are not printed, so they fill no place.
        outside: Vec<Key>,
    },
    Title(String),
    Count(Kind, usize),
    Marks(Kind, f32),
    /// Adds an empty question, for her to write.
    Add(Kind),
    /// To the question at this place.
    Question(usize, QuestionChange),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Paper {
    /// Empty until she gives one.
    pub title: String,
    pub plan: Plan,
    /// Those of one kind are together, in the order of the kinds.
    pub items: Vec<Item>,
    /// The scope that it was last set in, which she may leave to look at other chapters.
    pub scope: Option<Scope>,
    /// When it was last set, the kinds that the glossary had too few of, and by how many.
    pub(super) lacking: Vec<(Kind, usize)>,
}

fn keys_of(question: &Question) -> impl Iterator<Item = Key> {
    question.basis().into_iter().map(|basis| basis.key)
}

impl Paper {
    /// Every question, as the kind that suits it. Without `with_choices`, a term is asked for as a blank.
    pub fn of_all(questions: Vec<Question>, with_choices: bool) -> Self {
        let item = |question: Question| {
            let is_typed = !with_choices && question.form == Form::Name;
            Item::new(if is_typed { Kind::Blank } else { Kind::of(&question) }, question)
        };
        let mut items: Vec<Item> = questions.into_iter().map(item).collect();
        items.sort_by_key(|item| item.kind);
        Self { items, ..Self::default() }
    }

    pub fn count(&self, kind: Kind) -> usize {
        self.items.iter().filter(|item| item.kind == kind).count()
    }

    /// Each term is asked once. The kinds take turns, so that too few terms are shared among them. A kind first takes
    /// the questions that suit it best, and leaves the others to kinds that can take no more.
    fn set(&mut self, mut questions: Vec<Question>, seed: u32, outside: &[Key]) {
        let mut random = Random::new(seed.into());
        random.shuffle(&mut questions);
        self.items.retain(|item| item.is_hers);
        let is_outside = |item: &mut Item| keys_of(&item.question).next().is_some_and(|key| outside.contains(&key));
        let set_aside: Vec<Item> = self.items.extract_if(.., is_outside).collect();
        let mut asked: FxHashSet<Key> = self.items.iter().flat_map(|item| keys_of(&item.question)).collect();
        let most = self.plan.counts.iter().copied().max().unwrap_or(0);
        for (turn, &kind) in (0..most).flat_map(|turn| Kind::VARIANTS.iter().rev().map(move |kind| (turn, kind))) {
            if turn >= self.plan.count(kind) || turn < self.count(kind) {
                continue;
            }
            questions.retain(|question| keys_of(question).all(|key| !asked.contains(&key)));
            let fitting = (0..questions.len()).filter(|&at| kind.can_ask(&questions[at]));
            let Some(at) = fitting.min_by_key(|&at| {
                let best = Kind::of(&questions[at]);
                (best != kind, best == Kind::Choice)
            }) else {
                continue;
            };
            let mut question = questions.remove(at);
            asked.extend(keys_of(&question));
            // The class may have practised the question with its choices in their first order.
            random.shuffle(&mut question.choices);
            let wrong = question.choices.iter().find(|it| **it != question.answer).filter(|_| random.below(2) == 0);
            self.items.push(Item { claim: wrong.unwrap_or(&question.answer).clone(), ..Item::new(kind, question) });
        }
        // One pair is nothing to match.
        let is_alone = self.count(Kind::Matching) == 1;
        for item in self.items.iter_mut().filter(|item| is_alone && item.kind == Kind::Matching && !item.is_hers) {
            item.kind = Kind::Blank;
        }
        let lacking = Kind::VARIANTS.iter().map(|&kind| (kind, self.plan.count(kind).saturating_sub(self.count(kind))));
        self.lacking = lacking.filter(|&(_, count)| count > 0).collect();
        self.items.extend(set_aside);
    }

    pub fn apply(&mut self, change: &PaperChange) {
        match change {
            PaperChange::Set { questions, seed, outside } => self.set(questions.clone(), *seed, outside),
            PaperChange::Title(title) => title.trim().clone_into(&mut self.title),
            PaperChange::Count(kind, count) => self.plan.set_count(*kind, *count),
            PaperChange::Marks(kind, marks) => self.plan.set_marks(*kind, *marks),
            PaperChange::Add(kind) => self.items.push(Item::own(*kind)),
            PaperChange::Question(at, _) if *at >= self.items.len() => {}
            PaperChange::Question(at, QuestionChange::Drop) => _ = self.items.remove(*at),
            PaperChange::Question(at, QuestionChange::ExchangeWith(other)) => {
                if self.items.get(*other).is_some_and(|other| other.kind == self.items[*at].kind) {
                    self.items.swap(*at, *other);
                }
            }
            PaperChange::Question(at, change) => self.items[*at].apply(change),
        }
        self.items.sort_by_key(|item| item.kind);
    }

    /// Why it was set with fewer questions than its plan asked for, in sentences. Empty if it was not.
    pub fn shortfalls(&self, locale: Locale) -> Vec<String> {
        let still_short = self.lacking.iter().filter_map(|&(kind, lacked)| {
            let short = lacked.min(self.plan.count(kind).saturating_sub(self.count(kind)));
            (short > 0)
                .then(|| locale.fill(msg::LACKING, &[&locale.say(kind.name()), &short, &locale.say(kind.need())]))
        });
        let mut sentences: Vec<String> = still_short.collect();
        if !sentences.is_empty() {
            sentences.push(locale.say(msg::LACKING_NOTE).to_owned());
        }
        sentences
    }

    pub fn marks(&self) -> f32 {
        self.items.iter().fold(0.0, |sum, item| sum + self.plan.marks(item.kind))
    }
}
