//! Whether a stem defines its blank, or only says something in which the blank comes up.

use super::BLANK;
use crate::text::cues::{NAMING, RENAMING, SO_CALLED};
use crate::text::{fold, is_han};

const CLAUSE_MARKS: [char; 12] = ['，', '。', '；', '：', ',', '.', ';', ':', '\n', '（', '(', '—'];
/// They stand around a name, and are no part of the sentence.
const QUOTES: &str = " “”‘’「」『』《》\"*";
/// After a subject, they open what it is.
const COPULAS: &[&str] = &[
    ":",
    "是",
    "指",
    "即",
    "为",
    "系",
    "就是",
    "乃",
    "谓",
    "表示",
    "描述",
    "定义",
    "意味",
    "也就是",
    "—",
    "is ",
    "are ",
    "refers ",
    "means ",
    "describes ",
    "denotes ",
    "measures ",
];
/// After a blank, they make it one of several things or a part of a longer subject.
const JOINERS: &[&str] = &["的", "和", "与", "或", "及", "、", "中", "等", "and ", "or ", "of "];
/// Before a name, they say that what went before is its meaning.
const CONCLUDING: &[&str] =
    &["就是", "即", "即为", "便是", "定义为", "构成", "组成", "构成了", "called", "termed", "known as"];
/// A subject with no copula is defined by what it does only in a stem of so many characters.
const SHORTEST_DESCRIPTION: usize = 30;

/// Without the article or the word for "so-called" that may stand before a name.
fn without_determiner(before: &str) -> &str {
    let is_whole_word = |rest: &&str| !rest.ends_with(|c: char| c.is_ascii_alphabetic());
    let determiners = SO_CALLED.iter().chain(&["所谓的", "一个", "而", "the", "an", "a"]);
    determiners.filter_map(|word| before.strip_suffix(word)).find(is_whole_word).unwrap_or(before).trim_end()
}

fn is_subject(before: &str, after: &str) -> bool {
    let is_set_off = after.starts_with(',');
    let after = after.trim_start_matches([',', ' ']);
    let starts_with = |words: &[&str]| words.iter().any(|word| after.starts_with(word));
    let is_described = !is_set_off && after.starts_with(is_han) && after.chars().count() >= SHORTEST_DESCRIPTION;
    (before.is_empty() || before.ends_with(CLAUSE_MARKS))
        && !starts_with(JOINERS)
        && (starts_with(COPULAS) || is_described)
}

fn is_named(before: &str, after: &str) -> bool {
    let cues = || NAMING.iter().chain(CONCLUDING);
    let is_other_name = RENAMING.iter().any(|cue| before.trim_end_matches(['为', '作', '做']).ends_with(cue));
    let clause = before.rsplit(CLAUSE_MARKS).next().unwrap_or_default();
    // 称这个角为＿＿＿, 叫做该点的＿＿＿
    let has_cue = cues().any(|cue| before.ends_with(cue))
        || (clause.ends_with(['为', '的', '是']) && NAMING.iter().chain(&["定义"]).any(|cue| clause.contains(cue)));
    has_cue && !is_other_name && (after.is_empty() || after.starts_with(CLAUSE_MARKS) || after.starts_with(['$', ')']))
}

pub(super) fn is_defining(stem: &str) -> bool {
    let parts: Vec<String> = stem.split(BLANK).map(fold).collect();
    // In "＿＿＿称为X" it is X that is being defined.
    let names_another = parts[1..].iter().any(|after| NAMING.iter().any(|cue| cue.len() > 3 && after.starts_with(cue)));
    !names_another
        && parts.windows(2).any(|around| {
            let is_quote = |c: char| QUOTES.contains(c);
            let (before, after) =
                (without_determiner(around[0].trim_end_matches(is_quote)), around[1].trim_start_matches(is_quote));
            is_subject(before, after) || is_named(before, after)
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blank_is_the_subject_of_a_definition_or_the_name_that_it_gives() {
        let is_defining = |stem: &str| is_defining(&stem.replace('_', BLANK));
        for stem in [
            "_是翼弦与气流的夹角。",
            "在窑中，_指坯体变密的过程。",
            "這個角稱為「_」。",
            "称此角为_。",
            "The _ is a rise of the sea.",
        ] {
            assert!(is_defining(stem), "{stem}");
        }
        for stem in [
            "_和釉是两种原料。",
            "高空较易发生_。",
            "一维_是一串数。",
            "_的作用是传热。",
            "简称为_。",
            "_，如果窑温升得太快，坯体里的水分来不及排出，表面就会出现细小的裂纹，这叫做惊裂。",
            "_称为窑具，记作_。",
            "Another approach is _.",
        ] {
            assert!(!is_defining(stem), "{stem}");
        }
    }
}
