//! The workers that the other workers start. Each is fetched only when needed, and one that crashes costs nothing else.

use std::rc::Rc;

use gloo_timers::callback::Timeout;
use js_sys::Reflect;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_bytes::ByteBuf;

use super::fetch::program_folder;
use crate::app::channel::{self, Channel, pack, worker_scope};
use crate::app::protocol::ReadFile;
use crate::export::Sheet;
use crate::input;
use crate::text::english;
use crate::workspace::{Failure, Part};

fn serve<R: DeserializeOwned + 'static, T: Serialize + 'static>(answer: fn(R) -> Result<T, Failure>) {
    channel::serve(move |request, _| std::future::ready(pack(&answer(request))));
}

pub fn serve_pdf() {
    serve(|ReadFile { name, bytes }| input::pdf::read(&name, bytes.into_vec()).map_err(Failure::Input));
}

pub fn serve_english() {
    serve(|sentences: Vec<Vec<String>>| Ok(english::tag(&sentences)));
}

pub fn serve_xlsx() {
    serve(|sheet: Sheet| Ok(ByteBuf::from(sheet.xlsx())));
}

/// How many workers may share one task: one for each core, as far as the memory allows. Each has its own models.
pub fn workers_at_once() -> usize {
    const MOST: usize = 6;
    /// In gigabytes, where the browser does not tell.
    const USUAL_MEMORY: f64 = 4.0;
    let device = worker_scope().navigator();
    let told = Reflect::get(&device, &"deviceMemory".into()).ok().and_then(|memory| memory.as_f64());
    let by_memory = 1 + told.unwrap_or(USUAL_MEMORY) as usize / 2;
    (device.hardware_concurrency() as usize).min(by_memory).clamp(1, MOST)
}

/// A worker that ends when this is dropped, which frees its memory.
pub struct Helper {
    channel: Channel,
    _patience: Timeout,
}

impl Helper {
    pub fn start(part: Part) -> Self {
        Self::over(Channel::open(&program_folder(), part, drop), part)
    }

    pub fn twin() -> Self {
        Self::over(Channel::open_twin(&program_folder()), Part::Engine)
    }

    /// Its calls fail if its code has not arrived in time. The draft waits for the tagger, so not for long.
    fn over(channel: Channel, part: Part) -> Self {
        let waiting = channel.clone();
        let give_up = move || {
            if !waiting.is_ready() {
                waiting.close(Failure::NotLoaded(part));
            }
        };
        Self { channel, _patience: Timeout::new(if part == Part::English { 8_000 } else { 90_000 }, give_up) }
    }

    /// The request is sent at once.
    pub fn call<T: DeserializeOwned, R: Serialize>(
        &self,
        request: &R,
    ) -> impl Future<Output = Result<T, Failure>> + use<T, R> {
        self.channel.call(request, Rc::new(drop))
    }
}

impl Drop for Helper {
    fn drop(&mut self) {
        self.channel.close(Failure::Cancelled);
    }
}
