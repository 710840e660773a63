//! The close reading of the open text, a chapter at a time.

use std::sync::Arc;

use super::{AnalysisId, Effect, Failure, Work, Workspace};
use crate::analysis::Analysis;
use crate::analysis::reading::PackedReading;
use crate::input::chapters;

/// How far it has come.
#[derive(Clone, Debug, PartialEq)]
pub enum Reading {
    /// Some chapter is unread, and none is being read.
    Due,
    /// The share of the model that has arrived, and then of the chapter that it has read.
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
    /// The one in sight, then those of the scope, and then the others.
    fn next_to_read(&self) -> Option<usize> {
        let in_sight = chapters::at(&self.analysis.chapters, self.in_sight);
        self.analysis.unread().min_by_key(|&at| (!self.coverage.is_chosen[at], at != in_sight))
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
        if let Some(work) = self.work.as_mut().filter(|work| work.reading == Reading::Due)
            && let Some(chapter) = work.next_to_read()
        {
            (work.reading, work.being_read) = (Reading::Fetching(0.0), chapter);
            self.effects.push(Effect::ReadClosely(analysis_id, chapter));
        }
    }

    /// The engine has dropped the chapter that it was reading, if any, and that is left as `then`.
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
        read: Result<(Arc<Analysis>, PackedReading), Failure>,
    ) {
        let answers = self.answers(analysis_id);
        let Some(work) = self.work.as_mut().filter(|_| answers) else { return };
        match read {
            Ok((analysis, reading)) => {
                let inputs = work.analysed_with.clone();
                self.readings.push(reading);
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
