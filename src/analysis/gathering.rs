//! Gathers what the chapters found, each by itself, into the analysis of their book.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::assembly::Outcome;
use super::concepts::Concept;
use super::part::Part;
use super::{AnalysedChapter, Analysis, Definition, Link, Located, Mention, Models, Settings, Survey, translation};
use crate::input::chapters::Chapter;
use crate::learn::parallel_map;
use crate::methods::coreference::Linker;
use crate::methods::terms;
use crate::text::span::Span;
use crate::text::{Finder, Key, is_mostly_traditional};

/// Beside twice its listed concepts, a chapter keeps so many more of a published method's for "More terms".
const ALSO_KEPT: usize = 50;
/// Beside twice the listed concepts, so many more are given their English from a translation.
const ALSO_PAIRED: usize = 20;
/// A book's script is told from so many bytes of each chapter.
const SCRIPT_SAMPLE: usize = 20_000;

pub(super) struct Gathering<'a> {
    pub chapters: &'a [Chapter],
    /// By chapter.
    pub parts: &'a [Part],
    pub whole: Option<&'a Part>,
    pub settings: &'a Settings,
    pub models: &'a Models,
}

fn shifted_concept(concept: &Concept, by: usize) -> Concept {
    let mut concept = concept.clone();
    for span in concept.occurrences.iter_mut().chain(concept.offers.iter_mut().map(|offer| &mut offer.span)) {
        *span = span.shifted(by);
    }
    concept
}

fn shifted_definition(definition: &Definition, by: usize) -> Definition {
    let [list, pronoun] = [definition.list, definition.pronoun].map(|span| span.map(|span| span.shifted(by)));
    Definition { span: definition.span.shifted(by), list, pronoun, ..definition.clone() }
}

/// The whole text's concepts that one chapter uses, and how many of them are listed. Each has the wordings that the
/// chapter `found` for it, which may be closely read.
fn share_of(whole: &Outcome, chapter: Span, found: &[Concept]) -> (Vec<Concept>, usize) {
    let by_key: FxHashMap<&Key, &Concept> = found.iter().map(|concept| (&concept.keys[0], concept)).collect();
    let share = |concept: &Concept| {
        let occurrences = Some(chapter.among(&concept.occurrences)).filter(|own| !own.is_empty())?.to_vec();
        let mut offers = by_key.get(&concept.keys[0]).map_or(&concept.offers, |own| &own.offers).clone();
        offers.retain(|offer| chapter.overlaps(offer.span));
        Some(Concept { occurrences, offers, ..concept.clone() })
    };
    let mut concepts: Vec<Concept> = whole.concepts[..whole.listed].iter().filter_map(share).collect();
    let listed = concepts.len();
    concepts.extend(whole.concepts[whole.listed..].iter().filter_map(share).take(ALSO_KEPT + listed));
    (concepts, listed)
}

