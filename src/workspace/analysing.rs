//! Keeps the engine on the text that is wanted. The workspace holds all the user's work, so the engine can be
//! stopped or crash at any time: a new one is given the text again.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::intake::{Job, Step};
use super::{Cached, Effect, Failure, Reading, TextId, Work, Workspace};
use crate::analysis::{Analysis, Inputs, Located, Stage, Survey};
use crate::work::glossary::Entry;

/// Names one analysis of one text. A reply about any other is ignored.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AnalysisId {
    pub text: TextId,
    pub revision: u32,
}

/// What the user is waiting for.
#[derive(Clone, Debug, PartialEq)]
pub enum Busy {
    /// The store, or the engine's download.
    Waiting,
    Reading(String),
    Analysing(Stage),
}

/// A book's first chapter, to look at while the rest is drafted. It cannot be edited, stored or exported.
#[derive(Clone, Debug, PartialEq)]
pub struct Preview {
    pub title: String,
    pub entries: Vec<Arc<Entry>>,
}

#[derive(Default)]
pub(super) struct Engine {
    /// The analysis under way, and the one that the engine holds.
    asked: Option<(AnalysisId, Inputs)>,
    holds: Option<(AnalysisId, Inputs)>,
    stage: Option<Stage>,
    preview: Option<Preview>,
    locating: bool,
    surveying: bool,
    /// Why the open text could not be analysed again. That is not retried until the user says so.
    stuck: Option<Failure>,
}

impl Engine {
    pub fn forget(&mut self) {
        (self.holds, self.locating, self.surveying) = (None, false, false);
    }

    pub fn is_analysing(&self) -> bool {
        self.asked.is_some() && self.stage.is_some()
    }

    pub fn unstick(&mut self) {
        self.stuck = None;
    }
}

impl Workspace {
    /// The analysis that the engine holds, if it is of the text on screen as that is now set.
    pub fn analysis_id(&self) -> Option<AnalysisId> {
        let (work, (analysis_id, inputs)) = self.work.as_ref().zip(self.engine.holds.as_ref())?;
        (analysis_id.text == work.text && *inputs == work.project.inputs()).then_some(*analysis_id)
    }

    pub fn busy(&self) -> Option<Busy> {
        let analysing = Some(self.engine.stage.map_or(Busy::Waiting, Busy::Analysing));
        match self.job.as_ref().filter(|job| job.failure.is_none()).map(|job| &job.step) {
            Some(Step::Gathering { files, .. }) if !files.is_empty() => Some(Busy::Reading(files[0].name.clone())),
            Some(Step::Loading | Step::Gathering { .. }) => Some(Busy::Waiting),
            Some(Step::Analysing { .. }) => analysing,
            // Ranking again, or giving a new engine the text that is on show, keeps no one waiting.
            None => {
                let (work, (_, asked)) = self.work.as_ref().zip(self.engine.asked.as_ref())?;
                analysing.filter(|_| !work.analysed_with.shares_findings_with(asked))
            }
        }
    }

    /// Why the text that was on its way could not be analysed. It waits to be retried or cancelled.
    pub fn failed_intake(&self) -> Option<&Failure> {
        self.job.as_ref()?.failure.as_ref()
    }

    /// Why the glossary on screen is behind its project.
    pub fn stuck(&self) -> Option<&Failure> {
        self.engine.stuck.as_ref().filter(|_| self.work.is_some())
    }

    /// What was asked of it fails by itself. A close reading that may have killed it is not begun again unasked.
    pub(super) fn engine_lost(&mut self) {
        self.engine.forget();
        self.interrupt_reading(Reading::Failed(Failure::Crashed(String::new())));
    }

    /// Stops the engine if it is at work for someone.
    pub(super) fn stop_engine(&mut self) {
        self.effects.push(Effect::StopEngine);
        self.engine = Engine::default();
        self.interrupt_reading(Reading::Due);
    }

