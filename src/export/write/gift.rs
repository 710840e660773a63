//! Moodle's GIFT: the questions of a paper, or a multiple-choice and a short-answer one for each definition.

use super::mathml::with_delimiters;
use crate::messages::Locale;
use crate::text::{simplified_pairs, simplify};
use crate::work::quiz::{Item, Kind, Printed, Question};

const MOST_SPELLINGS: usize = 8;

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

fn typed(question: &Question) -> String {
    let mut names: Vec<String> = Vec::new();
    for name in [&question.answer].into_iter().chain(&question.also_right).flat_map(|name| in_both_scripts(name)) {
        // An answer that needed the joiner, or has Moodle's wildcard, could not be typed as it is stored.
        if !name.contains("->") && !name.contains('*') && !name.starts_with(['%', '[']) && !names.contains(&name) {
            names.push(name);
        }
    }
    names.iter().map(|name| answer('=', name)).collect()
}

/// A paper that is not the user's `own` asks each choice as a blank too.
pub(super) fn write(paper: &Printed, is_own: bool, locale: Locale) -> String {
    let mut gift = String::new();
    for (number, item @ Item { kind, question, claim }) in (1..).zip(&paper.items) {
        let marked = |choice: &String| answer(if *choice == question.answer { '=' } else { '~' }, choice);
        let also_blank = (!is_own && *kind == Kind::Choice).then_some(Kind::Blank);
        for kind in [*kind].into_iter().chain(also_blank) {
            let answers = match kind {
                Kind::Choice => question.choices.iter().map(marked).collect(),
                Kind::Matching if paper.bank.len() > 1 => paper.bank.iter().map(marked).collect(),
                Kind::Blank | Kind::Matching => typed(question),
                Kind::TrueOrFalse => if *claim == question.answer { "TRUE\n" } else { "FALSE\n" }.to_owned(),
                Kind::Explain => " ".to_owned(),
            };
            let feedback = if kind == Kind::Explain {
                question.definition.text.clone()
            } else {
                super::source(&question.definition, locale)
            };
            let (name, prompt) = (locale.say(kind.name()), escape(&with_delimiters(&item.asked())));
            if !answers.is_empty() {
                gift.push_str(&format!(
                    "::{name} {number}::[plain]{prompt} {{\n{answers}  ####{}\n}}\n\n",
                    escape(&feedback)
                ));
            }
        }
    }
    gift
}
