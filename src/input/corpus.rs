//! Several files as one text, and the way back from a place in it to a file, a section and a page.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::figures::OriginalId;
use super::scan::Strip;
use super::{Heading, InputError, MAX_TEXT_BYTES, Source};
use crate::text::Section;
use crate::text::layout::{Figure, Layout};
use crate::text::span::Span;

const BETWEEN_FILES: &str = "\n\n";
/// A passage is a line, or this many bytes of a long one.
const PASSAGE_BYTES: usize = 600;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Corpus {
    pub text: String,
    pub layout: Layout,
    /// Where each passage starts. Terms that share passages are related.
    pub passages: Arc<[u32]>,
    files: Vec<File>,
    /// The lines that were recognised in pictures, in order.
    strips: Vec<Strip>,
    #[serde(skip)]
    sections: Sections,
}

/// Where each section starts, and its name. It is worked out when first asked for.
#[derive(Clone, Debug, Default)]
struct Sections(OnceLock<Vec<Section>>);

impl PartialEq for Sections {
    /// They follow from the rest of the corpus.
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct File {
    pub name: String,
    pub span: Span,
    pages: Vec<u32>,
    pub contents: Vec<Heading>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// Empty for pasted text.
    pub file: String,
    /// As it is cited: §2.1.14, 第六条.
    #[serde(default)]
    pub section: Option<String>,
    /// From 1.
    pub page: Option<u32>,
}

impl std::fmt::Display for Place {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let parts = [
            Some(self.file.clone()).filter(|file| !file.is_empty()),
            self.section.clone(),
            self.page.map(|page| format!("p. {page}")),
        ];
        out.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}

impl Corpus {
    pub fn new(sources: &[Arc<Source>]) -> Result<Self, InputError> {
        if sources.iter().map(|source| source.text.len()).sum::<usize>() > MAX_TEXT_BYTES {
            return Err(InputError::TooMuchText);
        }
        let mut corpus = Self::default();
        for source in sources {
            if !corpus.files.is_empty() {
                corpus.text.push_str(BETWEEN_FILES);
            }
            let start = corpus.text.len();
            corpus.text.push_str(&source.text);
            corpus.layout.append(&source.layout, start);
            corpus.strips.extend(source.strips.iter().map(|strip| strip.shifted(start)));
            let span = Span::new(start, corpus.text.len());
            let (pages, contents) = (source.pages.clone(), source.contents.clone());
            corpus.files.push(File { name: source.name.clone(), span, pages, contents });
        }
        let (mut starts, mut offset) = (Vec::new(), 0);
        for line in corpus.text.split_inclusive('\n').flat_map(|line| line.split_inclusive('\r')) {
            if !line.trim_start().is_empty() {
                starts.extend((offset..offset + line.len() as u32).step_by(PASSAGE_BYTES));
            }
            offset += line.len() as u32;
        }
        corpus.passages = starts.into();
        Ok(corpus)
    }

    /// One stretch as a corpus of its own, whose places keep their files and pages. It has no passages.
    pub fn part(&self, span: Span) -> Self {
        let inside = |file: &File| {
            let skipped = span.start.saturating_sub(file.span.start);
            let pages = file.pages.iter().map(|page| page.saturating_sub(skipped)).collect();
            Some(File { name: file.name.clone(), span: file.span.inside(span)?, pages, contents: Vec::new() })
        };
        let (text, layout) = (span.of(&self.text).to_owned(), self.layout.part(span));
        Self { text, layout, files: self.files.iter().filter_map(inside).collect(), ..Self::default() }
    }

    pub(super) fn files(&self) -> &[File] {
        &self.files
    }

    pub(super) fn file_at(&self, offset: u32) -> Option<&File> {
        self.files[..self.files.partition_point(|file| file.span.start <= offset)].last()
    }

    /// Where the text before this offset ends: that is the offset itself, unless a file starts there.
    pub(super) fn end_before(&self, offset: u32) -> u32 {
        self.file_at(offset.saturating_sub(1)).map_or(offset, |file| file.span.end.min(offset))
    }

    /// The recognised lines that a stretch of the text stands on.
    pub fn strips(&self, span: Span) -> &[Strip] {
        let from = &self.strips[self.strips.partition_point(|strip| strip.span.end <= span.start)..];
        &from[..from.partition_point(|strip| strip.span.start < span.end)]
    }

    /// Each file's original, and its figures.
    pub fn figures(&self) -> impl Iterator<Item = (OriginalId, &[Figure])> {
        let own = |file: &File| {
            let from = &self.layout.figures[self.layout.figures.partition_point(|it| it.at < file.span.start)..];
            let figures = &from[..from.partition_point(|it| it.at <= file.span.end)];
            (!figures.is_empty()).then(|| (OriginalId::of(file.span.of(&self.text)), figures))
        };
        self.files.iter().filter_map(own)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|file| file.name.as_str())
    }

    /// Spares it working out the sections, where an analysis has them.
    pub fn know_sections(&self, sections: &[Section]) {
        self.sections.0.get_or_init(|| sections.to_vec());
    }

    pub fn section_at(&self, offset: u32) -> Option<&Section> {
        let sections = self.sections.0.get_or_init(|| crate::text::sections(&self.text, &self.layout));
        sections[..sections.partition_point(|section| section.0 <= offset)].last()
    }

    pub fn place(&self, offset: u32) -> Place {
        let Some(file) = self.file_at(offset) else { return Place::default() };
        let page = file.pages.partition_point(|&start| start <= offset - file.span.start) as u32;
        let section =
            self.section_at(offset).filter(|section| section.0 >= file.span.start).map(|section| section.1.clone());
        Place { file: file.name.clone(), section, page: Some(page).filter(|&page| page > 0) }
    }
}
