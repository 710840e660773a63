//! Scores a meaning under its headword as if the two were typed on one line, with a colon between them.

use super::{Found, Reason};
use crate::text::{Context, Document, Headword, Shape};

/// The least score of a meaning whose layout says that it is one.
const DECLARED: f32 = 0.9;
/// A heading more often stands over prose than over its definition.
const UNDER_HEADING: f32 = 0.8;

/// `judge` scores the sentences of a text.
pub(super) fn attach(context: &Context, found: &mut Vec<Found>, judge: impl Fn(&Context) -> Vec<Found>) {
    let doc = context.doc;
    // A sentence that names the term itself needs no headword.
    let is_needed = |headword: &&Headword| {
        let (term, meaning) = (doc.folded(headword.term.clone()), doc.folded(headword.meaning.clone()));
        headword.shape >= Shape::Row || !meaning.starts_with(term)
    };
    let headwords: Vec<&Headword> = doc.headwords.iter().filter(is_needed).collect();
    if headwords.is_empty() {
        return;
    }
    let (mut retyped, mut starts) = (String::new(), Vec::new());
    for headword in &headwords {
        starts.push(retyped.len() as u32);
        let meaning = doc.folded(headword.meaning.clone()).trim_end_matches('。');
        retyped.extend([doc.folded(headword.term.clone()), "：", meaning, "。\n"]);
    }
    let retyped = Document::plain(&retyped, &doc.dictionary);
    let mut scores = vec![0.0f32; headwords.len()];
    for verdict in judge(&Context::new(&retyped, context.lexicon)) {
        let start = retyped.span(retyped.sentences[verdict.sentence].tokens.clone()).start;
        let at = starts.partition_point(|&line| line <= start) - 1;
        let is_of_headword = verdict.terms.first().is_none_or(|term| {
            term.start < retyped.sentences[verdict.sentence].tokens.start + headwords[at].term.len()
        });
        scores[at] = scores[at].max(if is_of_headword { verdict.score } else { 0.0 });
    }
    let judged = found.len();
    for (headword, as_typed) in headwords.into_iter().zip(scores) {
        let score = match headword.shape {
            Shape::Clause | Shape::GlossaryRow => as_typed.max(DECLARED),
            Shape::Heading | Shape::Line if headword.english.is_none() => as_typed * UNDER_HEADING,
            _ => as_typed,
        };
        let (sentence, terms, list) =
            (headword.sentence, vec![headword.term.clone()], super::structure::list_after(doc, headword.sentence));
        let own = Found { sentence, score, terms, topic: None, list, reasons: vec![Reason::Headword] };
        match found[..judged].binary_search_by_key(&sentence, |found| found.sentence) {
            Ok(at) if found[at].terms.is_empty() || headword.shape >= Shape::Row => {
                found[at] = Found { score: score.max(found[at].score), ..own }
            }
            Ok(at) if found[at].score < score => found[at] = own,
            Ok(_) => {}
            Err(_) => found.push(own),
        }
    }
    found.sort_by_key(|found| found.sentence);
}
