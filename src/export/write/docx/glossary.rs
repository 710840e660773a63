//! The handout and the index.

use super::Document;
use super::text::{contents, listed_heading, paragraph, paragraph_of, run};
use crate::export::write::handout::{self, Part};
use crate::export::write::index::{self, Line, Target};
use crate::export::write::{Contents, Row};
use crate::messages::msg;

fn name(term: &str, style: &str, english: &str) -> String {
    run(style, term) + &if english.is_empty() { String::new() } else { run("English", &format!("  {english}")) }
}

fn entry(all: &Contents, part: &Part, row: &Row) -> String {
    let notes = Some(part.notes(all, row)).filter(|notes| !notes.is_empty());
    paragraph_of("Term", &name(&row.entry.term, "Headword", row.gloss))
        + &paragraph("Definition", &handout::without_headword(row.entry, row.definition))
        + &notes.map(|notes| paragraph("Note", &notes)).unwrap_or_default()
}

pub(in crate::export::write) fn handout(all: &Contents) -> Vec<u8> {
    let (parts, mut body) = (handout::parts(all), String::new());
    for (number, part) in parts.iter().enumerate() {
        let subheading = if part.heading.is_some() { "Heading2" } else { "Heading1" };
        body.extend(part.heading.as_ref().map(|title| listed_heading(number, title)));
        body.extend(part.credit(all).map(|credit| paragraph("Source", &credit)));
        for section in &part.sections {
            body.extend(section.heading.as_ref().map(|title| paragraph(subheading, title)));
            body.extend(section.rows.iter().map(|row| entry(all, part, row)));
        }
        if !part.undefined.is_empty() {
            let names: Vec<String> = part.undefined.iter().map(|row| name(&row.entry.term, "", row.gloss)).collect();
            body += &paragraph(subheading, all.locale.say(msg::OTHER_TERMS));
            body += &paragraph_of("Text", &names.join(&run("", "；")));
        }
    }
    let titles: Vec<&str> = parts.iter().map_while(|part| part.heading.as_deref()).collect();
    let (mut opening, has_contents) = (paragraph("Title", all.title), titles.len() > 1);
    if has_contents {
        opening += &(paragraph("ContentsHeading", all.locale.say(msg::CONTENTS)) + &contents(&titles));
    }
    let has_two_columns = all.order.choices.has_two_columns;
    Document { running_title: all.title.to_owned(), opening, body, has_two_columns, has_contents }.package(all)
}

fn index_line(all: &Contents, line: &Line) -> String {
    let rest = match &line.target {
        Target::See(term) => run("", &all.locale.fill(msg::SEE, &[term])),
        Target::Places(places) => {
            let places = places.iter().map(|it| run(if it.defines { "Strong" } else { "" }, &it.name));
            places.collect::<Vec<_>>().join(&run("", ", "))
        }
    };
    paragraph_of("Index1", &(name(line.name, "", line.english) + &run("", "\u{3000}") + &rest))
}

pub(in crate::export::write) fn index(all: &Contents) -> Vec<u8> {
    let mut body = String::new();
    for lines in index::lines(all).chunk_by(|a, b| a.initial == b.initial) {
        body += &paragraph("Heading2", &lines[0].initial.to_string());
        body.extend(lines.iter().map(|line| index_line(all, line)));
    }
    let opening = paragraph("Title", all.title) + &paragraph("Subtitle", all.locale.say(msg::INDEX_KEY));
    Document { running_title: all.title.to_owned(), opening, body, has_two_columns: true, ..Document::default() }
        .package(all)
}
