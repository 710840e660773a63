//! Cheap, hashable views of a token and its surroundings, from which the learned models make their features.

use super::document::Word;
use super::{Document, Lexicon, Tag, Tokens, Usage};

/// Words at least this widespread in Wikipedia are known by themselves, and rarer ones only by their tags.
const COMMON_SPREAD: u8 = 19;

pub struct Context<'a> {
    pub doc: &'a Document,
    pub lexicon: &'a Lexicon,
    /// By word of the document.
    words: Vec<Traits>,
}

/// What is asked of a word so often that it is worked out once.
struct Traits {
    usage: Usage,
    first: char,
    last: char,
    stop: bool,
    /// A Chinese word that every field uses.
    common: bool,
}

impl<'a> Context<'a> {
    pub fn new(doc: &'a Document, lexicon: &'a Lexicon) -> Self {
        let traits = |word: &Word| {
            let usage = lexicon.usage(word.hash);
            let [first, last] =
                [word.text.chars().next(), word.text.chars().next_back()].map(Option::unwrap_or_default);
            Traits { usage, first, last, stop: word.stop, common: word.chinese && usage.spread >= COMMON_SPREAD }
        };
        Self { doc, lexicon, words: doc.words.iter().map(traits).collect() }
    }

    fn traits(&self, token: usize) -> &Traits {
        &self.words[self.doc.tokens[token].word as usize]
    }

    pub fn usage(&self, token: usize) -> Usage {
        self.traits(token).usage
    }

    pub fn is_title(&self, tokens: Tokens) -> bool {
        self.lexicon.is_title(super::hash(self.doc.folded(tokens)))
    }

    /// The word at `token`, or 0 outside `within`. Callers may step before the start with `wrapping_sub`.
    pub fn word(&self, token: usize, within: &Tokens) -> u64 {
        if within.contains(&token) { self.doc.word(token).hash } else { 0 }
    }

    pub fn tag(&self, token: usize, within: &Tokens) -> u64 {
        if within.contains(&token) { 1 + self.doc.tokens[token].tag as u64 } else { 0 }
    }

    /// The word if every field uses it, and otherwise its tag: what is left of a sentence without its subject matter.
    pub fn shape(&self, token: usize, within: &Tokens) -> u64 {
        let general = |token: usize| {
            let (traits, tag) = (self.traits(token), self.doc.tokens[token].tag);
            traits.stop || tag == Tag::Punctuation || (traits.common && !tag.is_nominal())
        };
        if within.contains(&token) && general(token) { self.word(token, within) } else { self.tag(token, within) }
    }

    pub fn first_char(&self, token: usize) -> u64 {
        self.traits(token).first.into()
    }

    pub fn last_char(&self, token: usize) -> u64 {
        self.traits(token).last.into()
    }

    /// The tags of a run, as one value.
    pub fn pattern(&self, tokens: Tokens) -> u64 {
        self.doc.tokens[tokens].iter().fold(0, |pattern, token| pattern << 5 | (1 + token.tag as u64))
    }

    pub fn chars(&self, tokens: Tokens) -> usize {
        tokens.map(|token| self.doc.word(token).chars as usize).sum()
    }

    /// Whether `token` opens `sentence` or one of its clauses.
    pub fn opens_clause(&self, token: usize, sentence: &Tokens) -> bool {
        token == sentence.start || matches!(self.doc.text_at(token - 1), "," | ";" | ":" | "(" | "\t")
    }
}
