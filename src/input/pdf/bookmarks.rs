//! A PDF's outline.

use hayro_interpret::hayro_syntax::Pdf;
use hayro_interpret::hayro_syntax::object::{self, Array, Dict, Object, ObjectIdentifier};
use rustc_hash::FxHashMap;

use crate::input::contents::{Bookmark, MOST_BOOKMARKS};

/// Deeper entries are sections, whatever the book.
const DEEPEST_LEVEL: u8 = 3;
/// A damaged tree of names may be a loop.
const MOST_NAME_NODES: usize = 20_000;

/// The destinations that the file gives names to.
fn named_destinations<'a>(catalogue: &Dict<'a>) -> FxHashMap<Vec<u8>, Object<'a>> {
    let mut named = FxHashMap::default();
    if let Some(listed) = catalogue.get::<Dict>("Dests") {
        named.extend(listed.keys().filter_map(|name| Some((name.to_vec(), listed.get(&*name)?))));
    }
    let mut nodes = Vec::from_iter(catalogue.get::<Dict>("Names").and_then(|names| names.get::<Dict>("Dests")));
    for _ in 0..MOST_NAME_NODES {
        let Some(node) = nodes.pop() else { break };
        if let Some(kids) = node.get::<Array>("Kids") {
            nodes.extend(kids.iter::<Dict>().take(MOST_NAME_NODES.saturating_sub(nodes.len())));
        }
        let names = node.get::<Array>("Names").unwrap_or_default();
        let mut pairs = names.flex_iter();
        while let Some((name, destination)) = pairs.next::<object::String>().zip(pairs.next::<Object>()) {
            named.insert(name.as_bytes().to_vec(), destination);
        }
    }
    named
}

fn page_of<'a>(item: &Dict<'a>, named: &FxHashMap<Vec<u8>, Object<'a>>) -> Option<ObjectIdentifier> {
    let destination = match item.get::<Object>("Dest").or_else(|| item.get::<Dict>("A")?.get("D"))? {
        Object::Name(name) => named.get(&*name)?.clone(),
        Object::String(name) => named.get(name.as_bytes())?.clone(),
        explicit => explicit,
    };
    let view: Array = match destination {
        Object::Dict(wrapped) => wrapped.get("D")?,
        other => other.into_array()?,
    };
    view.flex_iter().next::<Dict>()?.obj_id()
}

pub(super) fn read(pdf: &Pdf) -> Vec<Bookmark> {
    let Some(catalogue) = pdf.xref().get::<Dict>(pdf.xref().root_id()) else { return Vec::new() };
    let Some(first) = catalogue.get::<Dict>("Outlines").and_then(|outline| outline.get::<Dict>("First")) else {
        return Vec::new();
    };
    let pages: Vec<Option<ObjectIdentifier>> = pdf.pages().iter().map(|page| page.raw().obj_id()).collect();
    let (named, mut waiting, mut bookmarks) = (named_destinations(&catalogue), vec![(first, 1)], Vec::new());
    for _ in 0..MOST_BOOKMARKS {
        let Some((item, level)) = waiting.pop() else { break };
        waiting.extend(item.get::<Dict>("Next").map(|next| (next, level)));
        waiting.extend(item.get::<Dict>("First").filter(|_| level < DEEPEST_LEVEL).map(|child| (child, level + 1)));
        let page = page_of(&item, &named).and_then(|id| pages.iter().position(|page| *page == Some(id)));
        if let Some((page, title)) = page.zip(item.get::<object::String>("Title")) {
            // A byte-order mark says where it is UTF-16.
            let title = encoding_rs::UTF_8.decode(title.as_bytes()).0.replace('\0', "");
            bookmarks.push(Bookmark { page, level, title });
        }
    }
    bookmarks
}