    /// What was on show stays. If its settings are ahead of it, the analysis waits for the user's word.
    pub(super) fn cancel(&mut self) {
        if self.abandon_job().is_none() {
            self.stop_engine();
        }
        let behind = self.work.as_ref().is_some_and(|work| work.analysed_with != work.project.inputs());
        self.engine.stuck = behind.then_some(Failure::Cancelled);
    }

    pub(super) fn retry(&mut self) {
        self.engine.unstick();
        self.saves.retry();
        if let Some(job) = &mut self.job {
            job.failure = None;
        }
        let Some(work) = &mut self.work else { return };
        if matches!(work.reading, Reading::Failed(_)) {
            work.reading = Reading::Due;
        }
        if work.analysis.lacks_english {
            self.engine.forget();
        }
    }

    pub(super) fn pursue_analysis(&mut self) {
        let text = match (self.job.as_ref().filter(|job| job.failure.is_none()), &self.work) {
            (Some(Job { step: Step::Analysing { text, .. }, .. }), _) => *text,
            (None, Some(work)) if self.engine.stuck.is_none() => work.text,
            _ => return,
        };
        if let Some(analysis_id) = self.analysis_id().filter(|analysis_id| analysis_id.text == text) {
            return self.pursue_details(analysis_id);
        }
        // One request for a text at a time, so that a slider that moves fast skips the values between.
        if self.engine.asked.as_ref().is_some_and(|(asked, _)| asked.text == text) {
            return;
        }
        let analysis_id = AnalysisId { text, revision: self.number() };
        let project = self.saves.project(text);
        let has_text = self.engine.holds.as_ref().is_some_and(|(held, _)| held.text == text);
        let (sources, inputs) = ((!has_text).then(|| project.sources.clone()), project.inputs());
        self.engine = Engine { asked: Some((analysis_id, inputs.clone())), ..Engine::default() };
        let readings = if has_text { Vec::new() } else { self.readings.clone() };
        self.effects.push(Effect::Analyse { analysis_id, sources, readings, inputs });
        self.interrupt_reading(Reading::Due);
    }

    /// What can be asked only of an engine that holds the text on screen.
    fn pursue_details(&mut self, analysis_id: AnalysisId) {
        let Some(work) = &mut self.work else { return };
        if !work.glossary.unlocated.is_empty() && !self.engine.locating {
            self.engine.locating = true;
            self.effects.push(Effect::Locate(analysis_id, work.glossary.unlocated.clone()));
        }
        if work.analysis.survey.is_none() && !self.engine.surveying {
            self.engine.surveying = true;
            self.effects.push(Effect::Survey(analysis_id));
        }
        self.pursue_reading(analysis_id);
    }

    pub(super) fn progress(&mut self, analysis_id: AnalysisId, stage: Stage) {
        if self.engine.asked.as_ref().is_some_and(|(asked, _)| *asked == analysis_id) {
            self.engine.stage = Some(stage);
        }
    }

    pub fn preview(&self) -> Option<&Preview> {
        self.engine.preview.as_ref().filter(|_| self.engine.asked.is_some())
    }

    /// Makes the preview, unless other work is on screen, or the text comes with edits that are not yet its own.
    pub(super) fn foresee(&mut self, analysis_id: AnalysisId, first_chapter: Arc<Analysis>) {
        let Some((_, inputs)) = self.engine.asked.as_ref().filter(|(asked, _)| *asked == analysis_id) else { return };
        let Some(Job { step: Step::Analysing { text, corpus, heritage: None, .. }, .. }) = &self.job else { return };
        if self.work.is_some() || *text != analysis_id.text {
            return;
        }
        let title = first_chapter.chapters[0].title.clone();
        let mut work =
            Work::new(*text, self.saves.project(*text).clone(), corpus.clone(), inputs.clone(), first_chapter);
        work.rejoin();
        let is_taught = |entry: &&Arc<Entry>| !entry.taught_in.is_empty();
        self.engine.preview =
            Some(Preview { title, entries: work.glossary.listed().filter(is_taught).cloned().collect() });
    }

