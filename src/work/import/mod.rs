//! Reads a termbase from a spreadsheet, a TBX or MultiTerm file, Shuyu's JSON or an earlier project.

#[cfg(feature = "engine")]
mod delimited;
#[cfg(feature = "engine")]
mod files;
#[cfg(feature = "engine")]
mod headers;
mod tables;
#[cfg(feature = "engine")]
mod tbx;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

#[cfg(feature = "engine")]
pub use files::open;
pub use tables::{Column, Table};

use super::termbase::Record;
use crate::input::InputError;
use crate::messages::{Locale, msg};

pub const MAX_RECORDS: usize = 100_000;
const MOST_COLUMNS: usize = 256;

/// A file says what each of its values is, or else is a table whose columns she may correct.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Opened {
    Records(Vec<Record>),
    Table(Table),
}

impl Opened {
    /// `name` is the source of a definition that gives none.
    pub fn records(&self, name: &str) -> Result<Vec<Record>, TermbaseError> {
        match self {
            Self::Records(records) => checked(records.clone()),
            Self::Table(table) => table.records(name),
        }
    }
}

fn checked(mut records: Vec<Record>) -> Result<Vec<Record>, TermbaseError> {
    records.retain(|record| record.term.contains(char::is_alphanumeric));
    let fields: FxHashSet<&str> = records.iter().flat_map(|record| &record.fields).map(|it| &*it.name).collect();
    match records.len() {
        _ if fields.len() > MOST_COLUMNS => Err(TermbaseError::TooWide),
        0 => Err(TermbaseError::Empty),
        1..=MAX_RECORDS => Ok(records),
        _ => Err(TermbaseError::TooLarge),
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{}", self.say(Locale::English))]
pub enum TermbaseError {
    Input(#[from] InputError),
    Unclear,
    /// With its line, from 1.
    OpenQuote(u64),
    Empty,
    TooLarge,
    TooWide,
}

impl TermbaseError {
    pub fn say(&self, locale: Locale) -> String {
        match self {
            Self::Input(error) => error.say(locale),
            Self::Unclear => locale.say(msg::NO_TERM_COLUMN).to_owned(),
            Self::OpenQuote(line) => locale.fill(msg::QUOTE_NOT_CLOSED, &[line]),
            Self::Empty => locale.say(msg::IT_HAS_NO_TERMS).to_owned(),
            Self::TooWide => locale.fill(msg::TERMBASE_TOO_WIDE, &[&MOST_COLUMNS]),
            Self::TooLarge => locale.fill(msg::TERMBASE_TOO_LARGE, &[&MAX_RECORDS]),
        }
    }
}
