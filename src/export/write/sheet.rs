//! A paper as it is printed, whatever the file: numbered sections, their questions, and the key.

use super::source;
use crate::messages::{Language, Locale, msg};
use crate::work::quiz::{Item, Kind, Printed};

pub(super) struct Asked<'a> {
    pub item: &'a Item,
    pub number: usize,
    pub stem: String,
    /// With their letters.
    pub choices: Vec<String>,
    /// A letter, a tick or a cross, a term or a definition.
    pub key: String,
    pub source: String,
}

pub(super) struct Section<'a> {
    pub heading: String,
    /// The lettered terms that a matching section's questions choose from.
    pub bank: Vec<String>,
    pub questions: Vec<Asked<'a>>,
}

fn letter(at: usize) -> String {
    if at < 26 { char::from(b'A' + at as u8).into() } else { letter(at / 26 - 1) + &letter(at % 26) }
}

fn lettered(names: &[&String]) -> Vec<String> {
    names.iter().enumerate().map(|(at, name)| format!("{}. {name}", letter(at))).collect()
}

pub(super) fn sections(paper: &Printed, locale: Locale) -> Vec<Section<'_>> {
    let (mut sections, mut number) = (Vec::new(), 0);
    for (items, ordinal) in paper.items.chunk_by(|a, b| a.kind == b.kind).zip("一二三四五".chars().cycle()) {
        let kind = items[0].kind;
        let bank: Vec<&String> = paper.bank.iter().filter(|_| kind == Kind::Matching).collect();
        let mut questions = Vec::new();
        for item in items {
            let (question, answer) = (&item.question, &item.question.answer);
            let choices: Vec<&String> = question.choices.iter().filter(|_| kind == Kind::Choice).collect();
            let key = match kind {
                Kind::TrueOrFalse if item.claim == *answer => "√".to_owned(),
                Kind::TrueOrFalse => "×".to_owned(),
                Kind::Explain => question.definition.text.clone(),
                _ => choices.iter().chain(&bank).position(|name| *name == answer).map_or(answer.clone(), letter),
            };
            number += 1;
            questions.push(Asked {
                item,
                number,
                stem: item.asked(),
                choices: lettered(&choices),
                key,
                source: source(&question.definition, locale),
            });
        }
        let (each, all) = (paper.plan.marks[kind as usize], paper.plan.marks[kind as usize] * items.len());
        let heading = locale.fill(msg::EACH_IN_ALL, &[&locale.say(kind.name()), &each, &all]);
        let heading = if locale.language() == Language::Zh { format!("{ordinal}、{heading}") } else { heading };
        sections.push(Section { heading, bank: lettered(&bank), questions });
    }
    sections
}

impl Asked<'_> {
    /// With the term, where the key is only a letter or a mark.
    pub fn full_key(&self) -> String {
        let answer = &self.item.question.answer;
        if self.item.kind == Kind::Explain || self.key == *answer {
            self.key.clone()
        } else {
            format!("{} {answer}", self.key)
        }
    }

    /// With brackets for the student's mark, where one is wanted.
    pub fn printed(&self) -> String {
        let brackets = if matches!(self.item.kind, Kind::TrueOrFalse | Kind::Matching) { "（　　）" } else { "" };
        format!("{}{brackets}", self.stem)
    }
}

/// Numbered text with each answer under its question, as teaching platforms take pasted questions.
pub(super) fn text(paper: &Printed, locale: Locale) -> String {
    let mut lines = Vec::new();
    for section in sections(paper, locale) {
        for asked in &section.questions {
            let kind = if asked.item.kind == Kind::Matching { Kind::Choice } else { asked.item.kind };
            lines.push(format!("{}. {} [{}]", asked.number, asked.stem, locale.say(kind.name())));
            lines.extend(asked.choices.iter().chain(&section.bank).cloned());
            let key = match asked.key.as_str() {
                "√" => locale.say(msg::TRUE),
                "×" => locale.say(msg::FALSE),
                key => key,
            };
            lines.extend([format!("{}{key}", locale.say(msg::ANSWER_LABEL)), String::new()]);
        }
    }
    lines.iter().map(|line| line.replace(char::is_control, " ") + "\n").collect()
}
