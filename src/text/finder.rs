//! Finds terms in folded text: wherever they stand, and only there.

use aho_corasick::automaton::Automaton;
use aho_corasick::nfa::contiguous::NFA;

use super::script::{is_han, is_spaced};
use super::{Dictionary, Key};
use crate::text::span::Span;

/// A Chinese term of this many characters does not arise by chance where two words meet.
const UNMISTAKABLE: usize = 4;

/// Made once for some keys, it serves any number of texts.
pub struct Finder(NFA);

impl Finder {
    pub fn new<'a>(keys: impl IntoIterator<Item = &'a Key>) -> Self {
        // An empty key would match everywhere, and no folded text has a NUL.
        let patterns = keys.into_iter().map(|key| if key.is_empty() { "\0" } else { key.as_str() });
        Self(NFA::builder().prefilter(false).build(patterns).expect("the terms are no longer than a text may be"))
    }

    pub(super) fn key_count(&self) -> usize {
        self.0.patterns_len()
    }

    /// Each key's number with a place where `folded` has it, by the places' ends. They may overlap. A word of
    /// another alphabet must stand whole: PROGRAM has no RAM in it.
    pub(super) fn matches(&self, folded: &str) -> impl Iterator<Item = (usize, Span)> {
        let splits = |at: usize| folded[..at].ends_with(is_spaced) && folded[at..].starts_with(is_spaced);
        let searched = if self.0.patterns_len() == 0 { "" } else { folded };
        let found = self.0.try_find_overlapping_iter(searched.into()).expect("the automaton is of the standard kind");
        let whole = found.filter(move |found| !splits(found.start()) && !splits(found.end()));
        whole.map(|found| (found.pattern().as_usize(), Span::new(found.start(), found.end())))
    }
}

/// Whether a match is only the ends of other words, as 空气 is in 航空气象. `in_word` says whether an offset lies
/// inside one of the segmenter's words.
#[inline(never)]
pub(super) fn is_accidental(folded: &str, found: Span, dictionary: &Dictionary, in_word: impl Fn(u32) -> bool) -> bool {
    let term = found.of(folded);
    let length = term.chars().take(UNMISTAKABLE).count();
    if length == 1 {
        return in_word(found.start) || in_word(found.end);
    }
    // How common a word the two characters either side of an edge make.
    let crossing = |edge: u32| {
        let (before, after) = folded.split_at(edge as usize);
        match (before.chars().next_back(), after.chars().next()) {
            (Some(left), Some(right)) if is_han(left) && is_han(right) && in_word(edge) => {
                dictionary.frequency(&String::from_iter([left, right]))
            }
            _ => 0,
        }
    };
    if length == UNMISTAKABLE {
        return false;
    }
    match (crossing(found.start), crossing(found.end)) {
        (0, 0) => false,
        (0, other) | (other, 0) => other > dictionary.frequency(term),
        _ => true,
    }
}
