//! From the chances to the list: joins the names, has each group decided, and writes the concepts out, best first.

use super::decide::{Chances, Decision, Facts, decide, worth};
use super::facts::Rules;
use super::join::{Pair, Prominence, join};
use super::propose::{Lead, Offer, Proposals};
use super::respellings::{is_bare, respellings};
use super::score::Statement;
use super::wording::{explanation_after, worded};
use super::{Concept, ScoredWording, Scores, Tuning};
use crate::hot::hot;
use crate::learn::leaning;
use crate::methods::definitions::{self, LOWEST_THRESHOLD, THRESHOLD};
use crate::methods::terms;
use crate::text::span::Span;
use crate::text::{Key, Shape};

const MOST_OFFERS: usize = 5;
/// A term that she takes from "More terms" comes with its relations if it has this score.
const LINKED_FROM: f32 = 0.25;
/// A name that the ranked list lacks is not worth a place under "More terms" with less.
const UNRANKED_FROM: f32 = 0.1;

pub struct Listing {
    /// Best first.
    pub concepts: Vec<Concept>,
    /// How many of them the glossary lists.
    pub listed: usize,
    /// How many of them may have relations.
    pub(super) linked: usize,
    /// By name.
    pub(super) concept_of: Vec<Option<usize>>,
}

#[derive(Clone, Copy)]
struct ScoredOffer<'a> {
    offer: &'a Offer,
    /// At or above the threshold it may be shown.
    score: f32,
}

/// The names of one concept, its head first.
struct Group {
    names: Vec<usize>,
    decision: Decision,
}

/// A published method's own score, the layout's word, or else the judge's.
#[inline(never)]
fn offer_score(proposals: &Proposals, offer: &Offer, chance: f32, tuning: &Tuning) -> f32 {
    let (text, doc) = (&proposals.text, proposals.text.doc);
    let found = text.found_for(&proposals.names[offer.name], offer.sentence).map_or(0.0, |found| found.score);
    let is_declared = doc.headword_over(offer.sentence).is_some_and(|headword| headword.shape >= Shape::GlossaryRow);
    let is_by_pronoun = found >= THRESHOLD && text.definition_in(offer.sentence).is_some_and(|it| it.pronoun.is_some());
    let judged = leaning(chance, tuning.show_from);
    match text.inputs.settings.definition_method {
        _ if !doc.is_chinese(&doc.sentences[offer.sentence]) => found,
        definitions::Method::Learned if is_declared || is_by_pronoun => found.max(judged),
        definitions::Method::Learned => judged,
        definitions::Method::Forest => found,
    }
}

struct Assembly<'a> {
    proposals: &'a Proposals<'a>,
    scores: &'a Scores,
    tuning: &'a Tuning,
    /// By name.
    offers: Vec<Vec<ScoredOffer<'a>>>,
    facts: Vec<Facts>,
    /// By name: the other names that may be the same concept, each with the chance of that.
    partners: Vec<Vec<(usize, f32)>>,
}

impl<'a> Assembly<'a> {
    fn new(proposals: &'a Proposals<'a>, scores: &'a Scores, tuning: &'a Tuning) -> Self {
        let mut offers = vec![Vec::new(); proposals.names.len()];
        for (offer, verdict) in proposals.offers.iter().zip(&scores.offers) {
            let score = offer_score(proposals, offer, verdict.chance, tuning);
            if score >= LOWEST_THRESHOLD {
                offers[offer.name].push(ScoredOffer { offer, score });
            }
        }
        let rules = Rules::new(proposals, scores, tuning);
        let is_defined = |offers: &[ScoredOffer]| offers.iter().any(|offer| offer.score >= THRESHOLD);
        let facts = offers.iter().enumerate().map(|(name, own)| rules.facts(name, is_defined(own))).collect();
        Self { proposals, scores, tuning, offers, facts, partners: vec![Vec::new(); proposals.names.len()] }
    }

