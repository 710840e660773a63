//! The lab's requests.

use super::{Answer, Engine};
use crate::analysis::{Findings, Models};
use crate::app::channel::Reporter;
use crate::app::protocol::{Ask, PlotCurves, Poll, TryOthers, TryPair, TryRules};
use crate::lab;
use crate::workspace::{Basis, Failure};

fn experiment<T>(engine: &Engine, basis: Basis, run: impl FnOnce(&Findings, &Models) -> T) -> Result<T, Failure> {
    engine.with_session(basis, |session| Some(run(session.findings()?, session.models())))?.ok_or(Failure::Cancelled)
}

impl Answer<Engine> for TryRules {
    async fn answer(self, engine: &Engine, _: Reporter) -> Result<<Self as Ask>::Reply, Failure> {
        experiment(engine, self.basis, |found, models| lab::terms::rules(found, models, self.thresholds, &self.gold))
    }
}

impl Answer<Engine> for TryOthers {
    async fn answer(self, engine: &Engine, _: Reporter) -> Result<<Self as Ask>::Reply, Failure> {
        experiment(engine, self.basis, |found, models| lab::terms::others(found, models, &self.gold))
    }
}

impl Answer<Engine> for Poll {
    async fn answer(self, engine: &Engine, _: Reporter) -> Result<<Self as Ask>::Reply, Failure> {
        engine.fetch_forest(self.basis).await?;
        experiment(engine, self.basis, |found, models| {
            lab::definitions::ballot(found, &models.definitions.paper, self.sentence, self.tree)
        })
    }
}

impl Answer<Engine> for PlotCurves {
    async fn answer(self, engine: &Engine, _: Reporter) -> Result<<Self as Ask>::Reply, Failure> {
        engine.fetch_forest(self.basis).await?;
        experiment(engine, self.basis, |found, models| {
            lab::definitions::curves(found, &models.definitions.paper, &self.labels)
        })
    }
}

impl Answer<Engine> for TryPair {
    async fn answer(self, engine: &Engine, _: Reporter) -> Result<<Self as Ask>::Reply, Failure> {
        experiment(engine, self.basis, |found, models| {
            lab::coreference::trial(found, models, self.anaphor, self.antecedent)
        })
    }
}
