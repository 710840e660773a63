//! The lines of a back-of-book index.

use super::Contents;
use super::pinyin::Spelling;
use crate::input::{Corpus, Place, chapters};
use crate::messages::msg;
use crate::text::{Key, english, is_han};
use crate::work::glossary::Entry;

/// A term is given the places that use it most: so many pages, or so many sections, whose names are longer.
const MOST_PAGES: usize = 10;
const MOST_SECTIONS: usize = 3;

pub(super) struct Line<'a> {
    pub initial: char,
    pub name: &'a str,
    pub english: &'a str,
    pub target: Target<'a>,
}

pub(super) enum Target<'a> {
    Places(Vec<Locator>),
    /// The term that this is another name for.
    See(&'a str),
}

/// A page or a section.
pub(super) struct Locator {
    pub name: String,
    pub defines: bool,
    place: Place,
    /// The place of its chapter.
    chapter: usize,
    uses: usize,
}

/// A page's number or a section's name, with the chapter where that alone would not lead there. `is_new_chapter` is
/// false if the place before it has named the same.
fn name(contents: &Contents, corpus: &Corpus, place: &Place, chapter: usize, is_new_chapter: bool) -> String {
    let chapters = &contents.order.listing.coverage.chapters;
    let number = chapters[chapter].printed_number;
    let of_chapter = contents.locale.fill(msg::CHAPTER_NUMBER, &[&number]);
    match (place.page, place.section.as_deref()) {
        (Some(page), _) if corpus.names().count() > 1 => format!("{number}:{page}"),
        (Some(page), _) => page.to_string(),
        (None, Some(section)) if chapters.len() == 1 || section.starts_with(&format!("§{number}.")) => {
            section.to_owned()
        }
        (None, Some(section))
            if !chapters[chapter].title.contains(section.trim_start_matches('§').trim_end_matches('…')) =>
        {
            if is_new_chapter {
                format!("{of_chapter} {section}")
            } else {
                section.to_owned()
            }
        }
        (None, _) => of_chapter,
    }
}

/// In the order of the text. The defining place is always among them.
fn locators(contents: &Contents, corpus: &Corpus, entry: &Entry) -> Vec<Locator> {
    let coverage = &contents.order.listing.coverage;
    let defining = entry.found.map(|found| found.start).filter(|&start| coverage.has_offset(start));
    let mut offsets: Vec<u32> = entry.occurrences.iter().map(|span| span.start).chain(defining).collect();
    offsets.sort_unstable();
    let cited = entry.definition.as_ref().and_then(|wording| wording.source.as_ref()).filter(|_| defining.is_none());
    let mut locators: Vec<Locator> = Vec::new();
    for offset in offsets {
        let (place, chapter) = (corpus.place(offset), chapters::at(&coverage.chapters, offset));
        let defines = Some(offset) == defining || Some(&place) == cited;
        let is_same = |last: &&mut Locator| match place.page {
            Some(page) => last.place.page == Some(page) && last.place.file == place.file,
            None => last.place == place && last.chapter == chapter,
        };
        match locators.last_mut().filter(is_same) {
            Some(last) => (last.uses, last.defines) = (last.uses + 1, last.defines || defines),
            None => locators.push(Locator { name: String::new(), defines, place, chapter, uses: 1 }),
        }
    }
    let most = if locators.iter().any(|it| it.place.page.is_some()) { MOST_PAGES } else { MOST_SECTIONS };
    let mut numbered: Vec<(usize, Locator)> = locators.into_iter().enumerate().collect();
    numbered.sort_by_key(|(_, locator)| std::cmp::Reverse((locator.defines, locator.uses)));
    numbered.truncate(most);
    numbered.sort_by_key(|(at, _)| *at);
    let mut last_chapter = None;
    let named = |(_, it): (usize, Locator)| {
        let is_new_chapter = last_chapter.replace(it.chapter) != Some(it.chapter);
        Locator { name: name(contents, corpus, &it.place, it.chapter, is_new_chapter), ..it }
    };
    numbered.into_iter().map(named).collect()
}

/// Those that a reader may look up: not the term respelled, nor its English in full.
fn other_names(entry: &Entry) -> impl Iterator<Item = &str> {
    let mut seen = vec![Key::of(&entry.term)];
    entry.variants.iter().map(String::as_str).filter(move |name| {
        let is_new = !seen.contains(&Key::of(name));
        seen.push(Key::of(name));
        is_new && name.starts_with(char::is_alphanumeric) && (name.contains(is_han) || english::is_abbreviation(name))
    })
}

/// By pinyin. A term that the text does not have has no line.
pub(super) fn lines<'a>(contents: &'a Contents) -> Vec<Line<'a>> {
    let corpus = contents.corpus().expect("an order for an index has the text");
    let mut lines = Vec::new();
    let mut add = |name: &'a str, english, target| {
        let spelling = Spelling::of(name);
        lines.push((Line { initial: spelling.initial(), name, english, target }, spelling));
    };
    for entry in contents.entries.iter().filter(|entry| !entry.occurrences.is_empty()) {
        add(&entry.term, entry.gloss.as_deref().unwrap_or_default(), Target::Places(locators(contents, corpus, entry)));
        for name in other_names(entry) {
            add(name, "", Target::See(&entry.term));
        }
    }
    lines.sort_by(|a, b| a.1.cmp(&b.1));
    lines.into_iter().map(|(line, _)| line).collect()
}
