//! Links that the wording settles with no model: declared short names, and the speakers of quotations.

use super::attributes::{Form, Kind, Number};
use super::{Basis, Link, Mention};
use crate::text::{Document, Tokens};

const CUES: &[&str] = &["简称", "又称", "亦称", "也称", "或称", "又名", "又叫", "俗称", "也叫", "又被称"];
/// What may stand before a cue in the same clause.
const LEAD_INS: &[&str] = &["以下", "下文", "通常", "一般", "常", "有时", "也", "或"];
const LONGEST_NAME: usize = 6;
const LONGEST_QUOTE: usize = 120;

/// If a declaration gives a name that starts at `start`: the token at which the declaration opens, and the name.
pub(super) fn declared_at(doc: &Document, start: usize, sentence: usize) -> Option<(usize, Tokens)> {
    let all = &doc.sentences[sentence].tokens;
    let cue_end = (all.start..start).rfind(|&at| !matches!(doc.text_at(at), "“" | "\"" | "《" | ":"))? + 1;
    doc.text_at(cue_end - 1).ends_with(['称', '名', '叫', '为', '作', '做']).then_some(())?;
    let is_cue = |&at: &usize| {
        let words = doc.folded(at..cue_end);
        CUES.contains(&words.strip_prefix("以下").unwrap_or(words).trim_end_matches(['为', '作', '做']))
    };
    let cue = (cue_end.saturating_sub(3).max(all.start)..cue_end).find(is_cue)?;
    let opening = (all.start..cue).rfind(|&at| !LEAD_INS.contains(&doc.text_at(at)))? + 1;
    let ends = |at: usize| doc.tokens[at].tag.is_break() || matches!(doc.text_at(at), "或" | "或者" | "是");
    let end = (start..all.end).find(|&at| ends(at)).unwrap_or(all.end);
    let name = Some(start..end).filter(|name| (1..=LONGEST_NAME).contains(&name.len()))?;
    name.clone().all(|at| doc.text_at(at) != "的").then_some((opening, name))
}

/// The opening mark of the quotation that holds `token`.
pub(super) fn opening_quote(doc: &Document, token: usize) -> Option<usize> {
    let mark = (token.saturating_sub(LONGEST_QUOTE)..token).rfind(|&at| matches!(doc.text_at(at), "“" | "”"))?;
    (doc.text_at(mark) == "“").then_some(mark)
}

pub(super) fn certain_link(doc: &Document, mentions: &[Mention], anaphor: usize) -> Option<Link> {
    let mention = &mentions[anaphor];
    let (antecedent, basis) = match mention.form {
        Form::Noun => (full_name(doc, mentions, anaphor)?, Basis::Declared),
        Form::First if mention.number == Some(Number::Singular) => (speaker(doc, mentions, anaphor)?, Basis::Speaker),
        _ => return None,
    };
    Some(Link { antecedent, score: 1.0, basis })
}

/// The mention that ends where the declaration opens, but for punctuation and a bracketed gloss. Before a comma it
/// must also open its clause: in "A是一种B，又称C", C names A.
fn full_name(doc: &Document, mentions: &[Mention], anaphor: usize) -> Option<usize> {
    let short = &mentions[anaphor];
    let (opening, _) = declared_at(doc, short.tokens.start, short.sentence).filter(|found| found.1 == short.tokens)?;
    let all = &doc.sentences[short.sentence].tokens;
    let after_comma = doc.text_at(opening - 1) == ",";
    let mut end = opening;
    while end > all.start && doc.tokens[end - 1].tag.is_break() {
        let open = (all.start..end).rfind(|&at| doc.text_at(at) == "(").filter(|_| doc.text_at(end - 1) == ")");
        end = open.unwrap_or(end - 1);
    }
    let mut earlier = (0..anaphor).rev().take_while(|&at| mentions[at].sentence == short.sentence);
    let full = earlier.find(|&at| mentions[at].tokens.end == end && mentions[at].form == Form::Noun)?;
    let start = mentions[full].tokens.start;
    let opens_clause = start == all.start || doc.tokens[start - 1].tag.is_break();
    // One of a list, or the tail of a longer phrase, is not what the short name stands for.
    let listed = start > all.start && matches!(doc.text_at(start - 1), "、" | "和" | "及" | "或" | "或者" | "的");
    (!listed && (opens_clause || !after_comma)).then_some(full)
}

/// The first person named in the clause that introduces the quotation.
fn speaker(doc: &Document, mentions: &[Mention], anaphor: usize) -> Option<usize> {
    let mark = opening_quote(doc, mentions[anaphor].tokens.start)?;
    let all = &doc.sentences[doc.sentence_of(mark)].tokens;
    let verb = (all.start..mark).rfind(|&at| !doc.tokens[at].tag.is_break())?;
    (doc.text_at(verb).ends_with(['说', '道', '称', '问', '答']) || doc.text_at(verb) == "表示").then_some(())?;
    let clause = (all.start..verb).rfind(|&at| doc.text_at(at) == ",").unwrap_or(all.start);
    let inside = (0..anaphor).rev().take_while(|&at| mentions[at].tokens.start >= clause);
    inside
        .filter(|&at| {
            mentions[at].tokens.end <= verb && (mentions[at].kind == Kind::Person || mentions[at].form == Form::Human)
        })
        .last()
}
