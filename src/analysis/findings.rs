//! The four methods in order, and what they found. Coreference follows the definitions, and gives "它是一种…" its term.
//! Terms come last, since being defined is evidence of being one.

use std::sync::OnceLock;

use super::attribution::{Attributed, attribute};
use super::reading::{self, Passage};
use super::{Models, Settings};
use crate::methods::coreference::Resolution;
use crate::methods::definitions::Found;
use crate::methods::terms::{Candidates, Evidence};
use crate::methods::{coreference, definitions, terms};
use crate::text::{Context, Document};

/// The term candidates, marked with what the user and the earlier stages know of them.
fn candidates(
    context: &Context,
    settings: &Settings,
    resolution: &Resolution,
    definitions: &[Attributed],
) -> Candidates {
    let scored = |definition: &Attributed| {
        let Found { terms, score, .. } = definition.found.clone();
        terms.into_iter().map(move |term| (term, score))
    };
    let evidence = Evidence {
        known_terms: &settings.known_terms,
        stop_words: &settings.stop_words,
        defined: definitions.iter().flat_map(scored).collect(),
        aliases: resolution.aliases(),
    };
    Candidates::new(context, &evidence)
}

pub struct Findings {
    pub doc: Document,
    /// Of every mention. A glossary needs only a few, so by the default method it waits until it is asked for.
    resolution: OnceLock<Resolution>,
    pub definitions: Vec<Attributed>,
    pub candidates: Candidates,
}

impl Findings {
    pub(super) fn new(doc: Document, settings: &Settings, models: &Models) -> Self {
        let context = Context::new(&doc, &models.lexicon);

        let is_skimmed = doc.is_long() && settings.definition_method == definitions::Method::Learned;
        let found = match is_skimmed {
            true => models.definitions.skim(&context),
            false => models.definitions.find(&context, settings.definition_method),
        };
        let is_partial = settings.coreference_method == coreference::Method::Learned;
        let resolution = match is_partial {
            true => models.coreference.resolve_subjects(&context, found.iter().map(|found| found.sentence)),
            false => models.coreference.resolve(&context, settings.coreference_method),
        };
        let mut definitions = attribute(&context, &models.definitions, settings.definition_method, found, &resolution);
        if let Some(model) = models.english.as_ref().filter(|_| doc.has_english && !settings.is_translated) {
            let found = definitions::english::by_sentence(&context, model.find(&context));
            definitions.extend(found.into_iter().map(|(found, pronoun)| Attributed { found, pronoun }));
            definitions.sort_by_key(|definition| definition.found.sentence);
            definitions.dedup_by_key(|definition| definition.found.sentence);
        }
        let candidates = candidates(&context, settings, &resolution, &definitions);
        let resolution = if is_partial { OnceLock::new() } else { resolution.into() };
        Self { doc, resolution, definitions, candidates }
    }

    pub fn resolution(&self, models: &Models) -> &Resolution {
        let context = || Context::new(&self.doc, &models.lexicon);
        self.resolution.get_or_init(|| models.coreference.resolve(&context(), coreference::Method::Learned))
    }

    /// What the reader should read.
    pub fn passages(&self, models: &Models) -> Vec<Passage> {
        reading::passages(&Context::new(&self.doc, &models.lexicon))
    }

    pub fn ranking(&self, settings: &Settings, models: &Models) -> terms::Ranking {
        let context = Context::new(&self.doc, &models.lexicon);
        let scores = terms::score(&context, &self.candidates, settings.term_method, settings.rules, &models.terms);
        terms::rank(&context, &self.candidates, scores, settings.term_method)
    }
}
