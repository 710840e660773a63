//! How a text comes to be the open one: pasted, read from files or loaded from the store, and then analysed.

use std::collections::VecDeque;
use std::sync::Arc;

use super::sources::Heritage;
use super::{Cached, Effect, Failure, Notice, Placement, Saved, TextId, Work, Workspace};
use crate::analysis::{Analysis, Inputs};
use crate::input::{Corpus, InputError, Source};
use crate::work::project::{Overlap, Project};

/// A file that the page holds under this number.
#[derive(Clone, Debug, PartialEq)]
pub struct ChosenFile {
    pub handle: usize,
    pub name: String,
}

#[derive(Clone, Debug)]
pub enum Contents {
    Text(Box<Source>),
    Project(Box<Project>),
}

/// The one text that is on its way to the screen.
pub(super) struct Job {
    pub number: u32,
    pub step: Step,
    /// Why its analysis failed. It then waits for the user, so that trying again makes no second project.
    pub failure: Option<Failure>,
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
    /// The first of `files` is being read.
    Gathering {
        files: VecDeque<ChosenFile>,
        gathered: Box<Project>,
        placement: Placement,
    },
    /// `new` is whether it has never been on screen.
    Analysing {
        text: TextId,
        corpus: Arc<Corpus>,
        new: bool,
        heritage: Option<Box<Heritage>>,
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
        self.job = Some(Job { number, step, failure: None, before });
        number
    }

    fn begin_with(&mut self, gathered: Project, placement: Placement) {
        self.begin(Step::Gathering { files: VecDeque::new(), gathered: gathered.into(), placement });
    }

    pub(super) fn paste(&mut self, text: &str) {
        match Source::pasted(text).checked().map(Project::from_source) {
            Ok(Ok(project)) => self.begin_with(project, Placement::Open),
            Ok(Err(error)) => self.fail("", Failure::Project(error)),
            Err(InputError::Empty) => self.tell(Notice::NothingPasted),
            Err(error) => self.fail("", Failure::Input(error)),
        }
    }

    pub(super) fn keep_sources(&mut self, text: TextId, kept: &[usize]) {
        let Some(work) = self.work.as_ref().filter(|work| work.text == text) else { return };
        let sources = kept.iter().filter_map(|&at| work.project.sources.get(at)).cloned().collect();
        self.begin_with(Project::default().with_sources(sources), Placement::Instead);
    }

    pub(super) fn choose(&mut self, files: Vec<ChosenFile>, placement: Placement) {
        if let Some(file) = files.first().cloned() {
            let job = self.begin(Step::Gathering { files: files.into(), gathered: Box::default(), placement });
            self.effects.push(Effect::ReadFile { job, file });
        }
    }

    /// One file at a time, so that a bad one costs no other.
    pub(super) fn file_read(&mut self, job: u32, contents: Result<Contents, Failure>) {
        let current = self.job.as_mut().filter(|current| current.number == job);
        let Some(Job { step: Step::Gathering { files, gathered, placement }, .. }) = current else { return };
        let Some(file) = files.pop_front() else { return };
        self.effects.extend(files.front().map(|next| Effect::ReadFile { job, file: next.clone() }));
        let project = contents.and_then(|contents| match contents {
            Contents::Text(source) => Project::from_source(*source).map_err(Failure::Project),
            Contents::Project(project) => Ok(*project),
        });
        match project {
            Ok(project) => {
                let overlap = gathered.join(project);
                self.tell_of(overlap);
            }
            Err(failure) => {
                let placement = *placement;
                self.tell_unread(file, failure, placement);
            }
        }
    }

    /// However many files are bad, there is one notice.
    fn tell_unread(&mut self, file: ChosenFile, failure: Failure, placement: Placement) {
        for notice in &mut self.notices {
            if let Notice::Unread { files, .. } = notice {
                return files.push((file, failure));
            }
        }
        self.tell(Notice::Unread { files: vec![(file, failure)], placement });
    }

