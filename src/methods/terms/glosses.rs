//! Finds what brackets say of the term before them: 跑道视程（runway visual range，RVR）, or RVR（跑道视程）.

use super::candidates::Candidates;
use crate::hot::hot;
use crate::text::cues::RENAMING;
use crate::text::{Document, Headword, Tag, Tokens, is_stop_word};

/// The most words before a bracket that its gloss may belong to.
const LONGEST_GLOSSED: usize = 10;
/// A phrase takes a gloss only if it is this sure to be the one meant, and this likely to be a term at all.
const LEAST_SURE: f32 = 0.35;
const LEAST_SCORE: f32 = 0.02;

pub(super) struct Glossed {
    /// A candidate.
    pub owner: usize,
    pub gloss: Option<Tokens>,
    pub abbreviation: Option<Tokens>,
    sureness: f32,
}

/// Surest first.
pub(super) fn find(doc: &Document, candidates: &Candidates, scores: &[f32]) -> Vec<Glossed> {
    let opening = doc.words.iter().position(|word| &*word.text == "(");
    let brackets = (0..doc.tokens.len()).filter(|&at| Some(doc.tokens[at].word as usize) == opening);
    let brackets = brackets
        .map(|open| (&doc.sentences[doc.sentence_of(open)].tokens, open))
        .filter(|(all, open)| *open > all.start);
    let read = |(all, open): (&Tokens, usize)| {
        let inside = doc.bracket_at(open, all.end).filter(|inside| !inside.is_empty())?;
        let end = Some(open - usize::from(doc.text_at(open - 1) == "”")).filter(|&end| end > all.start)?;
        if is_abbreviation(doc, end - 1..end) && doc.word(inside.start).chinese {
            let owner = candidates.find(doc, inside.clone()).filter(|_| fit(doc, inside, end - 1..end) == 1.0)?;
            return Some(Glossed { owner, gloss: None, abbreviation: Some(end - 1..end), sureness: 0.5 });
        }
        let (short, long): (Vec<_>, Vec<_>) =
            foreign_parts(doc, inside).into_iter().partition(|part| is_abbreviation(doc, part.clone()));
        // Several of either kind are a list of examples.
        let guide = long.first().or(short.first()).filter(|_| short.len() < 2 && long.len() < 2)?;
        let owners = (end.saturating_sub(LONGEST_GLOSSED).max(all.start)..end).filter_map(|start| {
            let sureness = wholeness(doc, start..end, all) * fit(doc, start..end, guide.clone());
            Some((
                candidates
                    .find(doc, start..end)
                    .filter(|&owner| sureness >= LEAST_SURE && scores[owner] >= LEAST_SCORE)?,
                sureness,
            ))
        });
        let worth = |&(owner, sureness): &(usize, f32)| scores[owner].sqrt() * sureness;
        let (owner, sureness) = owners.max_by(|a, b| worth(a).total_cmp(&worth(b)))?;
        let abbreviation =
            short.into_iter().find(|short| fit(doc, candidates.all[owner].tokens(), short.clone()) > 0.0);
        Some(Glossed { owner, gloss: long.first().cloned(), abbreviation, sureness })
    };
    let mut found: Vec<Glossed> = brackets.filter_map(hot(read)).collect();
    let beside = |headword: &Headword| {
        let (owner, english) = (candidates.find(doc, headword.term.clone())?, headword.english.clone()?);
        let (abbreviation, gloss) =
            if is_abbreviation(doc, english.clone()) { (Some(english), None) } else { (None, Some(english)) };
        Some(Glossed { owner, gloss, abbreviation, sureness: 2.0 })
    };
    found.extend(doc.headwords.iter().filter_map(beside));
    found.sort_by(|a, b| b.sureness.total_cmp(&a.sureness));
    found
}

/// The English in the bracket after a phrase that is known to be a whole name.
pub fn gloss_after(doc: &Document, name: Tokens) -> Option<String> {
    let limit = doc.sentences[doc.sentence_of(name.start)].tokens.end;
    let open = name.end + usize::from(name.end < limit && doc.text_at(name.end) == "”");
    let mut parts = foreign_parts(doc, doc.bracket_at(open, limit)?);
    parts.retain(|part| !is_abbreviation(doc, part.clone()));
    match parts.as_slice() {
        [gloss] if fit(doc, name, gloss.clone()) > 0.0 => Some(doc.spelling(gloss.clone())),
        _ => None,
    }
}

