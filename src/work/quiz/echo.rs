//! Whether a stem gives its answer away to a student who knows nothing.

use crate::text::{english, fold, is_han, is_stop_word};
use crate::work::glossary::Entry;

/// English words that share so many letters are taken for one: rotate, rotation.
const STEM_LETTERS: usize = 5;

/// How many of a name's characters the stem has. Both are folded.
pub(super) fn shared_characters(name: &str, stem: &str) -> usize {
    let mut shared: Vec<char> = name.chars().filter(|&c| c.is_alphanumeric() && stem.contains(c)).collect();
    shared.sort_unstable();
    shared.dedup();
    shared.len()
}

fn latin_words(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect()
}

/// The stem has most of the name's characters, or the word that opens it and so sets it apart. The last word only says
/// what kind of thing it is, as the definition must.
fn echoes_chinese(name: &str, stem: &str) -> bool {
    let in_digits = |text: &str| -> String {
        let digit = |c: char| {
            "〇一二三四五六七八九".chars().zip('0'..).find(|pair| pair.0 == c && c != '一').map_or(c, |pair| pair.1)
        };
        text.replace('十', "1").chars().map(digit).collect()
    };
    let characters: Vec<char> = in_digits(name).chars().filter(|&c| is_han(c) || c.is_ascii_digit()).collect();
    let stem = in_digits(stem);
    let shared = characters.iter().filter(|&&c| stem.contains(c)).count();
    let has_opening = characters.len() > 2 && stem.contains(&String::from_iter(&characters[..2]));
    name.contains(is_han) && (2 * shared > characters.len() || has_opening)
}

fn echoes_english(name: &str, stem: &str) -> bool {
    let root = |word: &str| word[..word.len().min(STEM_LETTERS)].to_owned();
    let roots = |text: &str| -> Vec<String> {
        latin_words(text).into_iter().filter(|word| word.len() > 2 && !is_stop_word(word)).map(root).collect()
    };
    let (own, told) = (roots(name), roots(stem));
    let shared = own.iter().filter(|root| told.contains(root)).count();
    2 * shared > own.len()
        || own.split_last().is_some_and(|(_, modifiers)| modifiers.iter().any(|it| told.contains(it)))
}

/// Whether some run of the stem's words has the abbreviation's letters for initials.
fn spells_out(abbreviation: &str, stem: &str) -> bool {
    let letters = abbreviation.replace(|c: char| !c.is_ascii_uppercase(), "").to_ascii_lowercase();
    let initials = |with_small_words: bool| -> String {
        let words = latin_words(stem).into_iter().filter(|word| with_small_words || !is_stop_word(word));
        words.map(|word| &word[..1]).collect()
    };
    english::is_abbreviation(abbreviation) && [true, false].into_iter().any(|with| initials(with).contains(&letters))
}

pub(super) fn gives_away(entry: &Entry, stem: &str) -> bool {
    let stem = fold(stem);
    entry.spellings().any(|spelling| {
        let name = fold(spelling);
        echoes_chinese(&name, &stem) || echoes_english(&name, &stem) || spells_out(spelling, &stem)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stem_may_name_the_kind_of_thing_and_not_what_sets_it_apart() {
        assert!(!echoes_chinese("迎角", "翼弦与气流之间的夹角"));
        assert!(!echoes_chinese("交感神经", "使心跳加快的一类神经"));
        assert!(echoes_chinese("还原焰", "具有还原作用的火"));
        assert!(echoes_chinese("诱导阻力", "由下洗诱导而生"));
        assert!(echoes_chinese("十二律", "分成12份"));
        assert!(!echoes_english("tidal range", "the range between high and low water"));
        assert!(echoes_english("tidal range", "the height of a tidal cycle"));
    }

    #[test]
    fn a_full_form_gives_its_abbreviation_away() {
        assert!(spells_out("AOA", "即 angle of attack"));
        assert!(spells_out("CG", "即 centre of gravity"));
        assert!(!spells_out("CG", "即 angle of attack"));
    }
}
