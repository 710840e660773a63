//! The formats, and their files' names.

use serde::{Deserialize, Serialize};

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
    /// Questions as the spreadsheet that 学习通 imports
    Chaoxing,
    /// Questions as the text that 问卷星 imports
    Wenjuanxing,
    /// A back-of-book index, as a Word file
    Index,
    /// One HTML file for students: the whole text with its meanings, and each chapter's glossary, cards and quiz
    Edition,
    /// The same without the text
    Practice,
    /// With --translation: the aligned sentences, for a translation memory
    Tmx,
    /// With --translation and --termbase: where the translation departs from your English, as a spreadsheet
    Check,
    /// The same as CSV
    CheckCsv,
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
            Self::Chaoxing => (".chaoxing.xlsx", Self::Xlsx.file_type().1),
            Self::Wenjuanxing => (".wenjuanxing.txt", "text/plain"),
            Self::Index => (".index.docx", Self::Docx.file_type().1),
            Self::Edition => (".edition.html", "text/html"),
            Self::Practice => (".practice.html", "text/html"),
            Self::Tmx => (".tmx", "application/xml"),
            Self::Check => (".check.xlsx", Self::Xlsx.file_type().1),
            Self::CheckCsv => (".check.csv", "text/csv"),
        }
    }

    pub fn is_questions(self) -> bool {
        matches!(
            self,
            Self::Gift
                | Self::Quiz
                | Self::QuizDocx
                | Self::QuizText
                | Self::QuizXlsx
                | Self::Chaoxing
                | Self::Wenjuanxing
        )
    }

    pub fn is_binary(self) -> bool {
        matches!(
            self,
            Self::Xlsx | Self::QuizXlsx | Self::Chaoxing | Self::Docx | Self::QuizDocx | Self::Index | Self::Check
        )
    }

    /// Whether it holds the chains of mentions, which no draft waits for.
    pub fn needs_survey(self) -> bool {
        matches!(self, Self::Json | Self::Edition)
    }

    pub fn needs_translation(self) -> bool {
        matches!(self, Self::Tmx | Self::Check | Self::CheckCsv)
    }

    /// Whether it can be read back as a termbase, with the user's own fields.
    pub fn is_termbase(self) -> bool {
        matches!(self, Self::Xlsx | Self::Csv | Self::Tbx | Self::Tbx2019)
    }
}
