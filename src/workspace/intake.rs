//! How a text comes to be the open one: pasted, read from files or loaded from the store, and then analysed.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Effect, Failure, Notice, Reading, Saved, TextId, Work, Workspace};
use crate::analysis::{Analysis, Inputs};
use crate::input::{Corpus, InputError, Source};
use crate::work::project::Project;

/// A file that the page holds under this number.
#[derive(Clone, Debug, PartialEq)]
pub struct ChosenFile {
    pub handle: usize,
    pub name: String,
}

#[derive(Clone, Debug)]
pub enum Contents {
    Text(Source),
    Project(Project),
}

/// The one text that is on its way to the screen.
pub(super) struct Job {
    pub number: u32,
    pub step: Step,
    /// What was on screen, or on its way back from the store, when this began. A revised text takes over its work.
    before: Before,
}

#[derive(Clone, Copy)]
enum Before {
    Nothing,
    /// The store has yet to answer the job of this number.
    Loading(u32),
    Text(TextId),
}

pub(super) enum Step {
    Loading,
    /// The first of `files` is being read. `add` is whether they join what was there before.
    Gathering {
        files: VecDeque<ChosenFile>,
        gathered: Project,
        add: bool,
    },
    /// `new` is whether it has never been on screen, and `heir_to` the project whose work it will take over.
    Analysing {
        text: TextId,
        corpus: Arc<Corpus>,
        new: bool,
        heir_to: Option<(TextId, Project)>,
    },
}

impl Job {
    /// The projects that it needs kept in memory.
    pub fn texts(&self) -> impl Iterator<Item = TextId> {
        let before = if let Before::Text(text) = self.before { Some(text) } else { None };
        let own = if let Step::Analysing { text, .. } = self.step { Some(text) } else { None };
        before.into_iter().chain(own)
    }
}

impl Workspace {
    pub(super) fn start(&mut self, last: Option<String>) {
        self.effects.push(Effect::List);
        if let Some(id) = last {
            self.open_saved(id);
        }
    }

    /// Gives up the job under way. A text that never reached the screen leaves no project behind.
    pub(super) fn abandon_job(&mut self) -> Option<Job> {
        let job = self.job.take()?;
        match job.step {
            Step::Loading => {}
            Step::Gathering { .. } => self.stop_engine(),
            Step::Analysing { text, new, .. } => {
                self.stop_engine();
                if new {
                    self.saves.discard(text);
                }
            }
        }
        Some(job)
    }

    fn begin(&mut self, step: Step) -> u32 {
        self.notices.retain(|notice| *notice == Notice::NotPersistent);
        let before = match (self.abandon_job(), &self.work) {
            (_, Some(work)) => Before::Text(work.text),
            (Some(Job { number, step: Step::Loading, .. }), None) => Before::Loading(number),
            (Some(Job { step: Step::Analysing { text, new: false, .. }, .. }), None) => Before::Text(text),
            (Some(job), None) => job.before,
            (None, None) => Before::Nothing,
        };
        if self.engine.is_analysing() {
            self.stop_engine();
        }
        let number = self.number();
        self.job = Some(Job { number, step, before });
        number
    }

    pub(super) fn paste(&mut self, text: &str) {
        match Source::plain("", text).checked() {
            Ok(source) => {
                self.begin(Step::Gathering { files: VecDeque::new(), gathered: Project::of(source), add: false });
            }
            Err(InputError::Empty) => self.tell(Notice::NothingPasted),
            Err(error) => self.fail("", Failure::Input(error)),
        }
    }

    pub(super) fn choose(&mut self, files: Vec<ChosenFile>, add: bool) {
        if let Some(file) = files.first().cloned() {
            let job = self.begin(Step::Gathering { files: files.into(), gathered: Project::default(), add });
            self.effects.push(Effect::ReadFile { job, file });
        }
    }

    /// One file at a time, so that a bad one costs no other.
    pub(super) fn file_read(&mut self, job: u32, contents: Result<Contents, Failure>) {
        let current = self.job.as_mut().filter(|current| current.number == job);
        let Some(Job { step: Step::Gathering { files, gathered, .. }, .. }) = current else { return };
        let Some(read) = files.pop_front() else { return };
        self.effects.extend(files.front().map(|file| Effect::ReadFile { job, file: file.clone() }));
        let overlap = match contents {
            Ok(Contents::Text(source)) => gathered.join(Project::of(source)),
            Ok(Contents::Project(project)) => gathered.join(project),
            Err(failure) => return self.fail(&read.name, failure),
        };
        self.tell_of(overlap);
    }

    fn tell_of(&mut self, overlap: crate::work::project::Overlap) {
        for name in overlap.repeated {
            self.tell(Notice::AlreadyThere(name));
        }
        if !overlap.overruled.is_empty() {
            self.tell(Notice::Overruled(overlap.overruled));
        }
    }

    pub(super) fn open_saved(&mut self, id: String) {
        let held = self.saves.text_of(&id);
        if held.is_some() && held == self.work.as_ref().map(|work| work.text) {
            self.abandon_job();
            return;
        }
        let job = self.begin(Step::Loading);
        // What this tab holds may be newer than what the store would take.
        match self.saves.text_of(&id) {
            Some(text) => self.analyse(text, false, None),
            None => self.effects.push(Effect::Load { job, id }),
        }
    }