/// How sure it is that a phrase is all that the bracket speaks of. In 无监督学习（unsupervised learning）,
/// 监督学习 is not.
fn wholeness(doc: &Document, phrase: Tokens, sentence: &Tokens) -> f32 {
    let span = doc.span(phrase.clone());
    if let Some(&emphasised) = span.among(&doc.emphasis).last() {
        return if emphasised == span { 2.0 } else { 0.0 };
    }
    if phrase.start == sentence.start || !doc.word(phrase.end - 1).chinese {
        return 1.0;
    }
    let (tag, word) = (doc.tokens[phrase.start - 1].tag, doc.word(phrase.start - 1));
    match tag {
        _ if matches!(&*word.text, "/" | "-") => 0.0,
        _ if &*word.text == "的" => 0.5,
        _ if word.stop => 1.0,
        // A prefix such as 非 or 无, whatever its tag.
        _ if word.chinese && word.chars == 1 => 0.0,
        Tag::Punctuation | Tag::Number | Tag::Pronoun | Tag::Preposition | Tag::Conjunction => 1.0,
        Tag::Verb | Tag::Measure | Tag::Numeral if word.chars > 1 => 0.4,
        _ => 0.0,
    }
}

/// The runs of foreign words between the commas of a bracket. Nothing if it is a citation or a remark in Chinese.
fn foreign_parts(doc: &Document, inside: Tokens) -> Vec<Tokens> {
    let places: Vec<usize> = inside.collect();
    if places.iter().any(|&at| doc.tokens[at].tag == Tag::Number && doc.word(at).chars == 4) {
        return Vec::new();
    }
    let lead_in = |at: usize| {
        RENAMING.contains(&doc.text_at(at)) || matches!(doc.text_at(at), "缩写" | "英语" | "英文" | "为" | ":")
    };
    let parts = places.split(|&at| matches!(doc.text_at(at), "," | ";" | "、")).filter_map(|part| {
        let part = *part.iter().find(|&&at| !lead_in(at))?..part.last()? + 1;
        let wordy =
            |at: usize| !doc.word(at).chinese && (!doc.tokens[at].tag.is_break() || "'-/".contains(doc.text_at(at)));
        let lettered = doc.folded(part.clone()).chars().filter(char::is_ascii_alphabetic).count();
        let spelled_out = lettered > 3 && !is_product_name(&doc.spelling(part.clone()));
        (part.clone().all(wordy) && (spelled_out || is_abbreviation(doc, part.clone()))).then_some(part)
    });
    parts.collect()
}

/// One word with a capital or a digit inside it, such as AlexNet or word2vec, names an instance and translates nothing.
pub fn is_product_name(spelling: &str) -> bool {
    let inner_mark = spelling.chars().skip(1).any(|c| c.is_uppercase() || c.is_numeric());
    !spelling.contains([' ', '-']) && spelling.contains(char::is_lowercase) && inner_mark
}

fn is_abbreviation(doc: &Document, tokens: Tokens) -> bool {
    if tokens.len() != 1 || doc.word(tokens.start).chinese {
        return false;
    }
    let spelling = doc.spelling(tokens);
    let [upper, lower] =
        [char::is_uppercase, char::is_lowercase].map(|case| spelling.chars().filter(|&c| case(c)).count());
    (2..=6).contains(&upper) && upper > lower
}

/// From 0 to 1: how well the length of a phrase suits its gloss or abbreviation.
fn fit(doc: &Document, phrase: Tokens, gloss: Tokens) -> f32 {
    let short = is_abbreviation(doc, gloss.clone());
    let words = if short {
        doc.word(gloss.start).chars as usize
    } else {
        doc.folded(gloss.clone()).split([' ', '-']).filter(|word| !is_stop_word(word)).count()
    };
    if phrase.clone().all(|at| !doc.word(at).chinese) {
        let initials = doc.folded(phrase).split([' ', '-']).filter_map(|word| word.chars().next());
        return f32::from(short && initials.eq(doc.text_at(gloss.start).chars()));
    }
    let characters: u32 = phrase.map(|at| if doc.word(at).chinese { doc.word(at).chars } else { 2 }).sum();
    match characters as f32 / words.max(1) as f32 {
        ..0.9 => 0.0,
        ..1.3 => 0.4,
        ..3.1 => 1.0,
        _ => 0.4,
    }
}
