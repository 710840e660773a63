//! The words of general Chinese, by which text is segmented.

use std::sync::{Arc, LazyLock};

use jieba_rs::Jieba;

use super::tag::Tag;
use super::tokens;
use super::word_list::{Guesser, WordList};
use crate::text::span::Span;

/// jieba is given each tag as one capital letter or the like, and answers in small letters for a word that it lacks.
const FIRST_LETTER: u8 = b'A';

/// Cheap to clone.
#[derive(Clone)]
pub struct Dictionary {
    segmenter: Arc<Jieba>,
    guesser: Arc<Guesser>,
}

impl Dictionary {
    pub fn new(list: WordList) -> Self {
        let mut segmenter = Jieba::empty();
        list.each(|word, frequency, tag| {
            segmenter.add_word(word, Some(frequency), Some(char::from(FIRST_LETTER + tag as u8).encode_utf8(&mut [0])));
        });
        Self { segmenter: segmenter.into(), guesser: list.guesser.into() }
    }

    pub(super) fn empty() -> Self {
        static EMPTY: LazyLock<Dictionary> =
            LazyLock::new(|| Dictionary { segmenter: Jieba::empty().into(), guesser: Arc::default() });
        EMPTY.clone()
    }

    fn tag(&self, tagged: &jieba_rs::Tag) -> Tag {
        let listed = tagged.tag.bytes().next().and_then(|letter| Tag::from_repr(letter.wrapping_sub(FIRST_LETTER)));
        listed.unwrap_or_else(|| self.guesser.tag(tagged.word))
    }

    pub fn has(&self, word: &str) -> bool {
        self.segmenter.has_word(word)
    }

    /// How often general Chinese uses `word`, in the segmenter's counts; 0 if it is not a word.
    pub fn frequency(&self, word: &str) -> usize {
        if self.has(word) { self.segmenter.suggest_freq(word) } else { 0 }
    }

    /// The words of a folded text, without numbers and punctuation.
    pub fn segment<'a>(&self, folded: &'a str) -> Vec<&'a str> {
        let mut words = Vec::new();
        tokens::cut(self, folded, &mut |span, tag| {
            if !tag.is_break() && tag != Tag::Number {
                words.push(span.of(folded));
            }
        });
        words
    }

    /// The tagged words of a run of Chinese characters, with guesses at those that are not listed.
    pub(super) fn words<'a>(&'a self, run: &'a str) -> impl Iterator<Item = (Span, Tag)> {
        let tagged = self.segmenter.tag(run, true).into_iter();
        tagged.map(|word| (Span::new(word.byte_start, word.byte_end), self.tag(&word)))
    }

    pub(super) fn tag_alone(&self, word: &str) -> Tag {
        match &self.segmenter.tag(word, false)[..] {
            [whole] => self.tag(whole),
            _ => Tag::Noun,
        }
    }
}
