//! The order of a Chinese dictionary: by each character's syllable, then its tone.

use std::sync::LazyLock;

use pinyin::ToPinyin;
use rustc_hash::FxHashMap;

use crate::text::fold;

/// The syllables of a character that has several readings, or of two characters that settle each other's.
/// scripts/pinyin_pairs.py writes them.
static READINGS: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
    include_str!("../../../models/pinyin.txt").lines().filter_map(|line| line.split_once(' ')).collect()
});

/// Names sort as these do. Each character is its syllable with the tone's digit, and then itself.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Spelling(Vec<(String, char)>);

impl Spelling {
    pub fn of(name: &str) -> Self {
        let characters: Vec<char> = fold(name).chars().filter(|c| c.is_alphanumeric()).collect();
        let mut syllables: Vec<String> = Vec::new();
        while let rest @ [first, ..] = &characters[syllables.len()..] {
            let listed = |length: usize| READINGS.get(String::from_iter(rest.get(..length)?).as_str());
            match (listed(2).or_else(|| listed(1)), first.to_pinyin()) {
                (Some(read), _) => syllables.extend(read.split(' ').map(str::to_owned)),
                (None, Some(only)) => syllables.push(only.with_tone_num_end().replace('ü', "v")),
                (None, None) => syllables.push(first.to_string()),
            }
        }
        // A name that opens with a digit or a Greek letter stands before those that open with A.
        if let Some(first) = syllables.first_mut().filter(|first| !first.starts_with(|c: char| c.is_ascii_alphabetic()))
        {
            first.insert(0, '#');
        }
        Self(syllables.into_iter().zip(characters).collect())
    }

    /// The letter that it stands under.
    pub fn initial(&self) -> char {
        self.0.first().and_then(|(syllable, _)| syllable.chars().next()).unwrap_or('#').to_ascii_uppercase()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_settles_the_reading_and_tones_count() {
        let wanted = ["α射线", "边界", "变量", "CPU", "重定位", "实验", "矢量", "势能", "調製", "重力"];
        let mut names = wanted;
        names.reverse();
        names.sort_by_key(|name| Spelling::of(name));
        assert_eq!(names, wanted);
        assert_eq!(String::from_iter(names.map(|name| Spelling::of(name).initial())), "#BBCCSSSTZ");
    }
}
