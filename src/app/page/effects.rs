//! Carries out the workspace's effects, and reports how each ended.

use std::rc::Rc;

use gloo_timers::future::TimeoutFuture;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use yew::Callback;

use super::engine::Engine;
use super::{browser, store};
use crate::app::describe;
use crate::app::protocol::{Analyse, Export, Indexed, Locate, MakeSurvey, Progress, ReadClosely, ReadFile};
use crate::work::project::Project;
use crate::workspace::{Action, ChosenFile, Contents, Effect, Failure, Notice, Reading};

/// What can wait lets a new glossary be drawn first, for so many milliseconds.
const DRAWING: u32 = 100;

pub struct Effects {
    engine: Engine,
    act: Callback<Action>,
    /// The files last chosen.
    files: Vec<web_sys::File>,
}

async fn read(engine: Engine, file: web_sys::File) -> Result<Contents, Failure> {
    let (name, bytes) = (file.name(), browser::contents(&file).await?);
    if Project::is_file(&name, &bytes) {
        return Project::from_json(&String::from_utf8_lossy(&bytes))
            .map(|project| Contents::Project(project.into()))
            .map_err(Failure::Project);
    }
    engine.long_task(ReadFile { name, bytes }, Rc::new(drop)).await.map(Contents::Text)
}

/// Whether the browser refuses to keep the store from being cleared. `None` if it cannot be asked.
async fn refuses_to_persist() -> Option<bool> {
    if !browser::window().is_secure_context() {
        return None;
    }
    let answer = JsFuture::from(browser::window().navigator().storage().persist().ok()?).await.ok()?;
    Some(answer.is_falsy())
}

async fn delete(id: String, only_revision: Option<u32>) -> Action {
    Action::Deleted(id.clone(), store::delete(id, only_revision).await)
}

impl Effects {
    pub fn new(engine: Engine, act: Callback<Action>) -> Self {
        Self { engine, act, files: Vec::new() }
    }

    pub fn hold(&mut self, files: Vec<web_sys::File>) -> Vec<ChosenFile> {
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

    pub fn carry_out(&self, effect: Effect) {
        let engine = &self.engine;
        match effect {
            Effect::ReadFile { job, file } => {
                let contents = read(engine.clone(), self.files[file.handle].clone());
                self.then(async move { Action::FileRead { job, contents: contents.await } });
            }
            Effect::Load { job, id } => self.then(async move { Action::Loaded { job, saved: store::load(id).await } }),
            Effect::Analyse { analysis_id, sources, readings, inputs } => {
                let follower = self.follower(move |progress| match progress {
                    Progress::Stage(stage) => Some(Action::Progress(analysis_id, stage)),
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
            Effect::ReadClosely(analysis_id, chapter) => {
                let follower = self.follower(move |progress| match progress {
                    Progress::Fetched(share) => Some(Action::ReadingProgress(analysis_id, Reading::Fetching(share))),
                    Progress::Read(share) => Some(Action::ReadingProgress(analysis_id, Reading::Reading(share))),
                    Progress::Stage(_) => None,
                });
                let engine = engine.clone();
                self.then(async move {
                    TimeoutFuture::new(DRAWING).await;
                    Action::ReadClosely(
                        analysis_id,
                        engine.ask_and_follow(ReadClosely { analysis_id, chapter }, follower).await,
                    )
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
            Effect::StopEngine => engine.stop(),
            Effect::Export(number, order) => {
                let written = engine.ask(Export { order });
                let file =
                    |Indexed { value, trouble }: Indexed<serde_bytes::ByteBuf>| (value.into_vec(), trouble.is_some());
                self.then(async move { Action::Exported(number, written.await.map(file)) });
            }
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
            Effect::Delete(id) => self.then(delete(id, None)),
            Effect::Retire(slot) => self.then(delete(slot.id, Some(slot.revision))),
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
