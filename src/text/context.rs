//! Cheap, hashable views of a token and its surroundings, from which the learned models make their features.

use super::document::Word;
use super::{Document, Lexicon, Tag, Token, Tokens, Usage};

/// Words at least this widespread in Wikipedia are known by themselves, and rarer ones only by their tags.
const COMMON_SPREAD: u8 = 19;

pub struct Context<'a> {
    pub doc: &'a Document,
    pub lexicon: &'a Lexicon,
    /// By word of the document.
    words: Vec<Traits>,
    /// By token.
    shapes: Vec<u64>,
}

/// What is asked of a word so often that it is worked out once.
struct Traits {
    usage: Usage,
    first: char,
    last: char,
    /// A Chinese word that every field uses.
    common: bool,
}

impl<'a> Context<'a> {
    pub fn new(doc: &'a Document, lexicon: &'a Lexicon) -> Self {
        let traits = |word: &Word| {
            let usage = lexicon.usage(word.hash);
            let [first, last] =
                [word.text.chars().next(), word.text.chars().next_back()].map(Option::unwrap_or_default);
            Traits { usage, first, last, common: word.chinese && usage.spread >= COMMON_SPREAD }
        };
        let words: Vec<Traits> = doc.words.iter().map(traits).collect();
        let shape = |token: &Token| {
            let (word, is_common) = (&doc.words[token.word as usize], words[token.word as usize].common);
            let is_general = word.stop || token.tag == Tag::Punctuation || (is_common && !token.tag.is_nominal());
            if is_general { word.hash } else { 1 + token.tag as u64 }
        };
        Self { doc, lexicon, shapes: doc.tokens.iter().map(shape).collect(), words }
    }

    #[inline]
    fn traits(&self, token: usize) -> &Traits {
        &self.words[self.doc.tokens[token].word as usize]
    }

    #[inline]
    pub fn usage(&self, token: usize) -> Usage {
        self.traits(token).usage
    }

    pub fn is_title(&self, tokens: Tokens) -> bool {
        self.lexicon.is_title(super::hash(self.doc.folded(tokens)))
    }

    /// The word at `token`, or 0 outside `within`. Callers may step before the start with `wrapping_sub`.
    #[inline]
    pub fn word(&self, token: usize, within: &Tokens) -> u64 {
        if within.contains(&token) { self.doc.word(token).hash } else { 0 }
    }

    #[inline]
    pub fn tag(&self, token: usize, within: &Tokens) -> u64 {
        if within.contains(&token) { 1 + self.doc.tokens[token].tag as u64 } else { 0 }
    }

    /// The word if every field uses it, and otherwise its tag: what is left of a sentence without its subject matter.
    #[inline]
    pub fn shape(&self, token: usize, within: &Tokens) -> u64 {
        if within.contains(&token) { self.shapes[token] } else { 0 }
    }

    #[inline]
    pub fn first_char(&self, token: usize) -> u64 {
        self.traits(token).first.into()
    }

    #[inline]
    pub fn last_char(&self, token: usize) -> u64 {
        self.traits(token).last.into()
    }

    /// The tags of a run, as one value.
    #[inline]
    pub fn pattern(&self, tokens: Tokens) -> u64 {
        Tag::pattern(self.doc.tokens[tokens].iter().map(|token| token.tag))
    }

    #[inline]
    pub fn chars(&self, tokens: Tokens) -> usize {
        tokens.map(|token| self.doc.word(token).chars as usize).sum()
    }

    /// Whether `token` opens `sentence` or one of its clauses.
    #[inline]
    pub fn opens_clause(&self, token: usize, sentence: &Tokens) -> bool {
        token == sentence.start || matches!(self.doc.text_at(token - 1), "," | ";" | ":" | "(" | "\t")
    }
}