impl Gathering<'_> {
    fn is_book(&self) -> bool {
        self.parts.len() > 1
    }

    /// A published method counts over the whole text, and its ranking stands.
    fn ranked_whole(&self) -> Option<&Outcome> {
        self.whole
            .filter(|_| self.is_book() && self.settings.term_method != terms::Method::Learned)?
            .outcome(self.models)
    }

    fn analysed(&self, at: usize, outcome: &Outcome) -> AnalysedChapter {
        let span = self.chapters[at].span;
        let own = outcome.concepts.iter().map(|concept| shifted_concept(concept, span.start as usize));
        let own: Vec<Concept> = own.collect();
        let (mut concepts, listed) = match self.ranked_whole() {
            Some(whole) => share_of(whole, span, &own),
            None => (own, outcome.listed),
        };
        for concept in &mut concepts[..listed] {
            concept.taught_in = vec![at];
        }
        let reading = self.parts[at].reading.as_ref().map(|reading| reading.id);
        AnalysedChapter { concepts: concepts.into_iter().map(Arc::new).collect(), listed, reading }
    }

    /// Gives the concepts their English. The two editions may be in different chapters, so it takes the whole text.
    fn pair(&self, analysis: &mut Analysis) -> Option<()> {
        let (doc, joined) = (&self.whole?.findings()?.doc, analysis.book());
        let best = joined.concepts.iter().take(2 * joined.listed + ALSO_PAIRED);
        let mut paired: Vec<Concept> = best.map(|concept| Concept::clone(concept)).collect();
        analysis.sentence_pairs =
            translation::pair(doc, &self.models.bilingual.clone().unwrap_or_default(), &mut paired).into();
        let by_key: FxHashMap<&Key, &Concept> = paired.iter().map(|concept| (&concept.keys[0], concept)).collect();
        for concept in analysis.analysed.iter_mut().flat_map(|chapter| &mut chapter.concepts) {
            if let Some(paired) = by_key.get(&concept.keys[0]) {
                Arc::make_mut(concept).renderings.clone_from(&paired.renderings);
            }
        }
        Some(())
    }

    /// Where the book has the names that any chapter lists.
    fn uses(&self, analysed: &[AnalysedChapter]) -> Located {
        let listed = analysed.iter().flat_map(|chapter| &chapter.concepts[..chapter.listed]);
        let keys: FxHashSet<&Key> = listed.flat_map(|concept| &concept.keys).collect();
        self.locate(&keys.into_iter().cloned().collect::<Vec<Key>>())
    }

    /// Without its survey.
    pub fn analysis(&self) -> Option<Analysis> {
        let outcomes = parallel_map(&Vec::from_iter(self.parts), |&part| part.outcome(self.models));
        let outcomes: Vec<&Outcome> =
            outcomes.into_iter().collect::<Option<_>>().filter(|_| !self.chapters.is_empty())?;
        let docs = || self.parts.iter().filter_map(Part::doc);
        let sample = |text: &str| text[..text.floor_char_boundary(SCRIPT_SAMPLE)].to_owned();
        let mut analysis = Analysis {
            chapters: self.chapters.into(),
            analysed: outcomes.iter().enumerate().map(|(at, outcome)| self.analysed(at, outcome)).collect(),
            is_ranked_whole: self.ranked_whole().is_some(),
            has_english: docs().any(|doc| doc.has_english),
            is_bilingual: translation::is_bilingual(docs()),
            is_traditional: is_mostly_traditional(&docs().map(|doc| sample(&doc.text)).collect::<String>()),
            ..Analysis::default()
        };
        for ((chapter, outcome), doc) in self.chapters.iter().zip(outcomes).zip(docs()) {
            let start = chapter.span.start;
            analysis.definitions.extend(outcome.definitions.iter().map(|it| shifted_definition(it, start as usize)));
            analysis.sections.extend(doc.sections().iter().map(|(at, name)| (start + at, name.clone())));
        }
        if self.is_book() {
            analysis.uses = self.uses(&analysis.analysed);
        }
        if self.settings.is_translated {
            self.pair(&mut analysis)?;
        }
        Some(analysis)
    }

    pub fn survey(&self, linker: Option<&Linker>) -> Option<Survey> {
        let by_chapter = parallel_map(&Vec::from_iter(self.parts), |&part| part.mentions(self.models, linker));
        let (mut mentions, mut earlier_chains) = (Vec::new(), 0);
        for (chapter, own) in self.chapters.iter().zip(by_chapter) {
            let (own, by) = (own?, chapter.span.start as usize);
            mentions.extend(own.iter().map(|mention| Mention {
                span: mention.span.shifted(by),
                chain: earlier_chains + mention.chain,
                link: mention.link.clone().map(|link| Link { antecedent: link.antecedent.shifted(by), ..link }),
            }));
            earlier_chains += own.iter().map(|mention| mention.chain + 1).max().unwrap_or(0);
        }
        Some(Survey { terms: self.whole?.ranking(self.models)?.terms.clone(), mentions })
    }

    pub fn locate(&self, keys: &[Key]) -> Located {
        let finder = Finder::new(keys);
        let by_chapter = parallel_map(self.parts, |part| Some(part.doc()?.find_all(&finder)));
        let mut places = vec![Vec::new(); keys.len()];
        for (chapter, found) in self.chapters.iter().zip(by_chapter) {
            for (all, own) in places.iter_mut().zip(found.into_iter().flatten()) {
                all.extend(own.into_iter().map(|span| span.shifted(chapter.span.start as usize)));
            }
        }
        keys.iter().cloned().zip(places.into_iter().map(Arc::from)).collect()
    }
}
