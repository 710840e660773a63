//! The pictures of a text's figures. They are no part of a project: they are fetched from the file that it was read
//! from, when a page that shows them is made.

#[cfg(feature = "engine")]
mod fitting;
#[cfg(feature = "engine")]
mod originals;

use serde::{Deserialize, Serialize};

#[cfg(feature = "engine")]
pub(super) use originals::link_of;
#[cfg(feature = "engine")]
pub use originals::pictures;

use super::Source;
use crate::text::layout::PictureLink;

/// Names the file that a text was read from by that text, so that it is found again under any name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct OriginalId(u64);

impl OriginalId {
    pub fn of(text: &str) -> Self {
        Self(crate::text::hash(text))
    }
}

impl std::fmt::Display for OriginalId {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{:016x}", self.0)
    }
}

/// Ready for a web page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    /// A `data:` URL.
    pub url: String,
    /// Its width and height as it is shown, in CSS pixels, where those are known.
    pub size: Option<[u32; 2]>,
}

/// The pictures that are wanted of one file.
#[derive(Clone, Debug, PartialEq)]
pub struct Wanted {
    pub original: OriginalId,
    pub links: Vec<PictureLink>,
}

impl Source {
    /// `None` if it has no figures, and so no more need of its file.
    pub fn original(&self) -> Option<OriginalId> {
        (!self.layout.figures.is_empty()).then(|| OriginalId::of(&self.text))
    }
}
