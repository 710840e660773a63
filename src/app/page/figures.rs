//! The pictures of an edition. The files that have figures are kept beside their projects, and a worker takes the
//! pictures from them when an edition is first made, so that no draft waits for that.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use idb::TransactionMode;
use js_sys::Array;
use serde_bytes::ByteBuf;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::spawn_local;
use web_sys::Blob;

use super::browser;
use super::store::{SHARED, transact};
use crate::app::channel::Channel;
use crate::app::protocol::{DrawPictures, OcrRequest, Progress};
use crate::export::{Edition, Pictures};
use crate::input::Source;
use crate::input::figures::{OriginalId, Picture, Wanted};
use crate::workspace::{Failure, Part};

#[derive(Clone, Default)]
pub struct Figures(Rc<RefCell<Held>>);

#[derive(Default)]
struct Held {
    /// The files of this visit, for when the store refuses them.
    originals: BTreeMap<OriginalId, Blob>,
    /// Those of the last edition.
    pictures: Pictures,
}

impl PartialEq for Figures {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

fn key(original: OriginalId) -> JsValue {
    Array::of3(&SHARED.into(), &original.to_string().into(), &"original".into()).into()
}

impl Figures {
    /// If the text that was read from this file has figures.
    pub fn keep(&self, source: &Source, file: &Blob) {
        let Some(original) = source.original() else { return };
        // A slice is stored as a copy. The file itself may be stored as a path, and be unreadable once she has changed it.
        let Ok(file) = file.slice() else { return };
        let held = &mut *self.0.borrow_mut();
        held.originals.insert(original, file.clone());
        // Another file may have had the same text and other pictures.
        held.pictures.retain(|(of, _), _| *of != original);
        spawn_local(async move {
            // If it is lost, the edition says so.
            _ = transact(TransactionMode::ReadWrite, async |[texts, _]| texts.put(&file, Some(&key(original)))?.await)
                .await;
        });
    }

    /// How many files she has given in this visit.
    pub fn count(&self) -> usize {
        self.0.borrow().originals.len()
    }

    async fn original(&self, original: OriginalId) -> Option<ByteBuf> {
        let stored = transact(TransactionMode::ReadOnly, async |[texts, _]| texts.get(key(original))?.await).await;
        if let Ok(Some(stored)) = stored
            && let Ok(bytes) = browser::bytes_of(stored.unchecked_ref()).await
        {
            return Some(bytes);
        }
        let of_this_visit = self.0.borrow().originals.get(&original).cloned()?;
        browser::bytes_of(&of_this_visit).await.ok()
    }

    /// Says how many figures are left without a picture. `follow` is told how many are done, and how many there are.
    pub async fn illustrate(&self, edition: &mut Edition, follow: Rc<dyn Fn(usize, usize)>) -> usize {
        let (mut wanted, mut pictures) = (edition.wanted(), self.0.borrow().pictures.clone());
        pictures.retain(|(of, _), _| wanted.iter().any(|file| file.original == *of));
        for Wanted { original, links } in &mut wanted {
            links.retain(|link| !pictures.contains_key(&(*original, link.clone())));
        }
        let (all, mut done, mut worker) = (wanted.iter().map(|file| file.links.len()).sum(), 0, None::<Channel>);
        for Wanted { original, links } in wanted.into_iter().filter(|file| !file.links.is_empty()) {
            follow(done, all);
            let (before, count, follow) = (done, links.len(), follow.clone());
            done += count;
            let Some(bytes) = self.original(original).await else { continue };
            let report = move |progress| {
                if let Progress::Read(share) = progress {
                    follow(before + (share * count as f32) as usize, all);
                }
            };
            // One that a strange file has crashed is replaced.
            let start = || Channel::open(&browser::configured_url("shuyu-program"), Part::Ocr, drop);
            let line = worker.take().filter(|line| !line.is_closed()).unwrap_or_else(start);
            let request = OcrRequest::from(DrawPictures { original: bytes, links: links.clone() });
            let drawn: Vec<Option<Picture>> =
                worker.insert(line).call(&request, Rc::new(report)).await.unwrap_or_default();
            pictures.extend(links.into_iter().zip(drawn).filter_map(|(link, drawn)| Some(((original, link), drawn?))));
        }
        if let Some(worker) = worker {
            worker.close(Failure::Cancelled);
        }
        let left_out = edition.illustrate(&pictures);
        self.0.borrow_mut().pictures = pictures;
        left_out
    }
}