    /// A published method's terms are shown as it gives them, and the words of a gloss are no other names for a term.
    fn pairs(&self) -> Vec<Pair> {
        if self.proposals.text.inputs.settings.term_method != terms::Method::Learned {
            return Vec::new();
        }
        let is_name = |name: usize| !self.facts[name].is_in_gloss && !self.facts[name].is_fragment;
        let all = respellings(&self.proposals.names).into_iter().chain(self.scores.pairs.iter().copied());
        all.filter(|pair| pair.names.into_iter().all(is_name)).collect()
    }

    /// A concept has the best chances of any of its names. `None` if none was judged.
    fn chances(&self, names: &[usize]) -> Option<Chances> {
        if !names.iter().any(|&name| self.proposals.names[name].is_judged) {
            return None;
        }
        let best = |value: &dyn Fn(usize) -> f32| names.iter().map(|&name| value(name)).fold(0.0, f32::max);
        let defined = best(&|name| self.scores.names[name].defined.chance);
        let is_shown = names.iter().flat_map(|&name| &self.offers[name]).any(|offer| offer.score >= THRESHOLD);
        Some(Chances {
            kept: best(&|name| self.scores.names[name].kept),
            missed: names.iter().map(|&name| self.scores.names[name].missed).sum::<f32>().min(1.0),
            misdefined: if is_shown { 1.0 - defined } else { defined },
            duplicate: 0.0,
        })
    }

    fn is_plain(&self, &ScoredOffer { offer, score }: &ScoredOffer) -> bool {
        let heads_it = [Lead::Colon, Lead::Alone, Lead::Subject].into_iter().any(|lead| offer.mention.has(lead));
        heads_it
            && score >= self.tuning.plain_meaning_from
            && Statement::of(&self.proposals.text, offer).is_plain_meaning
    }

    fn worth(&self, names: &[usize]) -> f32 {
        self.chances(names).map_or(0.0, |chances| worth(chances, self.tuning))
    }

    fn join(&mut self) -> Vec<Vec<usize>> {
        let pairs = self.pairs();
        for &Pair { names: [one, other], chance } in &pairs {
            self.partners[one].push((other, chance));
            self.partners[other].push((one, chance));
        }
        let prominence = |name: usize| Prominence {
            is_known: self.facts[name].is_known,
            is_chinese: self.proposals.names[name].is_chinese(),
            is_bare: is_bare(&self.proposals.names[name]),
            worth: self.worth(&[name]) + f32::from(self.facts[name].is_declared),
        };
        join(&(0..self.facts.len()).map(prominence).collect::<Vec<_>>(), &pairs, self.tuning)
    }

    /// Best first. The worthiest are decided first, so that each knows which listed concepts it may repeat.
    fn decide(&self, groups: Vec<Vec<usize>>) -> Vec<Group> {
        let mut by_worth: Vec<(f32, Vec<usize>)> =
            groups.into_iter().map(|names| (self.worth(&names), names)).collect();
        by_worth.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (mut decided, mut is_listed) = (Vec::new(), vec![false; self.facts.len()]);
        for (_, names) in by_worth {
            let partners = names.iter().flat_map(|&name| &self.partners[name]);
            let duplicate = partners.filter(|(other, _)| is_listed[*other]).map(|&(_, it)| it).fold(0.0, f32::max);
            let any = |test: fn(&Facts) -> bool| names.iter().any(|&name| test(&self.facts[name]));
            let facts = Facts {
                is_declared: any(|facts| facts.is_declared),
                is_defined_by_pronoun: any(|facts| facts.is_defined_by_pronoun),
                is_plainly_defined: names.iter().flat_map(|&name| &self.offers[name]).any(|offer| self.is_plain(offer)),
                chances: self.chances(&names).map(|chances| Chances { duplicate, ..chances }),
                ..self.facts[names[0]]
            };
            let decision = decide(&facts, self.tuning);
            for &name in &names {
                is_listed[name] = decision.is_listed;
            }
            let is_ranked = names.iter().any(|&name| self.proposals.names[name].rank.is_some());
            if is_ranked || decision.score >= UNRANKED_FROM {
                decided.push(Group { names, decision });
            }
        }
        decided.sort_by(|a, b| b.decision.score.total_cmp(&a.decision.score));
        decided
    }

