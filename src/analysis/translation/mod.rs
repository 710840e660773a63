//! Given a text in Chinese and in English, what is each term's English?
//!
//! The two languages may be in two files, in alternating paragraphs or in two columns: each is taken as one run of
//! sentences.

mod alignment;
mod dictionary;
mod phrases;
mod sentences;

use serde::{Deserialize, Serialize};

pub use dictionary::Bilingual;
pub use sentences::SentencePair;

use crate::analysis::concepts::Concept;
use crate::text::span::Span;
use crate::text::{Document, Sentence};

/// One way in which the translation may render a term.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rendering {
    pub english: String,
    /// A Chinese sentence with the term, and its translation with this English.
    pub sentences: [Span; 2],
    /// The chance that it is the term's English.
    pub confidence: f32,
    /// It is used where the best one is not, so the translation is inconsistent.
    pub is_rival: bool,
    /// It is the best one, and good enough to be shown as the term's English unasked.
    pub is_sure: bool,
}

/// Gives each Chinese concept its renderings, and aligns the sentences.
pub(super) fn pair(doc: &Document, dictionary: &Bilingual, concepts: &mut [Concept]) -> Vec<SentencePair> {
    let aligned = alignment::align(doc, dictionary);
    let translations: Vec<Option<usize>> = aligned.iter().map(|found| found.map(|found| found.sentence)).collect();
    phrases::render(doc, dictionary, &translations, concepts);
    sentences::pairs(doc, &aligned)
}

fn is_english(doc: &Document, sentence: &Sentence) -> bool {
    let words = sentence.tokens.clone().filter(|&at| doc.text_at(at).starts_with(|c: char| c.is_ascii_alphabetic()));
    words.count() > 2 * sentence.tokens.clone().filter(|&at| doc.word(at).chinese).count()
}

/// Whether these chapters have enough of each language for one to be a translation of the other.
pub(super) fn is_bilingual<'a>(docs: impl Iterator<Item = &'a Document>) -> bool {
    // By sentence, its words. A list of references has many sentences, and few words.
    let (mut english, mut chinese) = (Vec::new(), Vec::new());
    for doc in docs {
        let prose = || doc.sentences.iter().filter(|sentence| sentence.tokens.len() > 5);
        english.extend(prose().filter(|sentence| is_english(doc, sentence)).map(|sentence| sentence.tokens.len()));
        chinese.extend(prose().filter(|sentence| doc.is_chinese(sentence)).map(|sentence| sentence.tokens.len()));
    }
    let words: [usize; 2] = [&english, &chinese].map(|sentences| sentences.iter().sum());
    english.len().min(chinese.len()) > 2 && 3 * words[0].min(words[1]) > words[0].max(words[1])
}
