//! Cuts folded text into tagged words. Chinese goes to jieba; names such as C4.5 and Wi-Fi are kept whole here.

use super::Dictionary;
use super::finder::{Finder, is_accidental};
use super::fold::OPAQUE;
use super::label::is_numeral;
use super::script::{is_han, is_spaced};
use super::tag::Tag;
use crate::text::span::Span;

/// The longest run of Chinese characters handed to the segmenter at once, in bytes.
const LONGEST_RUN: usize = 900;
/// In bytes.
const LONGEST_LOCANTS: usize = 24;

/// Like [`cut`], but each phrase that `whole` finds is one token. A single character is not forced.
#[inline(never)]
pub(super) fn cut_keeping_whole(dictionary: &Dictionary, whole: &Finder, text: &str, emit: &mut impl FnMut(Span, Tag)) {
    let mut phrases: Vec<Span> = whole.matches(text).map(|(_, span)| span).collect();
    phrases.retain(|span| span.of(text).chars().nth(1).is_some());
    if !phrases.is_empty() {
        let mut starts = Vec::new();
        cut(dictionary, text, &mut |span, _| starts.push(span.start));
        phrases.retain(|&span| !is_accidental(text, span, dictionary, |at| starts.binary_search(&at).is_err()));
        phrases.sort_unstable_by_key(|span| (span.start, std::cmp::Reverse(span.end)));
    }
    let mut done = 0;
    for phrase in phrases {
        if phrase.start as usize >= done {
            cut(dictionary, &text[done..phrase.start as usize], &mut |span, tag| emit(span.shifted(done), tag));
            emit(phrase, Tag::Proper);
            done = phrase.end as usize;
        }
    }
    cut(dictionary, &text[done..], &mut |span, tag| emit(span.shifted(done), tag));
}

pub(super) fn cut(dictionary: &Dictionary, text: &str, emit: &mut impl FnMut(Span, Tag)) {
    let (mut at, mut run) = (0, 0);
    while let Some(c) = text[at..].chars().next() {
        let rest = &text[at..];
        let own = if is_han(c) { reference(rest) } else { Some(atom(rest, c)) };
        if own.is_some() || at - run >= LONGEST_RUN {
            cut_chinese(dictionary, text, Span::new(run, at), emit);
            run = at + own.map_or(0, |(length, _)| length);
        }
        if let Some((length, tag)) = own.filter(|_| c != ' ') {
            emit(Span::new(at, at + length), tag);
        }
        at += own.map_or(c.len_utf8(), |(length, _)| length);
    }
    cut_chinese(dictionary, text, Span::new(run, at), emit);
}

fn cut_chinese(dictionary: &Dictionary, text: &str, run: Span, emit: &mut impl FnMut(Span, Tag)) {
    if run.start == run.end {
        return;
    }
    for (span, tag) in dictionary.words(run.of(text)) {
        let span = span.shifted(run.start as usize);
        match glued(dictionary, span.of(text)) {
            Some(at) => {
                let middle = span.start + at as u32;
                for half in [Span { end: middle, ..span }, Span { start: middle, ..span }] {
                    emit(half, dictionary.tag_alone(half.of(text)));
                }
            }
            None => emit(span, tag),
        }
    }
}

/// Where to cut a word that hides a pronoun or a defining verb. The dictionary has 将其 as one word, and the
/// segmenter's guesses at new words take in their neighbours: 它会, 图是, 指翼弦.
fn glued(dictionary: &Dictionary, word: &str) -> Option<usize> {
    let mut chars = word.chars();
    let (first, last) = (chars.next()?, chars.next_back()?);
    let after_preposition = word.len() == 6
        && matches!(last, '他' | '她' | '它' | '其')
        && "将对及与使因为由是在把被和从于以令让给向而但".contains(first);
    let at = match () {
        _ if after_preposition => return Some(first.len_utf8()),
        _ if matches!(first, '他' | '她' | '它' | '其' | '该' | '是' | '指' | '由' | '即') && last != '们' => {
            first.len_utf8()
        }
        _ if matches!(last, '是' | '由' | '即') => word.len() - last.len_utf8(),
        _ => return None,
    };
    (!dictionary.has(word)).then_some(at)
}

/// 第六条 and its like, in running text.
fn reference(rest: &str) -> Option<(usize, Tag)> {
    let number = rest.strip_prefix('第')?;
    let unit = number.trim_start_matches(is_numeral);
    let after =
        unit.strip_prefix(['条', '款', '项', '章', '节', '编', '号', '页']).filter(|_| unit.len() < number.len())?;
    Some((rest.len() - after.len(), Tag::Number))
}

/// Whether it is the place of an atom in a chemical's name: 1, 4′, N or α.
fn is_locant(text: &str) -> bool {
    let place = text.trim_end_matches(['\'', '′', '’']);
    let is_letter = place.chars().count() == 1 && place.chars().all(is_spaced);
    is_letter || (matches!(place.len(), 1 | 2) && place.bytes().all(|byte| byte.is_ascii_digit()))
}

/// Whether a comma between these two texts is inside a chemical's name, as in 1,3-丁二烯 and N,N-二甲基甲酰胺.
pub fn is_inside_locants(before: &str, after: &str) -> bool {
    let last = before.rsplit(|c: char| !is_spaced(c) && !"'′’".contains(c)).next().unwrap_or_default();
    let others = after[..after.floor_char_boundary(LONGEST_LOCANTS)].split_once(['-', '－']);
    is_locant(last) && others.is_some_and(|(others, name)| others.split([',', '，']).all(is_locant) && !name.is_empty())
}

/// Whether what follows an apostrophe ends a contraction, as in doesn't and we'll.
fn is_contracted(rest: &str) -> bool {
    matches!(rest.split(|c| !is_spaced(c)).next(), Some("t" | "ll" | "re" | "ve" | "d" | "m"))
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
            (Some(','), Some(_)) if is_inside_locants(&rest[..end], &rest[end + 1..]) => end += 1,
            (Some(mark @ ('\'' | '’')), Some(_)) if is_contracted(&rest[end + mark.len_utf8()..]) => {
                end += mark.len_utf8()
            }
            _ => break,
        }
    }
    if rest[..end].contains(',') && rest[end..].starts_with('-') {
        return (end + 1, Tag::Affix);
    }
    if !rest[..end].contains(char::is_alphabetic) {
        return (end, Tag::Number);
    }
    let suffix = ["++", "#"].iter().find(|suffix| rest[end..].starts_with(**suffix)).map_or(0, |suffix| suffix.len());
    (end + suffix, Tag::Foreign)
}
