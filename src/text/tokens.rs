//! Cuts folded text into tagged words. Chinese goes to jieba; names such as C4.5 and Wi-Fi are kept whole here.

use std::sync::LazyLock;

use jieba_rs::Jieba;
use rustc_hash::FxHashMap;

use super::fold::OPAQUE;
use super::label::is_numeral;
use super::script::{is_han, is_spaced};
use super::tag::Tag;
use crate::span::Span;

static JIEBA: LazyLock<Jieba> = LazyLock::new(Jieba::new);
/// The longest run of Chinese characters handed to the segmenter at once, in bytes.
const LONGEST_RUN: usize = 900;

/// Loads the dictionary now, so that the first analysis need not.
pub fn warm_up() {
    LazyLock::force(&JIEBA);
}

/// How often general Chinese uses `word`, in the segmenter's counts; 0 if it is not in its dictionary.
pub fn dictionary_frequency(word: &str) -> usize {
    if JIEBA.has_word(word) { JIEBA.suggest_freq(word) } else { 0 }
}

/// The words of a folded text, without numbers and punctuation.
pub fn segment(folded: &str) -> Vec<&str> {
    let mut words = Vec::new();
    Tokenizer::default().cut(folded, &mut |span, tag| {
        if !tag.is_break() && tag != Tag::Number {
            words.push(span.of(folded));
        }
    });
    words
}

#[derive(Default)]
pub(super) struct Tokenizer<'a> {
    /// Phrases that stay one token, by first character, longest first.
    whole: FxHashMap<char, Vec<&'a str>>,
}

impl<'a> Tokenizer<'a> {
    /// A single character is not forced, since that would cut every word that has it.
    pub fn keeping_whole(phrases: &'a [String]) -> Self {
        let mut whole: FxHashMap<char, Vec<&str>> = FxHashMap::default();
        for phrase in phrases.iter().filter(|phrase| phrase.chars().count() > 1) {
            whole.entry(phrase.chars().next().unwrap_or_default()).or_default().push(phrase);
        }
        whole.values_mut().for_each(|list| list.sort_by_key(|phrase| std::cmp::Reverse(phrase.len())));
        Self { whole }
    }

    pub fn cut(&self, text: &str, emit: &mut impl FnMut(Span, Tag)) {
        let (mut at, mut run) = (0, 0);
        while let Some(c) = text[at..].chars().next() {
            let rest = &text[at..];
            let own = self.phrase(rest, c).or_else(|| if is_han(c) { reference(rest) } else { Some(atom(rest, c)) });
            if own.is_some() || at - run >= LONGEST_RUN {
                cut_chinese(text, run, at, emit);
                run = at + own.map_or(0, |(length, _)| length);
            }
            if let Some((length, tag)) = own.filter(|_| c != ' ') {
                emit(Span::new(at, at + length), tag);
            }
            at += own.map_or(c.len_utf8(), |(length, _)| length);
        }
        cut_chinese(text, run, at, emit);
    }

    fn phrase(&self, rest: &str, first: char) -> Option<(usize, Tag)> {
        let fits = |phrase: &&&str| {
            rest.strip_prefix(**phrase)
                .is_some_and(|after| !(phrase.ends_with(is_spaced) && after.starts_with(is_spaced)))
        };
        self.whole.get(&first)?.iter().find(fits).map(|phrase| (phrase.len(), Tag::Proper))
    }
}

fn cut_chinese(text: &str, start: usize, end: usize, emit: &mut impl FnMut(Span, Tag)) {
    if start < end {
        for word in JIEBA.tag(&text[start..end], true) {
            let span = Span::new(word.byte_start, word.byte_end).shifted(start);
            match glued(word.word) {
                Some(at) => {
                    let cut = span.start + at as u32;
                    emit(Span { end: cut, ..span }, tag_alone(&word.word[..at]));
                    emit(Span { start: cut, ..span }, tag_alone(&word.word[at..]));
                }
                None => emit(span, Tag::from_jieba(word.tag)),
            }
        }
    }
}

fn tag_alone(word: &str) -> Tag {
    match &JIEBA.tag(word, false)[..] {
        [whole] => Tag::from_jieba(whole.tag),
        _ => Tag::Noun,
    }
}

/// Where to cut a word that hides a pronoun or a defining verb. The dictionary has 将其 as one word, and the
/// segmenter's guesses at new words take in their neighbours: 它会, 图是, 指翼弦.
fn glued(word: &str) -> Option<usize> {
    let mut chars = word.chars();
    let (first, last) = (chars.next()?, chars.next_back()?);
    let after_preposition =
        word.len() == 6 && "他她它其".contains(last) && "将对及与使因为由是在把被和从于以令让给向而但".contains(first);
    let at = match () {
        _ if after_preposition => return Some(first.len_utf8()),
        _ if "他她它其该是指由即".contains(first) && last != '们' => first.len_utf8(),
        _ if "是由即".contains(last) => word.len() - last.len_utf8(),
        _ => return None,
    };
    (!JIEBA.has_word(word)).then_some(at)
}

/// 第六条 and its like, in running text.
fn reference(rest: &str) -> Option<(usize, Tag)> {
    let number = rest.strip_prefix('第')?;
    let unit = number.trim_start_matches(is_numeral);
    let after =
        unit.strip_prefix(['条', '款', '项', '章', '节', '编', '号', '页']).filter(|_| unit.len() < number.len())?;
    Some((rest.len() - after.len(), Tag::Number))
}

/// One token that does not start with a Chinese character.
fn atom(rest: &str, first: char) -> (usize, Tag) {
    if !is_spaced(first) {
        return (first.len_utf8(), if first == OPAQUE { Tag::Opaque } else { Tag::Punctuation });
    }
    let mut end = 0;
    loop {
        end += rest[end..].find(|c| !is_spaced(c)).unwrap_or(rest.len() - end);
        let mut after = rest[end..].chars();
        match (after.next(), after.next()) {
            (Some('.' | '-' | '&'), Some(next)) if is_spaced(next) => end += 1,
            (Some('/'), Some(next)) if is_spaced(next) && end <= 4 => end += 1,
            _ => break,
        }
    }
    if !rest[..end].contains(char::is_alphabetic) {
        return (end, Tag::Number);
    }
    let suffix = ["++", "#"].iter().find(|suffix| rest[end..].starts_with(**suffix)).map_or(0, |suffix| suffix.len());
    (end + suffix, Tag::Foreign)
}
