//! A paper as it is printed, whatever the file: numbered sections, their questions, and the key.

use super::source;
use crate::messages::{Language, Locale, Message, msg};
use crate::work::quiz::{Item, Kind, Printed};

/// Of the sections, by language.
const ORDINALS: [[&str; 6]; 2] = [["一", "二", "三", "四", "五", "六"], ["I", "II", "III", "IV", "V", "VI"]];
const LINE_TO_FILL: &str = "＿＿＿＿＿＿";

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
    /// 一 or I.
    ordinal: &'static str,
    pub heading: String,
    /// The lettered terms that a matching section's questions choose from.
    pub bank: Vec<String>,
    pub questions: Vec<Asked<'a>>,
}

pub(super) fn letter(at: usize) -> String {
    if at < 26 { char::from(b'A' + at as u8).into() } else { letter(at / 26 - 1) + &letter(at % 26) }
}

fn lettered(names: &[&String]) -> Vec<String> {
    names.iter().enumerate().map(|(at, name)| format!("{}. {name}", letter(at))).collect()
}

pub(super) fn sections(paper: &Printed, locale: Locale) -> Vec<Section<'_>> {
    let (mut sections, mut number) = (Vec::new(), 0);
    for (items, ordinal) in
        paper.items.chunk_by(|a, b| a.kind == b.kind).zip(ORDINALS[locale.language() as usize].into_iter().cycle())
    {
        let kind = items[0].kind;
        let bank: Vec<&String> = paper.bank.iter().filter(|_| kind == Kind::Matching).collect();
        let mut questions = Vec::new();
        for item in items {
            let (question, answer) = (&item.question, &item.question.answer);
            let choices: Vec<&String> = question.choices.iter().filter(|_| kind == Kind::Choice).collect();
            let key = match kind {
                Kind::TrueOrFalse if item.is_true() => "√".to_owned(),
                Kind::TrueOrFalse => "×".to_owned(),
                Kind::Explain | Kind::Short => item.answer().to_owned(),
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
        let (each, all) = (paper.plan.marks(kind), paper.plan.marks(kind) * items.len() as f32);
        let heading = locale.fill(msg::EACH_IN_ALL, &[&locale.say(kind.name()), &each, &all]);
        let heading = [ordinal, if locale.language() == Language::Zh { "、" } else { ". " }, &heading].concat();
        sections.push(Section { ordinal, heading, bank: lettered(&bank), questions });
    }
    sections
}

/// What stands above the first question.
pub(super) struct Cover {
    /// With A or B.
    pub title: String,
    pub full_marks: String,
    /// Where the student writes who he is.
    pub candidate: String,
    /// The two rows of the marker's table.
    pub scores: [Vec<String>; 2],
}

impl Cover {
    pub fn new(title: &str, paper: &Printed, sections: &[Section], locale: Locale) -> Self {
        // The students read Chinese, whatever their teacher's headings are in.
        let label = |label: Message| match locale {
            Locale::English => format!("{} {}: ", Locale::Simplified.say(label), locale.say(label)),
            _ => format!("{}：", locale.say(label)),
        };
        let ordinals = sections.iter().map(|section| section.ordinal);
        let parts = [locale.say(msg::SECTION_NUMBER)].into_iter().chain(ordinals).chain([locale.say(msg::TOTAL)]);
        let earned = [locale.say(msg::EARNED)].into_iter().chain(vec![""; sections.len() + 1]);
        Self {
            title: locale.fill(msg::PAPER_LETTER, &[&title, &if paper.is_b { 'B' } else { 'A' }]),
            full_marks: locale.fill(msg::FULL_MARKS, &[&paper.marks]),
            candidate: [msg::CLASS, msg::STUDENT_NUMBER, msg::NAME].map(|it| label(it) + LINE_TO_FILL).join("　"),
            scores: [parts.map(str::to_owned).collect(), earned.map(str::to_owned).collect()],
        }
    }
}

impl Asked<'_> {
    /// With the term, where the key is only a letter or a mark.
    pub fn full_key(&self) -> String {
        let answer = &self.item.question.answer;
        let is_her_verdict = self.item.kind == Kind::TrueOrFalse && self.item.verdict.is_some();
        if self.item.kind.is_written_out() || is_her_verdict || answer.is_empty() || self.key == *answer {
            self.key.clone()
        } else {
            format!("{} {answer}", self.key)
        }
    }

    /// How many lines are left for its answer.
    pub fn lines(&self) -> usize {
        match self.item.kind {
            Kind::Explain => 3,
            Kind::Short => 6,
            _ => 0,
        }
    }

    /// With brackets for the student's mark, where one is wanted.
    pub fn printed(&self) -> String {
        let brackets = if matches!(self.item.kind, Kind::Choice | Kind::TrueOrFalse | Kind::Matching) {
            // These spaces cannot be broken across lines.
            "（\u{2007}\u{2007}\u{2007}\u{2007}）"
        } else {
            ""
        };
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
