//! The tools worker, which does all that needs no analysed text: it relates, quizzes and exports a glossary's entries,
//! reads the rarer files, and stores the site for use offline. No draft of a plain text waits for it to download.

mod files;
mod glossary;
mod offline;
mod shards;

use std::cell::RefCell;
use std::rc::Rc;

use futures::lock::Mutex;

use self::shards::Shards;
use super::answering::{Answer, Stoppable, make_serve};
use super::channel::Reporter;
use super::fetch::model;
use super::protocol::{UseIndex, tools_requests};
use crate::methods::relatedness;
use crate::text::Dictionary;
use crate::work::glossary::{Judgements, Listing, Relation};
use crate::workspace::{Failure, Part};

type Worker = Tools;
tools_requests!(make_serve);

struct Loaded {
    relatedness: relatedness::Model,
    shards: Shards,
    judgements: RefCell<Judgements>,
    relating_ahead: Stoppable,
}

#[derive(Default)]
struct Tools {
    /// The index's URL, ending in a slash.
    index: RefCell<String>,
    loaded: Mutex<Option<Rc<Loaded>>>,
    last_export: RefCell<Option<(Listing, Vec<Vec<Relation>>)>>,
    storing: Stoppable,
}

impl Tools {
    /// Fetches the models unless they are here. After a failure the next request tries again.
    async fn loaded(&self) -> Result<Rc<Loaded>, Failure> {
        let mut kept = self.loaded.lock().await;
        if let Some(loaded) = &*kept {
            return Ok(loaded.clone());
        }
        let (relatedness, words) = futures::future::try_join(model(Part::Tools), model(Part::Tools)).await?;
        let shards = Shards::new(self.index.borrow().clone(), Dictionary::new(words));
        Ok(kept
            .insert(Rc::new(Loaded {
                relatedness,
                shards,
                judgements: RefCell::default(),
                relating_ahead: Stoppable::default(),
            }))
            .clone())
    }
}

impl Answer<Tools> for UseIndex {
    async fn answer(self, tools: &Tools, _: Reporter) -> Result<(), Failure> {
        tools.index.replace(self.url);
        if let Some(earlier) = tools.loaded.lock().await.take() {
            earlier.relating_ahead.stop();
        }
        tools.last_export.take();
        Ok(())
    }
}
