//! The lab's requests.

use super::{Answer, Engine};
use crate::analysis::{Findings, Goal, Models};
use crate::app::channel::Reporter;
use crate::app::protocol::{Ask, CountVotes, PlotCurves, ShowReading, TryOthers, TryPair, TryRules};
use crate::lab;
use crate::workspace::{AnalysisId, Failure};

/// On the findings of the whole text, which the `goal` makes sure of.
async fn experiment<T>(
    engine: &Engine,
    (analysis_id, goal): (AnalysisId, Goal),
    reporter: Reporter,
    run: impl FnOnce(&Findings, &Models) -> T,
) -> Result<T, Failure> {
    engine.prepare(analysis_id, goal, &reporter).await?;
    engine
        .with_session(analysis_id, |session| Some(run(session.findings()?, session.models())))?
        .ok_or(Failure::Cancelled)
}

impl Answer<Engine> for TryRules {
    async fn answer(self, engine: &Engine, reporter: Reporter) -> Result<<Self as Ask>::Reply, Failure> {
        let run = |found: &Findings, models: &Models| lab::terms::rules(found, models, self.thresholds, &self.gold);
        experiment(engine, (self.analysis_id, Goal::Survey), reporter, run).await
    }
}

impl Answer<Engine> for TryOthers {
    async fn answer(self, engine: &Engine, reporter: Reporter) -> Result<<Self as Ask>::Reply, Failure> {
        let run = |found: &Findings, models: &Models| lab::terms::others(found, models, &self.gold);
        experiment(engine, (self.analysis_id, Goal::Survey), reporter, run).await
    }
}

impl Answer<Engine> for CountVotes {
    async fn answer(self, engine: &Engine, reporter: Reporter) -> Result<<Self as Ask>::Reply, Failure> {
        let run = |found: &Findings, models: &Models| {
            lab::definitions::votes(found, &models.definitions.paper, self.sentence, self.tree)
        };
        experiment(engine, (self.analysis_id, Goal::Lab), reporter, run).await
    }
}

impl Answer<Engine> for PlotCurves {
    async fn answer(self, engine: &Engine, reporter: Reporter) -> Result<<Self as Ask>::Reply, Failure> {
        let run = |found: &Findings, models: &Models| {
            lab::definitions::curves(found, &models.definitions.paper, &self.labels)
        };
        experiment(engine, (self.analysis_id, Goal::Lab), reporter, run).await
    }
}

impl Answer<Engine> for ShowReading {
    async fn answer(self, engine: &Engine, _: Reporter) -> Result<<Self as Ask>::Reply, Failure> {
        engine.with_session(self.analysis_id, |session| lab::reading::seen(session, self.sentence))
    }
}

impl Answer<Engine> for TryPair {
    async fn answer(self, engine: &Engine, reporter: Reporter) -> Result<<Self as Ask>::Reply, Failure> {
        let run =
            |found: &Findings, models: &Models| lab::coreference::trial(found, models, self.anaphor, self.antecedent);
        experiment(engine, (self.analysis_id, Goal::Survey), reporter, run).await
    }
}
