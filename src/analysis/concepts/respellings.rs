//! The pairs of names that need no judge, since one only spells the other in another way.

use rustc_hash::FxHashMap;

use super::join::Pair;
use super::propose::Name;
use crate::text::{Key, is_han};

/// A foreign word of so many letters after Chinese ones is their English, as in 高斯Gauss分布.
const SHORTEST_ENGLISH: usize = 5;

/// Without a small letter that is its symbol, as in 角速度ω. A capital may be a part of the name, as in 维生素C.
fn without_symbol(spelling: &str) -> &str {
    let stem = spelling.trim_end_matches(|c: char| !is_han(c));
    let mut letters = spelling[stem.len()..].chars().filter(|c| c.is_alphabetic());
    let is_symbol = letters.next().is_some_and(char::is_lowercase) && letters.next().is_none();
    if is_symbol && stem.chars().count() > 1 { stem } else { spelling }
}

/// A folded name without its hyphens, spaces and English, and with each abbreviation written out.
fn plain_form(name: &str, long_forms: &FxHashMap<&str, &str>) -> String {
    let (mut plain, mut rest) = (String::new(), name);
    while let Some(first) = rest.chars().next() {
        let length = rest.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(rest.len()).max(first.len_utf8());
        let (word, after) = rest.split_at(length);
        // At either end a hyphen is a sign.
        let is_joint = matches!(word, "-" | "–" | "·" | " ") && !plain.is_empty() && !after.is_empty();
        let is_english = word.len() >= SHORTEST_ENGLISH && plain.ends_with(is_han) && plain.chars().count() > 1;
        if !is_joint && !is_english {
            plain.push_str(long_forms.get(word).filter(|_| word != name).unwrap_or(&word));
        }
        rest = after;
    }
    plain
}

/// Whether it has neither its English nor its symbol in it.
pub fn is_bare(name: &Name) -> bool {
    let mut after_chinese = name.text().split(is_han).skip(1);
    without_symbol(&name.term.term) == name.term.term && after_chinese.all(|run| run.len() < SHORTEST_ENGLISH)
}

/// Such as X-射线 and X射线, or 自动增益控制电路 and AGC电路 where the text says what AGC is.
pub fn respellings(names: &[Name]) -> Vec<Pair> {
    let judged = || names.iter().enumerate().filter(|(_, name)| name.is_judged);
    let mut long_forms: FxHashMap<&str, &str> = FxHashMap::default();
    for (_, name) in judged().filter(|(_, name)| name.is_chinese()) {
        let abbreviations = name.term.keys.iter().map(Key::as_str).filter(|key| key.is_ascii());
        long_forms.extend(abbreviations.map(|abbreviation| (abbreviation, name.text())));
    }
    let (mut first_of_form, mut pairs) = (FxHashMap::default(), Vec::new());
    for (at, name) in judged() {
        let form = plain_form(Key::of(without_symbol(&name.term.term)).as_str(), &long_forms);
        let first = *first_of_form.entry(form).or_insert(at);
        if first != at {
            pairs.push(Pair { names: [first, at], chance: 1.0 });
        }
    }
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hyphens_english_and_abbreviations_only_spell_a_name() {
        let long_forms = FxHashMap::from_iter([("agc", "自动增益控制")]);
        let plain = |name| plain_form(name, &long_forms);
        assert_eq!(["x-射线", "agc电路", "高斯gauss分布"].map(plain), ["x射线", "自动增益控制电路", "高斯分布"]);
        for kept in ["agc", "cl-", "fourier变换", "信使rna"] {
            assert_eq!(plain(kept), kept);
        }
    }

    #[test]
    fn only_one_small_letter_is_a_symbol() {
        let names = ["角速度ω", "初速度v₀", "维生素C", "土壤pH", "x"];
        assert_eq!(names.map(without_symbol), ["角速度", "初速度", "维生素C", "土壤pH", "x"]);
    }
}
