//! Scores English phrases by formula, since there is no English term list that may be trained on.

use super::candidates::Candidate;
use crate::text::{Context, Tag};

/// The spread of the commonest content words of English.
const EVERYDAY_SPREAD: f32 = 32.0;

/// Whether a candidate stands in English sentences, and is not a foreign word in Chinese ones.
pub(super) fn is_english(context: &Context, candidate: &Candidate) -> bool {
    let doc = context.doc;
    let in_english = |tokens: crate::text::Tokens| !doc.is_chinese(&doc.sentences[doc.sentence_of(tokens.start)]);
    candidate.tokens().all(|at| !doc.word(at).chinese) && candidate.each().take(8).all(in_english)
}

/// Multiplies how much it is a noun phrase, how whole it stands, and how much more this text uses its words than
/// general English does. The result is squeezed into 0 to 1.
pub(super) fn score(context: &Context, candidate: &Candidate) -> f32 {
    let (doc, tokens) = (context.doc, candidate.tokens());
    let noun = |at: usize| doc.tokens.get(at).is_some_and(|token| token.tag.is_nominal()) && !doc.word(at).stop;
    let participle = |at: usize| doc.text_at(at).ends_with("ing") || doc.text_at(at).ends_with("ed");
    let (mut phrases, mut whole) = (0.0, 0.0);
    for tokens in candidate.each() {
        let modifies =
            |at: usize| noun(at) || doc.tokens[at].tag == Tag::Adjective || (at > tokens.start && participle(at));
        if noun(tokens.end - 1) && tokens.clone().all(modifies) {
            phrases += 1.0;
            whole += f32::from(!noun(tokens.end)) * if noun(tokens.start.wrapping_sub(1)) { 0.3 } else { 1.0 };
        }
    }
    if phrases == 0.0 || tokens.clone().any(|at| doc.word(at).chars < 2 || doc.tokens[at].tag == Tag::Number) {
        return 0.0;
    }
    // Both sides are half-steps of log₂, on the lexicon's scale.
    let keyness = |at: usize| {
        let here = 2.0 * libm::log2f(doc.word(at).count as f32 * 2.5e7 / doc.tokens.len().max(20_000) as f32);
        (here - f32::from(context.usage(at).spread).max(14.0)).clamp(1.0, EVERYDAY_SPREAD)
    };
    let key = tokens.clone().map(keyness).sum::<f32>() / tokens.len() as f32
        + tokens.clone().map(keyness).fold(0.0, f32::max);
    let brevity = [1.0, 1.2, 0.8, 0.4].get(tokens.len() - 1).copied().unwrap_or(0.2);
    let strength = brevity * phrases / candidate.count() as f32 * libm::log2f(1.2 + whole) * key * key / 900.0;
    strength * strength / (1.0 + strength * strength)
}
