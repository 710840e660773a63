//! The requests that read files and analyse a text.

use std::sync::Arc;

use super::{Answer, Engine};
use crate::analysis::session::NeedsTags;
use crate::analysis::translation::Bilingual;
use crate::analysis::{Analysis, Mention, Session};
use crate::app::channel::Reporter;
use crate::app::fetch::model;
use crate::app::helpers::Helper;
use crate::app::protocol::{Analyse, Locate, Progress, ReadFile, ReadPackage, ResolveChains, Suggest, ToolsRequest};
use crate::input::{self, Corpus, InputError, Opened, Source};
use crate::methods::definitions;
use crate::text::{Tag, fold};
use crate::work::glossary::Located;
use crate::workspace::{Failure, Part};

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

async fn dictionary(engine: &Engine) -> Result<Arc<Bilingual>, Failure> {
    let kept = engine.bilingual.borrow().clone();
    let dictionary = if let Some(kept) = kept { kept } else { Arc::new(model(Part::English).await?) };
    Ok(engine.bilingual.borrow_mut().insert(dictionary).clone())
}

impl Answer<Engine> for Suggest {
    async fn answer(self, engine: &Engine, _: Reporter) -> Result<Vec<String>, Failure> {
        Ok(dictionary(engine).await?.suggest(&fold(&self.term)))
    }
}

impl Answer<Engine> for Analyse {
    async fn answer(self, engine: &Engine, reporter: Reporter) -> Result<Arc<Analysis>, Failure> {
        let Self { analysis_id, sources, inputs } = self;
        engine.wanted.set(Some(analysis_id));
        engine.reading.stop();
        let models = engine.models().await?;
        let bilingual = if inputs.needs_dictionary() { dictionary(engine).await.ok() } else { None };
        if engine.wanted.get() != Some(analysis_id) {
            return Err(Failure::Cancelled);
        }
        let needs_forest = inputs.settings.definition_method == definitions::Method::Forest;
        // The last session goes first, so that two large texts are never held at once.
        let held = engine.session.take().filter(|(held, _)| held.text == analysis_id.text);
        let mut session = match (held, sources) {
            (Some((_, mut session)), _) => {
                session.set(inputs);
                session
            }
            (None, Some(sources)) => {
                Session::new(Corpus::new(&sources).map_err(Failure::Input)?.into(), models, inputs)
            }
            (None, None) => return Err(Failure::Cancelled),
        };
        session.given_models().bilingual = bilingual;
        engine.session.replace(Some((analysis_id, session)));
        if needs_forest {
            engine.fetch_forest(analysis_id).await?;
        }
        loop {
            match engine
                .with_session(analysis_id, |session| session.draft(|stage| reporter.report(Progress::Stage(stage))))?
            {
                Ok(analysis) => return Ok(analysis.into()),
                Err(NeedsTags(sentences)) => {
                    let tagger = Helper::start(Part::English);
                    let (tags, english) =
                        futures::future::join(tagger.call::<Vec<Vec<Tag>>>(&sentences), model(Part::English)).await;
                    engine.with_session(analysis_id, |session| {
                        session.give_tags(tags.as_deref().ok().filter(|_| english.is_ok()));
                        session.given_models().english = english.ok().map(Arc::new);
                    })?;
                }
            }
        }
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
