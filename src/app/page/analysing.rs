//! The open project, and the engine that analyses it. The page holds all the user's work, so the engine can be
//! cancelled or crash at any time: a new one is started and given the text again.

use std::rc::Rc;

use yew::html::Scope;

use super::editing::History;
use super::store::Slot;
use super::{App, Change, browser};
use crate::app::channel::Channel;
use crate::app::protocol::{Failure, Lazy, Packed, Progress, Request};
use crate::definitions::labels::Line;
use crate::glossary::{Glossary, Project};
use crate::input::Corpus;
use crate::pipeline::Stage;
use crate::{Analysis, Settings};

const DRAWING_MILLISECONDS: i32 = 100;

pub struct Work {
    pub project: Project,
    pub corpus: Rc<Corpus>,
    pub analysis: Rc<Analysis>,
    pub glossary: Rc<Glossary>,
    pub history: History,
    pub slot: Slot,
    /// Whether the project has changed since it was handed to the store.
    pub unsaved: bool,
}

impl Work {
    pub fn rebuild(&mut self) {
        let Project { edits, settings, .. } = &self.project;
        self.glossary = Rc::new(Glossary::new(&self.corpus, &self.analysis, edits, settings.definition_threshold));
    }
}

#[derive(Clone, PartialEq)]
pub enum Busy {
    /// Fetching and starting the engine.
    Waiting,
    Reading(String),
    Analysing(Stage),
    /// Giving a new engine the text that is on show, or ranking again. Nothing has to wait for it.
    Quietly,
}

/// What an analysis depends on beside the text. The definition threshold is no part of it.
#[derive(Clone, PartialEq)]
struct Inputs(Settings, Vec<Line>);

impl Inputs {
    fn of(project: &Project) -> Self {
        Self(Settings { definition_threshold: 0.0, ..project.settings.clone() }, project.taught.clone())
    }

    fn differs_only_in_ranking(&self, other: &Self) -> bool {
        Self(Settings { term_method: other.0.term_method, rules: other.0.rules, ..self.0.clone() }, self.1.clone())
            == *other
    }
}

pub struct Engine {
    pub channel: Channel,
    pub busy: Option<Busy>,
    /// Why the project on show could not be analysed again. It is not retried until the user says so.
    pub stuck: Option<Failure>,
    /// Counts the jobs begun, so that the answer to an abandoned one is known.
    pub job: u32,
    /// Counts the texts opened, and the events after which every view must ask again.
    pub texts: u32,
    pub epoch: u32,
    /// A new glossary is being drawn. Saving it and relating its terms wait for that, as they would compete for a core.
    pub drawing: bool,
    /// What the engine's analysis of the open project, and the one on show, were made with.
    holds: Option<Inputs>,
    shown: Option<Inputs>,
}

fn open_channel(link: &Scope<App>) -> Channel {
    let progress = link.callback(|progress| -> Change {
        Box::new(move |app| match progress {
            Progress::Stage(stage) if app.engine.busy.as_ref().is_some_and(|busy| *busy != Busy::Quietly) => {
                app.engine.busy = Some(Busy::Analysing(stage));
            }
            Progress::Stage(_) => {}
            Progress::Storing(share) => app.panels.storing = app.panels.storing.and(Some(share)),
        })
    });
    let channel =
        Channel::open(&browser::configured_url("shuyu-program"), Lazy::Engine, move |step| progress.emit(step));
    let started = channel.call::<(), _>(&Request::Start { index: browser::configured_url("shuyu-index") });
    wasm_bindgen_futures::spawn_local(async {
        // Only now, so that the service worker finds the engine in the browser's cache and does not fetch it twice.
        if started.await.is_ok() && browser::can_work_offline() {
            let registered = browser::window().navigator().service_worker().register("service-worker.js");
            drop(wasm_bindgen_futures::JsFuture::from(registered).await);
        }
    });
    channel
}

impl Engine {
    pub fn start(link: &Scope<App>) -> Self {
        Self {
            channel: open_channel(link),
            busy: None,
            stuck: None,
            job: 0,
            texts: 0,
            epoch: 0,
            drawing: false,
            holds: None,
            shown: None,
        }
    }

    pub fn is_current(&self, work: Option<&Work>) -> bool {
        self.busy.is_none() && work.is_some_and(|work| self.holds == Some(Inputs::of(&work.project)))
    }

    pub fn is_waited_for(&self) -> bool {
        self.busy.as_ref().is_some_and(|busy| *busy != Busy::Quietly)
    }
}

impl App {
    /// Abandons the job under way, if any, and makes sure of a live engine.
    pub(super) fn begin(&mut self, busy: Option<Busy>) -> u32 {
        if matches!(self.engine.busy, Some(Busy::Analysing(_) | Busy::Reading(_))) {
            self.engine.channel.close(Failure::Cancelled);
        }
        if self.engine.channel.is_closed() {
            (self.engine.channel, self.engine.holds) = (open_channel(&self.link), None);
        }
        (self.engine.busy, self.engine.stuck) = (busy, None);
        self.engine.job += 1;
        self.engine.job
    }

