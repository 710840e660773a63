//! Runs the stages for one corpus, a chapter at a time, and keeps what they found. The worker, the command line and
//! training all drive this. It does no input or output: [`Session::prepare`] names what it lacks, and
//! [`Session::supply`] takes that.

mod sharing;

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub use self::sharing::Assignment;
use super::assembly::Reserve;
use super::gathering::Gathering;
use super::part::Part;
use super::reading::{PackedReading, Passage, Reading, ReadingId};
use super::translation::Bilingual;
use super::{Analysis, Findings, Inputs, Located, Models, Survey};
use crate::input::Corpus;
use crate::input::chapters::{self, Chapter};
use crate::learn::parallel_for_each;
use crate::methods::coreference::Linker;
use crate::methods::definitions::{self, paper::Classifier};
use crate::methods::terms;
use crate::text::{Document, Key, Tag};

/// How far to go. Each goal includes the draft.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    Draft,
    /// Of every chapter.
    CloseReading,
    /// The close reading of the chapter at this place.
    Chapter(usize),
    /// The [`Survey`], which every later analysis then has.
    Survey,
    /// The findings of the whole text, and the published forest whether or not the settings choose it.
    Lab,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stage {
    Words,
    Definitions,
    Terms,
    /// Stands for the three where a book's chapters are drafted one at a time.
    Chapters {
        done: usize,
        of: usize,
    },
}

/// A model that only some texts need, or the output of one that may run in another thread.
pub enum Lack {
    Forest,
    EnglishModel,
    Dictionary,
    /// The parts of speech of these English sentences' words.
    Tags(Vec<Vec<String>>),
    /// Of one chapter.
    Reading(Vec<Passage>),
    /// The one that hears the reader.
    Linker,
}

/// What answers the [`Lack`] of the same name. `None` says that it cannot be had, and the analysis does without.
pub enum Supply {
    Forest(Arc<Classifier>),
    EnglishModel(Option<Arc<definitions::english::Model>>),
    Dictionary(Option<Arc<Bilingual>>),
    Tags(Option<Vec<Vec<Tag>>>),
    Reading(PackedReading),
    Linker(Arc<Linker>),
}

/// What could not be had.
#[derive(Default, PartialEq)]
struct Forgone {
    english_model: bool,
    dictionary: bool,
    tags: bool,
}

pub struct Session {
    corpus: Arc<Corpus>,
    inputs: Inputs,
    /// As they were given, and as the user's labels have taught them.
    given: Models,
    taught: Option<Models>,
    /// Empty until they are found. `parts` then has one for each, and till then those of an earlier text.
    chapters: Vec<Chapter>,
    parts: Vec<Part>,
    /// A text of several chapters as one, once something has to count over all of it.
    whole: Option<Part>,
    is_surveyed: bool,
    readings: FxHashMap<ReadingId, PackedReading>,
    linker: Option<Arc<Linker>>,
    forgone: Forgone,
}

impl Session {
    pub fn new(corpus: Arc<Corpus>, models: Models, inputs: Inputs) -> Self {
        Self {
            corpus,
            inputs,
            given: models,
            taught: None,
            chapters: Vec::new(),
            parts: Vec::new(),
            whole: None,
            is_surveyed: false,
            readings: FxHashMap::default(),
            linker: None,
            forgone: Forgone::default(),
        }
    }

    /// Gives it what earlier sessions read. A chapter takes the reading of its own passages.
    pub fn remember(&mut self, readings: &[PackedReading]) {
        self.readings.extend(readings.iter().map(|reading| (reading.id, reading.clone())));
    }

    /// Goes on with another text. The chapters that are the same in both keep their work.
    pub fn revise(&mut self, corpus: Arc<Corpus>) {
        (self.corpus, self.whole, self.is_surveyed) = (corpus, None, false);
        self.chapters.clear();
        self.readings.clear();
    }

    /// Keeps all that the new inputs leave true. What could not be had will be asked for again.
    pub fn set(&mut self, inputs: Inputs) {
        if std::mem::take(&mut self.forgone) != Forgone::default() {
            (self.chapters, self.parts, self.whole) = Default::default();
        }
        if inputs.corrections != self.inputs.corrections {
            self.chapters.clear();
        }
        if inputs.taught != self.inputs.taught {
            self.taught = None;
        }
        self.is_surveyed &= self.inputs.shares_findings_with(&inputs);
        self.inputs = inputs;
    }

