//! Makes one entry of a term, its other spellings, its abbreviation, its English gloss and its short names.

use rustc_hash::FxHashMap;

use super::Term;
use super::candidates::Candidates;
use crate::span::Span;
use crate::text::{Document, Tag, Tokens};

/// The most words before a bracket that its gloss may belong to.
const LONGEST_GLOSSED: usize = 10;

#[derive(Default)]
pub(super) struct Merges {
    /// By candidate: those merged into it.
    members: FxHashMap<usize, Vec<usize>>,
    glosses: FxHashMap<usize, Tokens>,
}

/// Sets the score of each merged candidate to 0, and gives its entry the better of the two.
pub(super) fn merge(doc: &Document, candidates: &Candidates, scores: &mut [f32]) -> Merges {
    let (mut merges, mut pairs) = (Merges::default(), candidates.aliases.clone());
    for sentence in &doc.sentences {
        for open in sentence.tokens.clone().skip(1) {
            let Some(inside) = doc.bracket_at(open, sentence.tokens.end).filter(|inside| !inside.is_empty()) else {
                continue;
            };
            let end = if doc.text_at(open - 1) == "”" { open - 1 } else { open };
            if end > 0 && is_abbreviation(doc, end - 1..end) && doc.word(inside.start).chinese {
                // RVR（跑道视程）
                let full = candidates.find(doc, inside.clone()).filter(|_| fit(doc, inside, end - 1..end) == 1.0);
                pairs.extend(full.zip(candidates.find(doc, end - 1..end)));
                continue;
            }
            let parts = foreign_parts(doc, inside);
            let (short, long): (Vec<_>, Vec<_>) =
                parts.into_iter().partition(|part| is_abbreviation(doc, part.clone()));
            let Some(guide) = long.first().or(short.first()) else { continue };
            let starts = end.saturating_sub(LONGEST_GLOSSED).max(sentence.tokens.start)..end;
            let owners = starts.filter_map(|start| {
                let at = candidates.find(doc, start..end)?;
                Some((at, scores[at].sqrt() * fit(doc, start..end, guide.clone())))
            });
            let Some((owner, _)) = owners.filter(|owner| owner.1 > 0.0).max_by(|a, b| a.1.total_cmp(&b.1)) else {
                continue;
            };
            if let Some(gloss) = long.first() {
                merges.glosses.entry(owner).or_insert(gloss.clone());
            }
            let others = short.iter().take(1).chain(long.first());
            pairs.extend(others.filter_map(|other| Some((owner, candidates.find(doc, other.clone())?))));
        }
    }
    pairs.sort_by(|a, b| scores[b.0].total_cmp(&scores[a.0]));
    for (owner, member) in pairs {
        let free = scores[owner] > 0.0 && !merges.members.contains_key(&member) && !candidates.all[member].known;
        let taken = scores[member] < 0.0;
        if owner != member && free && !taken {
            scores[owner] = scores[owner].max(std::mem::replace(&mut scores[member], -1.0));
            merges.members.entry(owner).or_default().push(member);
        }
    }
    scores.iter_mut().for_each(|score| *score = score.max(0.0));
    merges
}

/// The runs of foreign words between the commas of a bracket. Nothing if it is a citation or a remark in Chinese.
fn foreign_parts(doc: &Document, inside: Tokens) -> Vec<Tokens> {
    let places: Vec<usize> = inside.collect();
    if places.iter().any(|&at| doc.tokens[at].tag == Tag::Number && doc.word(at).chars == 4) {
        return Vec::new();
    }
    let lead_in = |at: usize| matches!(doc.text_at(at), "简称" | "缩写" | "英语" | "英文" | "为" | ":");
    let parts = places.split(|&at| matches!(doc.text_at(at), "," | ";" | "、")).filter_map(|part| {
        let part = *part.iter().find(|&&at| !lead_in(at))?..part.last()? + 1;
        let wordy =
            |at: usize| !doc.word(at).chinese && (!doc.tokens[at].tag.is_break() || "'-/".contains(doc.text_at(at)));
        let lettered = doc.folded(part.clone()).chars().filter(char::is_ascii_alphabetic).count();
        let spelled_out = lettered > 3 || (lettered > 1 && is_abbreviation(doc, part.clone()));
        (part.clone().all(wordy) && spelled_out).then_some(part)
    });
    parts.collect()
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
    let words =
        if short { doc.word(gloss.start).chars as usize } else { doc.folded(gloss.clone()).split([' ', '-']).count() };
    if phrase.clone().all(|at| !doc.word(at).chinese) {
        let initials = doc.folded(phrase).split([' ', '-']).filter_map(|word| word.chars().next());
        return f32::from(short && initials.eq(doc.text_at(gloss.start).chars()));
    }
    let characters: u32 = phrase.map(|at| if doc.word(at).chinese { doc.word(at).chars } else { 2 }).sum();
    match characters as f32 / words as f32 {
        ..0.9 => 0.0,
        ..1.3 => 0.4,
        ..3.1 => 1.0,
        _ => 0.4,
    }
}

impl Merges {
    pub fn term(&self, doc: &Document, candidates: &Candidates, at: usize, score: f32) -> Term {
        let (own, members) = (&candidates.all[at], self.members.get(&at).map_or(&[][..], Vec::as_slice));
        let gloss = self.glosses.get(&at);
        let mut occurrences: Vec<Span> = own.each().map(|tokens| doc.span(tokens)).collect();
        let mut variants = spellings(doc, own.each().zip(occurrences.iter().copied()));
        let term = variants.remove(0);
        for member in members.iter().map(|&member| &candidates.all[member]) {
            let placed = || member.each().map(|tokens| (tokens.clone(), doc.span(tokens)));
            let in_brackets =
                |tokens: &Tokens| doc.tokens.get(tokens.end).is_some_and(|_| doc.text_at(tokens.end) == ")");
            let before = occurrences.len();
            occurrences.extend(placed().filter(|(tokens, _)| !in_brackets(tokens)).map(|(_, span)| span));
            // A gloss that is never used on its own is no spelling of the term.
            if occurrences.len() > before
                || gloss.is_none_or(|gloss| doc.folded(gloss.clone()) != doc.folded(member.tokens()))
            {
                variants.extend(spellings(doc, placed()));
            }
        }
        // A short name inside the full one is not another occurrence.
        occurrences.sort_by_key(|span| (span.start, std::cmp::Reverse(span.end)));
        occurrences.dedup_by(|later, earlier| later.overlaps(*earlier));
        let key = |at: usize| candidates.key(doc, candidates.all[at].tokens()).into_owned();
        let (merged, gloss) =
            (members.iter().map(|&member| key(member)).collect(), gloss.map(|gloss| doc.spelling(gloss.clone())));
        Term { key: key(at), term, score, variants, merged, gloss, occurrences }
    }
}

/// The distinct spellings, commonest first.
fn spellings(doc: &Document, occurrences: impl Iterator<Item = (Tokens, Span)>) -> Vec<String> {
    let (mut found, mut by_source) = (Vec::<(String, usize)>::new(), FxHashMap::default());
    for (tokens, span) in occurrences {
        let at = *by_source.entry(span.of(&doc.text)).or_insert_with(|| {
            let spelling = doc.spelling(tokens);
            found.iter().position(|known| known.0 == spelling).unwrap_or_else(|| {
                found.push((spelling, 0));
                found.len() - 1
            })
        });
        found[at].1 += 1;
    }
    found.sort_by_key(|spelling| std::cmp::Reverse(spelling.1));
    found.into_iter().map(|spelling| spelling.0).collect()
}
