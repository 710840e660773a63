//! Where the text has an entry, under the names that it now has.

use rustc_hash::FxHashSet;

use super::Entry;
use crate::analysis::Located;
use crate::text::Key;
use crate::text::span::Span;

/// Gives an entry its occurrences. Returns the names that the text must first be searched for; until it has been, the
/// entry keeps those of its concept.
pub(super) fn place(entry: &mut Entry, located: &Located) -> Vec<Key> {
    if entry.is_as_found {
        return Vec::new();
    }
    let names = entry.spellings().chain(entry.replaced_names.iter().map(String::as_str));
    let keys: FxHashSet<Key> = names.map(Key::of).collect();
    // The analysis has placed a concept that has lost none of its names.
    let concepts = entry.all_sources().flat_map(|sources| &sources.concepts);
    let whole: Vec<_> = concepts.filter(|concept| concept.keys.iter().all(|key| keys.contains(key))).collect();
    let others = keys.iter().filter(|key| whole.iter().all(|concept| !concept.keys.contains(key)));
    let (known, unknown): (Vec<&Key>, Vec<&Key>) = others.partition(|key| located.contains_key(key));
    if !unknown.is_empty() {
        return unknown.into_iter().cloned().collect();
    }
    let placed = whole.iter().flat_map(|concept| &concept.occurrences);
    let spans = placed.chain(known.into_iter().flat_map(|key| located[key].iter())).copied().collect();
    entry.occurrences = Span::outermost(spans).into();
    entry.absent = entry.occurrences.is_empty();
    Vec::new()
}
