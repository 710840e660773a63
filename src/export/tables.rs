//! XLSX, CSV and Anki's tab-separated text.

use rust_xlsxwriter::{Format, FormatAlign, Workbook, XlsxError};
use serde::{Deserialize, Serialize};

use super::{Book, Language, Row};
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

/// The cells of a spreadsheet. Apart from the writing of XLSX, which the page loads only when it is asked for.
#[derive(Serialize, Deserialize)]
pub struct Sheet {
    language: Language,
    rows: Vec<[String; 8]>,
}

impl Sheet {
    pub(super) fn new(book: &Book) -> Self {
        Self { language: book.language, rows: book.rows().map(cells).collect() }
    }

    fn heading(&self) -> [String; 8] {
        COLUMNS.map(|(chinese, english, _)| self.language.pick(chinese, english).to_owned())
    }

    pub fn xlsx(&self) -> Vec<u8> {
        self.workbook().expect("the cells are within Excel's limits, and the workbook is written to memory")
    }

    fn workbook(&self) -> Result<Vec<u8>, XlsxError> {
        let mut workbook = Workbook::new();
        let sheet = workbook.add_worksheet().set_name(self.language.pick("术语表", "Glossary"))?;
        let number = Format::new().set_align(FormatAlign::Top);
        // The text format keeps a cell text even after someone edits it.
        let text = number.clone().set_text_wrap().set_num_format("@");
        sheet.write_row_with_format(0, 0, self.heading(), &Format::new().set_bold())?;
        for (column, (.., width)) in (0..).zip(COLUMNS) {
            sheet.set_column_width(column, width)?;
        }
        for (line, row) in (1..).zip(&self.rows) {
            for (column, cell) in (0..).zip(row) {
                match cell.parse::<u32>() {
                    Ok(count) if column == COUNT_COLUMN => sheet.write_number_with_format(line, column, count, &number),
                    _ => sheet.write_string_with_format(
                        line,
                        column,
                        cell.chars().take(LONGEST_CELL).collect::<String>(),
                        &text,
                    ),
                }?;
            }
        }
        sheet.set_freeze_panes(1, 1)?.autofilter(0, 0, self.rows.len() as u32, COLUMNS.len() as u16 - 1)?;
        workbook.save_to_buffer()
    }

    /// A cell that a spreadsheet would run as a formula gets an apostrophe before it.
    pub(super) fn csv(self) -> Vec<u8> {
        let runs = |cell: &str| cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        let defused = |cell: String| if runs(&cell) { format!("'{cell}") } else { cell };
        let records = [self.heading()].into_iter().chain(self.rows.into_iter().map(|row| row.map(defused)));
        delimited(csv::WriterBuilder::new().terminator(csv::Terminator::CRLF), "\u{feff}", records)
    }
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