    /// What was on show stays. If its settings are ahead of it, the analysis waits for the user's word.
    pub(super) fn cancel(&mut self) {
        self.begin(None);
        let behind = self.work.as_ref().is_some_and(|work| self.engine.shown != Some(Inputs::of(&work.project)));
        self.engine.stuck = behind.then_some(Failure::Cancelled);
    }

    pub(super) fn retry(&mut self) {
        if self.engine.busy.is_none() {
            self.begin(None);
        }
        self.engine.epoch += 1;
    }

    /// Analyses a project and, if that succeeds, shows it in place of the open one.
    pub(super) fn open(&mut self, project: Project, slot: Slot) {
        let corpus = match Corpus::new(&project.sources) {
            Ok(corpus) => Rc::new(corpus),
            Err(error) => {
                self.engine.busy = None;
                return self.fail("", &Failure::Input(error));
            }
        };
        let job = self.begin(Some(Busy::Waiting));
        self.engine.holds = None;
        let (sources, settings, labels) =
            (Some(Packed(project.sources.clone())), project.settings.clone(), project.taught.clone());
        let answer = self.engine.channel.call(&Request::Analyze { sources, settings, labels });
        let (edits, threshold) = (project.edits.clone(), project.settings.definition_threshold);
        // Unpacking a book's analysis, making its glossary and drawing that are a task each.
        let prepared = async move {
            let Packed(analysis) = answer.await?;
            browser::pause(0).await;
            let glossary = Rc::new(Glossary::new(&corpus, &analysis, &edits, threshold));
            browser::pause(0).await;
            Ok((corpus, Rc::new(analysis), glossary))
        };
        self.when(prepared, move |app, prepared| {
            if app.engine.job != job {
                return;
            }
            app.engine.busy = None;
            match prepared {
                Ok((corpus, analysis, glossary)) => {
                    app.flush();
                    let (inputs, unsaved) = (Some(Inputs::of(&project)), !slot.is_saved());
                    (app.engine.holds, app.engine.shown) = (inputs.clone(), inputs);
                    app.work =
                        Some(Work { project, corpus, analysis, glossary, history: History::default(), slot, unsaved });
                    app.opened();
                }
                Err(failure) => app.fail("", &failure),
            }
        });
    }

    fn reanalysed<T>(
        &mut self,
        job: u32,
        inputs: Inputs,
        answer: Result<Packed<T>, Failure>,
        renew: fn(&Analysis, T) -> Analysis,
    ) {
        let Some(work) = self.work.as_mut().filter(|_| self.engine.job == job) else { return };
        self.engine.busy = None;
        match answer {
            Ok(Packed(answer)) => {
                work.analysis = Rc::new(renew(&work.analysis, answer));
                work.rebuild();
                (self.engine.holds, self.engine.shown) = (Some(inputs.clone()), Some(inputs));
                self.engine.epoch += 1;
            }
            Err(failure) => (self.engine.holds, self.engine.stuck) = (None, Some(failure)),
        }
    }

    /// Forgets what the views knew of the text before.
    pub(super) fn opened(&mut self) {
        self.engine.texts += 1;
        self.engine.epoch += 1;
        self.review.list.clear_search();
        (self.review, self.map, self.study, self.lab) = Default::default();
        browser::remember("project", self.work.as_ref().map_or("", |work| &work.slot.id));
        self.afterwards.push(Box::new(super::review::scroll_to_top));
        self.engine.drawing = true;
        self.when(browser::pause(DRAWING_MILLISECONDS), |app, ()| app.engine.drawing = false);
    }
}

/// Analyses the open project again if its settings have changed, or if the engine has lost it.
pub fn want(app: &mut App) {
    let Some(work) = app.work.as_ref().filter(|_| app.engine.busy.is_none() && app.engine.stuck.is_none()) else {
        return;
    };
    let inputs = Inputs::of(&work.project);
    let held = app.engine.holds.clone().filter(|_| !app.engine.channel.is_closed());
    if held.as_ref() == Some(&inputs) {
        return;
    }
    let Inputs(settings, labels) = inputs.clone();
    let (sources, rank) = (
        held.is_none().then(|| Packed(work.project.sources.clone())),
        held.is_some_and(|held| held.differs_only_in_ranking(&inputs)),
    );
    let quiet = rank || app.engine.shown.as_ref() == Some(&inputs);
    let job = app.begin(Some(if quiet { Busy::Quietly } else { Busy::Waiting }));
    if rank {
        app.when(app.engine.channel.call(&Request::Rank(settings)), move |app, ranking| {
            app.reanalysed(job, inputs, ranking, Analysis::with_ranking);
        });
    } else {
        app.when(app.engine.channel.call(&Request::Analyze { sources, settings, labels }), move |app, analysis| {
            app.reanalysed(job, inputs, analysis, |_, analysis| analysis);
        });
    }
}
