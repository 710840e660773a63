//! Scans and photos. A page's lines are recognised, and then set as a text by the PDF reader's own stages.

#[cfg(feature = "engine")]
mod alphabet;
#[cfg(feature = "engine")]
mod detection;
#[cfg(feature = "engine")]
mod margins;
#[cfg(feature = "engine")]
mod network;
#[cfg(feature = "engine")]
mod pictures;
#[cfg(feature = "engine")]
mod recogniser;
#[cfg(feature = "engine")]
mod recognition;
#[cfg(feature = "engine")]
mod rules;
#[cfg(feature = "engine")]
pub(super) mod strips;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

#[cfg(feature = "engine")]
pub use alphabet::from_settings as alphabet;
#[cfg(feature = "engine")]
pub use network::ModelError;
#[cfg(feature = "engine")]
pub(super) use pictures::upright;
#[cfg(feature = "engine")]
pub use pictures::{Picture, decode};
#[cfg(feature = "engine")]
pub use recogniser::Recogniser;

use super::{InputError, Source, Warning};
use crate::text::span::Span;

pub const MAX_PIXELS: usize = 120_000_000;
/// In a file of so many pages of text, a picture on the first or the last is a cover.
const FEWEST_WITH_COVERS: u32 = 10;

/// The files of the models.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Models {
    pub detection: ByteBuf,
    pub recognition: ByteBuf,
    /// The recognition model's `inference.yml`, which lists its characters. Empty if the model lists them itself.
    pub settings: ByteBuf,
}

impl Models {
    /// Their names in the site and in the cache, in the order of the fields.
    pub const FILES: [&str; 3] = ["ocr_det.onnx", "ocr_rec.onnx", "ocr_rec.yml"];

    /// Of a folder's paths, that of the ONNX file which has `role` in its name or in its folder's, as the hub, RapidOCR
    /// and Shuyu name them. Of several, the one of PP-OCRv6.
    pub fn path_among<'a>(paths: impl Iterator<Item = &'a str>, role: &str) -> Option<&'a str> {
        let has_role = |name: &str| name.split(|c: char| !c.is_alphabetic()).any(|word| word == role);
        let named = paths.map(|path| (path.to_lowercase(), path));
        let models = named.filter(|(name, _)| name.ends_with(".onnx") && has_role(name));
        models.max_by_key(|(name, _)| (name.contains("v6"), name.clone())).map(|(_, path)| path)
    }
}

/// Names a page by the bytes of its file, so that it is read once whatever the file is called.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PageId(u64);

impl PageId {
    /// That of a picture.
    pub fn of(file: &[u8]) -> Self {
        Self(xxhash_rust::xxh3::xxh3_64(file))
    }

    /// That of one page of this file.
    pub fn page(self, number: u32) -> Self {
        Self(self.0.wrapping_add(number.into()))
    }
}

impl std::fmt::Display for PageId {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{:016x}", self.0)
    }
}

/// Left, top, right and bottom, in pixels of the page's upright picture.
pub type Area = [u16; 4];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RecognisedLine {
    pub text: String,
    pub area: Area,
    /// Of its type, in pixels.
    pub size: f32,
    /// It runs across the page's other lines.
    pub is_turned: bool,
    /// The offsets of the characters that may have been misread.
    pub doubts: Vec<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RecognisedPage {
    pub id: PageId,
    pub width: u16,
    pub height: u16,
    pub lines: Vec<RecognisedLine>,
    /// The strokes of its tables.
    pub rules: Vec<Area>,
}

/// By their numbers, from 1.
pub type RecognisedPages = BTreeMap<u32, RecognisedPage>;

/// A line of a text, and the part of a page's picture that it was read from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Strip {
    pub span: Span,
    pub page: PageId,
    pub area: Area,
    /// The offsets in the text of the characters that may have been misread.
    pub doubts: Vec<u32>,
}

impl Strip {
    pub(super) fn fits(&self, text: &str) -> bool {
        let is_inside = |&at: &u32| self.span.range().contains(&(at as usize)) && text.is_char_boundary(at as usize);
        text.get(self.span.range()).is_some() && self.doubts.iter().all(is_inside)
    }

    pub(super) fn shifted(&self, by: usize) -> Self {
        Self { span: self.span.shifted(by), doubts: self.doubts.iter().map(|at| at + by as u32).collect(), ..*self }
    }
}

impl Source {
    /// Where the text has the page of this number, from 1.
    pub(super) fn page_range(&self, number: u32) -> std::ops::Range<usize> {
        let start = |at: u32| self.pages.get(at as usize).map_or(self.text.len(), |&start| start as usize);
        start(number.saturating_sub(1))..start(number)
    }

    /// The pages that have no text, and may have some in their pictures.
    pub fn unread_pages(&self) -> Vec<u32> {
        let pages = self.warnings.iter().flat_map(|warning| match warning {
            Warning::Scanned(pages) => pages.0.clone(),
            Warning::Garbled(pages) => {
                pages.0.iter().copied().filter(|&page| self.page_range(page).is_empty()).collect()
            }
            _ => Vec::new(),
        });
        pages.collect()
    }
}

/// Whether a file that gave this should have its pictures read unasked. The covers of a book are not worth the wait.
pub fn is_wanted(read: Result<&Source, &InputError>) -> bool {
    match read {
        Ok(source) => {
            let count = source.pages.len() as u32;
            source.unread_pages().iter().any(|&page| count < FEWEST_WITH_COVERS || (2..=count).contains(&page))
        }
        Err(error) => matches!(error, InputError::Picture | InputError::Scanned | InputError::UnmappedFonts),
    }
}

/// That of the text which these pictures are the pages of.
pub fn name_of_pictures(names: &[String]) -> String {
    match names {
        [first, .., last] => format!("{first} – {last}"),
        _ => names.concat(),
    }
}
