//! Brings a project of format version 1 up to date. What version 2 only added has defaults.

use std::sync::Arc;

use serde_json::{Value, json};

use super::Project;
use crate::text::Key;
use crate::text::layout::Kind;

/// Version 1 keyed a term that the user added by its lower case alone. Accepted entries get their wordings when
/// the text is next analysed: see [`crate::work::glossary::Edit::lacks_wording`].
pub(super) fn migrate(mut json: Value) -> serde_json::Result<Project> {
    let sources = json.get_mut("sources").and_then(Value::as_array_mut);
    for source in sources.into_iter().flatten() {
        give_blocks(source);
    }
    let mut project: Project = serde_json::from_value(json)?;
    for (key, mut edit) in std::mem::take(&mut project.edits.0) {
        let refolded = |key: &Key| Key::of(key.as_str());
        Arc::make_mut(&mut edit).merged_into = edit.merged_into.as_ref().map(refolded);
        let key = Some(refolded(&key)).filter(|key| !project.edits.0.contains_key(key)).unwrap_or(key);
        project.edits.0.insert(key, edit);
    }
    Ok(project)
}

/// Headings were the only blocks, and had no levels.
fn give_blocks(source: &mut Value) {
    let Some(headings) = source.pointer("/layout/headings").and_then(Value::as_array) else { return };
    let blocks = headings.iter().map(|span| json!({ "span": span, "kind": Kind::Heading(1) })).collect();
    source["layout"]["blocks"] = blocks;
    source["warnings"] = json!([]);
}
