//! The JSON of `shuyu analyze`. Offsets count Unicode scalar values. docs/formats.md describes the fields.

use serde_json::{Value, json};

use super::Contents;
use crate::analysis::Analysis;
use crate::input::Corpus;
use crate::input::chapters::Chapter;
use crate::text::span::{ScalarIndex, Span};

const VERSION: u32 = 1;

pub(super) fn write(contents: &Contents, corpus: &Corpus, analysis: &Analysis, threshold: f32) -> String {
    let index = ScalarIndex::new(&corpus.text);
    let place = |span: Span| json!({ "start": index.scalar(span.start), "end": index.scalar(span.end) });
    let rounded = |score: f32| (f64::from(score) * 1e6).round() / 1e6;
    let coverage = &contents.order.listing.coverage;
    let terms = analysis.survey.iter().flat_map(|survey| &survey.terms).map(|term| {
        json!({ "term": term.term, "score": rounded(term.score), "count": term.count, "variants": term.variants, "gloss": term.gloss })
    });
    let definitions = analysis.accepted(threshold).filter(|it| coverage.has_offset(it.span.start)).map(|definition| {
        json!({
            "start": index.scalar(definition.span.start),
            "end": index.scalar(definition.span.end),
            "score": rounded(definition.score),
            "terms": definition.terms,
            "list": definition.list.map(place),
            "pronoun": definition.pronoun.map(place),
        })
    });
    let chains = analysis.chains().into_iter().filter(|chain| coverage.has_offset(chain[0].start));
    let chains = chains.map(|chain| chain.into_iter().map(place).collect::<Value>());
    let chapters = coverage.chapters.iter().map(|Chapter { number, title, span, .. }| {
        json!({ "number": number, "title": title, "start": index.scalar(span.start), "end": index.scalar(span.end) })
    });
    let glossary = contents.rows().zip(&contents.order.pairings).map(|(row, pairing)| {
        json!({
            "term": row.entry.term,
            "variants": row.entry.variants,
            "gloss": row.entry.gloss,
            "pair": pairing.as_ref().map(|it| json!({ "confidence": rounded(it.confidence), "context": it.context })),
            "count": row.entry.occurrences.len(),
            "status": row.entry.status,
            "definition": row.entry.definition,
            "kind_of": row.kind_of,
            "part_of": row.part_of,
            "related": row.related,
            "chapters": coverage.chapters_of(row.entry).iter().map(|&at| coverage.chapters[at].number).collect::<Value>(),
        })
    });
    let [chapters, terms, definitions, chains, glossary]: [Value; 5] =
        [chapters.collect(), terms.collect(), definitions.collect(), chains.collect(), glossary.collect()];
    let text = Value::from(corpus.text.as_str());
    format!(
        r#"{{"version":{VERSION},"text":{text},"chapters":{chapters},"terms":{terms},"definitions":{definitions},"chains":{chains},"glossary":{glossary}}}"#
    ) + "\n"
}
