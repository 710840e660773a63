//! Brings a project of format version 1 up to version 2. What version 2 only added has defaults.

use serde_json::{Value, json};

use crate::text::Key;
use crate::text::layout::Kind;

/// Accepted entries get their wordings when the text is next analysed: see
/// [`crate::work::glossary::Edit::lacks_wording`].
pub(super) fn migrate(mut project: Value) -> Value {
    for source in project.get_mut("sources").and_then(Value::as_array_mut).into_iter().flatten() {
        give_blocks(source);
    }
    if let Some(edits) = project.get_mut("edits").and_then(Value::as_object_mut) {
        // Version 1 keyed a term that the user added by its lower case alone.
        for (key, mut edit) in std::mem::take(edits) {
            if let Some(Value::String(into)) = edit.get_mut("merged_into") {
                *into = Key::of(into).as_str().to_owned();
            }
            let folded = Key::of(&key).as_str().to_owned();
            edits.insert(if edits.contains_key(&folded) { key } else { folded }, edit);
        }
    }
    project
}

/// Headings were the only blocks, and had no levels.
fn give_blocks(source: &mut Value) {
    let Some(headings) = source.pointer("/layout/headings").and_then(Value::as_array) else { return };
    let blocks = headings.iter().map(|span| json!({ "span": span, "kind": Kind::Heading(1) })).collect();
    source["layout"]["blocks"] = blocks;
    source["warnings"] = json!([]);
}
