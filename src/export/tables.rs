//! XLSX, CSV and Anki's tab-separated text.

use rust_xlsxwriter::{Format, FormatAlign, Workbook, XlsxError};

use super::{Book, Row};
use crate::glossary::Status;

const COLUMNS: [(&str, &str, f64); 8] = [
    ("术语", "Term", 22.0),
    ("英文", "English", 24.0),
    ("定义", "Definition", 70.0),
    ("出处", "Source", 24.0),
    ("次数", "Count", 8.0),
    ("其他写法", "Variants", 18.0),
    ("相关术语", "See also", 36.0),
    ("已确认", "Accepted", 10.0),
];
const COUNT_COLUMN: u16 = 4;
/// The most UTF-16 units that a cell of Excel holds, halved for characters that take two.
const LONGEST_CELL: usize = 16_383;

fn cells(row: Row) -> [String; 8] {
    [
        row.entry.term.clone(),
        row.gloss.to_owned(),
        row.definition.to_owned(),
        row.source,
        row.entry.occurrences.len().to_string(),
        row.entry.variants.join("；"),
        row.related.join("；"),
        if row.entry.status == Status::Accepted { "✓" } else { "" }.to_owned(),
    ]
}

pub(super) fn xlsx(book: &Book) -> Vec<u8> {
    let write = || -> Result<Vec<u8>, XlsxError> {
        let mut workbook = Workbook::new();
        let sheet = workbook.add_worksheet().set_name(book.language.pick("术语表", "Glossary"))?;
        let (heading, number) = (Format::new().set_bold(), Format::new().set_align(FormatAlign::Top));
        // The text format keeps a cell text even after someone edits it.
        let text = number.clone().set_text_wrap().set_num_format("@");
        for (column, (chinese, english, width)) in (0..).zip(COLUMNS) {
            sheet.set_column_width(column, width)?.write_string_with_format(
                0,
                column,
                book.language.pick(chinese, english),
                &heading,
            )?;
        }
        for (line, row) in (1..).zip(book.rows()) {
            sheet.write_number_with_format(line, COUNT_COLUMN, row.entry.occurrences.len() as f64, &number)?;
            for (column, cell) in (0..).zip(cells(row)).filter(|(column, _)| *column != COUNT_COLUMN) {
                sheet.write_string_with_format(
                    line,
                    column,
                    cell.chars().take(LONGEST_CELL).collect::<String>(),
                    &text,
                )?;
            }
        }
        sheet.set_freeze_panes(1, 1)?.autofilter(0, 0, book.entries.len() as u32, COLUMNS.len() as u16 - 1)?;
        workbook.save_to_buffer()
    };
    write().expect("the cells are within Excel's limits, and the workbook is written to memory")
}

fn delimited<R: IntoIterator<Item = String>>(
    builder: &csv::WriterBuilder,
    opening: &str,
    records: impl Iterator<Item = R>,
) -> Vec<u8> {
    let mut writer = builder.from_writer(opening.as_bytes().to_vec());
    records.into_iter().try_for_each(|record| writer.write_record(record)).expect("the records are of one length");
    writer.into_inner().expect("writing to memory cannot fail")
}

/// A cell that a spreadsheet would run as a formula gets an apostrophe before it.
pub(super) fn csv(book: &Book) -> Vec<u8> {
    let defused = |cell: String| {
        if cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
            format!("'{cell}")
        } else {
            cell
        }
    };
    let heading = COLUMNS.map(|(chinese, english, _)| book.language.pick(chinese, english).to_owned());
    let records = [heading].into_iter().chain(book.rows().map(|row| cells(row).map(defused)));
    delimited(csv::WriterBuilder::new().terminator(csv::Terminator::CRLF), "\u{feff}", records)
}

/// Every field is quoted, since Anki takes a line that starts with # for a comment.
pub(super) fn anki(book: &Book) -> Vec<u8> {
    let card = |row: Row| {
        let back = [row.definition, row.gloss, &format!("— {}", row.source)]
            .into_iter()
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join("\n");
        [row.entry.term.clone(), back]
    };
    let cards = book.rows().filter(|row| !row.definition.is_empty()).map(card);
    delimited(
        csv::WriterBuilder::new().delimiter(b'\t').quote_style(csv::QuoteStyle::Always),
        "#separator:Tab\n#html:false\n#tags:shuyu\n",
        cards,
    )
}
