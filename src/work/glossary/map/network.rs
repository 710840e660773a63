//! The network around one term: what it is linked and related to, and what those are in turn.

use super::{Bond, Topic};
use crate::analysis::concepts::Tie;
use crate::work::glossary::{Hierarchy, Listing, Relation};

/// Of each term next to the middle.
const MOST_FURTHER: usize = 3;

/// The places of the terms that one is linked to, and then of those that it has under "see also".
pub fn neighbours(listing: &Listing, hierarchy: &Hierarchy, at: usize, related: &[Relation]) -> Vec<(usize, Bond)> {
    let bond = |tie, [of_kind, of_part]: [Bond; 2]| match tie {
        Tie::KindOf => of_kind,
        Tie::PartOf => of_part,
        Tie::SeeAlso => Bond::Related,
    };
    let broader = hierarchy.from(at).map(|edge| (edge.to, bond(edge.link.tie, [Bond::Genus, Bond::Whole])));
    let narrower = hierarchy.to(at).map(|edge| (edge.from, bond(edge.link.tie, [Bond::Kind, Bond::Part])));
    let place = |relation: &Relation| listing.entries.iter().position(|entry| entry.key == relation.key);
    let others = related.iter().filter(|relation| relation.shown).filter_map(place).map(|at| (at, Bond::Related));
    let mut all: Vec<(usize, Bond)> = broader.chain(narrower).chain(others).collect();
    all.sort_by_key(|(_, bond)| *bond == Bond::Related);
    let mut seen = rustc_hash::FxHashSet::default();
    all.retain(|(other, _)| seen.insert(*other));
    all
}

/// `near` are the middle's [`neighbours`], and `further` has theirs, one list each. A term stands once, as near as it can.
pub fn network(listing: &Listing, middle: usize, near: &[(usize, Bond)], further: &[Vec<(usize, Bond)>]) -> Topic {
    let topic =
        |at: usize, bond, children| Topic { label: listing.entries[at].term.clone(), entry: Some(at), bond, children };
    let mut shown: rustc_hash::FxHashSet<usize> = near.iter().map(|(at, _)| *at).chain([middle]).collect();
    let branch = |(&(at, bond), own): (&(usize, Bond), &Vec<(usize, Bond)>)| {
        let new = own.iter().filter(|(other, _)| shown.insert(*other)).take(MOST_FURTHER);
        topic(at, Some(bond), new.map(|&(other, bond)| topic(other, Some(bond), Vec::new())).collect())
    };
    topic(middle, None, near.iter().zip(further).map(branch).collect())
}
