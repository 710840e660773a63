//! The links between the entries on show: those that the analysis found and those that the user made.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Entry;
use crate::analysis::concepts::{Link, Tie};
use crate::text::Key;

pub struct Edge<'a> {
    pub from: usize,
    pub to: usize,
    pub link: &'a Link,
}

pub struct Hierarchy<'a> {
    /// In the order of `from`.
    pub edges: Vec<Edge<'a>>,
    /// Places in `edges`, by the entry that they lead to.
    inward: Vec<Vec<usize>>,
}

impl<'a> Hierarchy<'a> {
    pub fn new(entries: &'a [Arc<Entry>]) -> Self {
        // An entry that has been merged into another, or renamed, is known by its name among that one's.
        let edited = entries.iter().enumerate().filter(|(_, entry)| !entry.is_as_found);
        let mut places: FxHashMap<Key, usize> =
            edited.flat_map(|(at, entry)| entry.spellings().map(move |name| (Key::of(name), at))).collect();
        places.extend(entries.iter().enumerate().map(|(at, entry)| (entry.key.clone(), at)));
        let (mut edges, mut inward) = (Vec::<Edge>::new(), vec![Vec::new(); entries.len()]);
        for (from, entry) in entries.iter().enumerate() {
            let first = edges.len();
            for (link, &to) in entry.links.iter().filter_map(|link| Some((link, places.get(&link.to)?))) {
                let repeats =
                    |edge: &Edge| edge.to == to && (edge.link.tie == Tie::SeeAlso) == (link.tie == Tie::SeeAlso);
                if to != from && !edges[first..].iter().any(repeats) {
                    inward[to].push(edges.len());
                    edges.push(Edge { from, to, link });
                }
            }
        }
        Self { edges, inward }
    }

    pub fn from(&self, entry: usize) -> impl Iterator<Item = &Edge<'a>> {
        self.edges[self.edges.partition_point(|edge| edge.from < entry)..]
            .iter()
            .take_while(move |edge| edge.from == entry)
    }

    pub fn to(&self, entry: usize) -> impl Iterator<Item = &Edge<'a>> {
        self.inward[entry].iter().map(|&at| &self.edges[at])
    }
}
