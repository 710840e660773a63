//! Puts the findings together as an [`Analysis`], in which every place is one in the user's text.

use super::attribution::Attributed;
use super::concepts::{self, Listing, Proposals, Tuning};
use super::reading::Reading;
use super::{Analysis, Definition, Findings, Inputs, Link, Mention, Models, labels, translation};
use crate::input::Corpus;
use crate::methods::coreference::Resolution;
use crate::methods::coreference::paper::PairFeatures;
use crate::methods::definitions::{Method, Reason};
use crate::methods::terms::Ranking;
use crate::text::{Document, is_mostly_traditional};

/// Beside twice the listed concepts, so many more are given their English from a translation.
const ALSO_PAIRED: usize = 20;

pub(super) fn analysis(
    findings: &Findings,
    ranking: &Ranking,
    corpus: &Corpus,
    inputs: &Inputs,
    models: &Models,
    reading: Option<&Reading>,
) -> Analysis {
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
        definitions: &findings.definitions,
        reading,
    });
    let scores = models.concepts.score(&proposals, &tuning);
    let Listing { mut concepts, mut listed } = concepts::list(&proposals, &scores, &tuning);
    let (heard, judged) =
        (reading.filter(|_| settings.definition_method == Method::Learned), scores.defining(&proposals));
    let mut definitions = findings.definitions.iter().map(|found| definition(doc, found, heard, &judged)).collect();
    for labelled in labels::in_text(doc, &inputs.labels) {
        labelled.overrule(corpus, &mut definitions, &mut concepts, &mut listed);
    }
    if settings.is_translated {
        let paired = concepts.len().min(2 * listed + ALSO_PAIRED);
        translation::pair(doc, &models.bilingual.clone().unwrap_or_default(), &mut concepts[..paired]);
    }
    Analysis {
        terms: ranking.terms.clone(),
        concepts: concepts.into_iter().map(Into::into).collect(),
        listed,
        definitions,
        mentions: None,
        sections: doc.sections().to_vec(),
        has_english: doc.has_english,
        is_bilingual: translation::is_bilingual(doc),
        is_traditional: is_mostly_traditional(&doc.text),
        lacks_english: false,
        reading: reading.map(Reading::packed),
    }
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
