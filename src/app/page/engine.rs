//! The page's lines to the engine worker and the tools worker. Each is started whenever it is needed and gone.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo_timers::future::TimeoutFuture;
use wasm_bindgen_futures::spawn_local;
use yew::Callback;

use super::{browser, service_worker};
use crate::app::channel::{Channel, News};
use crate::app::protocol::{Ask, EngineRequest, Progress, Start, ToolsRequest, UseIndex, WarmUp};
use crate::workspace::{Failure, Part};

/// The rest of the site is stored once the engine has been idle for so many milliseconds, so that a first draft has
/// the line to itself.
const IDLE: u32 = 3000;

#[derive(Clone)]
pub struct Engine(Rc<Lines>);

struct Lines {
    engine: RefCell<Rc<Worker>>,
    tools: RefCell<Option<Channel>>,
    on_news: Callback<News>,
}

struct Worker {
    channel: Channel,
    /// Whether it has its models, and how many files and texts it is at work on.
    started: Cell<bool>,
    long_tasks: Cell<u32>,
}

impl PartialEq for Engine {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Worker {
    fn start(on_news: Callback<News>) -> Rc<Self> {
        let folder = browser::configured_url("shuyu-program");
        let channel = Channel::open(&folder, Part::Engine, move |news| on_news.emit(news));
        let started = channel.call::<(), _>(&EngineRequest::from(Start {}), Rc::new(drop));
        let worker = Rc::new(Self { channel, started: false.into(), long_tasks: 0.into() });
        let starting = worker.clone();
        spawn_local(async move {
            starting.started.set(started.await.is_ok());
            if !starting.started.get() {
                return;
            }
            if starting.long_tasks.get() == 0 {
                drop(starting.channel.call::<(), _>(&EngineRequest::from(WarmUp {}), Rc::new(drop)));
            }
            if service_worker::is_allowed() {
                starting.idle().await;
                // The offline panel says if this has failed, and tries again.
                _ = service_worker::install().await;
            }
        });
        worker
    }

    async fn idle(&self) {
        TimeoutFuture::new(IDLE).await;
        while self.long_tasks.get() > 0 {
            TimeoutFuture::new(IDLE).await;
        }
    }
}

fn name_index(tools: &Channel) {
    let index = ToolsRequest::from(UseIndex { url: browser::configured_url("shuyu-index") });
    drop(tools.call::<(), _>(&index, Rc::new(drop)));
}

fn start_tools() -> Channel {
    let channel = Channel::open(&browser::configured_url("shuyu-program"), Part::Tools, drop);
    name_index(&channel);
    channel
}

impl Engine {
    /// `on_news` hears of the engine worker alone: the tools hold nothing that could be lost.
    pub fn start(on_news: Callback<News>) -> Self {
        Self(Rc::new(Lines { engine: Worker::start(on_news.clone()).into(), tools: None.into(), on_news }))
    }

    /// Ends a long_task by ending the worker. One that is idle, or still downloading, is left alone.
    pub fn stop(&self) {
        let worker = self.0.engine.borrow();
        if worker.started.get() && worker.long_tasks.get() > 0 {
            worker.channel.close(Failure::Cancelled);
        }
    }

    /// For when its files are others than they were.
    pub fn reopen_index(&self) {
        if let Some(tools) = &*self.0.tools.borrow() {
            name_index(tools);
        }
    }

    fn line_to(&self, part: Part) -> Channel {
        if part == Part::Tools {
            let open = self.0.tools.take().filter(|channel| !channel.is_closed()).unwrap_or_else(start_tools);
            return self.0.tools.borrow_mut().insert(open).clone();
        }
        if self.0.engine.borrow().channel.is_closed() {
            self.0.engine.replace(Worker::start(self.0.on_news.clone()));
        }
        self.0.engine.borrow().channel.clone()
    }

    pub fn ask<R: Ask>(&self, request: R) -> impl Future<Output = Result<R::Reply, Failure>> + use<R> {
        self.ask_and_follow(request, Rc::new(drop))
    }

    pub fn ask_and_follow<R: Ask>(
        &self,
        request: R,
        on_progress: Rc<dyn Fn(Progress)>,
    ) -> impl Future<Output = Result<R::Reply, Failure>> + use<R> {
        self.line_to(R::PART).call(&R::Request::from(request), on_progress)
    }

    /// Asks for work that may be long, and that [`Self::stop`] ends.
    pub fn long_task<R: Ask>(
        &self,
        request: R,
        on_progress: Rc<dyn Fn(Progress)>,
    ) -> impl Future<Output = Result<R::Reply, Failure>> + use<R> {
        let reply = self.ask_and_follow(request, on_progress);
        let worker = self.0.engine.borrow().clone();
        worker.long_tasks.update(|long_tasks| long_tasks + 1);
        async move {
            let reply = reply.await;
            worker.long_tasks.update(|long_tasks| long_tasks - 1);
            reply
        }
    }
}