    pub(super) fn tell_of(&mut self, Overlap { mut repeated, mut overruled }: Overlap) {
        for earlier in
            self.notices.extract_if(.., |told| matches!(told, Notice::AlreadyThere(_) | Notice::Overruled(_)))
        {
            match earlier {
                Notice::AlreadyThere(names) => _ = repeated.splice(0..0, names),
                Notice::Overruled(terms) => _ = overruled.splice(0..0, terms),
                _ => {}
            }
        }
        if !repeated.is_empty() {
            self.tell(Notice::AlreadyThere(repeated));
        }
        if !overruled.is_empty() {
            self.tell(Notice::Overruled(overruled));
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

    pub(super) fn loaded(&mut self, number: u32, saved: Result<Option<Box<Saved>>, Failure>) {
        let Some(job) = &self.job else { return };
        let own = job.number == number;
        if !own && !matches!(job.before, Before::Loading(awaited) if awaited == number) {
            return;
        }
        let saved = saved.unwrap_or_else(|failure| {
            self.fail("", failure);
            None
        });
        let saved = saved.filter(|saved| !self.saves.is_leaving(&saved.slot.id));
        let held = saved.map(|saved| {
            let (Saved { project, slot, cached }, text) = (*saved, TextId(self.number()));
            (self.saves.hold_stored(text, slot, project), cached)
        });
        let cached = held.iter().flat_map(|(_, cached)| cached);
        self.readings.extend(cached.flat_map(|cached| cached.readings.iter().cloned()));
        match (held, &mut self.job) {
            (held, Some(job)) if !own => job.before = held.map_or(Before::Nothing, |(text, _)| Before::Text(text)),
            (Some((text, cached)), _) => {
                self.analyse(text, false, None);
                if let Some(Cached { inputs, analysis, .. }) =
                    cached.filter(|cached| cached.inputs == self.saves.project(text).inputs())
                {
                    self.arrive(inputs, analysis);
                }
            }
            (None, job) => *job = None,
        }
    }

    /// Once all its files are read, a new text becomes a new project, so that nothing is overwritten.
    pub(super) fn pursue_job(&mut self) {
        let Some(Job { step: Step::Gathering { files, gathered, placement }, before, .. }) = &mut self.job else {
            return;
        };
        let before = match *before {
            _ if !files.is_empty() => return,
            Before::Loading(_) => return,
            Before::Nothing => None,
            Before::Text(text) => Some(text),
        };
        let (gathered, placement) = (*std::mem::take(gathered), *placement);
        if gathered.sources.is_empty() {
            return self.go_back_to(before);
        }
        // Files that are tried again join those that were read the first time.
        for notice in &mut self.notices {
            if let Notice::Unread { placement, .. } = notice {
                *placement = Placement::Add;
            }
        }
        let (project, heritage) = match before {
            Some(earlier) => self.place(gathered, placement, earlier),
            None => (gathered, None),
        };
        if before.is_some_and(|earlier| **self.saves.project(earlier) == project) {
            return self.go_back_to(before);
        }
        let text = TextId(self.number());
        let version = heritage
            .as_ref()
            .map_or(1, |heritage| self.saves.version(heritage.earlier) + u32::from(!heritage.supersedes));
        self.saves.hold_new(text, project, version);
        self.analyse(text, true, heritage);
    }

    /// Ends a job that has brought nothing new.
    fn go_back_to(&mut self, before: Option<TextId>) {
        match before.filter(|_| self.work.is_none()) {
            Some(text) => self.analyse(text, false, None),
            None => self.job = None,
        }
    }

    fn analyse(&mut self, text: TextId, new: bool, heritage: Option<Heritage>) {
        match (self.saves.project(text).corpus(), &mut self.job) {
            (Ok(corpus), Some(job)) => {
                job.step = Step::Analysing { text, corpus: Arc::new(corpus), new, heritage: heritage.map(Box::new) }
            }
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
        let Some(Job { step: Step::Analysing { text, corpus, heritage, .. }, .. }) = self.job.take() else { return };
        // Only now, since she may have gone on editing while the new text was analysed.
        if let Some(heritage) = heritage {
            self.inherit(text, *heritage);
        }
        let project = self.saves.project(text).clone();
        self.work = Some(Work::new(text, project, corpus, analysed_with.clone(), analysis.clone()));
        (self.led_to, self.readings) = (None, self.readings_in_use());
        self.show(analysed_with, analysis);
        self.effects.push(Effect::Remember(self.saves.id_of(text).to_owned()));
    }

    pub(super) fn close(&mut self) {
        self.abandon_job();
        self.stop_engine();
        (self.work, self.led_to) = (None, None);
        self.notices.clear();
        self.readings.clear();
        self.effects.extend([Effect::Remember(String::new()), Effect::List]);
    }

    pub(super) fn delete(&mut self, id: &str) {
        let Some(text) = self.saves.text_of(id) else {
            self.saves.leaving.push(id.to_owned());
            return self.effects.push(Effect::Delete(id.to_owned()));
        };
        if self.work.as_ref().is_some_and(|work| work.text == text) {
            self.close();
        } else if self.job.as_ref().is_some_and(|job| job.texts().any(|needed| needed == text)) {
            self.abandon_job();
        }
        self.saves.discard(text);
    }
}
