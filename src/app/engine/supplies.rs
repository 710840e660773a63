//! Fetches, or has other workers compute, whatever a session says that it lacks.

use std::sync::Arc;

use futures::future::try_join_all;

use super::{Engine, reading};
use crate::analysis::translation::Bilingual;
use crate::analysis::{Goal, Lack, Supply};
use crate::app::channel::Reporter;
use crate::app::fetch::model;
use crate::app::helpers::Helper;
use crate::app::protocol::Progress;
use crate::workspace::{AnalysisId, Failure, Part};

impl Engine {
    pub(super) async fn dictionary(&self) -> Result<Arc<Bilingual>, Failure> {
        let kept = self.bilingual.borrow().clone();
        let dictionary = if let Some(kept) = kept { kept } else { Arc::new(model(Part::English).await?) };
        Ok(self.bilingual.borrow_mut().insert(dictionary).clone())
    }

    /// A draft goes on without what it needs only for English.
    async fn supply(&self, lack: Lack, reporter: &Reporter) -> Result<Supply, Failure> {
        Ok(match lack {
            Lack::Forest => Supply::Forest(Arc::new(model(Part::Engine).await?)),
            Lack::Linker => Supply::Linker(Arc::new(model(Part::Engine).await?)),
            Lack::EnglishModel => Supply::EnglishModel(model(Part::English).await.ok().map(Arc::new)),
            Lack::Dictionary => Supply::Dictionary(self.dictionary().await.ok()),
            Lack::Tags(sentences) => Supply::Tags(Helper::start(Part::English).call(&sentences).await.ok()),
            Lack::Reading(passages) => {
                Supply::Reading(self.reading.run(reading::read(&passages, &self.readers, reporter)).await?)
            }
        })
    }

    /// Takes the session as far as `goal`, unless another analysis is asked for meanwhile.
    pub(super) async fn prepare(&self, id: AnalysisId, goal: Goal, reporter: &Reporter) -> Result<(), Failure> {
        let starting = |stage| reporter.report(Progress::Stage(stage));
        while let Err(lacks) = self.with_session(id, |session| session.prepare(goal, starting))? {
            for supply in try_join_all(lacks.into_iter().map(|lack| self.supply(lack, reporter))).await? {
                self.with_session(id, |session| session.supply(supply))?;
            }
        }
        Ok(())
    }
}
