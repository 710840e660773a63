//! A handout as it is printed, whatever the file: its chapters and sections, and what stands under each term.

use std::collections::BTreeMap;

use super::markup::notes;
use super::pinyin::Spelling;
use super::{Contents, Row};
use crate::export::Arrangement;
use crate::input::Place;
use crate::messages::msg;
use crate::text::{fold, is_han};
use crate::work::glossary::Entry;

/// A section's line of more characters is a paragraph, and is cited by its number.
const LONGEST_HEADING: usize = 40;
/// What joins a headword to its meaning, and what of that the meaning keeps.
const LINKS: [(&str, &str); 12] = [
    ("：", ""),
    (":", ""),
    ("——", ""),
    ("就是指", "指"),
    ("指的是", "指"),
    ("是指", "指"),
    ("就是", ""),
    ("是", ""),
    ("is ", ""),
    ("are ", ""),
    ("refers to ", ""),
    ("means ", ""),
];
/// A meaning can open with one of these as it stands.
const VERBS: [&str; 16] = [
    "指",
    "系指",
    "係指",
    "即",
    "又称",
    "又稱",
    "也称",
    "也稱",
    "简称",
    "簡稱",
    "表示",
    "描述",
    "定义为",
    "定義為",
    "用于",
    "用於",
];
/// After a name, these make it a part of a longer subject.
const ATTACHING: &str = "的之和与與或及中内內里裡上下时時前后後等";

/// One chapter's entries, or all of them.
pub(super) struct Part<'a> {
    pub heading: Option<String>,
    pub sections: Vec<Section<'a>>,
    pub undefined: Vec<Row<'a>>,
    /// The one that most of its definitions are from. It is named once, and not under each.
    file: &'a str,
}

pub(super) struct Section<'a> {
    pub heading: Option<String>,
    pub rows: Vec<Row<'a>>,
}

fn source_of<'a>(row: &Row<'a>) -> Option<&'a Place> {
    row.entry.definition.as_ref()?.source.as_ref()
}

impl<'a> Part<'a> {
    pub fn credit(&self, contents: &Contents) -> Option<String> {
        let is_shown = !self.file.is_empty() && !contents.order.choices.hides_sources;
        is_shown.then(|| contents.locale.say(msg::SOURCE_LABEL).to_owned() + self.file)
    }

    /// The small print under a definition.
    pub fn notes(&self, contents: &Contents, row: &Row) -> String {
        let source = match source_of(row) {
            Some(place) if place.file == self.file => {
                // By section, the heading above the entry names it.
                let section =
                    place.section.clone().filter(|_| contents.order.choices.arrangement != Arrangement::Section);
                Place { file: String::new(), section, ..place.clone() }.to_string()
            }
            Some(_) => row.source.clone(),
            None => String::new(),
        };
        notes(contents, row, source).join("　")
    }

    /// `start` is where its chapter starts.
    fn new(contents: &Contents, heading: Option<String>, start: u32, mut rows: Vec<Row<'a>>) -> Self {
        let arrangement = contents.order.choices.arrangement;
        let first_use = |row: &Row| row.entry.occurrences.iter().map(|span| span.start).find(|&at| at >= start);
        let defining =
            |row: &Row| row.entry.found.map(|found| found.start).filter(|&at| at >= start).or(first_use(row));
        match arrangement {
            Arrangement::Text => rows.sort_by_key(|row| first_use(row).unwrap_or(u32::MAX)),
            Arrangement::Section => rows.sort_by_key(|row| defining(row).unwrap_or(u32::MAX)),
            Arrangement::Pinyin => rows.sort_by_cached_key(|row| Spelling::of(&row.entry.term)),
        }
        let mut files: BTreeMap<&str, usize> = BTreeMap::new();
        for place in rows.iter().filter_map(source_of) {
            *files.entry(&place.file).or_default() += 1;
        }
        let file = files.into_iter().max_by_key(|&(_, count)| count).unwrap_or_default().0;

        let (undefined, defined): (Vec<Row>, Vec<Row>) = rows.into_iter().partition(|row| row.definition.is_empty());
        let mut sections: Vec<Section> = Vec::new();
        for row in defined {
            let heading = match arrangement {
                Arrangement::Text => None,
                Arrangement::Section => defining(&row).and_then(|at| section_title(contents, start, at)),
                Arrangement::Pinyin => Some(Spelling::of(&row.entry.term).initial().to_string()),
            };
            match sections.last_mut().filter(|last| last.heading == heading) {
                Some(last) => last.rows.push(row),
                None => sections.push(Section { heading, rows: vec![row] }),
            }
        }
        Self { heading, sections, undefined, file }
    }
}

