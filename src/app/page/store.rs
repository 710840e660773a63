//! Projects in IndexedDB, database `shuyu`, version 1. Both stores are keyed by the project's id.
//!
//! ```text
//! texts   a project file holding only the sources; written once, since other sources make another project
//! work    [id, title, time of saving, revision, a project file holding all but the sources]
//! ```

use idb::{Database, DatabaseEvent, Factory, ObjectStoreParams, TransactionMode};
use js_sys::Array;
use wasm_bindgen::{JsCast, JsValue};

use crate::app::protocol::Failure;
use crate::glossary::Project;

const STORES: [&str; 2] = ["texts", "work"];

/// Where a project is stored, and which revision of it this tab last saw there.
#[derive(Clone, PartialEq)]
pub struct Slot {
    pub id: String,
    revision: u32,
}

impl Slot {
    pub fn fresh() -> Self {
        Self {
            id: format!("{:x}-{:x}", js_sys::Date::now() as u64, (js_sys::Math::random() * 1e9) as u32),
            revision: 0,
        }
    }

    pub fn is_saved(&self) -> bool {
        self.revision > 0
    }
}

pub struct Summary {
    pub slot: Slot,
    pub title: String,
    /// In milliseconds since 1970.
    pub saved: f64,
    json: String,
}

impl Summary {
    fn read(record: JsValue) -> Option<Self> {
        let record: Array = record.dyn_into().ok()?;
        let slot = Slot { id: record.get(0).as_string()?, revision: record.get(3).as_f64()? as u32 };
        Some(Self {
            slot,
            title: record.get(1).as_string()?,
            saved: record.get(2).as_f64()?,
            json: record.get(4).as_string()?,
        })
    }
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
async fn transact<T>(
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
    let mut summaries: Vec<Summary> = Vec::new();
    for summary in records.into_iter().filter_map(Summary::read) {
        summaries.insert(summaries.partition_point(|other| other.saved > summary.saved), summary);
    }
    Ok(summaries)
}

pub async fn load(id: String) -> Result<Option<(Project, Slot)>, Failure> {
    let key = JsValue::from(id);
    let (texts, work) = transact(TransactionMode::ReadOnly, async |[texts, work]| {
        Ok((texts.get(key.clone())?.await?, work.get(key)?.await?))
    })
    .await?;
    let Some((texts, summary)) = texts.and_then(|texts| texts.as_string()).zip(work.and_then(Summary::read)) else {
        return Ok(None);
    };
    let [texts, work] = [&texts, &summary.json].map(|json| Project::from_json(json).map_err(Failure::Project));
    Ok(Some((Project { sources: texts?.sources, ..work? }, summary.slot)))
}

/// Gives the slot as it now is, or `None`, having written nothing, if another tab has changed or deleted it.
pub fn save(
    project: &Project,
    title: &str,
    slot: &Slot,
) -> impl Future<Output = Result<Option<Slot>, Failure>> + use<> {
    let sources =
        (!slot.is_saved()).then(|| Project { sources: project.sources.clone(), ..Project::default() }.to_json());
    let (key, next) = (JsValue::from(&slot.id), Slot { id: slot.id.clone(), revision: slot.revision + 1 });
    let record = Array::of5(
        &key,
        &title.into(),
        &js_sys::Date::now().into(),
        &next.revision.into(),
        &project.with_sources(Vec::new()).to_json().into(),
    );
    transact(TransactionMode::ReadWrite, async move |[texts, work]| {
        let stored = work.get(key.clone())?.await?.and_then(Summary::read).map_or(0, |stored| stored.slot.revision);
        if stored + 1 != next.revision {
            return Ok(None);
        }
        if let Some(sources) = sources {
            texts.put(&sources.into(), Some(&key))?.await?;
        }
        work.put(&record, Some(&key))?.await?;
        Ok(Some(next))
    })
}

pub async fn delete(id: String) -> Result<(), Failure> {
    transact(TransactionMode::ReadWrite, async |[texts, work]| {
        texts.delete(JsValue::from(&id))?.await?;
        work.delete(JsValue::from(&id))?.await
    })
    .await
}
