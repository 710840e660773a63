//! The four methods in order, and what they found. Coreference follows the definitions, and gives "它是一种…" its term.
//! Terms come last, since being defined is evidence of being one.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::analysis::concepts::Study;
use crate::analysis::reading::{self, Passage, Reading};
use crate::analysis::{Analysis, Definition, Inputs, Link, Mention, Models, Settings};
use crate::input::Corpus;
use crate::methods::coreference::paper::PairFeatures;
use crate::methods::coreference::{Resolution, SUBJECT_REACH};
use crate::methods::definitions::Found;
use crate::methods::terms::{Candidates, Evidence};
use crate::methods::{coreference, definitions, terms};
use crate::text::{Context, Document, Tokens, fold};

/// A pronoun gives a definition its term only through links this sure, since a wrong one files it wrongly.
const CONFIDENT_LINK: f32 = 0.4;
/// A sentence read with its term put in is trusted this much.
const SUBSTITUTED: f32 = 0.8;
const EVERYDAY_SPREAD: u8 = 18;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stage {
    Words,
    Definitions,
    Coreference,
    Terms,
}

/// A definition, with the pronoun that its term was found through.
pub struct Attributed {
    pub found: Found,
    pub pronoun: Option<Tokens>,
}

/// Finds a term for each definition that does not name its own: the antecedent of its subject, or else
/// the topic that was just set.
fn attribute(
    context: &Context,
    model: &definitions::Model,
    method: definitions::Method,
    found: Vec<Found>,
    resolution: &Resolution,
) -> Vec<Attributed> {
    let mut last_defined = None;
    let attribute = |mut found: Found| {
        let start = context.doc.sentences[found.sentence].tokens.start;
        let from = resolution.mentions.partition_point(|mention| mention.tokens.start < start);
        let subject = resolution.mentions.get(from).filter(|mention| {
            let stands_for_term = found.terms.first().is_none_or(|term| mention.tokens.end == term.end);
            mention.tokens.start < start + SUBJECT_REACH && mention.form.may_stand_for_term() && stands_for_term
        });
        let referent = subject.and_then(|_| resolution.referent(from));
        let referent = referent
            .filter(|(_, score)| *score >= CONFIDENT_LINK)
            .map(|(mention, _)| whole_compound(context.doc, mention));
        // An everyday word after a pointer, as in 该设备, is not the term.
        let everyday = |term: &Tokens| term.len() == 1 && context.usage(term.start).spread >= EVERYDAY_SPREAD;
        if subject.is_some() && found.terms.first().is_some_and(everyday) {
            found.terms.remove(0);
        }
        let term = referent.or(found.topic.clone().filter(|_| found.terms.is_empty()));
        let pronoun = subject.filter(|_| term.is_some()).map(|mention| mention.tokens.clone());
        if let Some(term) = term {
            let in_subject = |term: &Tokens| subject.is_some_and(|mention| mention.tokens.end == term.end);
            found.terms.retain(|term| !in_subject(term));
            found.terms.insert(0, term);
        }
        let newly_defined = |term: &&Tokens| last_defined != Some(context.doc.folded((*term).clone()));
        if let Some((pronoun, term)) = pronoun.as_ref().zip(found.terms.first().filter(newly_defined)) {
            found.score = found.score.max(SUBSTITUTED * as_if_named(context, model, method, pronoun, term));
        }
        if found.score >= definitions::THRESHOLD {
            last_defined = found.terms.first().map(|term| context.doc.folded(term.clone()));
        }
        Attributed { found, pronoun }
    };
    found.into_iter().map(attribute).collect()
}

/// A mention that occurs once is often found without its last noun. A term needs its
/// exact edges. The last character of a compound (层, 表) gets all sorts of tags.
fn whole_compound(doc: &Document, mention: &coreference::Mention) -> Tokens {
    let (Tokens { start, end }, limit) = (mention.tokens.clone(), doc.sentences[mention.sentence].tokens.end);
    let closes = |at: usize| doc.word(at).chars == 1 && doc.tokens.get(at + 1).is_none_or(|next| next.tag.is_break());
    let part = |at: usize| {
        !doc.word(at).stop && !doc.tokens[at].tag.is_break() && (doc.tokens[at].tag.is_nominal() || closes(at))
    };
    start..end + (end..limit).take_while(|&at| part(at)).take(2).count()
}

/// The score that a sentence would have with its term in the pronoun's place. In labelled text most sentences
/// with 它 only add to a definition just given, so the model underrates one that is the term's first.
fn as_if_named(
    context: &Context,
    model: &definitions::Model,
    method: definitions::Method,
    pronoun: &Tokens,
    term: &Tokens,
) -> f32 {
    let doc = context.doc;
    let rest = pronoun.end..doc.sentences[doc.sentence_of(pronoun.start)].tokens.end;
    let named = Document::plain(
        &[term.clone(), rest]
            .into_iter()
            .filter(|part| !part.is_empty())
            .map(|part| doc.folded(part))
            .collect::<String>(),
        &doc.dictionary,
    );
    model.find(&Context::new(&named, context.lexicon), method).first().map_or(0.0, |found| found.score)
}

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
    /// Of the whole text. In a long one it waits until it is asked for.
    resolution: OnceLock<Resolution>,
    pub definitions: Vec<Attributed>,
    pub candidates: Candidates,
    /// The sentences that the user has labelled and taught.
    pub labelled: FxHashSet<usize>,
}

