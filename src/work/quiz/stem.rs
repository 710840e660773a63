//! What a question asks: a definition with its term blanked, if that leaves something to answer.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::shape::is_defining;
use crate::text::cues::{NAMING, RENAMING, SO_CALLED};
use crate::text::span::Span;
use crate::text::{Stretch, find_all, is_han, stretches};
use crate::work::glossary::{Entry, Status};

pub const BLANK: &str = "＿＿＿";
/// A stem with fewer letters than this, beside its blanks, formulas and words of naming, asks nothing.
const FEWEST_LETTERS: usize = 8;
/// An entry that she has not accepted is asked only if the analysis is so sure of it.
const LEAST_SURENESS: f32 = 0.7;
const MOST_CHARACTERS: usize = 220;
/// A stem that opens with one of these leans on a sentence that the student cannot see.
const POINTERS: &[&str] = &[
    "这", "這", "该", "該", "此", "上述", "上式", "下面", "以下", "它", "其", "式中", "前者", "后者", "後者", "则",
    "則", "另一", "第二", "第三", "还", "還",
];
/// These lean on one wherever they stand in the first clause.
const DEMONSTRATIVES: [char; 2] = ['这', '這'];
const OPINIONS: &[&str] = &["重要", "常见", "常見", "常用", "之一", "著名", "介绍", "介紹", "讨论", "討論"];
const ELSEWHERE: &[&str] = &["如图", "如圖", "下图", "上图", "见图", "下表", "上式", "如下", "由此", "上面", "前面"];

/// Blanks every name, in any spelling, and drops the brackets that give a blank's English or its other names.
pub fn mask(text: &str, names: &[&str]) -> String {
    let mut spans = find_all(text, names);
    // Formulas and code are hidden from the search above.
    for name in names.iter().filter(|name| !name.is_ascii()) {
        spans.extend(text.match_indices(name).map(|(at, _)| Span::new(at, at + name.len())));
    }
    spans.sort_unstable();
    let (mut masked, mut done) = (String::new(), 0);
    for span in spans {
        if span.start as usize >= done {
            masked.extend([&text[done..span.start as usize], BLANK]);
        }
        done = done.max(span.end as usize);
    }
    masked = (masked + &text[done..]).replace(&format!("［{BLANK}］"), BLANK);
    let (mut rest, mut kept) = (masked.as_str(), String::new());
    while let Some((before, after)) = rest.split_once(BLANK) {
        kept.extend([before, BLANK]);
        let aside = after.trim_start().strip_prefix(['（', '(']).and_then(|aside| aside.split_once(['）', ')']));
        let gives_away =
            |(inside, _): &(&str, &str)| inside.contains(BLANK) || !inside.contains(|c| is_han(c) || c == '$');
        rest = aside.filter(gives_away).map_or(after, |(_, rest)| rest);
    }
    without_other_names(&(kept + rest))
}

/// "＿＿＿，又称＿＿＿，是…" asks for one thing twice.
fn without_other_names(stem: &str) -> String {
    let mut stem = stem.to_owned();
    for cue in RENAMING.iter().chain(&["或", "又稱", "也稱", "簡稱", "/"]) {
        for link in ["，{}", "{}", "，{}为", "{}为", "，{}為"] {
            stem = stem.replace(&format!("{BLANK}{}{BLANK}", link.replace("{}", cue)), BLANK);
        }
    }
    stem
}

/// Up to the clause in which the term is only a part of a longer one. `None` if that is the first.
fn before_longer_term<'a>(text: &'a str, longer: &[&str]) -> Option<&'a str> {
    let Some(first) = longer.iter().filter_map(|term| text.find(term)).min() else { return Some(text) };
    Some(&text[..text[..first].rfind(['，', '；', '。', '\n'])?])
}

/// As 图9 and 式(2) do.
fn cites_by_number(text: &str) -> bool {
    let after = |words: &'static [&str]| words.iter().flat_map(|word| text.split(word).skip(1)).map(str::trim_start);
    let is_label = |label: &str| label.chars().take(2).any(|c| c.is_ascii_digit());
    after(&["图", "圖"]).any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        || after(&["式", "方程"]).any(|rest| rest.strip_prefix(['(', '（']).is_some_and(is_label))
}

