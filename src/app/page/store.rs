//! Projects in IndexedDB, database `shuyu`, version 1. Both stores are keyed by the project's id.
//!
//! ```text
//! texts   a project file holding only the sources; written once, since other sources make another project
//!         and under [id, "analysis"], the last analysis, and under [id, "reading", its hash], each chapter's close reading.
//!         These are packed after the name of the program that made them, serve no other, and may be lost.
//!         Under ["", a page's id, "lines"] and ["", that id, "picture"]: a scanned page as JSON, and as a JPEG file
//!         Under ["", the hash of a text that has figures, "original"]: the file that it was read from
//! work    [id, title, time of saving, revision, a project file holding all but the sources, number of edits,
//!          version of the project, bytes of text, the ids of its scanned pages and its originals]; earlier releases wrote
//!          none of the last four
//! ```

use idb::{Database, DatabaseEvent, Factory, KeyRange, ObjectStoreParams, TransactionMode};
use js_sys::{Array, Uint8Array};
use serde::de::DeserializeOwned;
use wasm_bindgen::{JsCast, JsValue};

use super::browser;
use crate::analysis::reading::PackedReading;
use crate::app::channel::pack;
use crate::work::project::Project;
use crate::workspace::{Cached, Failure, Saved, Slot, Summary};

const STORES: [&str; 2] = ["texts", "work"];
/// Opens the keys of what projects may share. No project has this id.
pub(super) const SHARED: &str = "";

/// A record of the `work` store.
struct Record {
    slot: Slot,
    title: String,
    saved: f64,
    json: JsValue,
    edits: Option<f64>,
    bytes: Option<f64>,
    /// Of its scanned pages and its originals, with spaces between them.
    shared_ids: String,
}

impl Record {
    fn read(record: JsValue) -> Option<Self> {
        let record: Array = record.dyn_into().ok()?;
        Some(Self {
            slot: Slot {
                id: record.get(0).as_string()?,
                revision: record.get(3).as_f64()? as u32,
                version: record.get(6).as_f64().map_or(1, |version| version as u32),
            },
            title: record.get(1).as_string()?,
            saved: record.get(2).as_f64()?,
            json: record.get(4),
            edits: record.get(5).as_f64(),
            bytes: record.get(7).as_f64(),
            shared_ids: record.get(8).as_string().unwrap_or_default(),
        })
    }

    fn summary(self) -> Summary {
        let counted = || parse(&self.json).map_or(0, |project| project.edits.0.len());
        let edits = self.edits.map_or_else(counted, |edits| edits as usize);
        Summary {
            id: self.slot.id,
            title: self.title,
            edits,
            version: self.slot.version,
            bytes: self.bytes.map(|bytes| bytes as usize),
            saved: Some(self.saved),
        }
    }
}

fn parse(json: &JsValue) -> Result<Project, Failure> {
    Project::from_json(&json.as_string().unwrap_or_default()).map_err(Failure::Project)
}

fn cache_key(id: &str) -> JsValue {
    Array::of2(&id.into(), &"analysis".into()).into()
}

/// A reading is written once, so its key tells the programs apart too.
fn reading_name(reading: &PackedReading) -> JsValue {
    format!("{}{:x}", program(), reading.id.0).into()
}

/// Those of all of a project's readings. A list sorts after any string.
fn reading_keys(id: &str) -> Result<KeyRange, idb::Error> {
    let key = |last: JsValue| Array::of3(&id.into(), &"reading".into(), &last);
    KeyRange::bound(&key("".into()), &key(Array::new().into()), None, None)
}

fn program() -> String {
    browser::configured_url("shuyu-program")
}

fn stamped(value: &impl serde::Serialize) -> Uint8Array {
    Uint8Array::from(&pack(&(program(), value))[..])
}

/// `None` if another program packed it.
fn unstamped<T: DeserializeOwned>(bytes: JsValue) -> Option<T> {
    let bytes = Uint8Array::from(bytes).to_vec();
    let (_, rest) = postcard::take_from_bytes::<&str>(&bytes).ok().filter(|(stamp, _)| *stamp == program())?;
    postcard::from_bytes(rest).ok()
}

impl From<idb::Error> for Failure {
    fn from(error: idb::Error) -> Self {
        Self::Storage(error.to_string().lines().next().unwrap_or_default().to_owned())
    }
}

async fn database() -> Result<Database, idb::Error> {
    let mut request = Factory::new()?.open("shuyu", Some(1))?;
    // If a store cannot be made, the first transaction says so.
    request.on_upgrade_needed(|event| {
        drop(event.database().map(|new| STORES.map(|name| new.create_object_store(name, ObjectStoreParams::new()))))
    });
    request.await
}

/// Runs `work` on the two stores in one transaction, and succeeds only if that is committed.
pub(super) async fn transact<T>(
    mode: TransactionMode,
    work: impl AsyncFnOnce([idb::ObjectStore; 2]) -> Result<T, idb::Error>,
) -> Result<T, Failure> {
    let database = database().await?;
    let transaction = database.transaction(&STORES, mode)?;
    // The connection stays open until the transaction ends.
    database.close();
    let value = work([transaction.object_store(STORES[0])?, transaction.object_store(STORES[1])?]).await?;
    if transaction.await?.is_committed() { Ok(value) } else { Err(Failure::Storage("QuotaExceededError".to_owned())) }
}

/// Newest first.
pub async fn list() -> Result<Vec<Summary>, Failure> {
    let records = transact(TransactionMode::ReadOnly, async |[_, work]| work.get_all(None, None)?.await).await?;
    let mut summaries: Vec<Summary> = records.into_iter().filter_map(Record::read).map(Record::summary).collect();
    summaries.sort_by_key(|summary| std::cmp::Reverse(summary.saved.map(|time| time as u64)));
    Ok(summaries)
}

