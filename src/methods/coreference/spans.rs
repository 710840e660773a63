//! The runs of tokens that could be mentions.

use super::attributes::{points, pronoun};
use crate::text::{Document, Tag, Tokens};

const MOST_TOKENS: usize = 7;

/// Pronouns, and compounds with any pointer before them. By start, then by end.
#[inline(never)]
pub(super) fn candidates(doc: &Document, sentence: &Tokens) -> Vec<Tokens> {
    let tag = |at: usize| doc.tokens[at].tag;
    let content = |at: usize| {
        let functional =
            matches!(tag(at), Tag::Pronoun | Tag::Conjunction | Tag::Particle | Tag::Preposition | Tag::Adverb);
        !tag(at).is_break() && !doc.word(at).stop && !functional
    };
    let mut spans = Vec::new();
    for start in sentence.clone() {
        let pointer = points(doc.text_at(start));
        if pronoun(doc.text_at(start)).is_some() || (pointer && doc.word(start).chars > 1) {
            spans.push(start..start + 1);
        }
        if !pointer && !content(start) {
            continue;
        }
        let (mut verbs, mut joined) = (0, false);
        for last in start + usize::from(pointer)..sentence.end.min(start + MOST_TOKENS) {
            let counts = pointer && last <= start + 2 && matches!(tag(last), Tag::Numeral | Tag::Measure);
            let conjunction =
                !joined && last > start && matches!(doc.text_at(last), "和" | "与") && tag(last - 1).is_nominal();
            verbs += usize::from(tag(last) == Tag::Verb);
            joined |= conjunction;
            // A compound has no place word inside it: 飞机上装有… is a clause.
            let clause_like = last > start + 1 && tag(last - 1) == Tag::Locative;
            if verbs > 2
                || clause_like
                || !(content(last) || counts || conjunction || matches!(doc.text_at(last), "·" | "-"))
            {
                break;
            }
            let bare_verb = tag(last) == Tag::Verb && doc.word(last).chars == 1;
            let headless =
                matches!(tag(last), Tag::Locative | Tag::Attributive) || (last == start && tag(last) == Tag::Number);
            if content(last) && !bare_verb && !headless {
                spans.push(start..last + 1);
            }
        }
    }
    spans
}
