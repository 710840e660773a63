//! Reads a termbase from a spreadsheet, a TBX file, Shuyu's JSON or an earlier project.

#[cfg(feature = "engine")]
mod files;
mod tables;
#[cfg(feature = "engine")]
mod tbx;

use serde::{Deserialize, Serialize};

#[cfg(feature = "engine")]
pub use files::termbase;
pub use tables::{Column, from_rows};

use crate::input::InputError;
use crate::messages::{Locale, msg};

pub const MAX_RECORDS: usize = 100_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{}", self.say(Locale::English))]
pub enum TermbaseError {
    Input(#[from] InputError),
    /// With its first rows, from which the user can say what each column is.
    Unclear(Vec<Vec<String>>),
    Empty,
    TooLarge,
}

impl TermbaseError {
    pub fn say(&self, locale: Locale) -> String {
        match self {
            Self::Input(error) => error.say(locale),
            Self::Unclear(_) => locale.say(msg::NO_TERM_COLUMN).to_owned(),
            Self::Empty => locale.say(msg::IT_HAS_NO_TERMS).to_owned(),
            Self::TooLarge => locale.fill(msg::TERMBASE_TOO_LARGE, &[&MAX_RECORDS]),
        }
    }
}
