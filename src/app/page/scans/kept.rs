//! The pages that have been recognised, in the browser's store. They outlast an update, and go with their projects.

use std::collections::BTreeMap;

use idb::TransactionMode;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsValue;

use crate::app::page::store::{SHARED, transact};
use crate::input::scan::{PageId, RecognisedPage, RecognisedPages};
use crate::workspace::Failure;

fn key(page: PageId, part: &str) -> JsValue {
    Array::of3(&SHARED.into(), &page.to_string().into(), &part.into()).into()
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
