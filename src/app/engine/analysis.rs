//! The requests that read files and analyse a text.

use std::sync::Arc;

use super::{Answer, Engine, twins};
use crate::analysis::{Analysis, Goal, Located, Session, Survey};
use crate::app::channel::Reporter;
use crate::app::helpers::Helper;
use crate::app::protocol::{
    Analyse, Ask, Locate, MakeSurvey, ReadClosely, ReadFile, ReadPackage, Suggest, ToolsRequest,
};
use crate::input::{self, Corpus, InputError, Opened, Source};
use crate::text::fold;
use crate::workspace::{AnalysisId, Failure, Part};

impl Answer<Engine> for ReadFile {
    async fn answer(self, _: &Engine, _: Reporter) -> Result<Source, Failure> {
        let read = match input::read_light(&self.name, &self.bytes).map_err(Failure::Input)? {
            Opened::Text(source) => return Ok(*source),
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
        let Self { analysis_id, sources, readings, inputs } = self;
        engine.wanted.set(Some(analysis_id));
        engine.reading.stop();
        engine.readers.take();
        let models = engine.models().await?;
        if engine.wanted.get() != Some(analysis_id) {
            return Err(Failure::Cancelled);
        }
        let corpus = sources.map(|sources| Corpus::new(&sources)).transpose().map_err(Failure::Input)?;
        let mut session = match (engine.session.take(), corpus) {
            (Some((held, session)), None) if held.text == analysis_id.text => session,
            (Some((_, mut session)), Some(corpus)) => {
                session.revise(corpus.into());
                session
            }
            (None, Some(corpus)) => Session::new(corpus.into(), models, inputs.clone()),
            (_, None) => return Err(Failure::Cancelled),
        };
        session.set(inputs);
        session.remember(&readings);
        engine.session.replace(Some((analysis_id, session)));
        twins::draft_chapters(engine, analysis_id, &reporter).await?;
        analysis(engine, analysis_id, Goal::Draft, reporter).await
    }
}

impl Answer<Engine> for ReadClosely {
    async fn answer(self, engine: &Engine, reporter: Reporter) -> Result<<Self as Ask>::Reply, Failure> {
        let (id, mut readings) = (self.analysis_id, Vec::new());
        for (at, &chapter) in self.chapters.iter().enumerate() {
            engine.prepare(id, Goal::Chapter(chapter), &reporter.of_part(at, self.chapters.len())).await?;
            readings.extend(engine.with_session(id, |session| session.reading(chapter).cloned())?);
        }
        let analysis = analysis(engine, id, Goal::Draft, reporter).await?;
        if analysis.unread().next().is_none() {
            engine.readers.take();
        }
        Ok((analysis, readings))
    }
}

impl Answer<Engine> for Locate {
    async fn answer(self, engine: &Engine, _: Reporter) -> Result<Located, Failure> {
        engine.with_session(self.analysis_id, |session| session.locate(&self.keys))
    }
}

impl Answer<Engine> for MakeSurvey {
    async fn answer(self, engine: &Engine, reporter: Reporter) -> Result<Arc<Survey>, Failure> {
        engine.prepare(self.analysis_id, Goal::Survey, &reporter).await?;
        engine.with_session(self.analysis_id, |session| session.survey())?.map(Arc::new).ok_or(Failure::Cancelled)
    }
}
