//! The mind map of a scope: its chapters, their sections, the terms that each defines, and their kinds and parts.

use std::sync::Arc;

use super::{Bond, Topic};
use crate::analysis::concepts::Tie;
use crate::input::Corpus;
use crate::messages::{Locale, msg};
use crate::text::layout::Kind;
use crate::text::{ShownBlock, shown_blocks};
use crate::work::glossary::{Coverage, Entry, Hierarchy, Listing};

/// Below this level, a term's kinds and parts start anew under their own sections.
pub(super) const DEEPEST: usize = 12;
/// Of headings under a chapter.
const SECTION_LEVELS: usize = 2;

#[derive(Debug, PartialEq)]
pub struct Heading {
    start: u32,
    /// The titles of slides are all of one level, so their numbers tell them apart. One with none is the deepest.
    level: (u8, u8),
    title: String,
}

/// How many parts a section's number has, as 4.1.2 has three. `None` if it has no such number.
fn numbered_depth(title: &str) -> Option<u8> {
    let number = title.split(|c: char| !c.is_ascii_digit() && !matches!(c, '.' | ' ')).next()?;
    Some(number.split('.').filter(|part| !part.trim().is_empty()).count().min(4) as u8).filter(|&parts| parts > 1)
}

/// By chapter, without its own title. Those outside the scope have none.
pub fn headings(corpus: &Corpus, coverage: &Coverage) -> Vec<Vec<Heading>> {
    let mut all = Vec::new();
    for (chapter, &is_chosen) in coverage.chapters.iter().zip(&coverage.is_chosen) {
        let text = chapter.span.of(&corpus.text);
        let blocks = if is_chosen { shown_blocks(text, &corpus.layout.part(chapter.span)) } else { Vec::new() };
        let heading = |block: &ShownBlock| {
            let Kind::Heading(level) = block.kind else { return None };
            let title = block.span().of(text).trim_matches(['#', '*', ' ']);
            let start = chapter.span.start + block.span().start;
            let level = (level, numbered_depth(title).unwrap_or(u8::MAX));
            (title != chapter.title).then(|| Heading { start, level, title: title.to_owned() })
        };
        all.push(blocks.iter().filter_map(heading).collect());
    }
    all
}

/// A term that hangs from a section, with where the text teaches it.
type Rooted = (u32, Topic);

/// Sets terms under the headings that they follow. Both are in the order of the text.
fn under_headings(mut terms: Vec<Rooted>, mut headings: &[Heading], levels: usize) -> Vec<Topic> {
    let mut sections = Vec::new();
    // From the end, so that each section takes the terms that are left after its start.
    while let Some(at) = last_outermost(headings).filter(|_| levels > 0) {
        let own = terms.split_off(terms.partition_point(|(start, _)| *start < headings[at].start));
        let children = under_headings(own, &headings[at + 1..], levels - 1);
        let section = Topic { label: headings[at].title.clone(), children, ..Topic::default() };
        match &section.children[..] {
            [] => {}
            [only] if only.label == section.label => sections.push(only.clone()),
            _ => sections.push(section),
        }
        headings = &headings[..at];
    }
    let topics: Vec<Topic> = terms.into_iter().map(|(_, term)| term).chain(sections.into_iter().rev()).collect();
    match &topics[..] {
        [only] if only.entry.is_none() => only.children.clone(),
        _ => topics,
    }
}

fn last_outermost(headings: &[Heading]) -> Option<usize> {
    (0..headings.len()).rev().min_by_key(|&at| headings[at].level)
}

struct Grower<'a> {
    listing: &'a Listing,
    hierarchy: Hierarchy<'a>,
    /// By entry: its chapter, and where that teaches it.
    places: Vec<(usize, u32)>,
    is_grown: Vec<bool>,
}

impl Grower<'_> {
    /// A term stands under each of its parents, and has its own branches under the first.
    fn term(&mut self, at: usize, bond: Option<Bond>, depth: usize) -> Topic {
        let is_first = depth < DEEPEST && !std::mem::replace(&mut self.is_grown[at], true);
        let named = self.hierarchy.to(at).filter(|edge| is_first && edge.link.tie != Tie::SeeAlso);
        let bond_of = |tie| if tie == Tie::KindOf { Bond::Kind } else { Bond::Part };
        let mut below: Vec<(usize, Bond)> = named.map(|edge| (edge.from, bond_of(edge.link.tie))).collect();
        below.sort_by_key(|&(other, _)| self.places[other]);
        let children = below.into_iter().map(|(other, bond)| self.term(other, Some(bond), depth + 1)).collect();
        Topic { label: self.listing.entries[at].term.clone(), entry: Some(at), bond, children }
    }

    /// A chapter shows all of its own terms, though their parents be in another.
    fn has_parent_in_chapter(&self, at: usize) -> bool {
        self.hierarchy.from(at).any(|edge| edge.link.tie != Tie::SeeAlso && self.places[edge.to].0 == self.places[at].0)
    }

    fn terms_of(&mut self, chapter: usize) -> Vec<Rooted> {
        let mut own: Vec<usize> = (0..self.places.len()).filter(|&at| self.places[at].0 == chapter).collect();
        // Those with a parent come last, and are left only if they are in a loop.
        own.sort_by_cached_key(|&at| (self.has_parent_in_chapter(at), self.places[at]));
        for &at in &own {
            self.is_grown[at] = false;
        }
        let mut terms = Vec::new();
        for at in own {
            if !self.is_grown[at] || !self.has_parent_in_chapter(at) {
                terms.push((self.places[at].1, self.term(at, None, SECTION_LEVELS + 2)));
            }
        }
        terms.sort_by_key(|(start, _)| *start);
        terms
    }
}

/// `headings` are the listing's [`headings`]. `title` stands in the middle, unless the scope is one chapter.
pub fn mind_map(listing: &Listing, headings: &[Vec<Heading>], title: &str, locale: Locale) -> Topic {
    let (coverage, further) = (&listing.coverage, listing.coverage.chapters.len());
    let place = |entry: &Arc<Entry>| {
        let Some(home) = coverage.home_of(entry) else { return (further, 0) };
        (home, entry.place_in(coverage.chapters[home].span).unwrap_or_default())
    };
    let (places, is_grown) = (listing.entries.iter().map(place).collect(), vec![false; listing.entries.len()]);
    let mut grower = Grower { listing, hierarchy: Hierarchy::new(&listing.entries), places, is_grown };
    let chapter = |at: usize| {
        let label =
            if at == further { locale.say(msg::FURTHER_TERMS).to_owned() } else { coverage.title_of(at, locale) };
        let children = under_headings(grower.terms_of(at), headings.get(at).map_or(&[], Vec::as_slice), SECTION_LEVELS);
        Topic { label, children, ..Topic::default() }
    };
    let mut children: Vec<Topic> = (0..=further).map(chapter).filter(|topic| !topic.children.is_empty()).collect();
    match children.len() {
        1 => children.remove(0),
        _ => Topic { label: title.to_owned(), children, ..Topic::default() },
    }
}
