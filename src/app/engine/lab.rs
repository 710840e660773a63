//! The lab's requests.

use super::{Answer, Engine};
use crate::analysis::{Findings, Goal, Models};
use crate::app::channel::Reporter;
use crate::app::protocol::{Ask, CountVotes, PlotCurves, TryOthers, TryPair, TryRules};
use crate::lab;
use crate::workspace::{AnalysisId, Failure};

fn experiment<T>(
    engine: &Engine,
    analysis_id: AnalysisId,
    run: impl FnOnce(&Findings, &Models) -> T,
) -> Result<T, Failure> {
    engine
        .with_session(analysis_id, |session| Some(run(session.findings()?, session.models())))?
        .ok_or(Failure::Cancelled)
}

impl Answer<Engine> for TryRules {
    async fn answer(self, engine: &Engine, _: Reporter) -> Result<<Self as Ask>::Reply, Failure> {
        experiment(engine, self.analysis_id, |found, models| {
            lab::terms::rules(found, models, self.thresholds, &self.gold)
        })
    }
}

impl Answer<Engine> for TryOthers {
    async fn answer(self, engine: &Engine, _: Reporter) -> Result<<Self as Ask>::Reply, Failure> {
        experiment(engine, self.analysis_id, |found, models| lab::terms::others(found, models, &self.gold))
    }
}

impl Answer<Engine> for CountVotes {
    async fn answer(self, engine: &Engine, reporter: Reporter) -> Result<<Self as Ask>::Reply, Failure> {
        engine.prepare(self.analysis_id, Goal::Lab, &reporter).await?;
        experiment(engine, self.analysis_id, |found, models| {
            lab::definitions::votes(found, &models.definitions.paper, self.sentence, self.tree)
        })
    }
}

impl Answer<Engine> for PlotCurves {
    async fn answer(self, engine: &Engine, reporter: Reporter) -> Result<<Self as Ask>::Reply, Failure> {
        engine.prepare(self.analysis_id, Goal::Lab, &reporter).await?;
        experiment(engine, self.analysis_id, |found, models| {
            lab::definitions::curves(found, &models.definitions.paper, &self.labels)
        })
    }
}

impl Answer<Engine> for TryPair {
    async fn answer(self, engine: &Engine, _: Reporter) -> Result<<Self as Ask>::Reply, Failure> {
        experiment(engine, self.analysis_id, |found, models| {
            lab::coreference::trial(found, models, self.anaphor, self.antecedent)
        })
    }
}
