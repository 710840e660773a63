//! The rows of a spreadsheet as records.

use serde::{Deserialize, Serialize};

use super::TermbaseError;
use crate::analysis::concepts::Tie;
use crate::messages::{Locale, msg};
use crate::work::termbase::{FORMULA_MARKS, Field, Record, Standing};

/// How memoQ marks a forbidden term, in the column after it.
const NOT_A_TERM: &str = "NonTerm";

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, strum::VariantArray)]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
pub enum Column {
    #[default]
    Skip,
    Term,
    English,
    Definition,
    Source,
    Variants,
    SeeAlso,
    KindOf,
    PartOf,
    /// English that must not be used
    Forbidden,
    /// Whether the row is preferred or deprecated
    Status,
    /// A field of your own, which is kept and handed back
    Own,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub rows: Vec<Vec<String>>,
    /// The place of the first that holds a term. The one before it, if any, holds the headers.
    pub first_row: usize,
    pub columns: Vec<Column>,
    /// Whether its headers, or the user, have said what the columns are. If not, they are a guess.
    pub is_clear: bool,
    /// The names of those of its workbook that are not read.
    pub other_sheets: Vec<String>,
}

/// Without the apostrophe that Shuyu's CSV puts before what a spreadsheet would run.
fn as_typed(cell: &str) -> String {
    let is_defused = |rest: &&str| rest.trim_start().starts_with(FORMULA_MARKS);
    cell.trim().strip_prefix('\'').filter(is_defused).unwrap_or(cell.trim()).replace("\r\n", "\n")
}

impl Table {
    /// Its own, with a number if an earlier column has it too. Without one, its place.
    pub fn header(&self, at: usize) -> String {
        let headers = self.rows[..self.first_row].last().map_or(&[][..], Vec::as_slice);
        let Some(header) = headers.get(at).filter(|header| !header.trim().is_empty()) else {
            return format!("#{}", at + 1);
        };
        match headers[..at].iter().filter(|earlier| *earlier == header).count() {
            0 => as_typed(header),
            earlier => format!("{} ({})", as_typed(header), earlier + 1),
        }
    }

    /// What she should know of the columns and sheets that make no part of an entry.
    pub fn remarks(&self, locale: Locale) -> Vec<String> {
        let is_filled =
            |at: usize| self.rows[self.first_row..].iter().any(|row| row.get(at).is_some_and(|it| !it.is_empty()));
        let headed = |kind: Column| -> Vec<String> {
            (0..self.columns.len())
                .filter(|&at| self.columns[at] == kind && is_filled(at))
                .map(|at| self.header(at))
                .collect()
        };
        let lists = [
            (msg::COLUMNS_KEPT, headed(Column::Own)),
            (msg::COLUMNS_SKIPPED, headed(Column::Skip)),
            (msg::SHEETS_SKIPPED, self.other_sheets.clone()),
        ];
        let told = lists.into_iter().filter(|(_, names)| !names.is_empty());
        told.map(|(message, names)| locale.fill(message, &[&names.join(locale.say(msg::LIST_SEPARATOR))])).collect()
    }

    fn record(&self, row: &[String], headers: &[String]) -> Record {
        let mut record = Record::default();
        for (at, (cell, &column)) in row.iter().map(|cell| as_typed(cell)).zip(&self.columns).enumerate() {
            let names = cell.split(['；', ';', '、', '\n']).map(str::trim).filter(|name| !name.is_empty());
            let is_forbidden = row.get(at + 1).is_some_and(|info| info.contains(NOT_A_TERM));
            match column {
                _ if cell.is_empty() => {}
                Column::Skip => {}
                Column::English | Column::Variants if is_forbidden => record.forbidden.push(cell),
                Column::Term if record.term.is_empty() => record.term = cell,
                Column::English if record.english.is_empty() => record.english = cell,
                Column::Definition if record.definition.is_empty() => record.definition = cell,
                Column::Source if record.source.is_empty() => record.source = cell,
                Column::Term | Column::English | Column::Variants => record.variants.extend(names.map(str::to_owned)),
                Column::Forbidden => record.forbidden.extend(names.map(str::to_owned)),
                Column::SeeAlso => record.link(Tie::SeeAlso, names),
                Column::KindOf => record.link(Tie::KindOf, names),
                Column::PartOf => record.link(Tie::PartOf, names),
                Column::Status | Column::Own | Column::Definition | Column::Source => {
                    if column == Column::Status {
                        record.standing = Standing::of(&cell);
                    }
                    record.fields.push(Field { name: headers[at].clone(), value: cell });
                }
            }
        }
        // A column of forbidden terms may only tick the rows that are.
        if let [mark] = &record.forbidden[..] {
            let is_among = |marks: &str| marks.split(' ').any(|it| it.eq_ignore_ascii_case(mark));
            let (is_ticked, is_unticked) = (is_among("true yes y 1 是 √ ✓"), is_among("false no n 0 否"));
            record.standing = if is_ticked { Standing::Deprecated } else { record.standing };
            record.forbidden.retain(|_| !is_ticked && !is_unticked);
        }
        if record.term.is_empty() {
            record.term = std::mem::take(&mut record.english);
        }
        record
    }

    pub fn records(&self, name: &str) -> Result<Vec<Record>, TermbaseError> {
        if self.rows.is_empty() {
            return Err(TermbaseError::Empty);
        } else if !self.is_clear || !self.columns.contains(&Column::Term) {
            return Err(TermbaseError::Unclear);
        }
        let headers: Vec<String> = (0..self.columns.len()).map(|at| self.header(at)).collect();
        super::checked(
            self.rows[self.first_row..].iter().map(|row| self.record(row, &headers).found_in(name)).collect(),
        )
    }
}
