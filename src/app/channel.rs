//! Calls between threads: both ends of a worker's message port. Requests and outcomes cross as blocks of bytes,
//! since a book's analysis as a graph of objects would hold up the page.
//!
//! ```text
//! to the worker:  [number, request]
//! from it:        ["outcome", number, bytes]  |  ["progress", number, bytes]  |  ["arrived", bytes]
//!                 |  ["ready"]  |  ["crashed", text]
//! ```

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use futures::channel::oneshot;
use js_sys::{Array, Uint8Array};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent, Worker, WorkerOptions};

use super::packed::packed;
use super::protocol::Progress;
use crate::workspace::{Failure, Part};

/// The name of a worker that is the engine's twin, as www/app/worker.js knows it.
pub const TWIN: &str = "engine_twin";

pub fn pack(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("messages hold only plain data")
}

/// What a worker tells unasked.
#[derive(Clone, Copy)]
pub enum News {
    /// How many bytes of its code and models it has had so far.
    Arrived(f64),
    /// It has ended by itself.
    Died,
}

struct Call {
    number: u32,
    caller: oneshot::Sender<Result<Vec<u8>, Failure>>,
    on_progress: Rc<dyn Fn(Progress)>,
}

#[derive(Default)]
struct Line {
    worker: Option<Worker>,
    /// Messages wait here until the worker is ready.
    queue: Vec<Array>,
    ready: bool,
    calls: u32,
    waiting: Vec<Call>,
    /// Why it is dead.
    ended: Option<Failure>,
    /// Kept so that it lives as long as the worker may call it.
    _listener: Option<Closure<dyn Fn(JsValue)>>,
}

/// The calling end. Once it has failed or been closed, every call fails, and a new one must be made.
#[derive(Clone)]
pub struct Channel(Rc<RefCell<Line>>);

impl Channel {
    /// `folder` is the URL of the site's program files.
    pub fn open(folder: &str, part: Part, on_news: impl Fn(News) + 'static) -> Self {
        Self::to(start_worker(folder, &format!("{}_worker", part.file_prefix())), part, on_news)
    }

    /// To a twin of the engine that calls this. It is sent the compiled code, and so shares what the browser optimises.
    pub fn open_twin(folder: &str) -> Self {
        let twin = start_worker(folder, TWIN);
        Self::to(twin.and_then(|twin| twin.post_message(&wasm_bindgen::module()).map(|()| twin)), Part::Engine, drop)
    }

    fn to(worker: Result<Worker, JsValue>, part: Part, on_news: impl Fn(News) + 'static) -> Self {
        let channel = Self(Rc::default());
        let Ok(worker) = worker else {
            channel.close(Failure::NotLoaded(part));
            return channel;
        };
        let (line, arrived) = (Rc::downgrade(&channel.0), Cell::new(0.0));
        let listener = Closure::<dyn Fn(JsValue)>::new(move |event: JsValue| {
            let Some(channel) = line.upgrade().map(Self) else { return };
            let message = event.dyn_ref::<MessageEvent>().map_or(Array::new(), |event| event.data().unchecked_into());
            let number = message.get(1).as_f64().unwrap_or_default() as u32;
            match message.get(0).as_string().as_deref() {
                Some("outcome") => channel.answer(number, Uint8Array::from(message.get(2)).to_vec()),
                Some("progress") => channel.report(number, &Uint8Array::from(message.get(2)).to_vec()),
                Some("arrived") => {
                    arrived.set(arrived.get() + f64::from(number));
                    on_news(News::Arrived(arrived.get()));
                }
                Some("ready") => channel.flush(),
                _ => {
                    // An error that nothing handles would go on up, and end the worker that started this one.
                    event.unchecked_ref::<web_sys::Event>().prevent_default();
                    let cause = message.get(1).as_string().unwrap_or_else(|| super::describe(&event));
                    channel.close(if channel.is_ready() { Failure::Crashed(cause) } else { Failure::NotLoaded(part) });
                    on_news(News::Died);
                }
            }
        });
        worker.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        worker.set_onerror(Some(listener.as_ref().unchecked_ref()));
        *channel.0.borrow_mut() = Line { worker: Some(worker), _listener: Some(listener), ..Line::default() };
        channel
    }

    fn flush(&self) {
        let line = &mut *self.0.borrow_mut();
        line.ready = true;
        for (worker, message) in line.worker.iter().cycle().zip(line.queue.drain(..)) {
            worker.post_message_with_transfer(&message, &buffer_of(&message.get(1))).expect("bytes can be sent");
        }
    }

    fn answer(&self, number: u32, outcome: Vec<u8>) {
        let call = self.0.borrow_mut().waiting.extract_if(.., |call| call.number == number).next();
        // The caller may have stopped waiting.
        if let Some(call) = call {
            let _ = call.caller.send(Ok(outcome));
        }
    }

    fn report(&self, number: u32, progress: &[u8]) {
        let listener =
            self.0.borrow().waiting.iter().find(|call| call.number == number).map(|call| call.on_progress.clone());
        if let Some((listener, progress)) = listener.zip(postcard::from_bytes(progress).ok()) {
            listener(progress);
        }
    }

