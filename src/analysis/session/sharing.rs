//! Lets a book's chapters be drafted one at a time, here or in a thread that shares no memory with this one.
//! It is only a head start: [`Session::prepare`] does whatever is left, and the analysis is the same.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Goal, Session};
use crate::analysis::assembly::Reserve;
use crate::analysis::gathering::Gathering;
use crate::analysis::part::{Draft, Part};
use crate::analysis::{Analysis, Inputs, Models};
use crate::input::Corpus;
use crate::methods::{definitions, terms};

/// One chapter, with all that its draft depends on beside the models.
#[derive(Serialize, Deserialize)]
pub struct Assignment {
    corpus: Arc<Corpus>,
    inputs: Inputs,
}

impl Assignment {
    pub fn draft(self, models: &Models) -> Draft {
        let mut part = Part::new(self.corpus);
        part.set(&self.inputs, Reserve::OfChapter);
        part.find_words(&models.dictionary);
        part.find(models);
        part.into_draft(models).expect("its words have been found")
    }
}

impl Session {
    /// The places of the chapters that can be drafted apart, in order. There are none if the text is one chapter, or
    /// needs another definition model than every thread starts with.
    pub fn undrafted(&mut self) -> Vec<usize> {
        self.arrange_parts(Goal::Draft);
        let Inputs { settings, taught, .. } = &self.inputs;
        if self.parts.len() < 2 || !taught.is_empty() || settings.definition_method != definitions::Method::Learned {
            return Vec::new();
        }
        (0..self.parts.len()).filter(|&at| !self.parts[at].is_begun()).collect()
    }

    /// This and the functions below take a place that [`Self::undrafted`] gave.
    pub fn draft(&mut self, chapter: usize) {
        let (part, models) = (&mut self.parts[chapter], &self.given);
        part.find_words(&models.dictionary);
        part.find(models);
        part.take_reading(&self.readings, models);
        part.outcome(models);
    }

    pub fn assignment(&self, chapter: usize) -> Assignment {
        let part = &self.parts[chapter];
        Assignment { corpus: part.corpus.clone(), inputs: part.inputs.clone() }
    }

    pub fn take_draft(&mut self, chapter: usize, draft: Draft) {
        self.parts[chapter].take_draft(draft, &self.given.dictionary);
    }

    /// Of one chapter alone. `None` until it is drafted, and where its entries depend on the rest of the book.
    pub fn analysis_of(&self, chapter: usize) -> Option<Analysis> {
        let settings = &self.inputs.settings;
        if settings.is_translated || settings.term_method != terms::Method::Learned {
            return None;
        }
        let (chapters, parts) = (&self.chapters[chapter..=chapter], &self.parts[chapter..=chapter]);
        Gathering { chapters, parts, whole: None, settings, models: &self.given }.analysis()
    }
}
