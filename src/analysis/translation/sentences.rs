//! The aligned sentences as pairs. One sentence may be translated by several, and several by one.

use serde::{Deserialize, Serialize};

use super::alignment::Match;
use super::is_english;
use crate::learn::sigmoid;
use crate::text::span::Span;
use crate::text::{Document, ends_sentence};

/// A translation takes in at most so many sentences after it that translate no other.
const MOST_ADDED: usize = 2;
/// Two sentences follow each other if their translations are no more than so many apart.
const IN_STEP: usize = 4;
/// The log odds that a pair is right: with nothing for it, for the root of its likeness, and for each neighbour in step.
const ODDS: [f32; 3] = [-4.0, 9.0, 0.9];
/// What is taken from them where a whole sentence is matched with a title, which shares its words.
const AGAINST_TITLE: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SentencePair {
    pub chinese: Span,
    pub english: Span,
    /// The chance that one translates the other.
    pub confidence: f32,
}

/// Whether English has no final stop, and several long words that all have capitals.
fn is_title(english: &str) -> bool {
    let long: Vec<&str> = english.split_whitespace().filter(|word| word.len() > 4).collect();
    long.len() > 1 && long.iter().all(|word| word.starts_with(char::is_uppercase)) && !ends_sentence(english)
}

/// In the order of the Chinese.
pub(super) fn pairs(doc: &Document, aligned: &[Option<Match>]) -> Vec<SentencePair> {
    let matched: Vec<(usize, Match)> = aligned.iter().enumerate().filter_map(|(at, it)| Some((at, (*it)?))).collect();
    let mut is_taken = vec![false; aligned.len()];
    for (_, found) in &matched {
        is_taken[found.sentence] = true;
    }
    let paragraph = |at: usize| doc.sentences[at].paragraph;
    let is_one =
        |a: &(usize, Match), b: &(usize, Match)| a.1.sentence == b.1.sentence && paragraph(a.0) == paragraph(b.0);
    let groups: Vec<&[(usize, Match)]> = matched.chunk_by(is_one).collect();
    let span = |first: usize, last: usize| doc.span(doc.sentences[first].tokens.start..doc.sentences[last].tokens.end);
    let pair = |(at, group): (usize, &&[(usize, Match)])| {
        let Match { sentence: first, place, .. } = group[0].1;
        let goes_on = |&next: &usize| {
            !is_taken[next] && paragraph(next) == paragraph(first) && is_english(doc, &doc.sentences[next])
        };
        let last = (first + 1..aligned.len()).take(MOST_ADDED).take_while(goes_on).last().unwrap_or(first);
        let step =
            |from: usize, to: usize| f32::from(to.checked_sub(from).is_some_and(|step| (1..=IN_STEP).contains(&step)));
        let before = at.checked_sub(1).map_or(step(0, place + 1), |before| step(groups[before][0].1.place, place));
        let after = groups.get(at + 1).map_or(before, |after| step(place, after[0].1.place));
        let likeness = group.iter().map(|(_, found)| found.likeness).fold(0.0, f32::max);
        let (chinese, english) = (span(group[0].0, group[group.len() - 1].0), span(first, last));
        let is_unlike = chinese.of(&doc.text).ends_with('。') && is_title(english.of(&doc.text));
        let odds =
            ODDS[0] + ODDS[1] * likeness.sqrt() + ODDS[2] * (before + after) - AGAINST_TITLE * f32::from(is_unlike);
        SentencePair { chinese, english, confidence: sigmoid(odds) }
    };
    groups.iter().enumerate().map(pair).collect()
}
