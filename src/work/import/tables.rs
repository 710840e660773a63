//! The rows of a spreadsheet as records. Columns are known by their headers, in Chinese or English.

use serde::{Deserialize, Serialize};

use super::TermbaseError;
use crate::analysis::concepts::Tie;
use crate::text::fold;
use crate::work::termbase::{FORMULA_MARKS, Record};

/// A title and a note may stand above the headers.
const FIRST_ROWS: usize = 5;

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
}

const HEADERS: [(Column, &str); 8] = [
    (
        Column::Term,
        "术语 名词 词条 词语 中文 中文术语 中文名 中文名称 术语名称 term terms chinese chineseterm zh zhcn zhtw headword",
    ),
    (
        Column::English,
        "英文 英语 英文术语 英文名 英文名称 英文对应词 英译 译名 english englishterm en enus engb translation",
    ),
    (Column::Definition, "定义 释义 解释 含义 说明 definition meaning description"),
    (Column::Source, "出处 来源 source"),
    (Column::Variants, "其他写法 同义词 别名 又称 简称 variants synonyms aliases"),
    (Column::SeeAlso, "相关术语 参见 seealso related"),
    (Column::KindOf, "属于 kindof"),
    (Column::PartOf, "所在整体 partof"),
];

fn column(header: &str) -> Column {
    let letters: String = fold(header).chars().filter(|c| c.is_alphabetic()).collect();
    HEADERS.iter().find(|(_, names)| names.split(' ').any(|name| name == letters)).map_or(Column::Skip, |found| found.0)
}

fn record(row: &[String], columns: &[Column], name: &str) -> Record {
    let mut record = Record { source: name.to_owned(), ..Record::default() };
    // Of two columns of one kind, the first is taken.
    for (cell, column) in row.iter().map(|cell| cell.trim()).zip(columns).rev().filter(|(cell, _)| !cell.is_empty()) {
        // Shuyu's CSV puts an apostrophe before what a spreadsheet would run.
        let is_defused = |rest: &&str| rest.trim_start().starts_with(FORMULA_MARKS);
        let cell = cell.strip_prefix('\'').filter(is_defused).unwrap_or(cell).replace("\r\n", "\n");
        let names = cell.split(['；', ';', '、', '\n']).map(str::trim).filter(|name| !name.is_empty());
        match column {
            Column::Skip => {}
            Column::Term => record.term = cell,
            Column::English => record.english = cell,
            Column::Definition => record.definition = cell,
            Column::Source => record.source = cell,
            Column::Variants => record.variants.extend(names.map(str::to_owned)),
            Column::SeeAlso => record.link(Tie::SeeAlso, names),
            Column::KindOf => record.link(Tie::KindOf, names),
            Column::PartOf => record.link(Tie::PartOf, names),
        }
    }
    record
}

/// With no `columns`, they are taken from the headers. `name` is the source of a definition that gives none.
pub fn from_rows(rows: &[Vec<String>], columns: &[Column], name: &str) -> Result<Vec<Record>, TermbaseError> {
    let headed = rows.iter().take(FIRST_ROWS).map(|row| row.iter().map(|cell| column(cell)).collect::<Vec<_>>());
    let (skipped, columns) = match headed.enumerate().find(|(_, columns)| columns.contains(&Column::Term)) {
        _ if columns.contains(&Column::Term) => (0, columns.to_vec()),
        Some((at, columns)) => (at + 1, columns),
        None if rows.is_empty() => return Err(TermbaseError::Empty),
        None => return Err(TermbaseError::Unclear(rows.iter().take(FIRST_ROWS).cloned().collect())),
    };
    Ok(rows[skipped..].iter().map(|row| record(row, &columns, name)).collect())
}
