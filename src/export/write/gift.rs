//! Moodle's GIFT: the questions of a paper, or a multiple-choice and a short-answer one for each definition.

use super::formulas::with_delimiters;
use crate::messages::Locale;
use crate::text::{simplified_pairs, simplify, stretches};
use crate::work::quiz::{Form, Item, Kind, Printed};

const MOST_SPELLINGS: usize = 8;
/// Moodle has one box for all of a question's blanks, and a student may part his answers with any of these.
const SEPARATORS: [&str; 6] = ["；", ";", "、", "，", ",", " "];

/// GIFT has no escape for `->`, which marks a matching question, so an invisible joiner goes between the two.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.replace("->", "-\u{2060}>").chars() {
        match c {
            '\\' | '~' | '=' | '#' | '{' | '}' | ':' => escaped.extend(['\\', c]),
            '\n' => escaped.push_str("\\n"),
            c if c.is_control() => escaped.push(' '),
            c => escaped.push(c),
        }
    }
    escaped
}

/// An answer that starts with % or [ would be read as a weight or a format.
fn answer(mark: char, text: &str) -> String {
    format!("  {mark}{}{}\n", if text.starts_with(['%', '[']) { "\u{2060}" } else { "" }, escape(text))
}

/// Moodle compares typed answers letter by letter, so each is listed in both scripts.
fn in_both_scripts(name: &str) -> Vec<String> {
    let (simplified, pairs) = (simplify(name).into_owned(), simplified_pairs(name));
    let mut traditional = vec![String::new()];
    for c in simplified.chars() {
        let mut forms: Vec<char> =
            pairs.iter().filter(|pair| pair.1 == c && is_usual(pair.0)).map(|pair| pair.0).collect();
        forms.extend(is_usual(c).then_some(c).or(forms.is_empty().then_some(c)));
        traditional = traditional
            .iter()
            .flat_map(|start| forms.iter().map(move |form| format!("{start}{form}")))
            .take(MOST_SPELLINGS)
            .collect();
    }
    [vec![name.to_owned(), simplified], traditional].concat()
}

/// Whether Taiwan counts it among the common characters, which Big5 puts first.
fn is_usual(c: char) -> bool {
    matches!(*encoding_rs::BIG5.encode(c.encode_utf8(&mut [0; 4])).0, [0xa4..=0xc6, _])
}

fn typed(item @ Item { question, .. }: &Item) -> String {
    let lists = item.answers_by_blank().into_iter().flat_map(|answers| SEPARATORS.map(|between| answers.join(between)));
    let right = [&question.answer].into_iter().chain(&question.also_right).cloned().chain(lists);
    let mut names: Vec<String> = Vec::new();
    for name in right.flat_map(|name| in_both_scripts(&name)) {
        // An answer that needed the joiner, or has Moodle's wildcard, could not be typed as it is stored.
        if !name.contains("->") && !name.contains('*') && !name.starts_with(['%', '[']) && !names.contains(&name) {
            names.push(name);
        }
    }
    names.iter().map(|name| answer('=', name)).collect()
}

/// Moodle sets formulas only in HTML, so a question that has one is that. Its choices and its feedback are then too.
fn in_format(text: &str, is_html: bool) -> String {
    if is_html { super::escape(&with_delimiters(text)).replace('\n', "<br>") } else { text.to_owned() }
}

/// A paper that is not the user's `own` asks each term that is a choice as a blank too.
pub(super) fn write(paper: &Printed, is_own: bool, locale: Locale) -> String {
    let mut gift = String::new();
    for (number, item @ Item { kind, question, .. }) in (1..).zip(&paper.items) {
        let feedback =
            if kind.is_written_out() { item.answer().to_owned() } else { super::source(&question.definition, locale) };
        let asked = item.asked();
        let is_html = [&asked, &feedback].into_iter().chain(&question.choices).any(|text| stretches(text).len() > 1);
        let [prompt, feedback] = [asked, feedback].map(|text| escape(&in_format(&text, is_html)));
        let marked = |it: &String| answer(if *it == question.answer { '=' } else { '~' }, &in_format(it, is_html));
        let also_blank = (!is_own && *kind == Kind::Choice && question.form == Form::Name).then_some(Kind::Blank);
        for kind in [*kind].into_iter().chain(also_blank) {
            let answers = match kind {
                Kind::Choice => question.choices.iter().map(marked).collect(),
                Kind::Matching if paper.bank.len() > 1 => paper.bank.iter().map(marked).collect(),
                Kind::Blank | Kind::Matching => typed(item),
                Kind::TrueOrFalse => if item.is_true() { "TRUE\n" } else { "FALSE\n" }.to_owned(),
                Kind::Explain | Kind::Short => " ".to_owned(),
            };
            let (name, format) = (locale.say(kind.name()), if is_html { "html" } else { "plain" });
            // Moodle does not show a question's name, so the stem must say what to do with a bare term.
            let task = if kind == Kind::Explain { escape(&format!("{name}: ")) } else { String::new() };
            if !answers.is_empty() {
                gift += &format!("::{name} {number}::[{format}]{task}{prompt} {{\n{answers}  ####{feedback}\n}}\n\n");
            }
        }
    }
    gift
}