impl Findings {
    pub fn new(
        doc: Document,
        Inputs { settings, taught, .. }: &Inputs,
        models: &Models,
        starting: impl Fn(Stage),
    ) -> Self {
        let context = Context::new(&doc, &models.lexicon);
        // A sentence that the user has taught must be looked at, however it is worded.
        let is_skimmed =
            doc.is_long() && taught.is_empty() && settings.definition_method == definitions::Method::Learned;
        starting(Stage::Definitions);
        let found = match is_skimmed {
            true => models.definitions.skim(&context),
            false => models.definitions.find(&context, settings.definition_method),
        };
        starting(Stage::Coreference);
        let is_partial = doc.is_long() && settings.coreference_method == coreference::Method::Learned;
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
        starting(Stage::Terms);
        let candidates = candidates(&context, settings, &resolution, &definitions);
        let taught: FxHashSet<String> = taught.iter().map(|line| fold(&line.text)).collect();
        let is_taught =
            |&at: &usize| !taught.is_empty() && taught.contains(doc.folded(doc.sentences[at].tokens.clone()));
        let labelled = (0..doc.sentences.len()).filter(is_taught).collect();
        let resolution = if is_partial { OnceLock::new() } else { resolution.into() };
        Self { doc, resolution, definitions, candidates, labelled }
    }

    pub fn resolution(&self, models: &Models) -> &Resolution {
        let context = || Context::new(&self.doc, &models.lexicon);
        self.resolution.get_or_init(|| models.coreference.resolve(&context(), coreference::Method::Learned))
    }

    /// The mentions of every chain, in reading order.
    pub fn mentions(&self, models: &Models) -> Vec<Mention> {
        mentions(&self.doc, self.resolution(models))
    }

    /// What the reader should read: in a long text, where terms are likeliest to be defined.
    pub fn passages(&self, models: &Models) -> Vec<Passage> {
        let mut priority = vec![0.0; self.doc.sentences.len()];
        for definition in &self.definitions {
            priority[definition.found.sentence] = definition.found.score;
        }
        reading::by_priority(&Context::new(&self.doc, &models.lexicon), &priority)
    }

    pub fn ranking(&self, settings: &Settings, models: &Models) -> terms::Ranking {
        let context = Context::new(&self.doc, &models.lexicon);
        let scores = terms::score(&context, &self.candidates, settings.term_method, settings.rules, &models.terms);
        terms::rank(&context, &self.candidates, scores, settings.term_method)
    }

    pub fn analysis(
        &self,
        ranking: &terms::Ranking,
        corpus: &Corpus,
        inputs: &Inputs,
        models: &Models,
        reading: Option<&Reading>,
    ) -> Analysis {
        let (doc, settings) = (&self.doc, &inputs.settings);
        corpus.know_sections(doc.sections());
        let score = |found: &Found| {
            let is_open =
                settings.definition_method == definitions::Method::Learned && !self.labelled.contains(&found.sentence);
            let reading = reading.filter(|_| is_open && !found.reasons.contains(&definitions::Reason::Headword));
            let read = reading
                .and_then(|reading| reading.defining(doc.folded_span(doc.sentences[found.sentence].tokens.clone())));
            read.map_or(found.score, |read| read.midpoint(found.score))
        };
        let definition = |Attributed { found, pronoun }: &Attributed| Definition {
            span: doc.span(doc.sentences[found.sentence].tokens.clone()),
            score: score(found),
            terms: found.terms.iter().map(|term| doc.spelling(term.clone())).collect(),
            list: found.list,
            pronoun: pronoun.clone().map(|tokens| doc.span(tokens)),
            reasons: found.reasons.clone(),
        };
        let definitions: Vec<Definition> = self.definitions.iter().map(definition).collect();
        let study = Study::new(self, ranking, settings, &inputs.termbase, &models.lexicon, reading);
        let (mut concepts, listed) = models.concepts.concepts(&study, corpus);
        if settings.is_translated {
            let paired = concepts.len().min(2 * listed + 20);
            crate::analysis::translation::pair(
                doc,
                &models.bilingual.clone().unwrap_or_default(),
                &mut concepts[..paired],
            );
        }
        Analysis {
            terms: ranking.terms.clone(),
            concepts: concepts.into_iter().map(Into::into).collect(),
            listed,
            definitions,
            mentions: self.resolution.get().map(|resolution| mentions(doc, resolution)),
            sections: doc.sections().to_vec(),
            has_english: doc.has_english,
            is_bilingual: crate::analysis::translation::is_bilingual(doc),
            lacks_tagger: false,
            read: reading.is_some(),
        }
    }
}

fn mentions(doc: &Document, resolution: &Resolution) -> Vec<Mention> {
    let span = |at: usize| doc.span(resolution.mentions[at].tokens.clone());
    let mention = |chain: u32, at: usize| {
        let link = resolution.links[at].map(|link| Link {
            antecedent: span(link.antecedent),
            score: link.score,
            basis: link.basis,
            features: PairFeatures::new(doc, &resolution.mentions[link.antecedent], &resolution.mentions[at]),
        });
        Mention { span: span(at), chain, link }
    };
    let numbered =
        (0..).zip(resolution.chains()).flat_map(|(chain, members)| members.into_iter().map(move |at| (chain, at)));
    let mut mentions: Vec<Mention> = numbered.map(|(chain, at)| mention(chain, at)).collect();
    mentions.sort_by_key(|mention| mention.span);
    mentions
}
