//! The chapters of a corpus: those that its files and headings show, with the user's corrections.

mod headings;
mod numbers;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Anchor, Corpus, lines};
use crate::messages::{Locale, msg};
use crate::text::span::Span;

/// In bytes, some 200,000 Chinese characters. A longer stretch with no chapters in it is cut into several.
const LONGEST_CHAPTER: usize = 600_000;
/// Of a title that is taken from a line of the text.
const TITLE_CHARACTERS: usize = 40;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Chapter {
    /// From 1 in the book's order. What stands before the first chapter has 0.
    pub number: usize,
    /// The number that a reader knows it by, which is that of its title where the titles count upwards.
    pub printed_number: usize,
    pub title: String,
    pub span: Span,
}

impl Chapter {
    /// Its title, after its number unless it has one of its own.
    pub fn heading(&self, locale: Locale) -> String {
        let is_numbered = numbers::of_chapter(&self.title).is_some() || self.title.starts_with(char::is_numeric);
        match is_numbered || self.printed_number == 0 || headings::is_back_matter(&self.title) {
            true => self.title.clone(),
            false => format!("{} {}", locale.fill(msg::CHAPTER_NUMBER, &[&self.printed_number]), self.title),
        }
    }
}

/// The user's word on one place in the text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Correction {
    pub anchor: Anchor,
    /// That of the chapter which starts here, and empty to take it from the text. `None` if none starts here.
    pub title: Option<String>,
}

/// The place, among `chapters`, of the one that has this offset.
pub fn at(chapters: &[Chapter], offset: u32) -> usize {
    chapters.partition_point(|chapter| chapter.span.start <= offset).saturating_sub(1)
}

fn first_line(text: &str) -> String {
    let first = lines(text).map(|(_, line)| headings::unmarked(line)).find(|line| !line.is_empty());
    first.unwrap_or_default().chars().take(TITLE_CHARACTERS).collect()
}

/// Where to cut a stretch that is too long: at a line's start if there is one near, and else after a sentence.
fn cuts(text: &str) -> Vec<usize> {
    let count = text.len().div_ceil(LONGEST_CHAPTER);
    let cut = |part: usize| {
        let from = text.ceil_char_boundary(part * (text.len() / count));
        let near = &text[from..text.floor_char_boundary(from + LONGEST_CHAPTER / 20)];
        from + ["\n\n", "\n", "。"].iter().find_map(|mark| Some(near.find(mark)? + mark.len())).unwrap_or(0)
    };
    (1..count).map(cut).collect()
}

/// A chapter with no number in its title counts on from the one before, or shares that one's if the next has taken it.
fn follow_titles(chapters: &mut [Chapter]) {
    let own: Vec<Option<usize>> = chapters.iter().map(|it| Some(numbers::of_chapter(&it.title)?.number)).collect();
    if own.iter().all(Option::is_none) || !own.iter().flatten().is_sorted_by(|before, next| before < next) {
        return;
    }
    let mut last = 0;
    for (at, chapter) in chapters.iter_mut().enumerate() {
        let is_free = chapter.number > 0 && own[at..].iter().flatten().next().is_none_or(|&next| last + 1 < next);
        last = own[at].unwrap_or(last + usize::from(is_free));
        chapter.printed_number = last;
    }
}

/// At least one. They are in order, and only the blank lines between files lie outside them.
pub fn find(corpus: &Corpus, corrections: &[Correction]) -> Vec<Chapter> {
    // The titles, by where their chapters start.
    let mut starts: BTreeMap<u32, String> = BTreeMap::from([(0, String::new())]);
    let mut end_of_front_matter = None;
    for file in corpus.files() {
        for (at, heading) in headings::of_chapters(corpus, file).into_iter().enumerate() {
            let start = file.span.start + heading.start;
            let has_text_before = !corpus.text[file.span.start as usize..start as usize].trim().is_empty();
            let follows_front_matter = at == 0 && file.span.start == 0 && has_text_before;
            if follows_front_matter {
                end_of_front_matter = Some(start);
            }
            starts.insert(if at == 0 && !follows_front_matter { file.span.start } else { start }, heading.title);
        }
    }
    for Correction { anchor, title } in corrections {
        match (corpus.offset_of(anchor), title) {
            (Some(start), Some(title)) => _ = starts.insert(start, title.clone()),
            (Some(start @ 1..), None) => _ = starts.remove(&start),
            _ => {}
        }
    }
    let ends = starts.keys().skip(1).copied().chain([corpus.text.len() as u32]);
    let spans: Vec<Span> = starts.keys().zip(ends).map(|(&start, end)| Span { start, end }).collect();
    for span in spans {
        starts.extend(cuts(span.of(&corpus.text)).into_iter().map(|cut| (span.start + cut as u32, String::new())));
    }

    let first_number = usize::from(end_of_front_matter.is_none_or(|end| !starts.contains_key(&end)));
    let ends = starts.keys().skip(1).map(|&next| corpus.end_before(next)).chain([corpus.text.len() as u32]);
    let chapter = |(number, ((&start, title), end)): (usize, ((&u32, &String), u32))| {
        let span = Span { start, end: end.max(start) };
        let title = if title.is_empty() { first_line(span.of(&corpus.text)) } else { title.clone() };
        Chapter { number, printed_number: number, title, span }
    };
    let mut chapters: Vec<Chapter> = (first_number..).zip(starts.iter().zip(ends)).map(chapter).collect();
    follow_titles(&mut chapters);
    chapters
}
