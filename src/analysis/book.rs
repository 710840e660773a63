//! Joins the chapters' concepts: one for each thing that the book teaches, ranked by its weight in the book.
//!
//! Which concepts are one does not depend on the chapters that are chosen, so an entry keeps its key. What it says
//! does: the chosen chapters speak first, and one chapter alone gives just what it would give as a text by itself.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Analysis;
use super::concepts::{self, Concept, Link};
use crate::input::chapters;
use crate::methods::definitions::THRESHOLD;
use crate::text::span::Span;
use crate::text::{Key, is_han};

const MOST_OFFERS: usize = 8;
/// A concept with no definition has this share of the weight that it would have with one.
const UNDEFINED_WEIGHT: f32 = 0.7;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Joined {
    /// Best first in the whole book, and how many of them its glossary lists.
    pub concepts: Vec<Arc<Concept>>,
    pub listed: usize,
    /// Their places, best first in the chosen chapters.
    pub order: Vec<usize>,
}

/// A concept as one chapter has it.
#[derive(Clone, Copy)]
struct Member<'a> {
    concept: &'a Arc<Concept>,
    chapter: usize,
    rank: usize,
    is_listed: bool,
}

/// The members that are one concept. The first has the name that the book knows it by.
struct Group<'a>(Vec<Member<'a>>);

fn best_offer(concept: &Concept) -> f32 {
    concept.offers.first().map_or(0.0, |offer| offer.score)
}

impl<'a> Group<'a> {
    fn key(&self) -> &'a Key {
        &self.0[0].concept.keys[0]
    }

    fn listed(&self) -> impl Iterator<Item = &Member<'a>> {
        self.0.iter().filter(|member| member.is_listed)
    }

    fn is_listed(&self) -> bool {
        self.listed().next().is_some()
    }

    /// Of two groups that are one concept, the greater gives it its name.
    fn prominence(&self) -> (bool, bool, usize) {
        let uses = self.0.iter().map(|member| member.concept.occurrences.len()).sum();
        (self.is_listed(), self.key().as_str().contains(is_han), uses)
    }
}

fn by_own_names(analysis: &Analysis) -> Vec<Group<'_>> {
    let (mut groups, mut places) = (Vec::<Group>::new(), FxHashMap::<&Key, usize>::default());
    for (chapter, analysed) in analysis.analysed.iter().enumerate() {
        for (rank, concept) in analysed.concepts.iter().enumerate() {
            let at = *places.entry(&concept.keys[0]).or_insert(groups.len());
            if at == groups.len() {
                groups.push(Group(Vec::new()));
            }
            groups[at].0.push(Member { concept, chapter, rank, is_listed: rank < analysed.listed });
        }
    }
    groups
}

/// Joins two groups where a chapter that lists one gives it the other's name too. That does not hold if two concepts
/// claim the name, as they may an abbreviation, or if some chapter lists them apart.
fn join_other_names(groups: &mut Vec<Group>) {
    let mut claims: FxHashMap<&Key, Option<usize>> = FxHashMap::default();
    for (at, group) in groups.iter().enumerate() {
        for name in group.listed().flat_map(|member| &member.concept.keys[1..]) {
            claims.entry(name).or_insert(Some(at)).take_if(|claimant| *claimant != at);
        }
    }
    let claimed = groups.iter().enumerate().filter_map(|(at, group)| Some([at, (*claims.get(group.key())?)?]));
    let pairs: Vec<[usize; 2]> = claimed.collect();
    let mut moved_to: Vec<Option<usize>> = vec![None; groups.len()];
    for pair in pairs {
        let mut pair = pair.map(|at| std::iter::successors(Some(at), |&at| moved_to[at]).last().unwrap_or(at));
        pair.sort_by_key(|&at| groups[at].prominence());
        let [lesser, greater] = pair;
        let lists_greater = |member: &Member| groups[greater].listed().any(|other| other.chapter == member.chapter);
        if lesser != greater && !groups[lesser].listed().any(lists_greater) {
            let members = std::mem::take(&mut groups[lesser].0);
            groups[greater].0.extend(members);
            moved_to[lesser] = Some(greater);
        }
    }
    groups.retain(|group| !group.0.is_empty());
}

