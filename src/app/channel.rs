//! Calls between threads: both ends of a worker's message port.
//!
//! ```text
//! to the worker:  [number, request]
//! from it:        [number, [failure or undefined, answer]]  |  ["ready"]  |  ["progress", …]  |  ["crashed", text]
//! ```

use std::cell::RefCell;
use std::rc::Rc;

use futures::channel::oneshot;
use js_sys::Array;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent, Worker, WorkerOptions, WorkerType};

use super::protocol::{Failure, Lazy, Progress};

pub fn encode(value: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).expect("messages hold only plain data")
}

fn decode<T: DeserializeOwned>(value: JsValue) -> Result<T, Failure> {
    serde_wasm_bindgen::from_value(value).map_err(|error| Failure::Crashed(error.to_string()))
}

#[derive(Default)]
struct Line {
    worker: Option<Worker>,
    /// Messages wait here until the worker is ready.
    queue: Vec<Array>,
    ready: bool,
    calls: u32,
    waiting: Vec<(u32, oneshot::Sender<Result<JsValue, Failure>>)>,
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
    pub fn open(folder: &str, part: Lazy, on_progress: impl Fn(Progress) + 'static) -> Self {
        let (channel, options) = (Self(Rc::default()), WorkerOptions::new());
        options.set_type(WorkerType::Module);
        options.set_name(part.module());
        let Ok(worker) = Worker::new_with_options(&format!("{folder}worker.js"), &options) else {
            channel.close(Failure::NotLoaded(part));
            return channel;
        };
        let line = Rc::downgrade(&channel.0);
        let listener = Closure::<dyn Fn(JsValue)>::new(move |event: JsValue| {
            let Some(channel) = line.upgrade().map(Self) else { return };
            let message = event.dyn_ref::<MessageEvent>().map_or(Array::new(), |event| event.data().unchecked_into());
            let (head, body, ready) = (message.get(0), message.get(1), channel.0.borrow().ready);
            match (head.as_f64(), head.as_string().as_deref()) {
                (Some(number), _) => channel.answer(number as u32, body),
                (_, Some("ready")) => channel.flush(),
                (_, Some("progress")) => decode(body).into_iter().for_each(&on_progress),
                _ if ready => {
                    channel.close(Failure::Crashed(body.as_string().unwrap_or_else(|| super::describe(&event))))
                }
                _ => channel.close(Failure::NotLoaded(part)),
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
            worker.post_message(&message).expect("plain data can be cloned");
        }
    }

    fn answer(&self, number: u32, body: JsValue) {
        let waiting = self.0.borrow_mut().waiting.extract_if(.., |waiting| waiting.0 == number).next();
        let [failure, answer] = [0, 1].map(|at| body.unchecked_ref::<Array>().get(at));
        let result = if failure.is_undefined() { Ok(answer) } else { decode(failure).and_then(Err) };
        // The caller may have stopped waiting.
        waiting.into_iter().for_each(|(_, caller)| drop(caller.send(result.clone())));
    }

    pub fn close(&self, why: Failure) {
        let mut line = self.0.borrow_mut();
        if let Some(worker) = line.worker.take() {
            worker.set_onmessage(None);
            worker.set_onerror(None);
            worker.terminate();
        }
        line.waiting.drain(..).for_each(|(_, caller)| drop(caller.send(Err(why.clone()))));
        line.ended.get_or_insert(why);
    }

    pub fn is_closed(&self) -> bool {
        self.0.borrow().ended.is_some()
    }

    fn send(&self, request: &JsValue) -> oneshot::Receiver<Result<JsValue, Failure>> {
        let ((caller, answer), mut line) = (oneshot::channel(), self.0.borrow_mut());
        line.calls += 1;
        let (number, ready) = (line.calls, line.ready);
        match line.ended.clone() {
            Some(why) => drop(caller.send(Err(why))),
            None => line.waiting.push((number, caller)),
        }
        line.queue.push(Array::of2(&number.into(), request));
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
    ) -> impl Future<Output = Result<T, Failure>> + use<T, R> {
        let answer = self.send(&encode(request));
        async { decode(answer.await.unwrap_or(Err(Failure::Cancelled))?) }
    }
}

impl Lazy {
    /// The name of its worker's files.
    pub fn module(self) -> &'static str {
        ["engine_worker", "pdf_worker", "english_worker", "xlsx_worker", ""][self as usize]
    }
}

pub fn worker_scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn post(head: JsValue, body: &JsValue) {
    // This fails only once the other end is gone.
    let _ = worker_scope().post_message(&Array::of2(&head, body));
}

pub fn report(progress: Progress) {
    post("progress".into(), &encode(&progress));
}

/// The answering end. Requests start in order, and may finish in any.
pub fn serve<R: DeserializeOwned, F: Future<Output = Result<JsValue, Failure>> + 'static>(
    answer: impl Fn(R) -> F + 'static,
) {
    std::panic::set_hook(Box::new(|panic| post("crashed".into(), &panic.to_string().into())));
    let listener = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
        let message: Array = event.data().unchecked_into();
        let (number, answer) = (message.get(0), answer(decode(message.get(1)).expect("both ends are of one build")));
        wasm_bindgen_futures::spawn_local(async move {
            let body = answer.await.map_or_else(
                |failure| Array::of1(&encode(&failure)),
                |answer| Array::of2(&JsValue::UNDEFINED, &answer),
            );
            post(number, &body);
        });
    });
    worker_scope().set_onmessage(Some(listener.into_js_value().unchecked_ref()));
    post("ready".into(), &JsValue::UNDEFINED);
}
