//! Workers on the other cores that run the engine's own compiled code, and draft a book's chapters beside it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use futures::FutureExt;
use futures::future::{join_all, try_join};
use serde::{Deserialize, Serialize};
use wasm_bindgen_futures::spawn_local;

use super::{Engine, ModelFiles};
use crate::analysis::{Assignment, Draft, Models, Session, Stage};
use crate::app::channel::{self, Reporter, pack};
use crate::app::helpers::{Helper, workers_at_once};
use crate::app::protocol::Progress;
use crate::app::turns::next_turn;
use crate::workspace::{AnalysisId, Failure};

const MOST_REPORTS: usize = 6;

#[derive(Serialize, Deserialize)]
enum Task {
    Load(ModelFiles),
    Draft(Assignment),
}

pub fn serve_twin() {
    let held: RefCell<Option<Models>> = RefCell::default();
    channel::serve(move |task, _| {
        std::future::ready(match task {
            Task::Load(files) => pack(&files.load().map(|models| drop(held.replace(Some(models))))),
            Task::Draft(chapter) => {
                pack(&held.borrow().as_ref().map(|models| chapter.draft(models)).ok_or(Failure::Cancelled))
            }
        })
    });
}

/// One that is late, or has died, only leaves the engine more to do.
pub struct Twin {
    worker: Helper,
    has_models: Cell<bool>,
}

impl Twin {
    pub fn start_all() -> Vec<Rc<Self>> {
        (1..workers_at_once()).map(|_| Rc::new(Self { worker: Helper::twin(), has_models: false.into() })).collect()
    }

    pub(super) fn load(self: Rc<Self>, files: &ModelFiles) {
        let loaded = self.worker.call::<(), _>(&Task::Load(files.clone()));
        spawn_local(async move { self.has_models.set(loaded.await.is_ok()) });
    }
}

/// The drafting of one book.
struct Drafting<'a> {
    engine: &'a Engine,
    id: AnalysisId,
    reporter: &'a Reporter,
    /// The chapters that no one has begun, the longest last. Taken from there, all finish at about the same time.
    waiting: RefCell<Vec<usize>>,
    done: Cell<usize>,
    count: usize,
}

impl Drafting<'_> {
    /// The page draws anew at each report, so a book of many short chapters does not report each.
    fn report_one_more(&self) {
        let (done, of) = (self.done.get() + 1, self.count);
        self.done.set(done);
        if done == 1 || done * MOST_REPORTS / of > (done - 1) * MOST_REPORTS / of {
            self.reporter.report(Progress::Stage(Stage::Chapters { done, of }));
        }
    }

    fn next_leaving(&self, left: usize) -> Option<usize> {
        let mut waiting = self.waiting.borrow_mut();
        if waiting.len() > left { waiting.pop() } else { None }
    }

    /// Gives a twin one chapter after another, until only so many are `left`.
    async fn feed(&self, twin: &Twin, left: usize) -> Result<(), Failure> {
        while !twin.has_models.get() && !self.waiting.borrow().is_empty() {
            next_turn().await;
        }
        while let Some(chapter) = self.next_leaving(left) {
            let assignment = self.engine.with_session(self.id, |session| session.assignment(chapter))?;
            let draft: Draft = twin.worker.call(&Task::Draft(assignment)).await?;
            self.engine.with_session(self.id, |session| session.take_draft(chapter, draft))?;
            self.report_one_more();
        }
        Ok(())
    }

    /// The engine hears from a twin only between two chapters of its own, so each twin has a second one in hand.
    async fn feed_twins(&self) {
        let twins = self.engine.twins.borrow().clone();
        let feeds = [0, twins.len()].into_iter().flat_map(|left| twins.iter().map(move |twin| self.feed(twin, left)));
        join_all(feeds).await;
    }

    /// Whether the chapter has entries, which the page is then given to show while the rest is drafted.
    fn show(&self, chapter: usize) -> Result<bool, Failure> {
        let analysis = self.engine.with_session(self.id, |session| session.analysis_of(chapter))?;
        let Some(analysis) = analysis.filter(|analysis| analysis.analysed[0].listed > 0) else { return Ok(false) };
        self.reporter.report(Progress::FirstChapter(Arc::new(analysis)));
        Ok(true)
    }

    /// It goes in the book's order until a chapter can be shown.
    async fn draft_here(&self, first: usize) -> Result<(), Failure> {
        let (mut next, mut is_shown) = (Some(first), false);
        while let Some(chapter) = next {
            self.engine.with_session(self.id, |session| session.draft(chapter))?;
            self.report_one_more();
            is_shown = is_shown || self.show(chapter)?;
            next_turn().await;
            let mut waiting = self.waiting.borrow_mut();
            let earliest = (0..waiting.len()).min_by_key(|&at| waiting[at]).filter(|_| !is_shown);
            next = if let Some(at) = earliest { Some(waiting.remove(at)) } else { waiting.pop() };
        }
        Ok(())
    }
}

/// Drafts the chapters that can be drafted apart, on every core.
pub async fn draft_chapters(engine: &Engine, id: AnalysisId, reporter: &Reporter) -> Result<(), Failure> {
    let mut waiting = engine.with_session(id, Session::undrafted)?;
    let count = waiting.len();
    if count < 2 {
        return Ok(());
    }
    let first = waiting.remove(0);
    engine.with_session(id, |session| waiting.sort_by_key(|&at| session.chapters()[at].span.range().len()))?;
    let drafting = Drafting { engine, id, reporter, waiting: waiting.into(), done: 0.into(), count };
    reporter.report(Progress::Stage(Stage::Chapters { done: 0, of: count }));
    try_join(drafting.feed_twins().map(Ok), drafting.draft_here(first)).await.map(drop)
}
