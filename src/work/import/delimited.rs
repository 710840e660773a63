//! The rows of CSV and of tab-separated text.

use super::{MOST_COLUMNS, TermbaseError};

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

/// With whichever of the three usual delimiters parts its first rows most.
pub(super) fn rows(text: &str) -> Result<Vec<Vec<String>>, TermbaseError> {
    let parted = |&delimiter: &u8| {
        let widths: Vec<usize> =
            reader(text, delimiter).into_records().flatten().take(20).map(|row| row.len()).collect();
        // A title may stand over the headers, so the first row alone does not decide.
        [3, 1, widths.len()].map(|rows| widths.iter().take(rows).filter(|&&width| width > 1).count())
    };
    let mut reader = reader(text, [b';', b',', b'\t'].into_iter().max_by_key(parted).unwrap_or(b','));
    let (mut rows, mut row) = (Vec::new(), csv::StringRecord::new());
    while reader.read_record(&mut row).unwrap_or(false) {
        let start = row.position().map_or(0, |position| position.byte() as usize);
        let typed = &text[start..reader.position().byte() as usize];
        if row.len() > MOST_COLUMNS {
            return Err(TermbaseError::TooWide);
        }
        // A quotation mark that is never closed takes in the rows after it.
        let is_closed = |cell: &str| typed.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
        if row.iter().any(|cell| cell.trim().contains(['\n', '\r']) && !is_closed(cell)) {
            let before = &text[..start + typed.len() - typed.trim_start().len()];
            return Err(TermbaseError::OpenQuote(before.lines().count() as u64 + 1));
        }
        // Excel may name the delimiter in a first line.
        if !rows.is_empty() || !typed.starts_with("sep=") {
            rows.push(row.iter().map(str::to_owned).collect());
        }
    }
    Ok(rows)
}
