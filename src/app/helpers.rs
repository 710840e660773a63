//! The workers that the other workers start. Each is fetched only when needed, and one that crashes costs nothing else.

use std::rc::Rc;

use gloo_timers::callback::Timeout;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_bytes::ByteBuf;

use super::fetch::program_folder;
use crate::app::channel::{self, Channel, pack};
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

/// A worker that ends when this is dropped, which frees its memory.
pub struct Helper {
    channel: Channel,
    _patience: Timeout,
}

impl Helper {
    /// Its calls fail if its code has not arrived in time. The draft waits for the tagger, so not for long.
    pub fn start(part: Part) -> Self {
        let channel = Channel::open(&program_folder(), part, drop);
        let waiting = channel.clone();
        let give_up = move || {
            if !waiting.is_ready() {
                waiting.close(Failure::NotLoaded(part));
            }
        };
        Self { channel, _patience: Timeout::new(if part == Part::English { 8_000 } else { 90_000 }, give_up) }
    }

    pub async fn call<T: DeserializeOwned>(&self, request: &impl Serialize) -> Result<T, Failure> {
        self.channel.call(request, Rc::new(drop)).await
    }
}

impl Drop for Helper {
    fn drop(&mut self) {
        self.channel.close(Failure::Cancelled);
    }
}
