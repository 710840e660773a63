//! The close reading of the open text, a chapter or a few at a time.

use std::sync::Arc;

use super::{AnalysisId, Effect, Failure, Work, Workspace};
use crate::analysis::Analysis;
use crate::analysis::reading::PackedReading;
use crate::input::chapters;

/// Short chapters are read together, up to so many bytes, since each answer makes the whole book's glossary anew.
const READ_TOGETHER: usize = 120_000;

/// How far it has come.
#[derive(Clone, Debug, PartialEq)]
pub enum Reading {
    /// Some chapter is unread, and none is being read.
    Due,
    /// The share of the model that has arrived, and then of the chapters that it has read.
    Fetching(f32),
    Reading(f32),
    /// Of every chapter.
    Shown,
    /// The drafts of the unread chapters stand.
    Failed(Failure),
}

impl Reading {
    pub fn is_under_way(&self) -> bool {
        matches!(self, Self::Fetching(_) | Self::Reading(_))
    }
}

impl Work {
    /// The scope's chapters come before the others, and the one in sight comes first and alone.
    fn next_to_read(&self) -> Vec<usize> {
        let (chapters, is_chosen) = (&self.analysis.chapters, &self.coverage.is_chosen);
        let in_sight = chapters::at(chapters, self.in_sight);
        let urgency = |at: usize| (!is_chosen[at], at != in_sight);
        let most_urgent = self.analysis.unread().map(urgency).min();
        let (mut next, mut bytes) = (Vec::new(), 0);
        for at in self.analysis.unread().filter(|&at| Some(urgency(at)) == most_urgent) {
            bytes += chapters[at].span.range().len();
            if bytes > READ_TOGETHER && !next.is_empty() {
                break;
            }
            next.push(at);
        }
        next
    }
}

impl Workspace {
    pub(super) fn see(&mut self, offset: u32) {
        if let Some(work) = &mut self.work {
            work.in_sight = offset;
        }
    }

    /// The engine must hold the text on screen.
    pub(super) fn pursue_reading(&mut self, analysis_id: AnalysisId) {
        let Some(work) = self.work.as_mut().filter(|work| work.reading == Reading::Due) else { return };
        let chapters = work.next_to_read();
        if !chapters.is_empty() {
            (work.reading, work.being_read) = (Reading::Fetching(0.0), chapters.clone());
            self.effects.push(Effect::ReadClosely(analysis_id, chapters));
        }
    }

    /// The engine has dropped what it was reading, if anything, and the reading is left as `then`.
    pub(super) fn interrupt_reading(&mut self, then: Reading) {
        if let Some(work) = self.work.as_mut().filter(|work| work.reading.is_under_way()) {
            work.reading = then;
        }
    }

    /// Those that the analysis on screen has heard.
    pub(super) fn readings_in_use(&self) -> Vec<PackedReading> {
        let ids = self.work.iter().flat_map(|work| &work.analysis.analysed).filter_map(|chapter| chapter.reading);
        ids.filter_map(|id| self.readings.iter().find(|reading| reading.id == id)).cloned().collect()
    }

    pub(super) fn reading_progress(&mut self, analysis_id: AnalysisId, reading: Reading) {
        if self.answers(analysis_id)
            && let Some(work) = self.work.as_mut().filter(|work| work.reading.is_under_way())
        {
            work.reading = reading;
        }
    }

    pub(super) fn read_closely(
        &mut self,
        analysis_id: AnalysisId,
        read: Result<(Arc<Analysis>, Vec<PackedReading>), Failure>,
    ) {
        let answers = self.answers(analysis_id);
        let Some(work) = self.work.as_mut().filter(|_| answers) else { return };
        match read {
            Ok((analysis, readings)) => {
                let inputs = work.analysed_with.clone();
                self.readings.extend(readings);
                self.show(inputs, analysis);
            }
            Err(Failure::Cancelled) => {
                self.engine.forget();
                work.reading = Reading::Due;
            }
            Err(failure) => work.reading = Reading::Failed(failure),
        }
    }
}
