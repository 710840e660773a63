//! The segmenter's words as they are stored: jieba's that real text uses, and a model of the tags of all the others.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Tag;
use crate::learn::linear::{Linear, Problem, Schedule, templates};
use crate::learn::stored::ModelFile;

/// A frequency is stored as its logarithm, in so many steps to a factor of e.
const STEPS: f64 = 3.0;
/// Two lengths share a byte.
const LONGEST_WORD: usize = 15;

templates! {
    /// What suggests the tag of a word that the list lacks.
    enum WordFeature {
        Length = 0,
        PlacedCharacter = 1,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Listed {
    pub word: String,
    pub frequency: usize,
    pub tag: Tag,
}

/// The words are in order, and each says only how it differs from the one before. Like bytes are kept together,
/// since they compress better so.
#[derive(Default, Serialize, Deserialize)]
pub struct WordList {
    /// Commonest first. A letter is a place in this.
    alphabet: Vec<char>,
    /// By word: 16 times the letters that it shares with the one before, plus those that follow them.
    lengths: Vec<u8>,
    /// The high and the low bytes of the first letter that differs, as a step from the one that it replaces.
    steps: [Vec<u8>; 2],
    /// Those of the letters after it.
    letters: [Vec<u8>; 2],
    frequencies: Vec<u8>,
    tags: Vec<Tag>,
    pub(super) guesser: Guesser,
}

impl ModelFile for WordList {
    const FILE: &str = "words.bin";
    const NAME: &str = "word list";
    const KIND: u8 = b'W';
}

fn push(halves: &mut [Vec<u8>; 2], value: u16) {
    let [high, low] = value.to_be_bytes();
    halves[0].push(high);
    halves[1].push(low);
}

fn values([high, low]: &[Vec<u8>; 2]) -> impl Iterator<Item = u16> {
    high.iter().zip(low).map(|(&high, &low)| u16::from_be_bytes([high, low]))
}

fn alphabet(words: &[Listed]) -> Vec<char> {
    let mut counts: FxHashMap<char, u32> = FxHashMap::default();
    for c in words.iter().flat_map(|listed| listed.word.chars()) {
        *counts.entry(c).or_default() += 1;
    }
    let mut alphabet: Vec<char> = counts.keys().copied().collect();
    alphabet.sort_unstable_by_key(|c| (std::cmp::Reverse(counts[c]), *c));
    alphabet
}

impl WordList {
    /// `unlisted` are words that the list lacks, each with its tag. Words of over 15 characters are left out.
    pub fn new(words: &[Listed], unlisted: &[(String, Tag)]) -> Self {
        let alphabet = alphabet(words);
        let places: FxHashMap<char, u16> = alphabet.iter().copied().zip(0..).collect();
        let mut spelled: Vec<(Vec<u16>, &Listed)> =
            words.iter().map(|listed| (listed.word.chars().map(|c| places[&c]).collect(), listed)).collect();
        spelled.retain(|(letters, _)| (1..=LONGEST_WORD).contains(&letters.len()));
        spelled.sort_by(|a, b| a.0.cmp(&b.0));
        spelled.dedup_by(|a, b| a.0 == b.0);
        let mut list = Self { alphabet, guesser: Guesser::fit(unlisted), ..Self::default() };
        let mut before: &[u16] = &[];
        for (letters, listed) in &spelled {
            let shared = letters.iter().zip(before).take_while(|(a, b)| a == b).count();
            list.lengths.push((16 * shared + letters.len() - shared) as u8);
            push(&mut list.steps, letters[shared] - before.get(shared).unwrap_or(&0));
            for &letter in &letters[shared + 1..] {
                push(&mut list.letters, letter);
            }
            list.frequencies.push((STEPS * libm::log(listed.frequency as f64)).round() as u8);
            list.tags.push(listed.tag);
            before = letters;
        }
        list
    }

    /// Hands over each word with its frequency, which is right to within a fifth, and its tag.
    pub fn each(&self, mut take: impl FnMut(&str, usize, Tag)) {
        let frequencies: [usize; 256] = std::array::from_fn(|level| libm::exp(level as f64 / STEPS).round() as usize);
        let (mut letters, mut later_letters, mut word) = (Vec::new(), values(&self.letters), String::new());
        let attributes = self.frequencies.iter().zip(&self.tags);
        for ((lengths, step), (&level, &tag)) in self.lengths.iter().zip(values(&self.steps)).zip(attributes) {
            let (shared, own) = (usize::from(lengths / 16), usize::from(lengths % 16));
            let differing = step.wrapping_add(letters.get(shared).copied().unwrap_or(0));
            letters.truncate(shared);
            letters.push(differing);
            letters.extend(later_letters.by_ref().take(own.saturating_sub(1)));
            word.clear();
            word.extend(letters.iter().filter_map(|&letter| self.alphabet.get(usize::from(letter))));
            take(&word, frequencies[usize::from(level)], tag);
        }
    }
}

/// Tags a word by its characters.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Guesser(Linear);

/// Each character, after whether it opens the word, closes it, or does both.
pub(super) fn placed_characters(word: &str) -> impl Iterator<Item = [u64; 2]> {
    word.char_indices().map(|(at, c)| [u64::from(at == 0) + 2 * u64::from(at + c.len_utf8() == word.len()), c.into()])
}

/// Each feature takes a run of adjacent weights, one for each tag.
fn features(word: &str) -> impl Iterator<Item = u32> {
    let characters = placed_characters(word).map(|placed| WordFeature::PlacedCharacter.with(placed));
    characters.chain([WordFeature::Length.with([word.chars().count().min(4) as u64])]).map(|slot| slot & !31)
}

fn guessable() -> impl Iterator<Item = Tag> {
    (0..Tag::Number as u8).filter_map(Tag::from_repr)
}

impl Guesser {
    fn fit(words: &[(String, Tag)]) -> Self {
        let problem = |(word, right): &(String, Tag)| {
            let mut problem = Problem::default();
            for tag in guessable() {
                problem.option(features(word).map(|slot| slot + tag as u32));
            }
            problem.right.push(*right as usize);
            problem
        };
        let problems: Vec<Problem> =
            words.iter().filter(|(_, tag)| (*tag as u8) < Tag::Number as u8).map(problem).collect();
        let schedule = Schedule { epochs: 4, rate: 0.7, dropout: 0.0 };
        Self(Linear::fit(&problems.iter().collect::<Vec<_>>(), schedule).coarsened(0.8))
    }

    pub fn tag(&self, word: &str) -> Tag {
        let mut scores = [0.0; Tag::Number as usize];
        for slot in features(word) {
            for (score, tag) in scores.iter_mut().zip(0..) {
                *score += self.0.weight(slot + tag);
            }
        }
        guessable().min_by(|&a, &b| scores[b as usize].total_cmp(&scores[a as usize])).unwrap_or(Tag::Noun)
    }
}