    pub(super) fn loaded(&mut self, number: u32, saved: Result<Option<Saved>, Failure>) {
        let Some(job) = &self.job else { return };
        let own = job.number == number;
        if !own && !matches!(job.before, Before::Loading(awaited) if awaited == number) {
            return;
        }
        let saved = saved.unwrap_or_else(|failure| {
            self.fail("", failure);
            None
        });
        let held = saved.map(|Saved { project, slot, cached }| {
            let text = TextId(self.number());
            (self.saves.hold_stored(text, slot, project), cached)
        });
        match (held, &mut self.job) {
            (held, Some(job)) if !own => job.before = held.map_or(Before::Nothing, |(text, _)| Before::Text(text)),
            (Some((text, cached)), _) => {
                self.analyse(text, false, None);
                if let Some((inputs, analysis)) =
                    cached.filter(|(inputs, _)| *inputs == self.saves.project(text).inputs())
                {
                    self.arrive(inputs, analysis);
                }
            }
            (None, job) => *job = None,
        }
    }

    /// Once all its files are read, a new text becomes a new project, so that nothing is overwritten.
    pub(super) fn pursue_job(&mut self) {
        let Some(Job { step: Step::Gathering { files, gathered, add }, before, .. }) = &mut self.job else { return };
        let before = match *before {
            _ if !files.is_empty() => return,
            Before::Loading(_) => return,
            Before::Nothing => None,
            Before::Text(text) => Some(text),
        };
        let (mut project, add) = (std::mem::take(gathered), *add);
        if project.sources.is_empty() {
            return self.go_back_to(before);
        }
        let mut heir_to = None;
        if let Some(text) = before {
            let earlier = self.saves.project(text).clone();
            let own_work = project.with_sources(Vec::new());
            if add {
                let mut joined = Project::clone(&earlier);
                let overlap = joined.join(project);
                self.tell_of(overlap);
                project = joined;
            }
            if project == *earlier || (project.sources == earlier.sources && !project.has_work()) {
                return self.go_back_to(before);
            }
            if add || (!project.has_work() && earlier.is_revised_by(&project.sources)) {
                heir_to = Some((text, own_work.clone()));
                project = inherited(&earlier, own_work, &project);
            }
        }
        let text = TextId(self.number());
        self.saves.hold_new(text, project);
        self.analyse(text, true, heir_to);
    }

    /// Ends a job that has brought nothing new.
    fn go_back_to(&mut self, before: Option<TextId>) {
        match before.filter(|_| self.work.is_none()) {
            Some(text) => self.analyse(text, false, None),
            None => self.job = None,
        }
    }

    fn analyse(&mut self, text: TextId, new: bool, heir_to: Option<(TextId, Project)>) {
        match (self.saves.project(text).corpus(), &mut self.job) {
            (Ok(corpus), Some(job)) => job.step = Step::Analysing { text, corpus: Arc::new(corpus), new, heir_to },
            (Ok(_), None) => {}
            (Err(error), _) => {
                self.job = None;
                if new {
                    self.saves.discard(text);
                }
                self.fail("", Failure::Input(error));
            }
        }
    }

    /// The job's text takes the screen.
    pub(super) fn arrive(&mut self, analysed_with: Inputs, analysis: Arc<Analysis>) {
        let Some(Job { step: Step::Analysing { text, corpus, heir_to, .. }, .. }) = self.job.take() else { return };
        // Only now, since she may have gone on editing while the new text was analysed.
        if let Some((earlier, own_work)) = heir_to {
            let earlier = self.saves.project(earlier).clone();
            self.saves.update(text, Arc::new(inherited(&earlier, own_work, self.saves.project(text))));
            if earlier.has_work() {
                self.tell(Notice::CarriedOver { from: earlier.title(), edits: earlier.edits.0.len() });
            }
        }
        self.work = Some(Work {
            text,
            project: self.saves.project(text).clone(),
            corpus,
            analysis: analysis.clone(),
            glossary: Arc::default(),
            reading: Reading::Due,
            analysed_with: analysed_with.clone(),
            base: Default::default(),
            located: Default::default(),
            history: Default::default(),
        });
        (self.led_to, self.handling) = (None, false);
        self.show(analysed_with, analysis);
        self.effects.push(Effect::Remember(self.saves.id_of(text).to_owned()));
    }

    pub(super) fn close(&mut self) {
        self.abandon_job();
        self.stop_engine();
        (self.work, self.led_to) = (None, None);
        self.notices.clear();
        self.effects.extend([Effect::Remember(String::new()), Effect::List]);
    }

    pub(super) fn delete(&mut self, id: &str) {
        let Some(text) = self.saves.text_of(id) else { return self.effects.push(Effect::Delete(id.to_owned())) };
        if self.work.as_ref().is_some_and(|work| work.text == text) {
            self.close();
        } else if self.job.as_ref().is_some_and(|job| job.texts().any(|needed| needed == text)) {
            self.abandon_job();
        }
        self.saves.discard(text);
    }
}

/// The new project's texts, with the earlier project's work and then its own.
fn inherited(earlier: &Project, own_work: Project, new: &Project) -> Project {
    let mut heir = earlier.with_sources(new.sources.clone());
    heir.join(own_work);
    heir
}
