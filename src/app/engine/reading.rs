//! The close reading: the model is fetched, and workers on every core share the passages.

use std::cell::{Cell, RefCell};

use futures::future::try_join_all;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::analysis::reading::{self, PackedReading, Passage, Reader, Said};
use crate::app::channel::{self, Reporter, pack};
use crate::app::fetch::{program_file, program_sizes};
use crate::app::helpers::{Helper, workers_at_once};
use crate::app::protocol::Progress;
use crate::workspace::{Failure, Part};

/// The page draws anew at each report, so it hears of one passage in so many.
const PASSAGES_A_REPORT: usize = 16;

#[derive(Serialize, Deserialize)]
enum Task {
    Load(ByteBuf),
    Read(Passage),
}

pub fn serve_reader() {
    let held: RefCell<Option<Reader>> = RefCell::default();
    let failed = |_| Failure::NotLoaded(Part::Reader);
    channel::serve(move |task, _| {
        let marks = match task {
            Task::Load(model) => Reader::new(model.into_vec()).map_err(failed).map(|reader| {
                held.replace(Some(reader));
                Vec::new()
            }),
            Task::Read(passage) => held
                .borrow()
                .as_ref()
                .ok_or(Failure::Cancelled)
                .and_then(|reader| reader.read(&passage).map_err(failed)),
        };
        std::future::ready(pack(&marks))
    });
}

async fn model(reporter: &Reporter) -> Result<Vec<u8>, Failure> {
    let sizes = program_sizes().await.ok_or(Failure::NotLoaded(Part::Reader))?;
    let size = sizes.iter().find(|file| file.0 == reading::FILE).map_or(f64::MAX, |file| file.1);
    let fetched = Cell::new(0);
    let arrived = |bytes: usize| {
        fetched.set(fetched.get() + bytes);
        reporter.report(Progress::Fetched((fetched.get() as f64 / size) as f32));
    };
    program_file(reading::FILE, &arrived).await.map_err(|_| Failure::NotLoaded(Part::Reader))
}

/// So many new workers, each with the model loaded.
async fn start_workers(count: usize, reporter: &Reporter) -> Result<Vec<Helper>, Failure> {
    // Their code arrives while the model does.
    let workers: Vec<Helper> = (0..count).map(|_| Helper::start(Part::Reader)).collect();
    let load = Task::Load(model(reporter).await?.into());
    try_join_all(workers.iter().map(|worker| worker.call::<Vec<Said>, _>(&load))).await?;
    Ok(workers)
}

/// It takes its workers from `kept`, and puts them back unless it fails or is stopped.
pub(super) async fn read(
    passages: &[Passage],
    kept: &RefCell<Vec<Helper>>,
    reporter: &Reporter,
) -> Result<PackedReading, Failure> {
    let (mut workers, wanted) = (kept.take(), workers_at_once().min(passages.len()));
    if workers.len() < wanted {
        workers.extend(start_workers(wanted - workers.len(), reporter).await?);
    }
    let (next, marks) = (Cell::new(0), RefCell::new(vec![Vec::new(); passages.len()]));
    let feed = async |worker: &Helper| {
        while next.get() < passages.len() {
            let at = next.replace(next.get() + 1);
            if at % PASSAGES_A_REPORT == 0 {
                reporter.report(Progress::Read(at as f32 / passages.len() as f32));
            }
            let read: Vec<Said> = worker.call(&Task::Read(passages[at].clone())).await?;
            marks.borrow_mut()[at] = read;
        }
        Ok::<_, Failure>(())
    };
    // Each has a second passage in hand, since the engine may have to wait for a core before it can send the next.
    try_join_all(workers.iter().chain(&workers).map(feed)).await?;
    kept.replace(workers);
    Ok(PackedReading::new(passages, &marks.take()))
}
