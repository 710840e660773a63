//! Where a name ends, and what may follow it without saying anything of it.

use crate::text::{Document, Tag, Tokens};

/// In tokens.
pub const LONGEST_NAME: usize = 9;
/// A foreign word of so many letters after a Chinese name is its English, and no part of it.
const SHORTEST_ENGLISH: u32 = 4;

pub fn is_colon(doc: &Document, token: usize) -> bool {
    matches!(doc.text_at(token), ":" | "\t" | "—" | "——" | "–" | "-")
}

/// The name that starts here, if one could: the words up to the next mark, without quotation marks, its English and
/// its symbol.
pub fn name_from(doc: &Document, start: usize, limit: usize) -> Option<Tokens> {
    let start = start + usize::from(start < limit && matches!(doc.text_at(start), "“" | "【" | "["));
    let touches = |at: usize| doc.span(at - 1..at).end == doc.span(at..at + 1).start;
    let joins = |at: usize| at > start && at + 1 < limit && matches!(doc.text_at(at), "-" | "/" | "·") && touches(at);
    let opens_aside = |at: usize| {
        let is_foreign = !doc.word(at).chinese && doc.tokens[at].tag != Tag::Number;
        let is_word = doc.word(at).chars >= SHORTEST_ENGLISH;
        let is_symbol = || !doc.is_capitalised(at) && (at + 1 == limit || !doc.word(at + 1).chinese);
        at > start && is_foreign && doc.word(at - 1).chinese && (is_word || is_symbol())
    };
    let reach = limit.min(start + LONGEST_NAME + 1);
    let end = (start..reach).find(|&at| (doc.tokens[at].tag.is_break() && !joins(at)) || opens_aside(at));
    Some(start..end.unwrap_or(reach)).filter(|name| (1..=LONGEST_NAME).contains(&name.len()))
}

/// The first token after what may follow a name without saying anything of it: its English, brackets, a symbol.
pub fn after_asides(doc: &Document, mut at: usize, limit: usize) -> usize {
    while at < limit {
        let is_english = !doc.word(at).chinese && !doc.tokens[at].tag.is_break();
        match doc.bracket_at(at, limit) {
            Some(inside) => at = inside.end + 1,
            None if is_english || matches!(doc.text_at(at), "”" | "】" | "]") || doc.tokens[at].tag == Tag::Opaque => {
                at += 1
            }
            None => break,
        }
    }
    at
}
