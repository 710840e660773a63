//! Where the sentences of a paragraph end.

use super::document::{Document, Tokens};
use super::tag::Tag;

/// A sentence with no full stop is cut by this many tokens: at a semicolon or comma if it has one.
const LONGEST: usize = 160;
/// A full stop inside brackets ends nothing if they close within this many tokens.
const LONGEST_ASIDE: usize = 40;
const ABBREVIATIONS: &[&str] = &["e.g", "i.e", "al", "fig", "eq", "no", "dr", "mr", "mrs", "prof", "vs", "cf", "st"];

#[inline(never)]
pub(super) fn split(doc: &Document, paragraph: Tokens) -> Vec<Tokens> {
    let mut sentences = Vec::new();
    let (mut start, mut at) = (paragraph.start, paragraph.start);
    while at < paragraph.end {
        if doc.text_at(at) == "(" {
            let reach = paragraph.end.min(at + LONGEST_ASIDE).min(start + LONGEST);
            at = (at..reach).find(|&close| doc.text_at(close) == ")").unwrap_or(at);
        }
        let stops = ends_sentence(doc, at, paragraph.clone());
        at += 1;
        if stops {
            let trailing = |at: usize| match doc.text_at(at) {
                "”" | ")" | "》" | "'" | "。" | "!" | "?" | "." | "…" => true,
                "\"" => (start..at).filter(|&earlier| doc.text_at(earlier) == "\"").count() % 2 == 1,
                _ => false,
            };
            at = (at..paragraph.end.min(at + 8)).find(|&at| !trailing(at)).unwrap_or(paragraph.end.min(at + 8));
        } else if at - start >= LONGEST {
            let last = |mark: &str| (start + LONGEST / 4..at).rfind(|&at| doc.text_at(at) == mark);
            at = last(";").or_else(|| last(",")).map_or(start + LONGEST / 2, |mark| mark + 1);
        } else if at < paragraph.end {
            continue;
        }
        sentences.push(start..at);
        start = at;
    }
    sentences
}

fn ends_sentence(doc: &Document, at: usize, paragraph: Tokens) -> bool {
    match doc.text_at(at) {
        // A question that is quoted in the middle of a sentence does not end it.
        "!" | "?" if at + 2 < paragraph.end && doc.text_at(at + 1) == "”" => {
            let opening = (paragraph.start..at).rev().take(LONGEST_ASIDE).find(|&at| doc.text_at(at) == "“");
            opening.is_none_or(|opening| opening == paragraph.start || doc.tokens[opening - 1].tag.is_break())
        }
        "。" | "!" | "?" => true,
        "." if at > paragraph.start && at + 1 < paragraph.end => {
            let (before, after) = (doc.text_at(at - 1), at + 1);
            let foreign = |at: usize| doc.tokens[at].tag == Tag::Foreign;
            let initial = foreign(at - 1) && before.len() == 1 && foreign(after);
            let runs_on = foreign(at - 1) && foreign(after) && !doc.is_capitalised(after);
            !(initial || runs_on || ABBREVIATIONS.contains(&before) || doc.text_at(after) == ".")
        }
        _ => false,
    }
}