    /// Runs the stages that have not run, and tells `starting` of each. Call it again once what it lacks is supplied.
    pub fn prepare(&mut self, goal: Goal, starting: impl Fn(Stage)) -> Result<(), Vec<Lack>> {
        let all_met = |lacks: Vec<Lack>| if lacks.is_empty() { Ok(()) } else { Err(lacks) };
        self.is_surveyed |= goal == Goal::Survey;
        self.arrange_parts(goal);
        if !self.all_parts().all(Part::is_begun) {
            starting(Stage::Words);
            let dictionary = self.given.dictionary.clone();
            parallel_for_each(self.all_parts_mut().collect(), |part| part.find_words(&dictionary));
        }
        all_met(self.lacks(goal))?;
        let models = self.taught.get_or_insert_with(|| self.given.taught(&self.inputs.taught)).clone();
        parallel_for_each(self.parts.iter_mut().collect(), |part| part.take_reading(&self.readings, &models));
        let is_draft = goal == Goal::Draft && !self.is_surveyed;
        let lacks_findings = |part: &&mut Part| part.findings().is_none() && !(is_draft && part.has_outcome());
        let unsearched: Vec<&mut Part> = self.all_parts_mut().filter(lacks_findings).collect();
        if !unsearched.is_empty() {
            starting(Stage::Definitions);
            parallel_for_each(unsearched, |part| part.find(&models));
            starting(Stage::Terms);
        }
        all_met(self.lacks_for_reading(goal))
    }

    /// Gives each chapter a part, and the whole text one if the goal or the settings count over all of it.
    fn arrange_parts(&mut self, goal: Goal) {
        if self.chapters.is_empty() {
            self.chapters = chapters::find(&self.corpus, &self.inputs.corrections);
            let mut earlier = std::mem::take(&mut self.parts);
            for chapter in &self.chapters {
                let corpus = self.corpus.part(chapter.span);
                let kept = earlier.iter().position(|part| *part.corpus == corpus).map(|at| earlier.swap_remove(at));
                self.parts.push(kept.unwrap_or_else(|| Part::new(corpus.into())));
            }
        }
        let (is_book, settings) = (self.parts.len() > 1, &self.inputs.settings);
        let is_published = settings.term_method != terms::Method::Learned;
        if !is_book {
            self.whole = None;
        } else if self.is_surveyed || goal == Goal::Lab || settings.is_translated || is_published {
            self.whole.get_or_insert_with(|| Part::new(self.corpus.clone()));
        }
        let of_whole = Inputs { corrections: Arc::default(), ..self.inputs.clone() };
        let mut of_chapter = of_whole.clone();
        if is_book {
            (of_chapter.settings.term_method, of_chapter.settings.rules) = Default::default();
        }
        for part in &mut self.parts {
            part.set(&of_chapter, if is_book { Reserve::OfChapter } else { Reserve::All });
        }
        if let Some(whole) = &mut self.whole {
            whole.set(&of_whole, Reserve::All);
        }
    }

    /// The whole text is first, so that the longest task starts first.
    fn all_parts(&self) -> impl Iterator<Item = &Part> {
        self.whole.iter().chain(&self.parts)
    }

    fn all_parts_mut(&mut self) -> impl Iterator<Item = &mut Part> {
        self.whole.iter_mut().chain(&mut self.parts)
    }

    /// What the findings cannot be made without.
    fn lacks(&self, goal: Goal) -> Vec<Lack> {
        let (settings, models, mut lacks) = (&self.inputs.settings, &self.given, Vec::new());
        let needs_forest = goal == Goal::Lab || settings.definition_method == definitions::Method::Forest;
        if needs_forest && models.definitions.paper.is_empty() {
            lacks.push(Lack::Forest);
        }
        if settings.is_translated && models.bilingual.is_none() && !self.forgone.dictionary {
            lacks.push(Lack::Dictionary);
        }
        let untagged: Vec<Vec<String>> = self.all_parts().flat_map(Part::untagged).collect();
        if !untagged.is_empty() {
            if !settings.is_translated && models.english.is_none() && !self.forgone.english_model {
                lacks.push(Lack::EnglishModel);
            }
            lacks.push(Lack::Tags(untagged));
        }
        lacks
    }

