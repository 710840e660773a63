//! XLSX.

use rust_xlsxwriter::{Format, FormatAlign, Workbook, XlsxError};

use super::tables::Sheet;

/// The most UTF-16 units that a cell of Excel holds, halved for characters that take two.
const LONGEST_CELL: usize = 16_383;

impl Sheet {
    pub fn xlsx(&self) -> Vec<u8> {
        self.workbook().expect("the cells are within Excel's limits, and the workbook is written to memory")
    }

    fn workbook(&self) -> Result<Vec<u8>, XlsxError> {
        let mut workbook = Workbook::new();
        let sheet = workbook.add_worksheet().set_name(&self.name)?;
        let number = Format::new().set_align(FormatAlign::Top);
        // The text format keeps a cell text even after someone edits it.
        let text = number.clone().set_text_wrap().set_num_format("@");
        let cut = |cell: &String| cell.chars().take(LONGEST_CELL).collect::<String>();
        sheet.write_row_with_format(0, 0, self.heading().iter().map(cut), &Format::new().set_bold())?;
        for (column, &(_, width)) in (0..).zip(&self.columns) {
            sheet.set_column_width(column, width)?;
        }
        for (line, row) in (1..).zip(&self.rows) {
            for (column, cell) in (0..).zip(row) {
                match cell.parse::<f64>() {
                    Ok(count) if column == self.counted => sheet.write_number_with_format(line, column, count, &number),
                    _ => sheet.write_string_with_format(line, column, cut(cell), &text),
                }?;
            }
        }
        sheet.set_freeze_panes(1, 1)?.autofilter(0, 0, self.rows.len() as u32, self.columns.len() as u16 - 1)?;
        workbook.save_to_buffer()
    }
}