    /// Best first. Of those that may be shown, one that only gives another name yields to one that explains.
    fn wordings(&self, names: &[usize]) -> Vec<ScoredWording> {
        let text = &self.proposals.text;
        let mut offers: Vec<ScoredOffer> = names.iter().flat_map(|&name| &self.offers[name]).copied().collect();
        offers.sort_by(|a, b| b.score.total_cmp(&a.score));
        let may_be_shown = offers.partition_point(|it| it.score >= THRESHOLD);
        offers[..may_be_shown]
            .sort_by_key(|it| text.only_renames(it.offer) && explanation_after(text, it.offer).is_none());
        let mut wordings: Vec<ScoredWording> = Vec::new();
        for ScoredOffer { offer, score } in offers.into_iter().take(MOST_OFFERS) {
            let (wording, span) = worded(self.proposals, offer);
            if wordings.iter().all(|other| other.span != span && other.wording.text != wording.text) {
                let reasons = text.definition_in(offer.sentence).map(|it| it.found.reasons.clone()).unwrap_or_default();
                wordings.push(ScoredWording { wording, span, score, reasons });
            }
        }
        wordings
    }

    /// The keys of the other concepts that it offers to be merged with. `group_of` is by name.
    fn alike(&self, at: usize, groups: &[Group], group_of: &[Option<usize>]) -> Vec<Key> {
        let partners = groups[at].names.iter().flat_map(|&name| &self.partners[name]);
        let likely = partners.filter(|(_, chance)| *chance >= self.tuning.suggest_from);
        let mut others: Vec<usize> = likely.filter_map(|&(name, _)| group_of[name]).filter(|&it| it != at).collect();
        others.sort_unstable();
        others.dedup();
        others.into_iter().map(|other| self.proposals.names[groups[other].names[0]].term.keys[0].clone()).collect()
    }

    fn concept(&self, group: &Group, alike: Vec<Key>) -> Concept {
        let names = || group.names.iter().map(|&name| &self.proposals.names[name]);
        let mut spellings = names().flat_map(|name| [&name.term.term].into_iter().chain(&name.term.variants)).cloned();
        let places = names().flat_map(|name| &name.mentions).map(|it| self.proposals.text.doc.source_at(it.folded));

        Concept {
            term: spellings.next().unwrap_or_default(),
            variants: spellings.collect(),
            keys: names().flat_map(|name| name.term.keys.clone()).collect(),
            gloss: names().find_map(|name| name.term.gloss.clone()),
            score: group.decision.score,
            why: group.decision.why,
            occurrences: Span::outermost(places.collect()),
            offers: self.wordings(&group.names),
            alike,
            links: Vec::new(),
            renderings: Vec::new(),
            taught_in: Vec::new(),
        }
    }
}

pub fn list(proposals: &Proposals, scores: &Scores, tuning: &Tuning) -> Listing {
    let mut assembly = Assembly::new(proposals, scores, tuning);
    let joined = assembly.join();
    let groups = assembly.decide(joined);
    let mut group_of = vec![None; proposals.names.len()];
    for (at, group) in groups.iter().enumerate() {
        for &name in &group.names {
            group_of[name] = Some(at);
        }
    }
    let concept = |at: usize| assembly.concept(&groups[at], assembly.alike(at, &groups, &group_of));
    Listing {
        concepts: (0..groups.len()).map(hot(concept)).collect(),
        listed: groups.partition_point(|group| group.decision.is_listed),
        linked: groups.partition_point(|group| group.decision.score >= LINKED_FROM),
        concept_of: group_of,
    }
}
