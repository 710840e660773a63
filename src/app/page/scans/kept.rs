//! The pages that have been recognised, in the browser's store. They outlast an update, and go with their projects.

use std::collections::BTreeMap;

use idb::{KeyRange, TransactionMode};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};

use crate::app::page::store::transact;
use crate::input::scan::{PageId, RecognisedPage, RecognisedPages};
use crate::workspace::Failure;

/// No project has this id.
const SCANS: &str = "";

fn key(page: PageId, part: &str) -> JsValue {
    Array::of3(&SCANS.into(), &page.to_string().into(), &part.into()).into()
}

pub async fn keep(page: &RecognisedPage, jpeg: &[u8]) -> Result<(), Failure> {
    let lines = JsValue::from(serde_json::to_string(page).expect("a page is plain data"));
    transact(TransactionMode::ReadWrite, async |[texts, _]| {
        texts.put(&lines, Some(&key(page.id, "lines")))?.await?;
        texts.put(&Uint8Array::from(jpeg), Some(&key(page.id, "picture")))?.await.map(drop)
    })
    .await
}

/// Those of the `wanted` that are there.
pub async fn pages(wanted: &BTreeMap<u32, PageId>) -> RecognisedPages {
    let found = transact(TransactionMode::ReadOnly, async |[texts, _]| {
        let mut found = RecognisedPages::new();
        for (&number, &id) in wanted {
            let json = texts.get(key(id, "lines"))?.await?.and_then(|json| json.as_string());
            found.extend(json.and_then(|json| serde_json::from_str(&json).ok()).map(|page| (number, page)));
        }
        Ok(found)
    });
    found.await.unwrap_or_default()
}

/// A JPEG file.
pub async fn picture(page: PageId) -> Option<Vec<u8>> {
    let found = transact(TransactionMode::ReadOnly, async |[texts, _]| texts.get(key(page, "picture"))?.await).await;
    Some(Uint8Array::from(found.ok()??).to_vec())
}

/// Deletes all but those that are `in_use`, by their ids.
pub async fn drop_unused(texts: &idb::ObjectStore, in_use: &str) -> Result<(), idb::Error> {
    let bound = |last: JsValue| Array::of2(&SCANS.into(), &last);
    let all = KeyRange::bound(&bound("".into()), &bound(Array::new().into()), None, None)?;
    let in_use: std::collections::BTreeSet<&str> = in_use.split(' ').collect();
    for key in texts.get_all_keys(Some(all.into()), None)?.await? {
        if !in_use.contains(key.unchecked_ref::<Array>().get(1).as_string().unwrap_or_default().as_str()) {
            texts.delete(key)?.await?;
        }
    }
    Ok(())
}
