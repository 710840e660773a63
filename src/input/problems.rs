//! Why a file cannot be read, or can be read only in part.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::scan::MAX_PIXELS;
use super::{MAX_FILE_BYTES, MAX_TEXT_BYTES, MAX_UNPACKED_BYTES};
use crate::messages::{Locale, msg};

/// Of the parts that a file lacks, so many are named.
const MOST_NAMED: usize = 5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{}", self.say(Locale::English))]
pub enum InputError {
    Empty,
    FileTooLarge,
    TooMuchText,
    UnpacksTooLarge,
    /// These three can be read by [`super::scan`].
    Picture,
    Scanned,
    UnmappedFonts,
    OtherPicture,
    PictureTooLarge,
    NothingRecognised,
    Encrypted,
    OldOffice,
    Wps,
    Caj,
    Embedded,
    OtherArchive,
    Damaged(String),
    Encoding,
    Binary,
}

impl InputError {
    pub fn say(&self, locale: Locale) -> String {
        match self {
            Self::Empty => locale.say(msg::FILE_EMPTY).to_owned(),
            Self::FileTooLarge => locale.fill(msg::FILE_TOO_LARGE, &[&(MAX_FILE_BYTES >> 20)]),
            Self::TooMuchText => locale.fill(msg::TOO_MUCH_TEXT, &[&(MAX_TEXT_BYTES >> 20)]),
            Self::UnpacksTooLarge => locale.fill(msg::UNPACKS_TOO_LARGE, &[&(MAX_UNPACKED_BYTES >> 20)]),
            Self::Picture => locale.say(msg::FILE_IS_PICTURE).to_owned(),
            Self::OtherPicture => locale.say(msg::FILE_IS_OTHER_PICTURE).to_owned(),
            Self::PictureTooLarge => locale.fill(msg::PICTURE_TOO_LARGE, &[&(MAX_PIXELS / 1_000_000)]),
            Self::NothingRecognised => locale.say(msg::NOTHING_RECOGNISED).to_owned(),
            Self::Scanned => locale.say(msg::FILE_IS_SCANNED).to_owned(),
            Self::UnmappedFonts => locale.say(msg::FONTS_UNMAPPED).to_owned(),
            Self::Encrypted => locale.say(msg::FILE_ENCRYPTED).to_owned(),
            Self::OldOffice => locale.say(msg::FILE_IS_OLD_OFFICE).to_owned(),
            Self::Wps => locale.say(msg::FILE_IS_WPS).to_owned(),
            Self::Caj => locale.say(msg::FILE_IS_CAJ).to_owned(),
            Self::Embedded => locale.say(msg::TEXT_IS_EMBEDDED).to_owned(),
            Self::OtherArchive => locale.say(msg::FILE_IS_OTHER_ARCHIVE).to_owned(),
            Self::Damaged(cause) => locale.fill(msg::FILE_DAMAGED, &[cause]),
            Self::Encoding => locale.say(msg::BAD_ENCODING).to_owned(),
            Self::Binary => locale.say(msg::FILE_IS_BINARY).to_owned(),
        }
    }

    pub fn damaged(cause: impl Display) -> Self {
        Self::Damaged(cause.to_string())
    }

    /// For a reader that has panicked.
    pub fn gave_up() -> Self {
        Self::damaged("its reader gave up")
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "lowercase")]
#[error("{}", self.say(Locale::English))]
pub enum Warning {
    /// Pictures of pages that have not been read.
    Scanned(Pages),
    Garbled(Pages),
    Truncated(u32),
    /// Pictures of pages that have been read, perhaps with mistakes.
    Recognised(Pages),
    /// With no pages, it is not known where.
    Damaged(Pages),
    /// Slides.
    Hidden(Pages),
    /// How many were left out.
    Formulas(u32),
    /// The files that it names as its parts.
    Lacking(Vec<String>),
}

impl Warning {
    pub fn say(&self, locale: Locale) -> String {
        match self {
            Self::Scanned(pages) => locale.fill(msg::PAGES_SCANNED, &[pages]),
            Self::Garbled(pages) => locale.fill(msg::PAGES_GARBLED, &[pages]),
            Self::Truncated(page) => locale.fill(msg::FILE_TRUNCATED, &[page]),
            Self::Recognised(pages) => locale.fill(msg::PAGES_RECOGNISED, &[pages]),
            Self::Damaged(pages) if pages.0.is_empty() => locale.say(msg::PARTLY_DAMAGED).to_owned(),
            Self::Damaged(pages) => locale.fill(msg::PAGES_DAMAGED, &[pages]),
            Self::Hidden(slides) => locale.fill(msg::SLIDES_HIDDEN, &[slides]),
            Self::Formulas(count) => locale.fill(msg::FORMULAS_LEFT_OUT, &[count]),
            Self::Lacking(files) => {
                let named = files[..files.len().min(MOST_NAMED)].join(", ");
                locale.fill(msg::PARTS_LACKING, &[&files.len(), &named])
            }
        }
    }
}

/// Numbers from 1, in order. Shown as "2–4, 9".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pages(pub Vec<u32>);

impl Display for Pages {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let runs = self.0.chunk_by(|page, next| next.checked_sub(*page) == Some(1)).map(|run| match run {
            [first, .., last] => format!("{first}–{last}"),
            _ => run[0].to_string(),
        });
        out.write_str(&runs.collect::<Vec<_>>().join(", "))
    }
}
