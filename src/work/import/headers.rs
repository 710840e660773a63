//! Guesses what the columns of a table are: by their headers, in Chinese or English, and by what stands under them.

use super::tables::{Column, Table};
use crate::messages::{Locale, msg};
use crate::text::{fold, is_han};

/// A title and a note may stand above the headers.
const FIRST_ROWS: usize = 8;
const SAMPLE_ROWS: usize = 200;
/// In characters. A longer header is a title, and a column of longer cells holds no names.
const LONGEST_HEADER: usize = 28;
const LONGEST_NAME: usize = 16;

/// A header is of the first of these that it has a word of. [`Column::Term`] stands for a name in any language.
const HEADERS: [(Column, &str); 12] = [
    (Column::Own, "partofspeech"),
    (Column::Forbidden, "禁用 禁止 弃用 勿用 误译 forbidden deprecated avoid donotuse"),
    (Column::Status, "状态 status"),
    (Column::Definition, "定义 释义 解释 含义 涵义 definition def meaning"),
    (Column::SeeAlso, "相关术语 相关词 参见 seealso related"),
    (Column::KindOf, "属于 kindof"),
    (Column::PartOf, "所在整体 partof"),
    (Column::Variants, "其他写法 同义 别名 别称 又称 简称 缩写 缩略 variant synonym alias abbreviation acronym"),
    (
        Column::Own,
        "编号 序号 词性 领域 学科 类 备注 注释 例 语境 上下文 日期 时间 人 拼音 日文 日语 id no info type note comment example context \
         date speech domain subject pinyin japanese",
    ),
    (Column::Term, "sourceterm sourcetext"),
    (Column::Source, "出处 来源 source"),
    (
        Column::Term,
        "术语 名词 词条 词语 词汇 名称 概念 中文 汉语 简体 繁体 英文 英语 英译 译名 译文 翻译 原文 term headword chinese english \
         translation target zh en cn",
    ),
];
/// These hold the definitions where no other column does.
const DESCRIPTIONS: &str = "说明 描述 description explanation";

/// A short English word must stand alone. Any other may be a part of the header.
fn has_word(header: &str, words: &str) -> bool {
    let header = fold(&header.replace('_', " "));
    let letters: String = header.chars().filter(|c| c.is_alphabetic()).collect();
    let is_there = |word: &str| match word.is_ascii() && word.len() < 5 {
        true => header.split(|c: char| !c.is_ascii_alphabetic()).any(|own| own.trim_end_matches('s') == word),
        false => letters.contains(word),
    };
    letters.chars().count() <= LONGEST_HEADER && words.split_whitespace().any(is_there)
}

fn by_header(header: &str) -> Option<Column> {
    HEADERS.iter().find(|(_, words)| has_word(header, words)).map(|(column, _)| *column)
}

/// Whether most of a column's cells are Chinese, and whether most are short. `None` if it is empty.
fn contents(rows: &[Vec<String>], at: usize) -> Option<(bool, bool)> {
    let cells = rows.iter().filter_map(|row| row.get(at)).filter(|cell| cell.contains(char::is_alphabetic));
    let cells: Vec<&String> = cells.take(SAMPLE_ROWS).collect();
    let most = |test: fn(&str) -> bool| 2 * cells.iter().filter(|cell| test(cell)).count() > cells.len();
    let is_short =
        |cell: &str| cell.chars().filter(|&c| is_han(c) || c == ' ').count() <= LONGEST_NAME && !cell.contains('。');
    (!cells.is_empty()).then(|| (most(|cell| cell.contains(is_han)), most(is_short)))
}

/// Tells the columns of names apart by their language, and leaves one of each kind that a record has one of.
fn settle(columns: &mut [Column], headers: &[String], rows: &[Vec<String>]) {
    let header = |at: usize| headers.get(at).map_or("", String::as_str);
    let is_chinese = |at: usize| {
        contents(rows, at).map_or(!has_word(header(at), "英 译 english en translation target"), |it| it.0)
    };
    let names: Vec<usize> = (0..columns.len()).filter(|&at| columns[at] == Column::Term).collect();
    let term = names.iter().copied().find(|&at| is_chinese(at)).or(names.first().copied());
    for &at in names.iter().filter(|&&at| Some(at) != term) {
        columns[at] = if is_chinese(at) { Column::Variants } else { Column::English };
    }
    let described = (0..columns.len()).find(|&at| columns[at] == Column::Own && has_word(header(at), DESCRIPTIONS));
    let defining: Vec<usize> = (0..columns.len()).filter(|&at| columns[at] == Column::Definition).collect();
    let best = defining.iter().copied().min_by_key(|&at| std::cmp::Reverse(contents(rows, at).map(|it| it.0)));
    for &at in &defining {
        columns[at] = Column::Own;
    }
    if let Some(at) = best.or(described) {
        columns[at] = Column::Definition;
    }
}

/// Shuyu's own spreadsheet has some columns that it works out anew each time.
fn skip_counted(columns: &mut [Column], headers: &[String]) {
    for locale in [Locale::Simplified, Locale::Traditional, Locale::English] {
        if headers.iter().take(5).eq(&locale.say_all(&[
            msg::TERM,
            msg::ENGLISH,
            msg::DEFINITION,
            msg::SOURCE,
            msg::OCCURRENCE_COUNT,
        ])) {
            let counted = locale.say_all(&[msg::OCCURRENCE_COUNT, msg::ACCEPTED, msg::ENGLISH_CONTEXT]);
            for (column, header) in columns.iter_mut().zip(headers) {
                if counted.contains(&header.as_str()) {
                    *column = Column::Skip;
                } else if header == locale.say(msg::CONFIDENCE_OF_PAIR) {
                    // It tells her which English was only paired.
                    *column = Column::Own;
                }
            }
        }
    }
}

pub(super) fn table(mut rows: Vec<Vec<String>>) -> Table {
    rows.retain(|row| row.iter().any(|cell| !cell.trim().is_empty()));
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    // A term may have a header's word in it, so a row needs two such cells, or one that is no more than the word.
    let is_bare = |cell: &String| HEADERS[HEADERS.len() - 1].1.split_whitespace().any(|word| fold(cell) == word);
    let known = |row: &[String]| row.iter().filter(|cell| by_header(cell).is_some()).count();
    let is_headers = |row: &[String]| {
        row.iter().any(|cell| by_header(cell) == Some(Column::Term)) && (known(row) > 1 || row.iter().any(is_bare))
    };
    let headed = (0..rows.len().min(FIRST_ROWS)).filter(|&at| is_headers(&rows[at]));
    let place = headed.min_by_key(|&at| known(&rows[at]) < 2);
    let (headers, body) = place.map_or((&[][..], &rows[..]), |at| (&rows[at][..], &rows[at + 1..]));
    let has_target = headers.iter().any(|header| has_word(header, "target"));
    let column = |at: usize| match (headers.get(at).and_then(|header| by_header(header)), contents(body, at)) {
        (Some(Column::Source), _) if has_target && fold(&headers[at]) == "source" => Column::Term,
        (Some(column), _) => column,
        (None, Some((_, true))) if place.is_none() && at < 3 => Column::Term,
        (None, Some((_, false))) if place.is_none() => Column::Definition,
        (None, _) => Column::Own,
    };
    let mut columns: Vec<Column> = (0..width).map(column).collect();
    settle(&mut columns, headers, body);
    skip_counted(&mut columns, headers);
    Table {
        first_row: place.map_or(0, |at| at + 1),
        is_clear: place.is_some(),
        columns,
        rows,
        other_sheets: Vec::new(),
    }
}
