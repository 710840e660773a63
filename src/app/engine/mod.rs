//! The workers. The engine holds the analysed text. The PDF reader, the English tagger and the XLSX writer are
//! workers of its own, so that each is fetched only when needed, and a PDF that crashes its reader costs nothing else.

mod offline;
mod queries;
mod session;
mod shards;

use std::cell::RefCell;
use std::rc::Rc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

use self::session::Session;
use self::shards::Shards;
use super::channel::{self, Channel, encode};
use super::protocol::{Failure, File, Lazy, Packed, Request};
use crate::definitions::labels;
use crate::input::{self, InputError, Opened, Source};
use crate::relatedness::{self, Comparison};
use crate::stored::Bundled;
use crate::text::{self, english};

pub fn serve_pdf() {
    channel::serve(async |File { name, bytes }| {
        input::pdf::read(&name, bytes).map(|source| encode(&source)).map_err(Failure::Input)
    });
}

pub fn serve_english() {
    channel::serve(async |sentences: Vec<Vec<String>>| Ok(encode(&english::tag(&sentences))));
}

pub fn serve_xlsx() {
    channel::serve(async |sheet: crate::export::Sheet| Ok(encode(&serde_bytes::ByteBuf::from(sheet.xlsx()))));
}

pub fn serve_engine() {
    let engine = Rc::new(Engine::default());
    channel::serve(move |request| Rc::clone(&engine).answer(request));
}

/// The URL of the folder that this worker came from.
fn program_folder() -> String {
    let url = channel::worker_scope().location().href();
    url[..url.rfind('/').map_or(0, |slash| slash + 1)].to_owned()
}

/// Starts a worker for one call, and ends it after to free its memory.
async fn delegate<T: DeserializeOwned>(part: Lazy, request: &impl Serialize) -> Result<T, Failure> {
    let helper = Channel::open(&program_folder(), part, drop);
    let answer = helper.call(request).await;
    helper.close(Failure::Cancelled);
    answer
}

async fn read(file: File) -> Result<Source, Failure> {
    match input::read_light(&file.name, &file.bytes).map_err(Failure::Input)? {
        Opened::Text(source) => Ok(source),
        Opened::Pdf => delegate(Lazy::Pdf, &file).await.map_err(|failure| match failure {
            Failure::Crashed(_) => Failure::Input(InputError::Damaged("its reader gave up".to_owned())),
            other => other,
        }),
    }
}

#[derive(Default)]
struct Engine {
    shards: Shards,
    /// A request that waits for shards keeps its own handle, so a new analysis does not pull the text from under it.
    session: RefCell<Option<Rc<Session>>>,
}

impl Engine {
    fn session(&self) -> Result<Rc<Session>, Failure> {
        self.session.borrow().clone().ok_or(Failure::Cancelled)
    }

    async fn answer(self: Rc<Self>, request: Request) -> Result<JsValue, Failure> {
        match request {
            Request::Start { index } => {
                self.shards.folder.replace(index);
                text::warm_up();
                crate::Models::bundled();
                Ok(JsValue::UNDEFINED)
            }
            Request::Read(file) => Ok(encode(&Packed(read(file).await?))),
            Request::ReadLabels(file) => Ok(encode(
                &labels::parse(&input::decode(&file.bytes).map_err(Failure::Input)?).map_err(Failure::Labels)?,
            )),
            Request::Analyze { sources, settings, labels } => {
                // The last session goes first, so that two large texts are never held at once.
                let corpus = match (sources, self.session.take()) {
                    (Some(Packed(sources)), _) => Rc::new(input::Corpus::new(&sources).map_err(Failure::Input)?),
                    (None, last) => Rc::clone(&last.ok_or(Failure::Cancelled)?.corpus),
                };
                let session = Rc::new(Session::new(corpus, &settings, &labels).await?);
                self.session.replace(Some(Rc::clone(&session)));
                Ok(session.encoded_analysis())
            }
            Request::Rank(settings) => Ok(self.session()?.rank(&settings)),
            Request::Glossary { edits, threshold, query } => {
                queries::glossary(&*self.session()?, &self.shards, edits, threshold, query).await
            }
            Request::Compare([a, b], method) => {
                let model = relatedness::Model::bundled().by(method);
                Ok(encode(
                    &self.shards.ask(|index| Comparison::new(index, model, [&a, &b])).await.map_err(Failure::Index)?,
                ))
            }
            Request::Offline { store } => Ok(encode(&offline::parts(&self.shards, store).await?)),
            Request::Lab(experiment) => queries::lab(&*self.session()?, &self.shards, experiment).await,
        }
    }
}