fn without_formulas(stem: &str) -> String {
    stretches(stem).into_iter().filter_map(|it| if let Stretch::Text(text) = it { Some(text) } else { None }).collect()
}

/// How many letters a stem has beside its blanks, its formulas and its words of naming.
pub(super) fn telling_letters(stem: &str) -> usize {
    let told = NAMING
        .iter()
        .chain(SO_CALLED)
        .chain(RENAMING)
        .chain(&["我们", "这种", "现象"])
        .fold(without_formulas(stem), |told, cue| told.replace(cue, ""));
    told.chars().filter(|c| c.is_alphanumeric()).count()
}

fn is_answerable(stem: &str) -> bool {
    let prose = without_formulas(stem);
    let first_clause = stem.split(['，', '；', '。']).next().unwrap_or_default();
    let has_markup = prose.contains(['\\', '`', '|', '$', '{', '}']) || prose.contains("](") || prose.contains("</");
    let leans = POINTERS.iter().any(|word| stem.starts_with(word))
        || ELSEWHERE.iter().any(|words| stem.contains(words))
        || first_clause.replace("这样一", "").replace("這樣一", "").contains(DEMONSTRATIVES);
    // Several sentences were mostly joined for want of one that defines.
    let runs_on = prose.trim_end_matches('。').contains('。');
    let is_cut_short = stem.ends_with(['：', ':', '为', '是', '？'])
        || (stem.contains('①') && !stem.contains('②'))
        || prose.matches(['（', '(']).count() > prose.matches(['）', ')']).count();
    // "…是重要的话题" fits any term, and a blank that recurs is mostly a part of other names.
    let is_vague = prose.chars().count() < 45 && OPINIONS.iter().any(|word| prose.contains(word))
        || stem.matches(BLANK).count() > 2;
    telling_letters(stem) >= FEWEST_LETTERS
        && stem.chars().count() <= MOST_CHARACTERS
        && is_defining(stem)
        && !(has_markup || leans || runs_on || is_cut_short || is_vague)
}

fn stem(entry: &Entry, longer: &[&str]) -> Option<String> {
    let whole = &entry.definition.as_ref()?.text;
    let text = before_longer_term(whole, longer)?;
    let mut stem = mask(text, &entry.names().collect::<Vec<_>>());
    if text.len() < whole.len() {
        stem.push('。');
    }
    // The sentence that it was set against is not shown.
    for contrast in ["则", "則"] {
        stem = stem.replacen(&format!("{BLANK}{contrast}"), BLANK, usize::from(stem.starts_with(BLANK)));
    }
    if !stem.contains(BLANK) {
        stem = format!("{BLANK}：{stem}");
    }
    // What the user wrote or accepted is hers to ask.
    let is_hers = entry.status == Status::Accepted && stem.chars().any(char::is_alphanumeric);
    let is_sure = entry.found.is_none_or(|found| found.sureness >= LEAST_SURENESS) && !entry.term.ends_with('的');
    (is_hers || (is_sure && is_answerable(&stem) && !cites_by_number(text))).then_some(stem)
}

/// For each entry, its stem if it is worth asking. Of those that share a definition only the first is, since each
/// question would show the others' answers.
pub(super) fn stems(entries: &[Arc<Entry>]) -> Vec<Option<String>> {
    let terms: FxHashSet<&str> = entries.iter().map(|entry| entry.term.as_str()).collect();
    let mut asked = FxHashSet::default();
    let of = |entry: &Arc<Entry>| {
        let text = &entry.definition.as_ref()?.text;
        // The terms of the glossary that stand around a use of this one.
        let around = text.match_indices(&entry.term).flat_map(|(at, term)| {
            let starts = text[..at].char_indices().rev().take(6).map(|(start, _)| start).chain([at]);
            starts.flat_map(move |start| {
                (at + term.len()..=text.len()).take(19).filter_map(move |end| text.get(start..end))
            })
        });
        let longer: Vec<&str> =
            around.filter(|words| terms.contains(words) && entry.names().all(|name| name != *words)).collect();
        stem(entry, &longer).filter(|_| asked.insert(text.clone()))
    };
    entries.iter().map(of).collect()
}
