//! What the wording settles with no model: declared short names, speakers of quotations, and the subject of a definition.

use super::attributes::{Form, Kind, Number};
use super::{Basis, Link, Mention};
use crate::hot::hot;
use crate::text::cues::RENAMING;
use crate::text::{Context, Document, Sentence, Tokens};

/// What may stand before a cue in the same clause.
const LEAD_INS: &[&str] = &["以下", "下文", "通常", "一般", "常", "有时", "也", "或"];
const DEFINING: &[&str] = &["是", "指", "由", "用于", "用来", "表示", "描述"];
/// Verbs whose object becomes the topic.
const INTRODUCING: &[&str] = &[
    "介绍", "讨论", "学习", "认识", "引入", "提出", "看", "讲", "谈", "有", "是", "称为", "叫做", "叫", "使用", "采用",
];
const RARE_SPREAD: u8 = 16;
const LONGEST_NAME: usize = 6;
const LONGEST_QUOTE: usize = 120;

/// If a declaration gives a name that starts at `start`: the token at which the declaration opens, and the name.
pub(super) fn declared_at(doc: &Document, start: usize, sentence: usize) -> Option<(usize, Tokens)> {
    let all = &doc.sentences[sentence].tokens;
    let cue_end = (all.start..start).rfind(|&at| !matches!(doc.text_at(at), "“" | "\"" | "《" | ":"))? + 1;
    if !doc.text_at(cue_end - 1).ends_with(['称', '名', '叫', '为', '作', '做']) {
        return None;
    }
    let is_cue = |&at: &usize| {
        let words = doc.folded(at..cue_end);
        RENAMING.contains(&words.strip_prefix("以下").unwrap_or(words).trim_end_matches(['为', '作', '做']))
    };
    let cue = (cue_end.saturating_sub(3).max(all.start)..cue_end).find(is_cue)?;
    let opening = (all.start..cue).rfind(|&at| !LEAD_INS.contains(&doc.text_at(at)))? + 1;
    let ends = |at: usize| doc.tokens[at].tag.is_break() || matches!(doc.text_at(at), "或" | "或者" | "是");
    let end = (start..all.end).find(|&at| ends(at)).unwrap_or(all.end);
    let name = Some(start..end).filter(|name| (1..=LONGEST_NAME).contains(&name.len()))?;
    name.clone().all(|at| doc.text_at(at) != "的").then_some((opening, name))
}

/// By sentence: whether it has a word of renaming.
pub(super) fn declaring_sentences(doc: &Document) -> Vec<bool> {
    let in_cue: Vec<bool> = doc.words.iter().map(|word| word.text.contains(['称', '名', '叫'])).collect();
    let declares = |sentence: &Sentence| {
        doc.tokens[sentence.tokens.clone()].iter().any(|token| in_cue[token.word as usize])
            && RENAMING.iter().any(|cue| doc.folded(sentence.tokens.clone()).contains(cue))
    };
    doc.sentences.iter().map(hot(declares)).collect()
}

/// The opening mark of the quotation that holds `token`.
pub(super) fn opening_quote(doc: &Document, token: usize) -> Option<usize> {
    let mark = (token.saturating_sub(LONGEST_QUOTE)..token).rfind(|&at| matches!(doc.text_at(at), "“" | "”"))?;
    (doc.text_at(mark) == "“").then_some(mark)
}

/// A sentence that opens with 它是… defines what the text has just brought in, which need not be the subject that
/// an ordinary 它 would continue. This reweighs the links of such a pronoun. It surely refers to something, so
/// their scores are made to add up to nearly 1.
pub(super) fn favour_the_defined(context: &Context, mentions: &[Mention], anaphor: usize, links: &mut [Link]) {
    let (doc, pronoun) = (context.doc, &mentions[anaphor]);
    let all = &doc.sentences[pronoun.sentence].tokens;
    let rest = Some(pronoun.tokens.end..all.end).filter(|rest| !rest.is_empty() && pronoun.tokens.start == all.start);
    let defines = |rest: &Tokens| DEFINING.iter().any(|verb| doc.folded(rest.clone()).starts_with(verb));
    let Some(rest) = rest.filter(|rest| pronoun.form == Form::Thing && defines(rest)) else { return };
    let clause =
        rest.start..rest.clone().skip(1).find(|&at| matches!(doc.text_at(at), "," | "。" | ";")).unwrap_or(all.end);
    for link in links.iter_mut() {
        let other = &mentions[link.antecedent];
        let (tokens, its) = (&other.tokens, &doc.sentences[other.sentence].tokens);
        let before = (its.start..tokens.start)
            .rev()
            .take(3)
            .any(|at| INTRODUCING.iter().any(|verb| doc.text_at(at).ends_with(verb)));
        let same_kind = context.last_char(clause.end - 1) == context.last_char(tokens.end - 1);
        let rare = context.usage(tokens.end - 1).spread < RARE_SPREAD || tokens.len() > 1;
        let factors = [
            (before && tokens.end + 2 >= its.end, 12.0),
            (rare && other.form == Form::Noun, 3.0),
            (other.sentence + 1 < pronoun.sentence, 0.3),
            // A definition does not use its own term.
            (!same_kind && doc.folded(clause.clone()).contains(doc.folded(tokens.clone())), 0.05),
        ];
        link.score = factors.iter().filter(|factor| factor.0).fold(link.score + 0.01, |score, factor| score * factor.1);
    }
    let total = links.iter().map(|link| link.score).sum::<f32>() + 0.05;
    for link in links.iter_mut() {
        link.score /= total;
    }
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
    if !(doc.text_at(verb).ends_with(['说', '道', '称', '问', '答']) || doc.text_at(verb) == "表示") {
        return None;
    }
    let clause = (all.start..verb).rfind(|&at| doc.text_at(at) == ",").unwrap_or(all.start);
    let inside = (0..anaphor).rev().take_while(|&at| mentions[at].tokens.start >= clause);
    inside
        .filter(|&at| {
            mentions[at].tokens.end <= verb && (mentions[at].kind == Kind::Person || mentions[at].form == Form::Human)
        })
        .last()
}
