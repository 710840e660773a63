//! A text cut into sentences and tagged words: what every method reads.

use std::ops::Range;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::finder::{Finder, is_accidental};
use super::fold::Folded;
use super::headwords::{self, Headword};
use super::label::UNITS;
use super::stop_words::is_stop_word;
use super::tag::Tag;
use super::tokens::cut_keeping_whole;
use super::{Dictionary, Key, Section, has_char, hash, is_han, sentences};
use crate::hot::hot;
use crate::text::layout::{Kind, Layout};
use crate::text::span::Span;

/// A text of more tokens is searched less thoroughly for definitions and for rare phrases.
const LONG_TEXT: usize = 20_000;
const STRIDE: usize = 8;

/// A run of tokens, by their places in [`Document::tokens`].
pub type Tokens = Range<usize>;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Token {
    pub folded: Span,
    /// A place in [`Document::words`].
    pub word: u32,
    pub tag: Tag,
    sentence: u32,
    /// How many tokens the emphasis that starts at this one covers exactly; 0 if there is none.
    emphasised: u16,
}

/// One distinct folded word of a document.
#[derive(Serialize, Deserialize)]
pub struct Word {
    pub text: Box<str>,
    pub hash: u64,
    pub chars: u32,
    pub count: u32,
    pub chinese: bool,
    pub stop: bool,
}

impl Word {
    /// Whether it is a single character, and one of these.
    pub fn is_one_of(&self, characters: &str) -> bool {
        self.chars == 1 && self.text.starts_with(|own| has_char(characters, own))
    }

