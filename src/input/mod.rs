//! What text do the bytes of this file hold, and how is it laid out?

mod anchor;
pub mod chapters;
mod contents;
mod corpus;
pub mod figures;
mod problems;
mod runs;
pub mod scan;
mod transcripts;

#[cfg(feature = "engine")]
pub(crate) mod archive;
#[cfg(feature = "engine")]
mod epub;
#[cfg(feature = "engine")]
mod formats;
#[cfg(feature = "engine")]
mod formulas;
#[cfg(feature = "engine")]
mod html;
#[cfg(feature = "engine")]
mod latex;
#[cfg(feature = "engine")]
mod markdown;
#[cfg(feature = "engine")]
mod notebook;
#[cfg(feature = "engine")]
mod office;
#[cfg(feature = "engine")]
pub mod pdf;
#[cfg(feature = "engine")]
mod scripts;
#[cfg(feature = "engine")]
mod symbols;
#[cfg(feature = "engine")]
mod writer;

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

pub use anchor::Anchor;
pub use contents::Heading;
pub use corpus::{Corpus, Place};
#[cfg(feature = "engine")]
pub use formats::{Opened, decode, read, read_light, read_package};
pub use problems::{InputError, Pages, Warning};
pub use runs::{COMMAS, Runs};

use crate::text::layout::Layout;

pub const MAX_FILE_BYTES: usize = 100 << 20;
/// Of all the texts of one project together, in UTF-8.
pub const MAX_TEXT_BYTES: usize = 24 << 20;
/// What the parts of one file that hold its text may unpack to.
pub const MAX_UNPACKED_BYTES: usize = 256 << 20;
/// How deeply elements may nest.
#[cfg(feature = "engine")]
const MAX_DEPTH: usize = 200;

/// The text of one file, or of the paste box.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Source {
    /// Empty for pasted text.
    pub name: String,
    pub text: String,
    pub layout: Layout,
    /// Where each page starts in `text`. Empty if the format has no pages.
    pub pages: Vec<u32>,
    /// What could not be read.
    pub warnings: Vec<Warning>,
    /// Its own table of contents, in the order of the text. Empty if the format has none.
    #[serde(default)]
    pub contents: Vec<Heading>,
    /// The lines that were recognised in pictures, in the order of the text.
    #[serde(default)]
    pub strips: Vec<scan::Strip>,
}

/// Each with where it starts, and without its end.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split('\n')
        .flat_map(|line| line.split('\r'))
        .scan(0, |start, line| Some((std::mem::replace(start, *start + line.len() + 1), line)))
}

/// With a line feed alone at the end of each line.
fn with_line_feeds(text: &str) -> Cow<'_, str> {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}

impl Source {
    pub fn plain(name: &str, text: &str) -> Self {
        Self { name: name.to_owned(), text: text.to_owned(), ..Self::default() }
    }

    /// As it is, unless it is a transcript.
    pub fn pasted(text: &str) -> Self {
        transcripts::read(text).unwrap_or_else(|| Self::plain("", text))
    }

    /// Whether its layout, its contents and its strips lie on its text.
    pub fn is_sound(&self) -> bool {
        self.layout.fits(&self.text)
            && self.contents.is_sorted_by_key(|heading| heading.start)
            && self.contents.iter().all(|heading| self.text.is_char_boundary(heading.start as usize))
            && self.strips.iter().all(|strip| strip.fits(&self.text))
    }

    pub fn checked(self) -> Result<Self, InputError> {
        if self.text.len() > MAX_TEXT_BYTES {
            Err(InputError::TooMuchText)
        } else if self.text.trim().is_empty() {
            Err(InputError::Empty)
        } else {
            Ok(self)
        }
    }
}