pub async fn load(id: String) -> Result<Option<Box<Saved>>, Failure> {
    let key = JsValue::from(&id);
    let (texts, work, cached, readings) = transact(TransactionMode::ReadOnly, async |[texts, work]| {
        let readings = texts.get_all(Some(reading_keys(&id)?.into()), None)?.await?;
        Ok((texts.get(key.clone())?.await?, work.get(key)?.await?, texts.get(cache_key(&id))?.await?, readings))
    })
    .await?;
    let Some((texts, record)) = texts.zip(work.and_then(Record::read)) else { return Ok(None) };
    let project = Project { sources: parse(&texts)?.sources, ..parse(&record.json)? };
    let readings = readings.into_iter().filter_map(unstamped).collect();
    let cached = cached.and_then(unstamped).map(|(inputs, analysis)| Cached { inputs, analysis, readings });
    Ok(Some(Saved { project, slot: record.slot, cached }.into()))
}

/// Gives the slot as it now is, or `None`, having written nothing, if another tab has changed or deleted it.
pub async fn save(project: &Project, slot: &Slot) -> Result<Option<Slot>, Failure> {
    let (key, next) = (JsValue::from(&slot.id), Slot { revision: slot.revision + 1, ..slot.clone() });
    transact(TransactionMode::ReadWrite, async move |[texts, work]| {
        let stored = work.get(key.clone())?.await?.and_then(Record::read).map_or(0, |stored| stored.slot.revision);
        if stored != slot.revision {
            return Ok(None);
        }
        if stored == 0 {
            let sources = Project::default().with_sources(project.sources.clone());
            texts.put(&sources.to_json().into(), Some(&key))?.await?;
        }
        let json = project.with_sources(Vec::new()).to_json();
        let record =
            Array::of5(&key, &project.title().into(), &js_sys::Date::now().into(), &next.revision.into(), &json.into());
        for count in [project.edits.0.len(), slot.version as usize, project.text_bytes()] {
            record.push(&count.into());
        }
        let strips = project.sources.iter().flat_map(|source| source.strips.chunk_by(|a, b| a.page == b.page));
        let originals = project.sources.iter().filter_map(|source| Some(source.original()?.to_string()));
        record.push(&Vec::from_iter(strips.map(|strips| strips[0].page.to_string()).chain(originals)).join(" ").into());
        work.put(&record, Some(&key))?.await?;
        Ok(Some(next))
    })
    .await
}

pub async fn cache(id: String, Cached { inputs, analysis, readings }: &Cached) -> Result<(), Failure> {
    let (bytes, names) = (stamped(&(inputs, analysis)), Vec::from_iter(readings.iter().map(reading_name)));
    transact(TransactionMode::ReadWrite, async |[texts, work]| {
        // The project may have been deleted meanwhile.
        if work.get(JsValue::from(&id))?.await?.is_none() {
            return Ok(());
        }
        texts.put(&bytes, Some(&cache_key(&id)))?.await?;
        let keys = texts.get_all_keys(Some(reading_keys(&id)?.into()), None)?.await?;
        let stored: Vec<JsValue> = keys.iter().map(|key| key.unchecked_ref::<Array>().get(2)).collect();
        for (key, _) in keys.into_iter().zip(&stored).filter(|(_, name)| !names.contains(name)) {
            texts.delete(key)?.await?;
        }
        for (reading, name) in readings.iter().zip(&names).filter(|(_, name)| !stored.contains(name)) {
            texts.put(&stamped(reading), Some(&Array::of3(&id.as_str().into(), &"reading".into(), name)))?.await?;
        }
        Ok(())
    })
    .await
}

/// With `only_revision`, a project that another tab has changed since is left alone. With `drops_scans`, the
/// scanned pages and the originals that no other project has go too.
pub async fn delete(id: String, only_revision: Option<u32>, drops_scans: bool) -> Result<(), Failure> {
    transact(TransactionMode::ReadWrite, async |[texts, work]| {
        let stored = work.get(JsValue::from(&id))?.await?.and_then(Record::read);
        if only_revision.is_some() && only_revision != stored.map(|record| record.slot.revision) {
            return Ok(());
        }
        texts.delete(cache_key(&id))?.await?;
        texts.delete(reading_keys(&id)?)?.await?;
        texts.delete(JsValue::from(&id))?.await?;
        work.delete(JsValue::from(&id))?.await?;
        if !drops_scans {
            return Ok(());
        }
        let others = work.get_all(None, None)?.await?.into_iter().filter_map(Record::read);
        drop_unused(&texts, &others.map(|record| record.shared_ids + " ").collect::<String>()).await
    })
    .await
}

/// Deletes the scanned pages and the originals, but for those that are `in_use`, by their ids.
async fn drop_unused(texts: &idb::ObjectStore, in_use: &str) -> Result<(), idb::Error> {
    let bound = |last: JsValue| Array::of2(&SHARED.into(), &last);
    let all = KeyRange::bound(&bound("".into()), &bound(Array::new().into()), None, None)?;
    let in_use: std::collections::BTreeSet<&str> = in_use.split(' ').collect();
    for key in texts.get_all_keys(Some(all.into()), None)?.await? {
        if !in_use.contains(key.unchecked_ref::<Array>().get(1).as_string().unwrap_or_default().as_str()) {
            texts.delete(key)?.await?;
        }
    }
    Ok(())
}