    pub fn is_unit(&self) -> bool {
        UNITS.iter().any(|unit| self.text.starts_with(unit))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sentence {
    /// Never empty.
    pub tokens: Tokens,
    pub paragraph: u32,
    pub kind: Kind,
}

#[derive(Serialize, Deserialize)]
pub struct Document {
    pub text: String,
    pub emphasis: Vec<Span>,
    pub words: Vec<Word>,
    pub tokens: Vec<Token>,
    pub sentences: Vec<Sentence>,
    pub headwords: Vec<Headword>,
    /// It is not sent with the rest. The thread that receives a document gives it its own.
    #[serde(skip, default = "Dictionary::empty")]
    pub dictionary: Dictionary,
    /// Whether it has English sentences enough to be worth tagging.
    pub has_english: bool,
    folded: Folded,
    /// The first token that ends after every [`STRIDE`]th folded byte, which spares each look-up a search.
    strides: Vec<u32>,
}

impl Document {
    pub fn plain(text: &str, dictionary: &Dictionary) -> Self {
        Self::new(text, &Layout::default(), &[], dictionary)
    }

    /// Each of the phrases in `whole` becomes one token wherever it stands, however it is spelled there.
    pub fn new(text: &str, layout: &Layout, whole: &[String], dictionary: &Dictionary) -> Self {
        let folded = Folded::new(text, layout);
        let whole = Finder::new(&whole.iter().map(|phrase| Key::of(phrase)).collect::<Vec<_>>());
        let (mut words, mut tokens, mut paragraphs) = (Vec::<Word>::new(), Vec::new(), Vec::new());
        let mut ids: FxHashMap<&str, u32> = FxHashMap::default();
        for paragraph in &folded.paragraphs {
            let first = tokens.len();
            cut_keeping_whole(dictionary, &whole, paragraph.folded.of(&folded.text), &mut |span, tag| {
                let span = span.shifted(paragraph.folded.start as usize);
                let text = span.of(&folded.text);
                let word = *ids.entry(text).or_insert_with(|| {
                    let (chars, chinese) = (text.chars().count() as u32, text.contains(is_han));
                    let stop = is_stop_word(text);
                    words.push(Word { text: text.into(), hash: hash(text), chars, count: 0, chinese, stop });
                    words.len() as u32 - 1
                });
                words[word as usize].count += 1;
                tokens.push(Token { folded: span, word, tag, sentence: 0, emphasised: 0 });
            });
            paragraphs.push((first..tokens.len(), paragraph.kind));
        }
        let (emphasis, dictionary) = (super::outline::emphasis(text, layout), dictionary.clone());
        let mut doc = Self {
            text: text.to_owned(),
            emphasis,
            words,
            tokens,
            sentences: Vec::new(),
            headwords: Vec::new(),
            dictionary,
            has_english: false,
            folded,
            strides: Vec::new(),
        };
        for (paragraph, (tokens, kind)) in (0..).zip(paragraphs) {
            let found = sentences::split(&doc, tokens);
            doc.sentences.extend(found.into_iter().map(|tokens| Sentence { tokens, paragraph, kind }));
        }
        doc.index_tokens();
        doc.headwords = headwords::find(&doc);
        doc.has_english = super::english::is_present(&doc);
        doc
    }

    fn index_tokens(&mut self) {
        for (at, token) in (0..).zip(&self.tokens) {
            self.strides.resize((token.folded.end as usize).div_ceil(STRIDE), at);
        }
        for (at, sentence) in (0..).zip(&self.sentences) {
            for token in &mut self.tokens[sentence.tokens.clone()] {
                token.sentence = at;
            }
        }
        for &span in &self.emphasis {
            let tokens = self.tokens_in(span);
            if !tokens.is_empty() && self.span(tokens.clone()) == span {
                self.tokens[tokens.start].emphasised = tokens.len().try_into().unwrap_or(0);
            }
        }
    }

    pub fn is_long(&self) -> bool {
        self.tokens.len() >= LONG_TEXT
    }

    /// The first token that ends after this place in the folded text.
    #[inline]
    fn token_from(&self, at: u32) -> usize {
        let near = self.strides.get(at as usize / STRIDE).map_or(self.tokens.len(), |&token| token as usize);
        near + self.tokens[near..].iter().take_while(|token| token.folded.end <= at).count()
    }

    /// For each key, every place where the text has that term, in order, however it is spelled, spaced or wrapped.
    pub fn find(&self, keys: &[&Key]) -> Vec<Vec<Span>> {
        self.find_all(&Finder::new(keys.iter().copied()))
    }

    /// The same for a finder's keys.
    pub fn find_all(&self, finder: &Finder) -> Vec<Vec<Span>> {
        let is_in_one_sentence = |&folded: &Span| {
            let tokens = self.tokens_at(folded);
            !tokens.is_empty() && self.sentence_of(tokens.start) == self.sentence_of(tokens.end - 1)
        };
        let in_source = |places: Vec<Span>| {
            places.into_iter().filter(is_in_one_sentence).map(|folded| self.source_at(folded)).collect()
        };
        self.folded_places(finder).into_iter().map(in_source).collect()
    }

    /// The same, as places in the folded text, and also across the end of a sentence.
    pub fn find_folded(&self, keys: &[&Key]) -> Vec<Vec<Span>> {
        self.folded_places(&Finder::new(keys.iter().copied()))
    }

    fn folded_places(&self, finder: &Finder) -> Vec<Vec<Span>> {
        let in_word = |at: u32| self.tokens.get(self.token_from(at)).is_some_and(|token| token.folded.start < at);
        let mut places = vec![Vec::<Span>::new(); finder.key_count()];
        let mut note = hot(|(key, found): (usize, Span)| {
            let apart = places[key].last().is_none_or(|last| !last.overlaps(found));
            if apart && !is_accidental(&self.folded.text, found, &self.dictionary, in_word) {
                places[key].push(found);
            }
        });
        for found in finder.matches(&self.folded.text) {
            note(found);
        }
        drop(note);
        places
    }

    #[inline]
    pub fn word(&self, token: usize) -> &Word {
        &self.words[self.tokens[token].word as usize]
    }

    /// The folded text of one token.
    #[inline]
    pub fn text_at(&self, token: usize) -> &str {
        &self.word(token).text
    }

    /// A non-empty stretch of the folded text, which need not be of whole words.
    #[inline]
    pub fn folded_at(&self, folded: Span) -> &str {
        folded.of(&self.folded.text)
    }

    #[inline]
    pub fn source_at(&self, folded: Span) -> Span {
        self.folded.source(folded)
    }

    pub fn spelling_at(&self, folded: Span) -> String {
        self.folded.spelling(&self.text, folded)
    }

    #[inline]
    pub fn tokens_at(&self, folded: Span) -> Tokens {
        let first = self.token_from(folded.start);
        first..first + self.tokens[first..].iter().take_while(|token| token.folded.start < folded.end).count()
    }

    #[inline]
    pub fn folded_span(&self, tokens: Tokens) -> Span {
        Span { start: self.tokens[tokens.start].folded.start, end: self.tokens[tokens.end - 1].folded.end }
    }

    /// The folded text of a non-empty run of tokens.
    #[inline]
    pub fn folded(&self, tokens: Tokens) -> &str {
        self.folded_span(tokens).of(&self.folded.text)
    }

    #[inline]
    pub fn span(&self, tokens: Tokens) -> Span {
        self.folded.source(self.folded_span(tokens))
    }

    /// The user's spelling of a run of tokens, less the spaces, line wraps and pinyin inside it.
    pub fn spelling(&self, tokens: Tokens) -> String {
        self.folded.spelling(&self.text, self.folded_span(tokens))
    }

    pub fn sections(&self) -> &[Section] {
        &self.folded.sections
    }

    /// A whole paragraph, with its label.
    pub fn paragraph_span(&self, paragraph: u32) -> Span {
        self.folded.paragraphs[paragraph as usize].source
    }

    pub(super) fn is_numbered(&self, paragraph: u32) -> bool {
        self.folded.paragraphs[paragraph as usize].is_numbered
    }

    pub(super) fn has_label(&self, paragraph: u32) -> bool {
        self.folded.paragraphs[paragraph as usize].has_label
    }

    /// The headword that a sentence may give the meaning of.
    pub fn headword_over(&self, sentence: usize) -> Option<&Headword> {
        Some(&self.headwords[self.headwords.binary_search_by_key(&sentence, |headword| headword.sentence).ok()?])
    }

    /// The tokens that overlap a span of the user's text.
    pub fn tokens_in(&self, span: Span) -> Tokens {
        let first = self.tokens.partition_point(|token| self.folded.source(token.folded).end <= span.start);
        first..first + self.tokens[first..].partition_point(|token| self.folded.source(token.folded).start < span.end)
    }

    #[inline]
    pub fn sentence_of(&self, token: usize) -> usize {
        self.tokens.get(token).map_or(self.sentences.len(), |token| token.sentence as usize)
    }

    pub fn is_capitalised(&self, token: usize) -> bool {
        self.span(token..token + 1).of(&self.text).starts_with(char::is_uppercase)
    }

    #[inline]
    pub fn is_emphasised(&self, tokens: Tokens) -> bool {
        usize::from(self.tokens[tokens.start].emphasised) == tokens.len()
    }

    /// Whether a sentence has Chinese in it. Only terms are found in the others.
    pub fn is_chinese(&self, sentence: &Sentence) -> bool {
        sentence.tokens.clone().any(|token| self.word(token).chinese)
    }

    /// What stands inside the brackets that open at `token`, if they close soon after.
    #[inline]
    pub fn bracket_at(&self, token: usize, limit: usize) -> Option<Tokens> {
        if token >= limit || self.text_at(token) != "(" {
            return None;
        }
        let close = (token + 1..limit.min(token + 24)).find(|&at| matches!(self.text_at(at), ")" | "("))?;
        (self.text_at(close) == ")").then_some(token + 1..close)
    }
}