/// That of the section which has `offset`, unless that is only the opening of the chapter.
fn section_title(contents: &Contents, chapter_start: u32, offset: u32) -> Option<String> {
    let corpus = contents.corpus()?;
    let (start, cited) = corpus.section_at(offset).filter(|(start, _)| *start > chapter_start)?;
    let line = corpus.text[*start as usize..].split(['\n', '\r']).next()?.trim_matches(['#', '*', ' ']);
    Some(if line.chars().nth(LONGEST_HEADING).is_none() { line } else { cited.trim_start_matches('§') }.to_owned())
}

/// A book's are its chapters, unless it is by pinyin. Entries of no chapter come last.
pub(super) fn parts<'a>(contents: &'a Contents) -> Vec<Part<'a>> {
    let coverage = &contents.order.listing.coverage;
    if coverage.chapters.len() < 2 || contents.order.choices.arrangement == Arrangement::Pinyin {
        return vec![Part::new(contents, None, 0, contents.rows().collect())];
    }
    let mut by_chapter: BTreeMap<usize, Vec<Row>> = BTreeMap::new();
    for row in contents.rows() {
        by_chapter.entry(coverage.home_of(row.entry).unwrap_or(usize::MAX)).or_default().push(row);
    }
    let part = |(at, rows)| match coverage.chapters.get::<usize>(at) {
        Some(chapter) => Part::new(contents, Some(chapter.heading(contents.locale)), chapter.span.start, rows),
        None => Part::new(contents, Some(contents.locale.say(msg::FURTHER_TERMS).to_owned()), 0, rows),
    };
    by_chapter.into_iter().map(part).collect()
}

/// What follows a bracket that only gives the entry's other names.
fn after_other_names<'a>(entry: &Entry, text: &'a str) -> &'a str {
    let bracket = text.trim_start().strip_prefix(['（', '(']).and_then(|rest| rest.split_once(['）', ')']));
    let is_printed = |inside: &str| {
        let rest = entry.names().fold(fold(inside), |rest, name| rest.replace(&fold(name), ""));
        !rest.contains(|c: char| c.is_alphanumeric() && !is_han(c)) && rest.chars().filter(|&c| is_han(c)).count() < 4
    };
    bracket.filter(|(inside, _)| !inside.contains('$') && is_printed(inside)).map_or(text, |(_, rest)| rest)
}

/// A definition that stands under its term need not open with it: 迎角是指… becomes 指….
pub(super) fn without_headword(entry: &Entry, definition: &str) -> String {
    let openers = ["所谓", "所謂", "A ", "An ", "The "];
    let opened = openers.iter().find_map(|opener| definition.strip_prefix(opener)).unwrap_or(definition);
    let opened = opened.trim_start_matches(['“', '「', '［', '【']);
    let after = |name: &str| Some(opened.split_at_checked(name.len()).filter(|it| it.0.eq_ignore_ascii_case(name))?.1);
    let meaning = |rest: &str| {
        let closed = rest.trim_start_matches(['”', '」', '］', '】']);
        let rest = after_other_names(entry, closed);
        // A bracket shows where the name ends, so whatever is then said of it can stand alone.
        let is_subject =
            rest.len() < closed.len() && rest.trim_start().starts_with(|c| is_han(c) && !ATTACHING.contains(c));
        let rest = rest.trim_start().trim_start_matches(['，', ',', '则', '則']).trim_start();
        let linked =
            LINKS.iter().find_map(|(link, kept)| Some(format!("{kept}{}", rest.strip_prefix(link)?.trim_start())));
        linked.or_else(|| (is_subject || VERBS.iter().any(|verb| rest.starts_with(verb))).then(|| rest.to_owned()))
    };
    let shorter = entry.spellings().filter_map(after).find_map(meaning);
    shorter.filter(|meaning| !meaning.is_empty()).unwrap_or_else(|| definition.to_owned())
}
