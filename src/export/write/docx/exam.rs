//! The exam, with its key on a new page.

use super::Document;
use super::text::{paragraph, table};
use crate::export::write::Contents;
use crate::export::write::sheet::{Cover, sections};
use crate::messages::msg;
use crate::text::is_wide;
use crate::work::quiz::Printed;

/// In Latin letters: the widest choices that stand four to a line, and two to a line.
const QUARTER_LINE: usize = 19;
const HALF_LINE: usize = 40;

fn choices(choices: &[String]) -> String {
    let width = |choice: &String| choice.chars().map(|c| 1 + usize::from(is_wide(c))).sum::<usize>();
    let (style, in_line) = match choices.iter().map(width).max() {
        None => return String::new(),
        Some(..=QUARTER_LINE) => ("Choices", 4),
        Some(..=HALF_LINE) => ("WideChoices", 2),
        Some(_) => ("Choices", 1),
    };
    paragraph(style, &choices.chunks(in_line).map(|line| line.join("\t")).collect::<Vec<_>>().join("\n"))
}

pub(in crate::export::write) fn write(all: &Contents, paper: &Printed) -> Vec<u8> {
    let sections = sections(paper, all.locale);
    let cover = Cover::new(all.title, paper, &sections, all.locale);
    let opening = [
        paragraph("Title", &cover.title),
        paragraph("Subtitle", &cover.full_marks),
        paragraph("Candidate", &cover.candidate),
        table(&cover.scores),
    ];
    let (mut body, mut key) = (String::new(), paragraph("Key", &all.locale.fill(msg::KEY_OF, &[&cover.title])));
    for section in &sections {
        body += &(paragraph("Heading1", &section.heading) + &choices(&section.bank));
        key += &paragraph("Heading2", &section.heading);
        for asked in &section.questions {
            let style = if asked.choices.is_empty() && asked.lines() == 0 { "Question" } else { "Stem" };
            body += &(paragraph(style, &format!("{}.\t{}", asked.number, asked.printed())) + &choices(&asked.choices));
            if asked.lines() > 0 {
                body += &paragraph("Room", &"\n".repeat(asked.lines() - 1));
            }
            key += &paragraph("Question", &format!("{}.\t{}", asked.number, asked.full_key()));
        }
    }
    Document { running_title: cover.title, opening: opening.concat(), body: body + &key, ..Document::default() }
        .package(all)
}
