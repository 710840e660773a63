//! How does a glossary leave? Each format keeps the user's edits and each definition's source, and keeps text as text.

mod svg;
#[cfg(feature = "engine")]
mod write;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use svg::svg;
#[cfg(feature = "engine")]
pub use write::{Sheet, quiz_sheet, with_formulas};

use crate::analysis::Analysis;
use crate::input::{Corpus, Place};
use crate::messages::{Language, Locale, msg};
use crate::work::glossary::{Entry, Glossary, Listing, Wording};
use crate::work::project::Project;
use crate::work::quiz::{Paper, stems};

const CONTEXT_BYTES: usize = 400;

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
    /// TBX-Basic in the form of 2019
    Tbx2019,
    /// Flash cards for Anki's text import
    Anki,
    /// Quiz questions for Moodle
    Gift,
    Markdown,
    /// An HTML page to print
    Handout,
    /// An HTML quiz to print, with its key
    Quiz,
    /// The handout as a Word file
    Docx,
    /// The quiz as a Word file, with its key on a new page
    QuizDocx,
    /// Questions as numbered text, for teaching platforms
    QuizText,
    /// Questions as a spreadsheet
    QuizXlsx,
    /// One HTML file for students, with the glossary, cards and a quiz
    Practice,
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
            Self::Tbx2019 => (".2019.tbx", "application/xml"),
            Self::Anki => (".anki.txt", "text/plain"),
            Self::Gift => (".gift.txt", "text/plain"),
            Self::Markdown => (".md", "text/markdown"),
            Self::Handout => (".html", "text/html"),
            Self::Quiz => (".quiz.html", "text/html"),
            Self::Docx => (".docx", "application/vnd.openxmlformats-officedocument.wordprocessingml.document"),
            Self::QuizDocx => (".quiz.docx", Self::Docx.file_type().1),
            Self::QuizText => (".quiz.txt", "text/plain"),
            Self::QuizXlsx => (".quiz.xlsx", Self::Xlsx.file_type().1),
            Self::Practice => (".practice.html", "text/html"),
        }
    }

    pub fn is_questions(self) -> bool {
        matches!(self, Self::Gift | Self::Quiz | Self::QuizDocx | Self::QuizText | Self::QuizXlsx)
    }

    pub fn is_binary(self) -> bool {
        matches!(self, Self::Xlsx | Self::QuizXlsx | Self::Docx | Self::QuizDocx)
    }
}

/// How much each format will hold.
pub struct Counts {
    entries: usize,
    defined: usize,
    questions: usize,
}

impl Counts {
    pub fn new(Listing { entries, .. }: &Listing, paper: &Paper) -> Self {
        let questions =
            if paper.items.is_empty() { stems(entries).iter().flatten().count() } else { paper.items.len() };
        Self {
            entries: entries.len(),
            defined: entries.iter().filter(|entry| entry.definition.is_some()).count(),
            questions,
        }
    }

    pub fn of(&self, format: Format) -> usize {
        match format {
            Format::Anki => self.defined,
            _ if format.is_questions() => self.questions,
            _ => self.entries,
        }
    }
}

/// The order of a handout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
pub enum Arrangement {
    #[default]
    Text,
    Section,
    Pinyin,
}

/// What the user asks of an export.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Choices {
    pub format: Format,
    pub language: Language,
    pub accepted_only: bool,
    /// For language tags and labels. `None` follows the text.
    pub traditional: Option<bool>,
    pub arrangement: Arrangement,
    pub hides_sources: bool,
    pub hides_related: bool,
    pub is_paper_b: bool,
}

/// One export, with its own copy of all that it draws on but the relations.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Order {
    pub choices: Choices,
    /// The script of its language tags and its labels.
    is_traditional: bool,
    pub title: String,
    pub listing: Listing,
    /// With no items, every question is asked.
    paper: Arc<Paper>,
    /// For TBX alone: a sentence with each entry.
    contexts: Vec<String>,
    /// For JSON alone: the text, what was found in it, and the threshold of definitions.
    findings: Option<(Arc<Corpus>, Arc<Analysis>, f32)>,
}

impl Order {
    pub fn new(
        choices: Choices,
        project: &Project,
        corpus: &Arc<Corpus>,
        analysis: &Arc<Analysis>,
        glossary: &Glossary,
    ) -> Self {
        let findings = (corpus.clone(), analysis.clone(), project.settings.definition_threshold);
        let listing = Listing::new(corpus, glossary, choices.accepted_only);
        let is_traditional = choices.traditional.unwrap_or(analysis.is_traditional);
        let in_tbx = listing.entries.iter().filter(|_| matches!(choices.format, Format::Tbx | Format::Tbx2019));
        Self {
            choices,
            is_traditional,
            contexts: in_tbx.map(|entry| context(corpus, entry)).collect(),
            title: title(project, choices.language.in_script(is_traditional))
                + if choices.is_paper_b && choices.format.is_questions() { " B" } else { "" },
            // The practice page goes to the class, so nothing of her paper may reach it.
            paper: if choices.format.is_questions() { project.paper.clone() } else { Arc::default() },
            listing,
            findings: (choices.format == Format::Json).then_some(findings),
        }
    }

    pub fn file_name(&self) -> String {
        format!("{}{}", self.title, self.choices.format.file_type().0)
    }
}

/// Where a definition came from, in words.
pub fn source(wording: &Wording, locale: Locale) -> String {
    let Some(place) = &wording.source else { return locale.say(msg::OWN_WORDING).to_owned() };
    let file = if place.file.is_empty() { locale.say(msg::PASTED_TEXT) } else { &place.file };
    let place = Place { file: file.to_owned(), ..place.clone() };
    if wording.edited { locale.fill(msg::EDITED, &[&place]) } else { place.to_string() }
}

/// A name for the glossary: the project's, or one made from its first file's.
pub fn title(project: &Project, locale: Locale) -> String {
    if !project.name.is_empty() {
        return project.name.clone();
    }
    let file = project.sources.first().map_or("", |source| &source.name);
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    if stem.is_empty() { locale.say(msg::GLOSSARY).to_owned() } else { locale.fill(msg::GLOSSARY_OF_FILE, &[&stem]) }
}

/// For XML and HTML. Characters that XML forbids become spaces.
fn escape(text: &str) -> String {
    let allowed =
        text.replace(|c: char| (c < ' ' && !"\t\n\r".contains(c)) || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    allowed.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// The sentence around an entry's first use outside its definition, or else around its first.
fn context(corpus: &Corpus, entry: &Entry) -> String {
    let around = |span: &crate::text::span::Span| {
        let (text, ends) = (&corpus.text, ['。', '！', '？', '\n']);
        let before = text
            [text.ceil_char_boundary((span.start as usize).saturating_sub(CONTEXT_BYTES))..span.start as usize]
            .rsplit(ends)
            .next();
        let after = text[span.end as usize..text.floor_char_boundary(span.end as usize + CONTEXT_BYTES)]
            .split_inclusive(ends)
            .next();
        [before.unwrap_or_default(), span.of(text), after.unwrap_or_default()].concat().trim().to_owned()
    };
    let is_apart = |sentence: &String| {
        sentence.ends_with('。') && entry.definition.as_ref().is_none_or(|it| !sentence.contains(&it.text))
    };
    let sentences = || entry.occurrences.iter().take(5).map(around);
    sentences().find(is_apart).or_else(|| sentences().next()).unwrap_or_default()
}