fn each_once<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut once = Vec::new();
    for item in items {
        if !once.contains(&item) {
            once.push(item);
        }
    }
    once
}

struct Joining<'a> {
    analysis: &'a Analysis,
    /// By chapter.
    is_chosen: &'a [bool],
    /// For the key that a chapter knows a concept by, the one that the book does.
    keys: FxHashMap<&'a Key, &'a Key>,
}

impl<'a> Joining<'a> {
    /// Those that have a say in what the concept is, the one that defines it best first: the chosen chapters that list
    /// it, or else the others that do, or else the chosen ones that use it.
    fn speakers(&self, group: &Group<'a>) -> Vec<&'a Concept> {
        let standing = |member: &Member| (member.is_listed, self.is_chosen[member.chapter]);
        let best = group.0.iter().map(standing).max();
        let speakers = group.0.iter().filter(|member| Some(standing(member)) == best);
        let mut speakers: Vec<&Concept> = speakers.map(|member| &**member.concept).collect();
        speakers.sort_by(|a, b| best_offer(b).total_cmp(&best_offer(a)));
        speakers
    }

    /// A chapter that lists the concept has placed it. In the others it stands wherever one of its names does.
    fn occurrences(&self, group: &Group, keys: &[Key]) -> Vec<Span> {
        let is_elsewhere = |span: &&Span| {
            let chapter = chapters::at(&self.analysis.chapters, span.start);
            group.listed().all(|member| member.chapter != chapter)
        };
        let named = keys.iter().filter_map(|key| self.analysis.uses.get(key)).flat_map(|spans| spans.iter());
        let placed = group.0.iter().filter(|member| member.is_listed || !group.is_listed());
        let placed = placed.flat_map(|member| &member.concept.occurrences);
        Span::outermost(placed.chain(named.filter(is_elsewhere)).copied().collect())
    }

    fn concept(&self, group: &Group<'a>) -> Concept {
        let speakers = self.speakers(group);
        let named = speakers.iter().find(|concept| concept.keys[0] == *group.key()).unwrap_or(&speakers[0]);
        let spellings = speakers.iter().flat_map(|concept| [&concept.term].into_iter().chain(&concept.variants));
        let naming = group.0.iter().filter(|member| member.is_listed || !group.is_listed());
        let keys = [group.key()].into_iter().chain(naming.flat_map(|member| &member.concept.keys));
        let keys = each_once(keys.cloned());
        let in_book = |key: &Key| self.keys.get(key).copied().unwrap_or(key).clone();
        let links = speakers.iter().flat_map(|concept| &concept.links);
        let mut offers: Vec<_> = speakers.iter().flat_map(|concept| &concept.offers).collect();
        offers[speakers[0].offers.len().min(1)..].sort_by(|a, b| b.score.total_cmp(&a.score));
        let mut taught_in: Vec<usize> = group.listed().map(|member| member.chapter).collect();
        taught_in.sort_unstable();
        Concept {
            term: named.term.clone(),
            variants: each_once(spellings.filter(|name| **name != named.term).cloned()),
            gloss: named.gloss.clone().or_else(|| speakers.iter().find_map(|concept| concept.gloss.clone())),
            score: speakers.iter().map(|concept| concept.score).fold(0.0, f32::max),
            why: speakers[0].why,
            occurrences: self.occurrences(group, &keys),
            offers: offers.into_iter().take(MOST_OFFERS).cloned().collect(),
            alike: each_once(speakers.iter().flat_map(|concept| &concept.alike).map(in_book)),
            links: links.map(|link| Link { to: in_book(&link.to), ..link.clone() }).collect(),
            renderings: named.renderings.clone(),
            taught_in,
            keys,
        }
    }

    /// How much a concept matters in some chapters: how surely they teach it, and how much they then use it.
    fn weight(&self, group: &Group, concept: &Concept, counts: impl Fn(usize) -> bool) -> f32 {
        let teaching = || group.listed().filter(|member| counts(member.chapter)).map(|member| member.concept);
        let score = teaching().map(|concept| concept.score).fold(0.0, f32::max);
        if self.analysis.is_ranked_whole {
            return score;
        }
        let uses = concept.occurrences.iter().filter(|span| counts(chapters::at(&self.analysis.chapters, span.start)));
        let is_defined = teaching().any(|concept| best_offer(concept) >= THRESHOLD);
        score * libm::logf(2.0 + uses.count() as f32) * if is_defined { 1.0 } else { UNDEFINED_WEIGHT }
    }

    /// The greater comes first. Among the concepts of one chapter, that chapter's own order stands.
    fn precedence(&self, group: &Group, concept: &Concept, is_one_chapter: bool) -> f32 {
        let chosen = group.0.iter().filter(|member| self.is_chosen[member.chapter]);
        match is_one_chapter {
            true => chosen.map(|member| 1.0 / (1.0 + member.rank as f32)).fold(0.0, f32::max),
            false => self.weight(group, concept, |chapter| self.is_chosen[chapter]),
        }
    }
}

/// The places of some values, the greatest first.
fn descending(values: Vec<f32>) -> Vec<usize> {
    let mut places: Vec<usize> = (0..values.len()).collect();
    places.sort_by(|&a, &b| values[b].total_cmp(&values[a]));
    places
}

impl Analysis {
    /// With every chapter chosen.
    pub fn book(&self) -> Joined {
        self.joined(&vec![true; self.analysed.len()])
    }

