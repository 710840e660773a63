//! Plain text and Markdown.

use super::formulas::defused;
use super::{Contents, Row};
use crate::messages::msg;
use crate::text::{Stretch, stretches};

/// The labelled lines under a definition.
pub(super) fn notes(contents: &Contents, row: &Row, source: String) -> Vec<String> {
    let choices = contents.order.choices;
    let is_new = |name: &&str| !row.kind_of.contains(name) && !row.part_of.contains(name);
    let related: Vec<&str> = row.related.iter().copied().filter(is_new).collect();
    let variants: Vec<&str> = row.other_names().collect();
    let notes = [
        (msg::SOURCE_LABEL, source, choices.hides_sources),
        (msg::ALSO_LABEL, variants.join("、"), false),
        (msg::KIND_OF_LABEL, row.kind_of.join("、"), choices.hides_related),
        (msg::PART_OF_LABEL, row.part_of.join("、"), choices.hides_related),
        (msg::SEE_ALSO_LABEL, related.join("、"), choices.hides_related),
    ];
    let shown = notes.into_iter().filter(|(.., note, is_hidden)| !note.is_empty() && !is_hidden);
    shown.map(|(label, note, _)| contents.locale.say(label).to_owned() + &note).collect()
}

/// Control characters are dropped, since a terminal would obey them.
pub(super) fn text(contents: &Contents) -> String {
    let entry = |row: Row| {
        let gloss = if row.gloss.is_empty() { String::new() } else { format!(" ({})", row.gloss) };
        let lines = row.definition.lines().map(str::to_owned).chain(notes(contents, &row, row.source.clone()));
        let body: String = lines.map(|line| format!("    {line}\n")).collect();
        format!("{}{gloss}  ×{}\n{body}\n", row.entry.term, row.entry.occurrences.len())
    };
    contents.rows().map(entry).collect::<String>().replace(|c: char| c.is_control() && c != '\n', " ")
}

fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\t', " ")
}

fn literal(text: &str) -> String {
    let line = |line: &str| {
        printable(line)
            .trim()
            .chars()
            .flat_map(|c| c.is_ascii_punctuation().then_some('\\').into_iter().chain([c]))
            .collect()
    };
    text.split(['\n', '\r']).map(line).filter(|line: &String| !line.is_empty()).collect::<Vec<_>>().join("  \n")
}

pub(super) fn markdown(contents: &Contents) -> String {
    let entry = |row: Row| {
        let notes: Vec<String> =
            notes(contents, &row, row.source.clone()).iter().map(|note| format!("- {}", literal(note))).collect();
        let parts = [
            format!("## {}", literal(&row.entry.term)),
            literal(row.gloss),
            definition(row.definition),
            notes.join("\n"),
        ];
        parts.into_iter().filter(|part| !part.is_empty()).map(|part| format!("\n{part}\n")).collect::<String>()
    };
    format!("# {}\n{}", literal(contents.title), contents.rows().map(entry).collect::<String>())
}

/// A definition in Markdown, whose formulas stay TeX between dollar signs.
fn definition(text: &str) -> String {
    let written = |stretch| match stretch {
        Stretch::Text(text) => literal(text),
        // A viewer without formulas must still find no tag or link in one.
        Stretch::Tex(tex) => {
            defused(&format!("${}$", printable(tex).trim().replace('<', "\\lt ").replace("](", "] (")))
        }
    };
    stretches(text).into_iter().map(written).collect()
}
