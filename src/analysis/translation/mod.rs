//! Given a text in Chinese and in English, what is each term's English?
//!
//! The two languages may be in two files, in alternating paragraphs or in two columns: each is taken as one run of
//! sentences.

mod alignment;
mod dictionary;
mod phrases;

use serde::{Deserialize, Serialize};

pub use dictionary::Bilingual;
pub(crate) use phrases::pair;

use crate::text::span::Span;
use crate::text::{Document, Sentence};

/// One way in which the translation may render a term.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rendering {
    pub english: String,
    /// A Chinese sentence with the term, and its translation with this English.
    pub sentences: [Span; 2],
    /// It is used where the best one is not, so the translation is inconsistent.
    pub is_rival: bool,
    /// It is the best one, and good enough to be shown as the term's English unasked.
    pub is_sure: bool,
}

fn is_english(doc: &Document, sentence: &Sentence) -> bool {
    let words = sentence.tokens.clone().filter(|&at| doc.text_at(at).starts_with(|c: char| c.is_ascii_alphabetic()));
    words.count() > 2 * sentence.tokens.clone().filter(|&at| doc.word(at).chinese).count()
}

/// Whether these chapters have enough of each language for one to be a translation of the other.
pub(super) fn is_bilingual<'a>(docs: impl Iterator<Item = &'a Document>) -> bool {
    let (mut english, mut chinese) = (0, 0);
    for doc in docs {
        let prose = || doc.sentences.iter().filter(|sentence| sentence.tokens.len() > 5);
        english += prose().filter(|sentence| is_english(doc, sentence)).count();
        chinese += prose().filter(|sentence| doc.is_chinese(sentence)).count();
    }
    english.min(chinese) > 2 && 3 * english.min(chinese) > english.max(chinese)
}
