//! Brings a project of format version 2 up to date. Only the edits differ.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use super::Project;
use crate::analysis::concepts::{Link, Tie, Wording};
use crate::text::Key;
use crate::work::glossary::{Edit, Edits, Fields, Offer, Origin, Status};

/// Accepting an entry copied all its fields into these, over and beside what she had typed.
#[derive(Default, Deserialize)]
#[serde(default)]
struct OldEdit {
    spelling: String,
    status: Status,
    name: Option<String>,
    /// `None` if nothing was ever copied.
    variants: Option<Vec<String>>,
    gloss: Option<String>,
    definition: Option<Wording>,
    links: Vec<Link>,
    /// Of every kind of link.
    unlinked: Vec<Key>,
    merged_into: Option<Key>,
    to_check: bool,
}

impl From<OldEdit> for Edit {
    fn from(old: OldEdit) -> Self {
        let OldEdit { spelling, status, name, variants, gloss, definition, links, unlinked, merged_into, to_check } =
            old;
        let was_copied = variants.is_some();
        let origin = if was_copied { Origin::Saved } else { Origin::Typed };
        // An empty copy is of a field that was blank, which a termbase may yet fill.
        let english = gloss.filter(|gloss| !was_copied || !gloss.is_empty()).map(|value| Offer { value, origin });
        let definition = definition.filter(|wording| wording.edited || !wording.text.is_empty());
        let definition =
            definition.map(|value| Offer { origin: if value.edited { Origin::Typed } else { origin }, value });
        let name = name.map(|value| Offer { value, origin });
        let mut own = Fields { name, variants: variants.unwrap_or_default(), english, definition };
        let is_kept = was_copied && (status != Status::Unchecked || merged_into.is_some());
        let accepted = is_kept.then(|| Fields { variants: std::mem::take(&mut own.variants), ..own.clone() });
        let each_tie = |key: Key| [Tie::KindOf, Tie::PartOf, Tie::SeeAlso].map(|tie| (tie, key.clone()));
        let unlinked = unlinked.into_iter().flat_map(each_tie).collect();
        Self { spelling, status, own, accepted, dropped_names: Vec::new(), links, unlinked, merged_into, to_check }
    }
}

pub(super) fn migrate(mut project: Value) -> serde_json::Result<Project> {
    let old = project.as_object_mut().and_then(|fields| fields.remove("edits"));
    let old: BTreeMap<Key, OldEdit> = old.map(serde_json::from_value).transpose()?.unwrap_or_default();
    let edits = Edits(old.into_iter().map(|(key, edit)| (key, Arc::new(edit.into()))).collect());
    Ok(Project { edits, ..serde_json::from_value(project)? })
}
