//! The workers that read one scan, and how far they have come.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use futures::future::join_all;
use serde_bytes::ByteBuf;
use web_sys::File;
use yew::Callback;

use super::kept;
use crate::app::channel::Channel;
use crate::app::page::browser;
use crate::app::protocol::{Ask, FetchOcr, ListUnread, LoadOcr, OpenPdf, Progress, Recognise, SetText};
use crate::input::scan::{PageId, RecognisedPages};
use crate::input::{Runs, Source};
use crate::workspace::{Failure, Part};

const MOST_WORKERS: usize = 4;
/// A worker is started for each so many gigabytes that the device says it has.
const GIGABYTES_EACH: f64 = 2.0;

pub enum Original {
    Pdf(ByteBuf),
    Pictures(Vec<(PageId, File)>),
}

#[derive(Default)]
pub struct State {
    /// All that are pictures, by their numbers.
    pub pages: BTreeMap<u32, PageId>,
    pub chosen: Runs,
    /// What she last typed to choose them, and whether that could not be followed.
    pub typed: (String, bool),
    read: RecognisedPages,
    /// Those that a worker has been given, whatever came of it.
    given: Vec<u32>,
    /// The share of the models that has come, while they are being fetched.
    pub fetched: Option<f32>,
    /// When the first page was given out, in milliseconds, and how many have been read since.
    started: Option<(f64, u32)>,
    workers: Vec<Channel>,
    is_stopped: bool,
}

impl State {
    fn wanted(&self) -> impl Iterator<Item = u32> {
        self.pages.keys().copied().filter(|&number| self.chosen.contains(number as usize))
    }

    fn waiting(&self) -> impl Iterator<Item = u32> {
        self.wanted()
            .filter(|number| !self.is_stopped && !self.read.contains_key(number) && !self.given.contains(number))
    }

    /// How many of the chosen pages are read, and how many there are.
    pub fn counts(&self) -> [usize; 2] {
        [self.wanted().filter(|number| self.read.contains_key(number)).count(), self.wanted().count()]
    }

    /// `None` until each worker has read a page.
    pub fn minutes_left(&self) -> Option<u32> {
        let ((start, since), [read, all]) = (self.started?, self.counts());
        let each = (js_sys::Date::now() - start) / f64::from(since);
        (since as usize >= self.workers.len()).then(|| (each * (all - read) as f64 / 60_000.0).ceil() as u32)
    }
}

pub struct Pool {
    pub name: String,
    original: Original,
    pub state: RefCell<State>,
    pub redraw: Callback<()>,
}

async fn ask<R: Ask>(worker: &Channel, request: R) -> Result<R::Reply, Failure> {
    worker.call(&R::Request::from(request), Rc::new(drop)).await
}

fn room_for_workers() -> usize {
    let navigator = browser::window().navigator();
    let memory = js_sys::Reflect::get(&navigator, &"deviceMemory".into()).ok().and_then(|it| it.as_f64());
    let by_memory = memory.map_or(2, |gigabytes| (gigabytes / GIGABYTES_EACH) as usize);
    (navigator.hardware_concurrency() as usize).min(by_memory).clamp(1, MOST_WORKERS)
}

impl Pool {
    pub fn new(name: String, original: Original, redraw: Callback<()>) -> Self {
        Self { name, original, state: RefCell::default(), redraw }
    }

