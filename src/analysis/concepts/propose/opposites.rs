//! Names that look like two for one concept, and never are. A student would be taught the one for the other.

use crate::text::{Document, Tokens};

/// …称为甲，反之称为乙.
const CONTRASTS: &[&str] = &["反之", "否则", "相反", "反过来", "其余", "其他", "其它"];
const NEGATIONS: &str = "不非无反逆未";
/// The characters that number the members of a series.
const SERIES: [&str; 3] = ["一二三四五六七八九十", "0123456789", "甲乙丙丁戊"];

/// Whether the words between two names set the second against the first.
pub fn contrasts(doc: &Document, between: &Tokens) -> bool {
    !between.is_empty() && CONTRASTS.iter().any(|word| doc.folded(between.clone()).contains(word))
}

/// Whether one denies the other, as 非导体 does 导体, or is another of its series, as 二级标准 is of 一级标准.
pub fn are_spelled_apart(one: &str, other: &str) -> bool {
    let (mut one, mut other) = (one.chars(), other.chars());
    while one.clone().next().is_some_and(|first| other.as_str().starts_with(first)) {
        (_, _) = (one.next(), other.next());
    }
    while one.clone().next_back().is_some_and(|last| other.as_str().ends_with(last)) {
        (_, _) = (one.next_back(), other.next_back());
    }
    let differences = [one.as_str(), other.as_str()];
    let is_among = |characters: &str, difference: &str| difference.chars().all(|c| characters.contains(c));
    match differences {
        ["", added] | [added, ""] => added.chars().count() == 1 && NEGATIONS.contains(added),
        _ => SERIES.iter().any(|series| differences.iter().all(|difference| is_among(series, difference))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_negation_or_another_number_makes_another_concept() {
        for [one, other] in [["导体", "非导体"], ["可逆反应", "不可逆反应"], ["一级标准", "二级标准"], ["ipv4", "ipv6"]]
        {
            assert!(are_spelled_apart(one, other) && are_spelled_apart(other, one), "{one} {other}");
        }
        for [one, other] in [["导体", "导体"], ["导体", "导电体"], ["一级标准", "1级标准"], ["速率", "反应速率"]]
        {
            assert!(!are_spelled_apart(one, other) && !are_spelled_apart(other, one), "{one} {other}");
        }
    }
}
