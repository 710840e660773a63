//! From the judges' verdicts to the list: names joined into concepts, each with its offers, in the order of their worth.

use rustc_hash::FxHashSet;

use super::model::{Standing, Verdicts};
use super::offers::Proposal;
use super::study::{Name, Study};
use super::{Concept, ScoredWording};
use crate::hot::hot;
use crate::input::Corpus;
use crate::learn::leaning;
use crate::methods::definitions::{self, LOWEST_THRESHOLD, THRESHOLD};
use crate::methods::terms;
use crate::text::span::Span;
use crate::text::{Sentence, Shape};

/// A concept of this score is listed.
const LISTED: f32 = 0.5;
/// The chance at which showing a definition costs as many corrections as showing none. It is scored a half.
const EVEN_OFFER: f32 = 0.46;
/// How much of a concept's score is that a teacher would miss it, and the rest that she would keep it as it is.
const MISSED_SHARE: f32 = 0.5;
/// How much of the doubt about its definition counts against listing it.
const DOUBT: f32 = 0.5;
/// The worth at which listing a concept costs as much as leaving it out.
const EVEN_CONCEPT: f32 = 0.49;
/// Names are joined from the first of these chances, and offered for joining from the second.
const SAME: f32 = 0.5;
const ALIKE: f32 = 0.15;
/// The least score of a term that the layout says is defined.
const DECLARED: f32 = 0.9;
/// The same for one that a pronoun stands for in a definition.
const RESOLVED: f32 = 0.7;
const FEW: usize = 8;
const MOST_OFFERS: usize = 5;
/// In words.
const LONGEST_GLOSS: usize = 24;

impl Study<'_> {
    /// A published method's own score, the layout's word, or else the judge's.
    #[inline(never)]
    fn offer_score(&self, proposal: &Proposal, chance: f32) -> f32 {
        let found = self.found_for(&self.stays[proposal.stay], proposal.sentence).map_or(0.0, |found| found.0);
        let is_declared =
            self.doc().headword_over(proposal.sentence).is_some_and(|headword| headword.shape >= Shape::GlossaryRow);
        // The labelled chapters have too few definitions by a pronoun to learn from.
        let is_resolved =
            found >= THRESHOLD && self.definition_in(proposal.sentence).is_some_and(|it| it.pronoun.is_some());

        match self.settings.definition_method {
            _ if !self.doc().is_chinese(&self.doc().sentences[proposal.sentence]) => found,
            definitions::Method::Learned if is_declared || is_resolved => found.max(leaning(chance, EVEN_OFFER)),
            definitions::Method::Learned => leaning(chance, EVEN_OFFER),
            definitions::Method::Forest => found,
        }
    }

    fn is_defined_by_pronoun(&self, name: &Name) -> bool {
        let after = name.uses.iter().take(FEW).flat_map(|place| place.sentence + 1..place.sentence + 3);
        let resolved = after
            .filter_map(|at| self.definition_in(at))
            .filter(|it| it.pronoun.is_some() && it.found.score >= THRESHOLD);
        resolved.filter_map(|it| it.found.terms.first()).any(|term| self.doc().folded(term.clone()) == name.text())
    }

    /// Whether only English sentences use it.
    fn is_english(&self, name: &Name) -> bool {
        let doc = self.doc();
        !name.is_chinese() && !name.uses.iter().any(|place| doc.is_chinese(&doc.sentences[place.sentence]))
    }

    /// No labelled chapter is in English. Its key terms are those that it defines, and the best few others: those
    /// before this rank. `None` unless most of the text is English prose.
    fn english_cut_off(&self) -> Option<usize> {
        let doc = self.doc();
        if !doc.has_english {
            return None;
        }
        // References and code have few function words.
        let is_prose = |paragraph: &&[Sentence]| {
            let tokens = paragraph[0].tokens.start..paragraph[paragraph.len() - 1].tokens.end;
            let glue = tokens.clone().filter(|&at| doc.word(at).stop && !doc.tokens[at].tag.is_break()).count();
            tokens.len() > 5 && 5 * glue >= tokens.len()
        };
        let paragraphs = doc.sentences.chunk_by(|a, b| a.paragraph == b.paragraph).filter(is_prose);
        let words: usize = paragraphs.flatten().filter(|it| !doc.is_chinese(it)).map(|it| it.tokens.len()).sum();
        (2 * words > doc.tokens.len()).then(|| {
            let english = self.names.iter().filter(|name| self.is_english(name));
            let mut ranks: Vec<usize> = english.filter_map(|name| name.rank).collect();
            ranks.sort_unstable();
            ranks.get(FEW + words / 2000).map_or(self.cut_off, |&rank| rank.min(self.cut_off))
        })
    }

    #[inline(never)]
    fn concept_score(&self, name: usize, standing: &Standing, best_offer: f32, english_cut_off: Option<usize>) -> f32 {
        let (name, doc) = (&self.names[name], self.doc());
        let is_english = self.is_english(name);
        if self.settings.is_translated && is_english {
            return 0.0;
        }
        let cut_off = match self.settings.term_method {
            terms::Method::Learned => english_cut_off.filter(|_| is_english),
            _ => Some(self.cut_off),
        };
        if let Some(cut_off) = cut_off {
            let is_listed = name.rank.is_some_and(|rank| rank < cut_off || best_offer >= THRESHOLD);
            return (name.term.score * 0.999 + f32::from(is_listed)) / 2.0;
        }
        let is_declared = name.uses.iter().any(|place| {
            let mut below = (place.sentence..place.sentence + 3).filter_map(|at| doc.headword_over(at));
            below.any(|headword| headword.term == place.tokens && headword.shape >= Shape::GlossaryRow)
        });
        let is_known = name.term.keys.iter().any(|key| self.known.contains(key));
        let is_resolved = standing.belongs > ALIKE && self.is_defined_by_pronoun(name);
        let mistaken =
            DOUBT * if best_offer >= THRESHOLD { 1.0 - standing.defined.chance } else { standing.defined.chance };
        let worth = MISSED_SHARE * standing.is_taught + (1.0 - MISSED_SHARE) * standing.belongs * (1.0 - mistaken);
        let least = if is_known {
            1.0
        } else if is_declared {
            DECLARED
        } else if is_resolved {
            RESOLVED
        } else {
            0.001 * name.term.score
        };
        leaning(worth, EVEN_CONCEPT).max(least)
    }
}

