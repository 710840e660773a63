//! A Chinese–English dictionary, which is fetched only by those who translate.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::learn::stored::ModelFile;
use crate::text::{hash, is_stop_word};

/// Words that share so many letters are taken for one: rotate, rotation.
const STEM_LETTERS: usize = 5;

#[derive(Default, Serialize, Deserialize)]
pub struct Bilingual {
    /// Folded, in order.
    words: Vec<Box<str>>,
    /// Of each word, the best first, with `/` between them.
    senses: Vec<Box<str>>,
}

impl ModelFile for Bilingual {
    const FILE: &str = "bilingual.bin";
    const NAME: &str = "Chinese–English dictionary";
    const KIND: u8 = b'B';
}

/// Of a word in lower case.
pub(super) fn stem(word: &str) -> u64 {
    let singular = word
        .strip_suffix("ies")
        .or_else(|| word.strip_suffix(['s', 'y']))
        .filter(|stem| stem.len() > 2)
        .unwrap_or(word);
    let singular = singular.strip_suffix('e').filter(|stem| stem.len() > 2).unwrap_or(singular);
    hash(&singular[..singular.floor_char_boundary(STEM_LETTERS)])
}

/// Those of the words of a phrase that mean something.
pub(super) fn stems(phrase: &str) -> Vec<u64> {
    let lower = phrase.to_lowercase();
    lower
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty() && !is_stop_word(word))
        .map(stem)
        .collect()
}

impl Bilingual {
    pub fn new(entries: BTreeMap<String, Vec<String>>) -> Self {
        let (words, senses) = entries
            .into_iter()
            .map(|(word, senses)| (word.into_boxed_str(), senses.join("/").into_boxed_str()))
            .unzip();
        Self { words, senses }
    }

    pub fn senses(&self, folded: &str) -> impl Iterator<Item = &str> + use<'_> {
        let found = self.words.binary_search_by(|word| (**word).cmp(folded)).ok();
        found.and_then(|at| self.senses.get(at)).into_iter().flat_map(|senses| senses.split('/'))
    }

    /// The senses of a term, or else one put together from the longest words that it is made of.
    pub fn suggest(&self, folded: &str) -> Vec<String> {
        let own: Vec<String> = self.senses(folded).map(str::to_owned).collect();
        let (mut rest, mut words) = (folded, Vec::new());
        while own.is_empty() && !rest.is_empty() {
            let mut ends = (1..=rest.len().min(48)).rev().filter(|&end| rest.is_char_boundary(end));
            let Some((end, sense)) = ends.find_map(|end| Some((end, self.senses(&rest[..end]).next()?))) else {
                return own;
            };
            words.push(sense);
            rest = &rest[end..];
        }
        if words.is_empty() { own } else { vec![words.join(" ")] }
    }
}
