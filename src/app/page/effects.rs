//! Carries out the workspace's effects, and reports how each ended.

use std::rc::Rc;
use std::sync::Arc;

use gloo_timers::future::TimeoutFuture;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use yew::Callback;

use super::chosen::Chosen;
use super::engine::Engine;
use super::figures::Figures;
use super::scans::Scans;
use super::{browser, store};
use crate::app::describe;
use crate::app::protocol::{Analyse, Export, Locate, MakeSurvey, Progress, ReadClosely};
use crate::export::{Format, Order};
use crate::workspace::{Action, ChosenFile, Effect, Failure, Notice, Reading};

/// What can wait lets a new glossary be drawn first, for so many milliseconds.
const DRAWING: u32 = 100;

pub struct Effects {
    engine: Engine,
    scans: Scans,
    figures: Figures,
    act: Callback<Action>,
    /// The files last chosen.
    files: Vec<Chosen>,
    /// The ids of such projects. One that was only cancelled or superseded leaves its scanned pages for the next.
    pub deleted_by_her: Vec<String>,
}

/// Whether the browser refuses to keep the store from being cleared. `None` if it cannot be asked.
async fn refuses_to_persist() -> Option<bool> {
    if !browser::window().is_secure_context() {
        return None;
    }
    let answer = JsFuture::from(browser::window().navigator().storage().persist().ok()?).await.ok()?;
    Some(answer.is_falsy())
}

async fn delete(id: String, only_revision: Option<u32>, drops_scans: bool) -> Action {
    Action::Deleted(id.clone(), store::delete(id, only_revision, drops_scans).await)
}

impl Effects {
    pub fn new(engine: Engine, scans: Scans, figures: Figures, act: Callback<Action>) -> Self {
        Self { engine, scans, figures, act, files: Vec::new(), deleted_by_her: Vec::new() }
    }

    pub fn hold(&mut self, files: Vec<Chosen>) -> Vec<ChosenFile> {
        self.scans.remember(&files);
        self.files = files;
        self.files.iter().enumerate().map(|(handle, file)| ChosenFile { handle, name: file.name() }).collect()
    }

    fn then(&self, ending: impl Future<Output = Action> + 'static) {
        let act = self.act.clone();
        spawn_local(async move { act.emit(ending.await) });
    }

    fn follower(&self, action: impl Fn(Progress) -> Option<Action> + 'static) -> Rc<dyn Fn(Progress)> {
        let act = self.act.filter_reform(action);
        Rc::new(move |progress| _ = act.emit(progress))
    }

    fn export(&self, number: u32, mut order: Arc<Order>) {
        let (engine, figures, act) = (self.engine.clone(), self.figures.clone(), self.act.clone());
        spawn_local(async move {
            let left_out = match order.choices.format {
                Format::Edition => figures.illustrate(&mut Arc::make_mut(&mut order).edition, Rc::new(|_, _| ())).await,
                _ => 0,
            };
            let written = engine.ask(Export { order }).await;
            let lacks_figures = written.is_ok() && left_out > 0;
            act.emit(Action::Exported(number, written.map(|file| (file.value.into_vec(), file.trouble.is_some()))));
            if lacks_figures {
                act.emit(Action::Tell(Notice::FiguresLeftOut(left_out)));
            }
        });
    }

    pub fn carry_out(&self, effect: Effect) {
        let engine = &self.engine;
        match effect {
            Effect::ReadFile { job, file } => {
                let (chosen, engine, scans, act) =
                    (self.files[file.handle].clone(), engine.clone(), self.scans.clone(), self.act.clone());
                let figures = self.figures.clone();
                self.then(async move {
                    let read = chosen.read(&engine, &scans, &figures).await;
                    if let Ok((_, Some(failure))) = &read
                        && !matches!(failure, Failure::Cancelled | Failure::Stopped)
                    {
                        act.emit(Action::Tell(Notice::Failed { subject: file.name, failure: failure.clone() }));
                    }
                    Action::FileRead { job, contents: read.map(|(contents, _)| contents) }
                });
            }
            Effect::Load { job, id } => self.then(async move { Action::Loaded { job, saved: store::load(id).await } }),
            Effect::Analyse { analysis_id, sources, readings, inputs } => {
                let follower = self.follower(move |progress| match progress {
                    Progress::Stage(stage) => Some(Action::Progress(analysis_id, stage)),
                    Progress::FirstChapter(analysis) => Some(Action::FirstChapter(analysis_id, analysis)),
                    _ => None,
                });
                let analysis = engine.long_task(Analyse { analysis_id, sources, readings, inputs }, follower);
                self.then(async move {
                    let analysis = analysis.await;
                    // Unpacking a book's analysis and drawing its glossary are a task each.
                    TimeoutFuture::new(0).await;
                    Action::Analysed(analysis_id, analysis)
                });
            }
            Effect::ReadClosely(analysis_id, chapters) => {
                let follower = self.follower(move |progress| match progress {
                    Progress::Fetched(share) => Some(Action::ReadingProgress(analysis_id, Reading::Fetching(share))),
                    Progress::Read(share) => Some(Action::ReadingProgress(analysis_id, Reading::Reading(share))),
                    Progress::Stage(_) | Progress::FirstChapter(_) => None,
                });
                let engine = engine.clone();
                self.then(async move {
                    TimeoutFuture::new(DRAWING).await;
                    let read = engine.ask_and_follow(ReadClosely { analysis_id, chapters }, follower).await;
                    TimeoutFuture::new(0).await;
                    Action::ReadClosely(analysis_id, read)
                });
            }
            Effect::Survey(analysis_id) => {
                let engine = engine.clone();
                self.then(async move {
                    TimeoutFuture::new(DRAWING).await;
                    Action::Surveyed(analysis_id, engine.long_task(MakeSurvey { analysis_id }, Rc::new(drop)).await)
                });
            }
            Effect::Locate(analysis_id, keys) => {
                let located = engine.ask(Locate { analysis_id, keys });
                self.then(async move { Action::Located(analysis_id, located.await) });
            }
            Effect::StopEngine => {
                engine.stop();
                self.scans.cancel();
            }
            Effect::Export(number, order) => self.export(number, order),
            Effect::Download { name, media_type, bytes } => {
                if let Err(error) = browser::download(&name, media_type, &bytes) {
                    let failure = Failure::Storage(describe(&error));
                    self.act.emit(Action::Tell(Notice::Failed { subject: name, failure }));
                }
            }
            Effect::Store { text, slot, project } => {
                self.then(async move {
                    // Taking in a book and storing it are a task each.
                    TimeoutFuture::new(0).await;
                    Action::Stored(text, store::save(&project, &slot).await)
                });
            }
            Effect::Cache(id, cached) => spawn_local(async move {
                TimeoutFuture::new(DRAWING).await;
                // Without it the project is only analysed again.
                let _ = store::cache(id, &cached).await;
            }),
            Effect::Delete(id) => {
                let drops_scans = self.deleted_by_her.contains(&id) && !self.scans.is_busy();
                self.then(delete(id, None, drops_scans));
            }
            Effect::Retire(slot) => self.then(delete(slot.id, Some(slot.revision), false)),
            Effect::List => self.then(async { Action::Listed(store::list().await) }),
            Effect::Remember(id) => browser::remember("project", &id),
            Effect::AskToPersist => {
                let act = self.act.clone();
                spawn_local(async move {
                    if refuses_to_persist().await != Some(false) {
                        act.emit(Action::Tell(Notice::NotPersistent));
                    }
                });
            }
        }
    }
}
