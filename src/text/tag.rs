//! Parts of speech, shared by Chinese and English.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::FromRepr)]
#[repr(u8)]
pub enum Tag {
    Noun,
    Person,
    Place,
    Organisation,
    Proper,
    Abbreviation,
    /// A set phrase; the dictionary gives this tag to many technical terms.
    Phrase,
    /// A word in another alphabet that no tagger has seen.
    Foreign,
    VerbalNoun,
    /// A bound morpheme, prefix or suffix.
    Affix,
    Verb,
    Adjective,
    /// An adjective that only modifies nouns, such as 大型.
    Attributive,
    Idiom,
    Other,
    Time,
    Locative,
    Numeral,
    Measure,
    Adverb,
    Pronoun,
    Preposition,
    Conjunction,
    Particle,
    /// Digits, or a reference such as 第六条.
    Number,
    /// A formula, code or an address.
    Opaque,
    Punctuation,
}

impl Tag {
    /// The tags of a run of words, as one value. Models store its hash.
    #[inline]
    pub(super) fn pattern(tags: impl Iterator<Item = Self>) -> u64 {
        tags.fold(0, |pattern, tag| pattern << 5 | (1 + tag as u64))
    }

    pub fn is_nominal(self) -> bool {
        self as u8 <= Self::Affix as u8
    }

    pub fn is_name(self) -> bool {
        matches!(self, Self::Person | Self::Place | Self::Organisation)
    }

    /// Whether no term or name can run across this token.
    pub fn is_break(self) -> bool {
        matches!(self, Self::Opaque | Self::Punctuation)
    }
}