    pub fn close(&self, why: Failure) {
        let mut line = self.0.borrow_mut();
        if let Some(worker) = line.worker.take() {
            worker.set_onmessage(None);
            worker.set_onerror(None);
            worker.terminate();
        }
        for call in line.waiting.drain(..) {
            let _ = call.caller.send(Err(why.clone()));
        }
        line.ended.get_or_insert(why);
    }

    pub fn is_closed(&self) -> bool {
        self.0.borrow().ended.is_some()
    }

    /// Whether the worker's code has arrived and started.
    pub fn is_ready(&self) -> bool {
        self.0.borrow().ready
    }

    fn send(&self, request: &[u8], on_progress: Rc<dyn Fn(Progress)>) -> oneshot::Receiver<Result<Vec<u8>, Failure>> {
        let ((caller, answer), mut line) = (oneshot::channel(), self.0.borrow_mut());
        line.calls += 1;
        let (number, ready) = (line.calls, line.ready);
        match line.ended.clone() {
            Some(why) => drop(caller.send(Err(why))),
            None => line.waiting.push(Call { number, caller, on_progress }),
        }
        line.queue.push(Array::of2(&number.into(), &Uint8Array::from(request)));
        drop(line);
        if ready {
            self.flush();
        }
        answer
    }

    /// The request is sent at once, so calls reach the worker in the order in which they are made.
    pub fn call<T: DeserializeOwned, R: Serialize>(
        &self,
        request: &R,
        on_progress: Rc<dyn Fn(Progress)>,
    ) -> impl Future<Output = Result<T, Failure>> + use<T, R> {
        let outcome = self.send(&pack(request), on_progress);
        async {
            let outcome = outcome.await.unwrap_or(Err(Failure::Cancelled))?;
            postcard::from_bytes(&outcome).map_err(|error| Failure::Crashed(error.to_string()))?
        }
    }
}

fn start_worker(folder: &str, name: &str) -> Result<Worker, JsValue> {
    if let Some(packed) = packed() {
        return packed.start_worker(name);
    }
    let options = WorkerOptions::new();
    options.set_name(name);
    Worker::new_with_options(&format!("{folder}worker.js"), &options)
}

fn buffer_of(bytes: &JsValue) -> Array {
    Array::of1(&bytes.unchecked_ref::<Uint8Array>().buffer())
}

impl Part {
    /// How the names of its files in the program's folder start.
    pub fn file_prefix(self) -> &'static str {
        match self {
            Self::Engine => "engine",
            Self::Pdf => "pdf",
            Self::English => "english",
            Self::Xlsx => "xlsx",
            Self::Reader => "reader",
            Self::Index => "index",
            Self::Tools => "tools",
            Self::Ocr => "ocr",
        }
    }
}

pub fn worker_scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn post(message: &Array, transferred: &Array) {
    // This fails only once the other end is gone.
    let _ = worker_scope().post_message_with_transfer(message, transferred);
}

/// Tells whoever started this worker that so many more bytes of what it needs have come.
pub fn announce_arrival(bytes: usize) {
    post(&Array::of2(&"arrived".into(), &bytes.into()), &Array::new());
}

/// Tells the caller of one request how far it has come.
#[derive(Clone)]
pub struct Reporter {
    number: JsValue,
    /// Which of how many parts of the reading it tells of.
    part: (usize, usize),
}

impl Reporter {
    pub fn of_part(&self, at: usize, parts: usize) -> Self {
        Self { number: self.number.clone(), part: (at, parts) }
    }

    pub fn report(&self, mut progress: Progress) {
        if let Progress::Read(share) = &mut progress {
            *share = (self.part.0 as f32 + *share) / self.part.1 as f32;
        }
        let progress = Uint8Array::from(&pack(&progress)[..]);
        post(&Array::of3(&"progress".into(), &self.number, &progress), &buffer_of(&progress));
    }
}

/// The answering end. `answer` gives a packed `Result<_, Failure>`. Requests start in order, and may finish in any.
pub fn serve<R: DeserializeOwned, F: Future<Output = Vec<u8>> + 'static>(answer: impl Fn(R, Reporter) -> F + 'static) {
    std::panic::set_hook(Box::new(|panic| {
        post(&Array::of2(&"crashed".into(), &panic.to_string().into()), &Array::new())
    }));
    let listener = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
        let message: Array = event.data().unchecked_into();
        let request =
            postcard::from_bytes(&Uint8Array::from(message.get(1)).to_vec()).expect("both ends are of one build");
        let (number, outcome) = (message.get(0), answer(request, Reporter { number: message.get(0), part: (0, 1) }));
        wasm_bindgen_futures::spawn_local(async move {
            let outcome = Uint8Array::from(&outcome.await[..]);
            post(&Array::of3(&"outcome".into(), &number, &outcome), &buffer_of(&outcome));
        });
    });
    worker_scope().set_onmessage(Some(listener.into_js_value().unchecked_ref()));
    post(&Array::of1(&"ready".into()), &Array::new());
}
