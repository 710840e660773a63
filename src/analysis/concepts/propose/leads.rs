//! Names that the text sets apart by its layout or by a cue. They are found by their edges alone, so a rare name, or
//! one with 的 or a verb in it, is found as easily as a common one.

use super::text::Text;
use crate::analysis::blocks::{HeadShape, LONGEST_NAME, after_asides, name_from};
use crate::methods::definitions::cues::Cue;
use crate::text::{Document, Tag, Tokens};

/// Most sentences with 是 are no definitions, so only a short subject is taken before it.
const LONGEST_BEFORE_BEING: usize = 5;

/// How the text sets a name apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lead {
    /// A line, or a heading, of its own.
    Alone,
    /// X：…
    Colon,
    Emphasis,
    /// …称为X, 所谓X
    Named,
    /// X是指…, X是…
    Subject,
}

/// Whether the words could be a name at all.
fn is_name_like(doc: &Document, name: &Tokens) -> bool {
    if name.is_empty() || name.len() > LONGEST_NAME {
        return false;
    }
    let is_glue =
        |at: usize| doc.word(at).stop && matches!(doc.tokens[at].tag, Tag::Particle | Tag::Pronoun | Tag::Conjunction);
    let is_clause =
        name.clone().any(|at| matches!(doc.text_at(at), "是" | "是指" | "了" | "我们" | "可以" | "这" | "该" | "如下"));
    let has_content = name.clone().any(|at| !doc.word(at).stop && doc.text_at(at).contains(char::is_alphabetic));
    has_content && !is_clause && !is_glue(name.start) && !is_glue(name.end - 1)
}

/// The names after a cue such as 称为, and the others that 或 adds.
fn named_after(text: &Text, cue: usize, limit: usize, found: &mut Vec<(Tokens, Lead)>) {
    let doc = text.doc;
    let mut start = (cue + 1..limit).find(|&at| !matches!(doc.text_at(at), "为" | "作" | "做" | "之" | "的" | ":"));
    while let Some(mut name) = start.and_then(|start| name_from(doc, start, limit)) {
        let ends_name =
            |&at: &usize| doc.text_at(at).starts_with('或') || matches!(text.cue(at), Cue::Meaning | Cue::Being);
        name.end = name.clone().find(ends_name).unwrap_or(name.end);
        let next = after_asides(doc, name.end, limit);
        start = (next < limit && matches!(doc.text_at(next), "或" | "或者" | "、")).then_some(next + 1);
        found.push((name, Lead::Named));
    }
}

/// The name that a clause opens with, if a colon or a cue such as 是指 follows it.
fn opening(text: &Text, start: usize, sentence: &Tokens) -> Option<(Tokens, Lead)> {
    let doc = text.doc;
    let reach = sentence.end.min(start + LONGEST_NAME + 1);
    let cue =
        (start..reach).find(|&at| matches!(text.cue(at), Cue::Meaning | Cue::Renaming) || doc.text_at(at) == "是");
    let name = name_from(doc, start, cue.unwrap_or(sentence.end))?;
    let mut next = after_asides(doc, name.end, sentence.end);
    next += usize::from(next + 1 < sentence.end && doc.text_at(next) == ",");
    let opens_statement = start == sentence.start || doc.text_at(start - 1) == ";";
    if next + 2 >= sentence.end {
        None
    } else if doc.text_at(next) == ":" {
        opens_statement.then_some((name, Lead::Colon))
    } else if matches!(text.cue(next), Cue::Meaning | Cue::Renaming) {
        Some((name, Lead::Subject))
    } else {
        let is_being = matches!(doc.text_at(next), "是" | "就是" | "即") && name.len() <= LONGEST_BEFORE_BEING;
        (is_being && opens_statement).then_some((name, Lead::Subject))
    }
}

#[inline(never)]
fn in_sentence(text: &Text, sentence: &Tokens, found: &mut Vec<(Tokens, Lead)>) {
    let is_defining = sentence.clone().any(|at| text.cue(at).is_link());
    found.extend(opening(text, sentence.start, sentence));
    for at in sentence.start..sentence.end - 1 {
        if matches!(text.cue(at), Cue::Naming | Cue::Renaming | Cue::SoCalled) {
            named_after(text, at, sentence.end, found);
        } else if text.doc.tokens[at].tag == Tag::Punctuation {
            let mark = text.doc.text_at(at);
            if mark == ";" || (is_defining && mark == ",") {
                found.extend(opening(text, at + 1, sentence));
            }
        }
    }
}

pub fn find(text: &Text) -> Vec<(Tokens, Lead)> {
    let (doc, mut found) = (text.doc, Vec::new());
    for head in text.blocks.all.iter().filter_map(|block| block.head.as_ref()) {
        match head.shape {
            HeadShape::Alone => found.push((head.name.clone(), Lead::Alone)),
            HeadShape::BeforeColon => found.push((head.name.clone(), Lead::Colon)),
            HeadShape::Emphasised => {}
        }
    }
    for emphasised in doc.emphasis.iter().map(|&span| doc.tokens_in(span)).filter(|tokens| !tokens.is_empty()) {
        let name = name_from(doc, emphasised.start, emphasised.end);
        let whole = name.filter(|name| after_asides(doc, name.end, emphasised.end) == emphasised.end);
        found.extend(whole.map(|name| (name, Lead::Emphasis)));
    }
    let mut by_cues = Vec::new();
    for sentence in &doc.sentences {
        in_sentence(text, &sentence.tokens, &mut by_cues);
    }
    for (words, lead) in by_cues {
        // 甲和乙是指… defines two names.
        match (words.start + 1..words.end.saturating_sub(1)).find(|&at| matches!(doc.text_at(at), "和" | "与" | "及"))
        {
            Some(and) => found.extend([(words.start..and, lead), (and + 1..words.end, lead)]),
            None => found.push((words, lead)),
        }
    }
    found.retain(|(name, _)| is_name_like(doc, name) && doc.is_chinese(&doc.sentences[doc.sentence_of(name.start)]));
    found.sort_by_key(|(name, _)| name.start);
    found
}
