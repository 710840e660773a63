//! Puts one part's findings together, with every place as one in its text.

use serde::{Deserialize, Serialize};

use super::attribution::Attributed;
use super::concepts::{self, Concept, Listing, Proposals, Tuning};
use super::reading::Reading;
use super::{Definition, Findings, Inputs, Link, Mention, Models, labels};
use crate::input::Corpus;
use crate::methods::coreference::Resolution;
use crate::methods::coreference::paper::PairFeatures;
use crate::methods::definitions::{Method, Reason};
use crate::methods::terms::Ranking;
use crate::text::Document;

/// How many concepts are kept for "More terms".
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Reserve {
    #[default]
    All,
    /// A book would have too many with all those of each chapter.
    OfChapter,
}

impl Reserve {
    fn with(self, listed: usize) -> usize {
        if self == Self::All { usize::MAX } else { 4 * listed + 50 }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Outcome {
    /// Best first, and how many of them the glossary lists.
    pub concepts: Vec<Concept>,
    pub listed: usize,
    pub definitions: Vec<Definition>,
}

pub(super) fn outcome(
    findings: &Findings,
    ranking: &Ranking,
    corpus: &Corpus,
    inputs: &Inputs,
    models: &Models,
    reading: Option<&Reading>,
    reserve: Reserve,
) -> Outcome {
    let (doc, settings) = (&findings.doc, &inputs.settings);
    corpus.know_sections(doc.sections());
    let (lexicon, tuning) = (&*models.lexicon, Tuning::default());
    let proposals = Proposals::new(concepts::Inputs {
        corpus,
        doc,
        lexicon,
        cutter: &models.cutter,
        close_cutter: &models.close_cutter,
        settings,
        ranking,
        ranks_kept: reserve.with(ranking.cut_off),
        definitions: &findings.definitions,
        reading,
    });
    let scores = models.concepts.score(&proposals, &tuning);
    let mut listing = concepts::list(&proposals, &scores, &tuning);
    models.relations.link(&proposals, &mut listing, &tuning);
    let Listing { mut concepts, mut listed, .. } = listing;
    let heard = reading.filter(|_| settings.definition_method == Method::Learned);
    let judged = if heard.is_some() { scores.defining(&proposals) } else { Vec::new() };
    let mut definitions = findings.definitions.iter().map(|found| definition(doc, found, heard, &judged)).collect();
    for labelled in labels::in_text(doc, &inputs.labels) {
        labelled.overrule(corpus, &mut definitions, &mut concepts, &mut listed);
    }
    concepts.truncate(reserve.with(listed));
    Outcome { concepts, listed, definitions }
}

/// Where the reader has been, it and the glossary's judges each have as much say in a sentence's score as the
/// definition model, unless the layout has settled it. `judged` is by sentence.
fn definition(
    doc: &Document,
    Attributed { found, pronoun }: &Attributed,
    reading: Option<&Reading>,
    judged: &[f32],
) -> Definition {
    let sentence = &doc.sentences[found.sentence].tokens;
    let reading = reading.filter(|_| !found.reasons.contains(&Reason::Headword));
    let as_read = reading.and_then(|reading| reading.defining(doc.folded_span(sentence.clone())));
    Definition {
        span: doc.span(sentence.clone()),
        score: as_read.map_or(found.score, |as_read| (found.score + as_read + judged[found.sentence]) / 3.0),
        terms: found.terms.iter().map(|term| doc.spelling(term.clone())).collect(),
        list: found.list,
        pronoun: pronoun.clone().map(|tokens| doc.span(tokens)),
        reasons: found.reasons.clone(),
    }
}

/// Those of every chain, in reading order.
pub(super) fn mentions(doc: &Document, resolution: &Resolution) -> Vec<Mention> {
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
