//! Scores English phrases by formula, since there is no English term list that may be trained on.

use super::candidates::Candidate;
use crate::text::{Context, Tag, Tokens};

/// A word that the lexicon lacks is taken to have this spread: a little below the rarest that it lists.
const UNLISTED_SPREAD: f32 = 10.0;
/// A short text is taken to be this long, so that one use of a common word does not look remarkable.
const SHORTEST_TEXT: usize = 1500;

/// Whether a candidate stands in English sentences, and is not a foreign word in Chinese ones.
pub(super) fn is_english(context: &Context, candidate: &Candidate) -> bool {
    let doc = context.doc;
    let in_english = |tokens: Tokens| !doc.is_chinese(&doc.sentences[doc.sentence_of(tokens.start)]);
    candidate.tokens().all(|at| !doc.word(at).chinese) && candidate.each().take(8).all(in_english)
}

/// Multiplies how much a phrase is a noun phrase, how often it stands whole, and how much more this text uses its
/// words than general English does. The result is squeezed into 0 to 1.
pub(super) fn score(context: &Context, candidate: &Candidate) -> f32 {
    let (doc, tokens) = (context.doc, candidate.tokens());
    let noun = |at: usize| doc.tokens.get(at).is_some_and(|token| token.tag.is_nominal()) && !doc.word(at).stop;
    let participle = |at: usize| doc.text_at(at).ends_with("ing") || doc.text_at(at).ends_with("ed");
    let joins = |at: usize, phrase: &Tokens| doc.text_at(at) == "of" && at > phrase.start && noun(at - 1);
    // A field has verbs and adjectives of its own too, so a single word of any open class counts for something.
    let least = if tokens.len() == 1 { 0.5 } else { 0.0 };
    let (mut phrases, mut whole, mut alone) = (0.0, 0.0, 0.0f32);
    for tokens in candidate.each() {
        let modifies =
            |at: usize| noun(at) || doc.tokens[at].tag == Tag::Adjective || participle(at) || joins(at, &tokens);
        let is_phrase = f32::from(noun(tokens.end - 1) && tokens.clone().all(modifies)).max(least);
        let nested = noun(tokens.end) || noun(tokens.start.wrapping_sub(1));
        phrases += is_phrase;
        whole += is_phrase * if nested { 0.4 } else { 1.0 };
        alone += is_phrase * if nested { 0.1 } else { 1.0 };
    }
    if tokens
        .clone()
        .any(|at| doc.word(at).chars < 3 - u32::from(tokens.len() > 1) || doc.tokens[at].tag == Tag::Number)
    {
        return 0.0;
    }
    // The log of the ratio of the two frequencies, in the lexicon's half steps.
    let keyness = |at: usize| {
        let here = 2.0 * libm::log2f(doc.word(at).count as f32 * 2.5e7 / doc.tokens.len().max(SHORTEST_TEXT) as f32);
        (here - f32::from(context.usage(at).spread).max(UNLISTED_SPREAD)).max(1.0)
    };
    // The geometric mean, so that the text's one dominant word does not carry every phrase that it is in.
    let content = tokens.clone().filter(|&at| !doc.word(at).stop);
    let key =
        libm::expf(content.clone().map(|at| libm::logf(keyness(at))).sum::<f32>() / content.count().max(1) as f32);
    // A word is a unit once it stands alone. Several words show that they are one only by recurring.
    let unity =
        if tokens.len() == 1 { alone.min(1.0) + 0.25 * libm::log2f(1.0 + whole) } else { libm::log2f(1.0 + whole) };
    let strength = phrases / candidate.count() as f32 * unity * key / 24.0;
    strength.powi(3) / (1.0 + strength.powi(3))
}