    /// One chapter is asked for at a time, since a book's passages would take much memory.
    fn lacks_for_reading(&self, goal: Goal) -> Vec<Lack> {
        let is_unread = |part: &&Part| part.reading.is_none();
        let (unread, needs_linker) = match goal {
            Goal::CloseReading => (self.parts.iter().find(is_unread), true),
            Goal::Chapter(at) => (self.parts.get(at).filter(is_unread), true),
            _ => (None, self.is_surveyed && self.parts.iter().any(|part| part.reading.is_some())),
        };
        let reading = unread.map(|part| Lack::Reading(part.passages(self.models())));
        reading.into_iter().chain((needs_linker && self.linker.is_none()).then_some(Lack::Linker)).collect()
    }

    pub fn supply(&mut self, supply: Supply) {
        match supply {
            Supply::Forest(forest) => {
                self.given.give_forest(&forest);
                self.taught = None;
            }
            Supply::EnglishModel(model) => {
                (self.forgone.english_model, self.given.english, self.taught) = (model.is_none(), model, None);
            }
            Supply::Dictionary(words) => {
                (self.forgone.dictionary, self.given.bilingual, self.taught) = (words.is_none(), words, None);
            }
            Supply::Tags(tags) => {
                self.forgone.tags |= tags.is_none();
                let mut tags = tags.into_iter().flatten();
                for part in self.all_parts_mut() {
                    part.take_tags(&mut tags);
                }
            }
            Supply::Reading(reading) => self.remember(&[reading]),
            Supply::Linker(linker) => self.linker = Some(linker),
        }
    }

    pub fn corpus(&self) -> &Corpus {
        &self.corpus
    }

    pub fn models(&self) -> &Models {
        self.taught.as_ref().unwrap_or(&self.given)
    }

    /// This and the answers below are `None`, or empty, until [`Self::prepare`] has succeeded.
    pub fn chapters(&self) -> &[Chapter] {
        &self.chapters
    }

    /// That of the chapter at this place, if it has been read.
    pub fn reading(&self, chapter: usize) -> Option<&PackedReading> {
        self.parts.get(chapter)?.reading.as_ref()
    }

    /// The words of the chapter at this place and the reader's marks on them, if it has been read.
    pub fn as_read(&self, chapter: usize) -> Option<(&Document, Reading)> {
        let part = self.parts.get(chapter)?;
        Some((part.doc()?, part.unpacked_reading(self.models())?))
    }

    fn whole_text(&self) -> Option<&Part> {
        if let [only] = &self.parts[..] { Some(only) } else { self.whole.as_ref() }
    }

    /// Of the whole text. A book has them for the goals [`Goal::Survey`] and [`Goal::Lab`].
    pub fn findings(&self) -> Option<&Findings> {
        self.whole_text()?.findings()
    }

    pub fn into_findings(mut self) -> Option<Findings> {
        self.whole.or_else(|| self.parts.pop().filter(|_| self.parts.is_empty()))?.into_findings()
    }

    fn gathering(&self) -> Gathering<'_> {
        let (chapters, parts, settings) = (&self.chapters, &self.parts, &self.inputs.settings);
        Gathering { chapters, parts, whole: self.whole_text(), settings, models: self.models() }
    }

    /// The best that there is: each chapter closely read if the session has its reading, and otherwise its draft.
    pub fn analysis(&self) -> Option<Analysis> {
        let survey = self.survey().map(Arc::new);
        Some(Analysis { survey, lacks_english: self.forgone != Forgone::default(), ..self.gathering().analysis()? })
    }

    /// `None` until it has been the goal.
    pub fn survey(&self) -> Option<Survey> {
        if self.is_surveyed { self.gathering().survey(self.linker.as_deref()) } else { None }
    }

    /// Where the text has each of these names.
    pub fn locate(&self, keys: &[Key]) -> Located {
        self.gathering().locate(keys)
    }
}