    pub fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let result = change(&mut self.state.borrow_mut());
        self.redraw.emit(());
        result
    }

    /// Ends the workers, in the middle of their pages.
    pub fn stop(&self) {
        let state = &mut *self.state.borrow_mut();
        state.is_stopped = true;
        for worker in state.workers.drain(..) {
            worker.close(Failure::Cancelled);
        }
    }

    /// With the PDF open, if it is one.
    async fn start_worker(&self) -> Result<Channel, Failure> {
        let worker = Channel::open(&browser::configured_url("shuyu-program"), Part::Ocr, drop);
        self.state.borrow_mut().workers.push(worker.clone());
        if let Original::Pdf(bytes) = &self.original {
            ask(&worker, OpenPdf { bytes: bytes.clone() }).await?;
        }
        Ok(worker)
    }

    async fn list_pages(&self, worker: &Channel) -> Result<(), Failure> {
        let pages: BTreeMap<u32, PageId> = match &self.original {
            Original::Pdf(bytes) => {
                let (file, numbers) = (PageId::of(bytes), ask(worker, ListUnread {}).await?);
                numbers.into_iter().map(|number| (number, file.page(number))).collect()
            }
            Original::Pictures(pictures) => (1..).zip(pictures.iter().map(|(id, _)| *id)).collect(),
        };
        let read = kept::pages(&pages).await;
        self.change(|state| (state.pages, state.read) = (pages, read));
        Ok(())
    }

    /// Reads pages until none waits. A page that cannot be read is passed over, and the last such failure is given.
    async fn work(&self, worker: &Channel) -> Result<(), Failure> {
        let mut outcome = Ok(());
        let take = |state: &mut State| {
            let number = state.waiting().next().filter(|_| !worker.is_closed())?;
            state.given.push(number);
            state.started.get_or_insert((js_sys::Date::now(), 0));
            Some((number, state.pages[&number]))
        };
        while let Some((number, id)) = self.change(take) {
            let picture = match &self.original {
                Original::Pictures(pictures) => browser::contents(&pictures[number as usize - 1].1).await?,
                Original::Pdf(_) => ByteBuf::new(),
            };
            match ask(worker, Recognise { id, number, picture }).await {
                Ok((page, jpeg)) => {
                    // Without it the page is only read again, and shows no picture.
                    _ = kept::keep(&page, &jpeg).await;
                    let state = &mut *self.state.borrow_mut();
                    state.read.insert(number, page);
                    state.started = state.started.map(|(start, since)| (start, since + 1));
                }
                Err(failure) => outcome = Err(failure),
            }
        }
        outcome
    }

    async fn share_out(self: &Rc<Self>) -> Result<(), Failure> {
        let first = self.start_worker().await?;
        self.list_pages(&first).await?;
        if self.state.borrow().waiting().next().is_none() {
            return Ok(());
        }
        let following = self.clone();
        let follow = move |progress| {
            if let Progress::Fetched(share) = progress {
                following.change(|state| state.fetched = Some(share));
            }
        };
        let models = first.call(&<FetchOcr as Ask>::Request::from(FetchOcr {}), Rc::new(follow)).await?;
        let load = LoadOcr { models };
        let count = self.change(|state| {
            state.fetched = None;
            state.waiting().count().min(room_for_workers())
        });
        let each = async |at: usize| {
            let worker = if at == 0 { first.clone() } else { self.start_worker().await? };
            ask(&worker, load.clone()).await?;
            self.work(&worker).await
        };
        join_all((0..count).map(each)).await.into_iter().collect()
    }

    /// Until all the chosen pages are read, or it is stopped.
    pub async fn read(self: &Rc<Self>) -> Result<(), Failure> {
        let outcome = self.share_out().await;
        self.stop();
        outcome
    }

    /// Of the chosen pages that are read, or of all that are if she `reads_on`. If none is, the `failure` of the reading is why.
    pub async fn text(&self, failure: Option<Failure>, reads_on: bool) -> Result<Source, Failure> {
        let State { mut read, chosen, pages, .. } = self.state.take();
        read.retain(|&number, _| reads_on || chosen.contains(number as usize));
        if read.is_empty() {
            return Err(failure.filter(|it| *it != Failure::Cancelled).unwrap_or(Failure::Stopped));
        }
        let request = SetText { name: self.name.clone(), pictures: pages.len() as u32, pages: read };
        let text = async { ask(&self.start_worker().await?, request).await }.await;
        self.stop();
        text
    }
}
