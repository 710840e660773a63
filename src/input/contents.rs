//! A file's own table of contents, as an EPUB and a PDF have one.

use serde::{Deserialize, Serialize};

/// A title, and where in its file's text that stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Heading {
    pub start: u32,
    /// From 1.
    pub level: u8,
    pub title: String,
}

/// An entry of a table of contents, which leads to a page of a PDF or to a file of an EPUB.
#[cfg(feature = "engine")]
pub(super) struct Bookmark {
    /// From 0.
    pub page: usize,
    pub level: u8,
    pub title: String,
}

/// No more of a table of contents is read.
#[cfg(feature = "engine")]
pub(super) const MOST_BOOKMARKS: usize = 2000;

/// In the order of the text. Each stands at the line of its page that has its title, or else at the page's start.
#[cfg(feature = "engine")]
pub(super) fn headings(bookmarks: Vec<Bookmark>, text: &str, pages: &[u32]) -> Vec<Heading> {
    let letters = |words: &str| words.chars().filter(|c| c.is_alphanumeric()).collect::<String>();
    let place = |Bookmark { page, level, title }| {
        let (start, wanted) = (*pages.get(page)?, letters(&title));
        let end = pages.get(page + 1).map_or(text.len(), |&end| end as usize);
        let is_title = |line: &str| !wanted.is_empty() && line.len() < 4 * title.len() && letters(line) == wanted;
        let line = super::lines(&text[start as usize..end]).find(|(_, line)| is_title(line));
        let title = title.split_whitespace().collect::<Vec<_>>().join(" ");
        Some(Heading { start: start + line.map_or(0, |(at, _)| at as u32), level, title })
    };
    let mut headings: Vec<Heading> = bookmarks.into_iter().filter_map(place).collect();
    headings.sort_by_key(|heading| heading.start);
    headings
}
