//! The engine worker, which holds the models and the analysed text. It is what a first draft waits for, so whatever
//! can do without them is in another.

mod analysis;
mod lab;
mod reading;
mod supplies;
mod twins;
mod warm_up;

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use futures::future::try_join_all;
use futures::lock::Mutex;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

pub use reading::serve_reader;

use self::twins::Twin;
use super::answering::{Answer, Stoppable, make_serve};
use super::channel::{Reporter, TWIN, announce_arrival, worker_scope};
use super::fetch::program_file;
use super::helpers::Helper;
use super::protocol::{Start, engine_requests};
use crate::analysis::translation::Bilingual;
use crate::analysis::{Models, Session};
use crate::learn::stored::StoredError;
use crate::workspace::{AnalysisId, Failure, Part};

type Worker = Engine;
engine_requests!(make_serve);

/// Starts this worker as the engine, or as a twin if that is its name.
pub fn start() {
    if worker_scope().name() == TWIN { twins::serve_twin() } else { serve() }
}

/// The bytes of each of [`Models::FILES`], with its name.
#[derive(Clone, Serialize, Deserialize)]
struct ModelFiles(Vec<(String, ByteBuf)>);

impl ModelFiles {
    async fn fetch() -> Result<Self, Failure> {
        let file = async |name: &str| program_file(name, &announce_arrival).await.map(|it| (name.into(), it.into()));
        try_join_all(Models::FILES.map(file)).await.map(Self).map_err(|_| Failure::NotLoaded(Part::Engine))
    }

    fn load(mut self) -> Result<Models, Failure> {
        let bytes = |name| Ok(self.0.extract_if(.., |file| file.0 == name).next().unwrap_or_default().1.into_vec());
        Models::load(bytes).map_err(|_: StoredError| Failure::NotLoaded(Part::Engine))
    }
}

#[derive(Default)]
struct Engine {
    models: Mutex<Option<Models>>,
    twins: RefCell<Vec<Rc<Twin>>>,
    /// The analysis last asked for. Work on any other stops at its next step.
    wanted: Cell<Option<AnalysisId>>,
    session: RefCell<Option<(AnalysisId, Session)>>,
    bilingual: RefCell<Option<Arc<Bilingual>>>,
    reading: Stoppable,
    /// The workers that have the reader loaded. They are kept from one chapter to the next.
    readers: RefCell<Vec<Helper>>,
}

impl Engine {
    /// Fetches them unless they are here. After a failure the next request tries again.
    async fn models(&self) -> Result<Models, Failure> {
        let mut kept = self.models.lock().await;
        if let Some(models) = &*kept {
            return Ok(models.clone());
        }
        let (twins, files) = (Twin::start_all(), ModelFiles::fetch().await?);
        for twin in &twins {
            twin.clone().load(&files);
        }
        self.twins.replace(twins);
        Ok(kept.insert(files.load()?).clone())
    }

    /// Asks something of the analysed text, if that is still the one meant.
    fn with_session<T>(&self, analysis_id: AnalysisId, ask: impl FnOnce(&mut Session) -> T) -> Result<T, Failure> {
        match &mut *self.session.borrow_mut() {
            Some((held, session)) if *held == analysis_id => Ok(ask(session)),
            _ => Err(Failure::Cancelled),
        }
    }
}

impl Answer<Engine> for Start {
    async fn answer(self, engine: &Engine, _: Reporter) -> Result<(), Failure> {
        engine.models().await.map(drop)
    }
}