    pub(super) fn analysed(&mut self, analysis_id: AnalysisId, analysis: Result<Arc<Analysis>, Failure>) {
        let Some((_, inputs)) = self.engine.asked.take_if(|(asked, _)| *asked == analysis_id) else { return };
        let awaited = matches!(&self.job, Some(Job { step: Step::Analysing { text, .. }, failure: None, .. }) if *text == analysis_id.text);
        let analysis = match analysis {
            Ok(analysis) => analysis,
            Err(Failure::Cancelled) => return,
            // Its project stays in the store, and opens at the next visit if nothing else is open.
            Err(failure) if awaited => {
                if let Some(job) = &mut self.job {
                    job.failure = Some(failure);
                }
                if self.work.is_none() {
                    self.effects.push(Effect::Remember(self.saves.id_of(analysis_id.text).to_owned()));
                }
                return;
            }
            Err(failure) => return self.engine.stuck = Some(failure),
        };
        self.engine.holds = Some((analysis_id, inputs.clone()));
        match &self.work {
            _ if awaited => self.arrive(inputs, analysis),
            Some(work) if work.text != analysis_id.text => {}
            Some(work) if work.analysed_with != inputs || (work.analysis.lacks_english && !analysis.lacks_english) => {
                self.show(inputs, analysis);
            }
            _ => {}
        }
    }

    /// Puts another analysis of the open text under the user's edits.
    pub(super) fn show(&mut self, inputs: Inputs, analysis: Arc<Analysis>) {
        let Some(work) = &mut self.work else { return };
        work.reading = if analysis.unread().next().is_some() { Reading::Due } else { Reading::Shown };
        work.corpus.know_sections(&analysis.sections);
        (work.analysed_with, work.analysis) = (inputs, analysis);
        work.rejoin();
        if work.project.edits.0.values().any(|edit| edit.lacks_wording()) {
            Arc::make_mut(&mut work.project).edits.keep_lacking_wordings(&work.glossary);
            work.rebuild();
            self.saves.update(work.text, work.project.clone());
        }
        if work.analysis.survey.is_some() || work.analysis.analysed.iter().any(|chapter| chapter.reading.is_some()) {
            self.cache();
        }
    }

    /// Keeps what is on screen beside its project.
    fn cache(&mut self) {
        if let Some(Work { text, analysed_with, analysis, .. }) = &self.work {
            let cached =
                Cached { inputs: analysed_with.clone(), analysis: analysis.clone(), readings: self.readings_in_use() };
            self.saves.cache(*text, cached);
        }
    }

    /// Whether a reply to a question about `analysis_id` is still about what the engine holds and the screen shows.
    pub(super) fn answers(&self, analysis_id: AnalysisId) -> bool {
        let held = self.engine.holds.as_ref().filter(|(held, _)| *held == analysis_id);
        self.work
            .as_ref()
            .zip(held)
            .is_some_and(|(work, held)| work.text == analysis_id.text && work.analysed_with == held.1)
    }

    pub(super) fn located(&mut self, analysis_id: AnalysisId, located: Result<Located, Failure>) {
        if !self.answers(analysis_id) {
            return;
        }
        self.engine.locating = false;
        match (located, &mut self.work) {
            (Ok(located), Some(work)) => {
                work.located.extend(located);
                if work.base.unlocated.is_empty() { work.rebuild() } else { work.rebase() }
            }
            (Err(Failure::Cancelled), _) | (Ok(_), None) => self.engine.forget(),
            (Err(failure), _) => self.engine.stuck = Some(failure),
        }
    }

    pub(super) fn surveyed(&mut self, analysis_id: AnalysisId, survey: Result<Arc<Survey>, Failure>) {
        let answers = self.answers(analysis_id);
        let Some(work) = self.work.as_mut().filter(|_| answers) else { return };
        self.engine.surveying = false;
        match survey {
            // One that came with a chapter's reading is no older.
            Ok(_) if work.analysis.survey.is_some() => {}
            Ok(survey) => {
                Arc::make_mut(&mut work.analysis).survey = Some(survey);
                self.cache();
            }
            Err(Failure::Cancelled) => self.engine.forget(),
            Err(failure) => self.engine.stuck = Some(failure),
        }
    }
}