/// For each name, the names that are its concept, itself first; empty for one that has joined another. No two names
/// join that are both already joined to others, so one mistake cannot make a chain.
fn groups(study: &Study, scores: &[f32], pairs: &mut [([usize; 2], f32)]) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = (0..scores.len()).map(|name| vec![name]).collect();
    let mut heads: Vec<usize> = (0..scores.len()).collect();
    pairs.sort_by(|a, b| b.1.total_cmp(&a.1));
    let prominence = |name: usize| f32::from(study.names[name].is_chinese()) + scores[name];

    for (pair, _) in pairs.iter().filter(|pair| pair.1 >= SAME && study.settings.term_method == terms::Method::Learned)
    {
        let [a, b] = pair.map(|name| heads[name]);
        let (head, member) = if prominence(a) >= prominence(b) { (a, b) } else { (b, a) };
        if a != b && groups[a].len().min(groups[b].len()) == 1 && scores[member] < 1.0 {
            let moved = std::mem::take(&mut groups[member]);
            for &name in &moved {
                heads[name] = head;
            }
            groups[head].extend(moved);
        }
    }
    groups
}

/// Every run of whole words in a phrase.
fn runs_of_words(phrase: &str) -> impl Iterator<Item = &str> {
    let gaps = |text: &str| text.match_indices(' ').map(|(at, _)| at).take(LONGEST_GLOSS).collect::<Vec<_>>();
    let tails = [phrase].into_iter().chain(gaps(phrase).into_iter().map(|gap| &phrase[gap + 1..]));
    tails.flat_map(move |tail| gaps(tail).into_iter().map(|gap| &tail[..gap]).chain([tail]))
}