    /// `is_chosen` is by chapter.
    pub fn joined(&self, is_chosen: &[bool]) -> Joined {
        if let [only] = &self.analysed[..] {
            return Joined {
                concepts: only.concepts.clone(),
                listed: only.listed,
                order: (0..only.concepts.len()).collect(),
            };
        }
        let mut groups = by_own_names(self);
        join_other_names(&mut groups);
        let keys = groups.iter().flat_map(|group| group.0.iter().map(|member| (&member.concept.keys[0], group.key())));
        let joining = Joining { analysis: self, is_chosen, keys: keys.collect() };
        let (listed, mut others): (Vec<&Group>, Vec<&Group>) = groups.iter().partition(|group| group.is_listed());

        let is_one_chapter = is_chosen.iter().filter(|&&is_chosen| is_chosen).count() == 1;
        let mut concepts: Vec<Concept> = listed.iter().map(|group| joining.concept(group)).collect();
        if !is_one_chapter {
            concepts::relations::link_across_chapters(&mut concepts);
        }
        let weights = listed.iter().zip(&concepts).map(|(group, concept)| joining.weight(group, concept, |_| true));
        let by_weight = descending(weights.collect());
        let mut ranked: Vec<(&Group, Arc<Concept>)> =
            by_weight.into_iter().map(|at| (listed[at], Arc::new(std::mem::take(&mut concepts[at])))).collect();
        let score = |group: &Group| group.0.iter().map(|member| member.concept.score).fold(0.0, f32::max);
        others.sort_by(|a, b| score(b).total_cmp(&score(a)));
        ranked.extend(others.into_iter().map(|group| match group.0[..] {
            [only] => (group, only.concept.clone()),
            _ => (group, Arc::new(joining.concept(group))),
        }));
        let precedences = ranked.iter().map(|(group, concept)| joining.precedence(group, concept, is_one_chapter));
        let order = descending(precedences.collect());
        Joined { concepts: ranked.into_iter().map(|(_, concept)| concept).collect(), listed: listed.len(), order }
    }
}
