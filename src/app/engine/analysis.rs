//! The requests that read files and analyse a text.

use std::sync::Arc;

use super::{Answer, Engine};
use crate::analysis::{Analysis, Goal, Located, Mention, Session};
use crate::app::channel::Reporter;
use crate::app::helpers::Helper;
use crate::app::protocol::{Analyse, Locate, ReadClosely, ReadFile, ReadPackage, ResolveChains, Suggest, ToolsRequest};
use crate::input::{self, Corpus, InputError, Opened, Source};
use crate::text::fold;
use crate::workspace::{AnalysisId, Failure, Part};

impl Answer<Engine> for ReadFile {
    async fn answer(self, _: &Engine, _: Reporter) -> Result<Source, Failure> {
        let read = match input::read_light(&self.name, &self.bytes).map_err(Failure::Input)? {
            Opened::Text(source) => return Ok(source),
            Opened::Pdf => Helper::start(Part::Pdf).call(&self).await,
            Opened::Package => {
                let request = ToolsRequest::from(ReadPackage { name: self.name, bytes: self.bytes });
                Helper::start(Part::Tools).call(&request).await
            }
        };
        read.map_err(|failure| match failure {
            Failure::Crashed(_) => Failure::Input(InputError::gave_up()),
            other => other,
        })
    }
}

async fn analysis(engine: &Engine, id: AnalysisId, goal: Goal, reporter: Reporter) -> Result<Arc<Analysis>, Failure> {
    engine.prepare(id, goal, &reporter).await?;
    engine.with_session(id, |session| session.analysis())?.map(Arc::new).ok_or(Failure::Cancelled)
}

impl Answer<Engine> for Suggest {
    async fn answer(self, engine: &Engine, _: Reporter) -> Result<Vec<String>, Failure> {
        Ok(engine.dictionary().await?.suggest(&fold(&self.term)))
    }
}

impl Answer<Engine> for Analyse {
    async fn answer(self, engine: &Engine, reporter: Reporter) -> Result<Arc<Analysis>, Failure> {
        let Self { analysis_id, sources, reading, inputs } = self;
        engine.wanted.set(Some(analysis_id));
        engine.reading.stop();
        let models = engine.models().await?;
        if engine.wanted.get() != Some(analysis_id) {
            return Err(Failure::Cancelled);
        }
        // The last session goes first, so that two large texts are never held at once.
        let held = engine.session.take().filter(|(held, _)| held.text == analysis_id.text);
        let session = match (held, sources) {
            (Some((_, mut session)), _) => {
                session.set(inputs);
                session
            }
            (None, Some(sources)) => {
                Session::new(Corpus::new(&sources).map_err(Failure::Input)?.into(), models, inputs)
                    .with_reading(reading.as_ref())
            }
            (None, None) => return Err(Failure::Cancelled),
        };
        engine.session.replace(Some((analysis_id, session)));
        analysis(engine, analysis_id, Goal::Draft, reporter).await
    }
}

impl Answer<Engine> for ReadClosely {
    async fn answer(self, engine: &Engine, reporter: Reporter) -> Result<Arc<Analysis>, Failure> {
        analysis(engine, self.analysis_id, Goal::CloseReading, reporter).await
    }
}

impl Answer<Engine> for Locate {
    async fn answer(self, engine: &Engine, _: Reporter) -> Result<Located, Failure> {
        engine.with_session(self.analysis_id, |session| session.locate(&self.keys))
    }
}

impl Answer<Engine> for ResolveChains {
    async fn answer(self, engine: &Engine, _: Reporter) -> Result<Vec<Mention>, Failure> {
        engine.with_session(self.analysis_id, |session| session.mentions())?.ok_or(Failure::Cancelled)
    }
}
