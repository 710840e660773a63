//! How does a glossary leave? Each format keeps the user's edits and each definition's source, and keeps text as text.

mod gift;
mod json;
mod markup;
mod print;
mod tables;

use serde::{Deserialize, Serialize};

pub use markup::{CLUSTER_COLOURS, svg};
pub use print::quiz_sheet;
pub use tables::Sheet;

use crate::analysis::Analysis;
use crate::glossary::quiz::{self, Question};
use crate::glossary::{Entry, Relation, Wording};
use crate::input::Corpus;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
pub enum Format {
    /// A glossary to read in a terminal
    #[default]
    Text,
    /// Everything found, with offsets
    Json,
    Xlsx,
    /// With the byte-order mark that Excel needs
    Csv,
    /// TBX-Basic, for translation tools
    Tbx,
    /// Flash cards for Anki's text import
    Anki,
    /// Quiz questions for Moodle
    Gift,
    Markdown,
    /// An HTML page to print
    Handout,
    /// An HTML quiz to print, with its key
    Quiz,
}

impl Format {
    /// The end of a file's name, and its media type.
    pub fn file_type(self) -> (&'static str, &'static str) {
        match self {
            Self::Text => (".txt", "text/plain"),
            Self::Json => (".json", "application/json"),
            Self::Xlsx => (".xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
            Self::Csv => (".csv", "text/csv"),
            Self::Tbx => (".tbx", "application/xml"),
            Self::Anki => (".anki.txt", "text/plain"),
            Self::Gift => (".gift.txt", "text/plain"),
            Self::Markdown => (".md", "text/markdown"),
            Self::Handout => (".html", "text/html"),
            Self::Quiz => (".quiz.html", "text/html"),
        }
    }
}

/// Of headings and labels. The user's text is never translated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
pub enum Language {
    Zh,
    #[default]
    En,
}

impl Language {
    pub fn pick<T>(self, chinese: T, english: T) -> T {
        if self == Self::Zh { chinese } else { english }
    }
}

/// All that an export draws on.
pub struct Book<'a> {
    pub corpus: &'a Corpus,
    pub language: Language,
    pub analysis: &'a Analysis,
    pub threshold: f32,
    /// The listed entries, and the relations of each.
    pub entries: &'a [Entry],
    pub relations: &'a [Vec<Relation>],
}

/// One entry in plain strings.
struct Row<'a> {
    entry: &'a Entry,
    gloss: &'a str,
    definition: &'a str,
    source: String,
    related: Vec<&'a str>,
}

/// Where a definition came from, in words.
pub fn source(wording: &Wording, language: Language) -> String {
    let place = wording.source.as_ref().map(|place| match place.file.is_empty() {
        true => language.pick("粘贴的文本", "pasted text").to_owned(),
        false => place.to_string(),
    });
    match (place, wording.edited) {
        (Some(place), true) => place + language.pick("（已修改）", " (edited)"),
        (Some(place), false) => place,
        (None, _) => language.pick("自行撰写", "own wording").to_owned(),
    }
}

/// A name for the glossary, from its first file's.
pub fn title(corpus: &Corpus, language: Language) -> String {
    let file = corpus.names().next().unwrap_or_default();
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    format!("{stem} {}", language.pick("术语表", if stem.is_empty() { "Glossary" } else { "glossary" }))
        .trim()
        .to_owned()
}

impl Book<'_> {
    fn title(&self) -> String {
        title(self.corpus, self.language)
    }

    fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.entries.iter().zip(self.relations).map(|(entry, relations)| Row {
            entry,
            gloss: entry.gloss.as_deref().unwrap_or_default(),
            definition: entry.definition.as_ref().map_or("", |wording| &wording.text),
            source: entry.definition.as_ref().map(|wording| source(wording, self.language)).unwrap_or_default(),
            related: relations
                .iter()
                .filter(|relation| relation.shown)
                .map(|relation| relation.term.as_str())
                .collect(),
        })
    }

    fn questions(&self) -> Vec<Question> {
        let mut askable = quiz::askable();
        self.entries
            .iter()
            .zip(self.relations)
            .filter(|(entry, _)| askable(entry))
            .filter_map(|(entry, relations)| Question::new(entry, relations, self.entries))
            .collect()
    }

    pub fn write(&self, format: Format) -> Vec<u8> {
        self.write_light(format).unwrap_or_else(|sheet| sheet.xlsx())
    }

    /// Writes every format but XLSX, for which it gives the cells.
    pub fn write_light(&self, format: Format) -> Result<Vec<u8>, Sheet> {
        Ok(match format {
            Format::Text => markup::text(self).into(),
            Format::Json => json::write(self).into(),
            Format::Xlsx => return Err(Sheet::new(self)),
            Format::Csv => Sheet::new(self).csv(),
            Format::Tbx => markup::tbx(self).into(),
            Format::Anki => tables::anki(self),
            Format::Gift => gift::write(&self.questions(), self.language).into(),
            Format::Markdown => markup::markdown(self).into(),
            Format::Handout => print::handout(self).into(),
            Format::Quiz => quiz_sheet(&self.title(), &self.questions(), self.language).into(),
        })
    }
}