pub(super) fn list(
    study: &Study,
    corpus: &Corpus,
    Verdicts { offers, standings, mut pairs }: Verdicts,
) -> (Vec<Concept>, usize) {
    let doc = study.doc();
    let mut offered: Vec<Vec<(f32, &Proposal)>> = vec![Vec::new(); study.names.len()];
    for (proposal, verdict) in &offers {
        let score = study.offer_score(proposal, verdict.chance);
        offered[study.stays[proposal.stay].name].extend((score >= LOWEST_THRESHOLD).then_some((score, proposal)));
    }
    let english_cut_off = study.english_cut_off();
    let score = |name: usize| {
        let best_offer = offered[name].iter().map(|offer| offer.0).fold(0.0, f32::max);
        study.concept_score(name, &standings[name], best_offer, english_cut_off)
    };
    let mut scores: Vec<f32> = (0..study.names.len()).map(score).collect();
    // The words of a gloss are no entries beside its term, and no other names for it.
    let glosses = study.names.iter().filter_map(|name| name.english.as_ref());
    let gloss_parts: FxHashSet<&str> = glosses.flat_map(|gloss| runs_of_words(gloss.as_str())).collect();
    let is_in_gloss = |name: &Name| {
        let is_english = name.is_weighed && !name.is_chinese() && english_cut_off.is_none();
        is_english && name.term.score < 1.0 && name.uses.len() < 3 && gloss_parts.contains(name.text())
    };
    let in_gloss: Vec<bool> = study.names.iter().map(is_in_gloss).collect();
    for (score, &is_in_gloss) in scores.iter_mut().zip(&in_gloss) {
        *score *= f32::from(!is_in_gloss);
    }
    pairs.retain(|(pair, _)| pair.iter().all(|&name| !in_gloss[name]));
    let groups = groups(study, &scores, &mut pairs);
    // A name that may be a listed concept's is the less worth listing by itself.
    for &([a, b], chance) in
        pairs.iter().filter(|pair| pair.1 < SAME && study.settings.term_method == terms::Method::Learned)
    {
        let (better, worse) = if scores[a] >= scores[b] { (a, b) } else { (b, a) };
        if scores[better] >= LISTED && scores[worse] < DECLARED {
            scores[worse] *= 1.0 - chance;
        }
    }
    let mut alike = vec![Vec::new(); study.names.len()];
    for &([a, b], _) in
        pairs.iter().filter(|(pair, chance)| *chance >= ALIKE && pair.iter().all(|&name| !groups[name].is_empty()))
    {
        alike[a].push(study.names[b].term.keys[0].clone());
        alike[b].push(study.names[a].term.keys[0].clone());
    }
    let concept = |group: &[usize], score: f32| {
        let (head, names) = (&study.names[group[0]].term, || group.iter().map(|&name| &study.names[name]));
        let mut best: Vec<(f32, &Proposal)> = group.iter().flat_map(|&name| offered[name].clone()).collect();
        best.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut offers: Vec<ScoredWording> = Vec::new();
        for (score, proposal) in best.into_iter().take(MOST_OFFERS) {
            let (wording, span) = study.wording(corpus, proposal);
            let found = study.definition_in(proposal.sentence).map(|definition| definition.found.reasons.clone());
            if offers.iter().all(|other| other.span != span && other.wording.text != wording.text) {
                offers.push(ScoredWording { wording, span, score, reasons: found.unwrap_or_default() });
            }
        }
        let gloss = names().find_map(|name| name.term.gloss.clone());
        let spellings = names().flat_map(|name| [&name.term.term].into_iter().chain(&name.term.variants));
        Concept {
            term: head.term.clone(),
            variants: spellings.skip(1).cloned().collect(),
            keys: names().flat_map(|name| name.term.keys.clone()).collect(),
            gloss,
            score,
            occurrences: Span::outermost(
                names().flat_map(|name| &name.uses).map(|place| doc.source_at(place.folded)).collect(),
            ),
            offers,
            alike: alike[group[0]].clone(),
            links: Vec::new(),
            renderings: Vec::new(),
        }
    };
    let score = |group: &[usize]| group.iter().map(|&name| scores[name]).fold(0.0, f32::max);
    let mut groups: Vec<&Vec<usize>> = groups.iter().filter(|group| !group.is_empty()).collect();
    groups.sort_by(|a, b| score(b).total_cmp(&score(a)));
    let mut concepts: Vec<Concept> =
        groups.iter().map(hot(|group: &&Vec<usize>| concept(group, score(group)))).collect();
    let listed = concepts.partition_point(|concept| concept.score >= LISTED);
    // A term that she takes from the top of "More terms" comes with its relations.
    let linked = concepts.partition_point(|concept| concept.score >= LISTED / 2.0);
    let mut owners = vec![None; study.names.len()];
    for (concept, group) in groups[..linked].iter().enumerate() {
        for &name in *group {
            owners[name] = Some(concept);
        }
    }
    let uses =
        study.uses_in_order(|name| owners[name].is_some()).filter_map(|(place, name)| Some((place, owners[name]?)));
    super::relations::link(doc, &mut concepts[..linked], uses.collect());
    (concepts, listed)
}
