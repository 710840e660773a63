//! Cuts jieba's dictionary down to the words that real text uses, and learns how jieba tags the words that it lacks.

use anyhow::Result;
use jieba_rs::Jieba;
use rustc_hash::FxHashMap;
use shuyu::text::{Listed, Tag, WordList, fold, is_han};

use super::lexicon::technical_terms;
use crate::data::Data;

/// A name, an idiom or a number is kept if the articles use it so often. Any other word need be used only once.
const FEWEST_USES: u32 = 3;
/// An unlisted word is learned from once for each use, up to so many.
const MOST_LESSONS: u32 = 3;

fn tag_of(jieba_tag: &str) -> Tag {
    match jieba_tag.as_bytes() {
        b"nr" | b"nrt" | b"nrfg" => Tag::Person,
        b"ns" => Tag::Place,
        b"nt" => Tag::Organisation,
        b"nz" => Tag::Proper,
        b"vn" | b"an" => Tag::VerbalNoun,
        b"ng" | b"vg" | b"ag" | b"g" | b"h" | b"k" => Tag::Affix,
        [b'n', ..] => Tag::Noun,
        [b'j'] => Tag::Abbreviation,
        [b'l'] => Tag::Phrase,
        [b'v', ..] => Tag::Verb,
        [b'a' | b'z', ..] => Tag::Adjective,
        [b'b'] => Tag::Attributive,
        [b'i'] => Tag::Idiom,
        [b't', ..] => Tag::Time,
        [b'f' | b's'] => Tag::Locative,
        [b'm', ..] => Tag::Numeral,
        [b'q', ..] => Tag::Measure,
        [b'd', ..] => Tag::Adverb,
        [b'r', ..] => Tag::Pronoun,
        [b'p'] => Tag::Preposition,
        [b'c'] => Tag::Conjunction,
        [b'u' | b'y' | b'e', ..] => Tag::Particle,
        _ => Tag::Other,
    }
}

/// How often the articles have each word that jieba cuts, and each listed word that it takes for single characters.
fn uses(data: &Data, jieba: &Jieba) -> Result<FxHashMap<String, u32>> {
    let mut uses: FxHashMap<String, u32> = FxHashMap::default();
    data.each_article(|_, text| {
        for run in fold(text).split(|c| !is_han(c)) {
            let words = jieba.cut(run, true);
            let singles = words.chunk_by(|a, b| a.end - a.start == 1 && b.end - b.start == 1);
            let overruled = singles.filter(|singles| singles.len() > 1).filter_map(|singles| {
                Some(&run[singles[0].byte_start..singles.last()?.byte_end]).filter(|word| jieba.has_word(word))
            });
            for word in words.iter().map(|token| token.word).chain(overruled) {
                *uses.entry(word.to_owned()).or_default() += 1;
            }
        }
    })?;
    Ok(uses)
}

pub fn list(data: &Data) -> Result<WordList> {
    let jieba = Jieba::new();
    let mut uses = uses(data, &jieba)?;
    for term in technical_terms(data)?.into_iter().filter(|term| term.chars().all(is_han) && jieba.has_word(term)) {
        *uses.entry(term).or_default() += FEWEST_USES;
    }
    let mut uses: Vec<(String, u32)> = uses.into_iter().collect();
    uses.sort_unstable();
    let (mut words, mut unlisted) = (Vec::new(), Vec::new());
    for (word, count) in uses {
        let is_listed = jieba.has_word(&word);
        match &jieba.tag(&word, !is_listed)[..] {
            [whole] if is_listed => {
                let tag = tag_of(whole.tag);
                let is_seldom_a_term = tag.is_name() || matches!(tag, Tag::Idiom | Tag::Numeral);
                if count >= FEWEST_USES || !is_seldom_a_term || word.chars().count() == 1 {
                    words.push(Listed { frequency: jieba.suggest_freq(&word), word, tag });
                }
            }
            // Being listed keeps its characters from being guessed to be a word.
            _ if is_listed => words.push(Listed { word, frequency: 1, tag: Tag::Other }),
            [whole] => unlisted
                .extend(std::iter::repeat_n((word.clone(), tag_of(whole.tag)), count.min(MOST_LESSONS) as usize)),
            _ => {}
        }
    }
    Ok(WordList::new(&words, &unlisted))
}
