//! Which kind of file a termbase is, and the rows of those that are tables.

use serde::Deserialize;

use super::{Column, MAX_RECORDS, TermbaseError, from_rows, tbx};
use crate::analysis::concepts::{Tie, Wording};
use crate::input::archive::{Archive, Xml, parse, resolve};
use crate::input::{InputError, MAX_FILE_BYTES, decode};
use crate::work::project::Project;
use crate::work::termbase::{Record, joined};

const MOST_COLUMNS: usize = 256;
const WORKBOOK: &str = "xl/workbook.xml";

/// The text of a cell, without the pronunciations that Excel may keep beside it.
fn cell_text(node: roxmltree::Node) -> String {
    let shown = node.all("t").filter(|text| text.parent().is_none_or(|parent| parent.name() != "rPh"));
    shown.filter_map(|text| text.text()).collect::<String>().replace("_x000D_", "")
}

/// Those of a workbook's first sheet.
fn xlsx_rows(bytes: &[u8]) -> Result<Vec<Vec<String>>, InputError> {
    let mut archive = Archive::new(bytes)?;
    let (workbook, links) = (archive.text(WORKBOOK)?, archive.text("xl/_rels/workbook.xml.rels")?);
    let (workbook, links) = (parse(&workbook)?, parse(&links)?);
    let first = workbook.root().all("sheet").next().and_then(|sheet| sheet.get("id"));
    let link = links.root().all("Relationship").find(|link| link.get("Id") == first);
    let sheet = archive.text(&resolve(WORKBOOK, link.and_then(|link| link.get("Target")).unwrap_or_default()))?;
    let strings =
        if archive.has("xl/sharedStrings.xml") { archive.text("xl/sharedStrings.xml")? } else { "<none/>".to_owned() };
    let strings: Vec<String> = parse(&strings)?.root().all("si").map(cell_text).collect();
    let row = |row: roxmltree::Node| {
        let mut cells = Vec::new();
        for cell in row.all("c").take(MOST_COLUMNS) {
            let letters = cell.get("r").unwrap_or_default().bytes().take_while(u8::is_ascii_uppercase).take(3);
            let column = letters.fold(0, |column, letter| 26 * column + usize::from(letter - b'A') + 1);
            cells.resize(column.saturating_sub(1).min(MOST_COLUMNS).max(cells.len()), String::new());
            let value = cell.child("v").and_then(|value| value.text());
            cells.push(match value {
                Some(place) if cell.get("t") == Some("s") => {
                    place.parse().ok().and_then(|at: usize| strings.get(at)).cloned().unwrap_or_default()
                }
                Some(value) => value.to_owned(),
                None => cell_text(cell),
            });
        }
        cells
    };
    Ok(parse(&sheet)?.root().all("row").map(row).collect())
}

/// With whichever of the three usual delimiters parts its first rows most.
fn delimited_rows(text: &str) -> Vec<Vec<String>> {
    let rows = |delimiter: u8| {
        let reader = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        reader.into_records().flatten().map(|row| row.iter().map(str::to_owned).collect::<Vec<_>>())
    };
    let parted = |&delimiter: &u8| rows(delimiter).take(5).filter(|row| row.len() > 1).count();
    rows([b';', b',', b'\t'].into_iter().max_by_key(parted).unwrap_or(b',')).collect()
}

/// The glossary in Shuyu's JSON.
fn exported(json: &str, name: &str) -> Result<Vec<Record>, InputError> {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Entry {
        term: String,
        variants: Vec<String>,
        gloss: Option<String>,
        definition: Option<Wording>,
        kind_of: Vec<String>,
        part_of: Vec<String>,
        related: Vec<String>,
    }
    #[derive(Deserialize)]
    struct Export {
        glossary: Vec<Entry>,
    }
    let record = |Entry { term, variants, gloss, definition, kind_of, part_of, related }| {
        let Wording { text, source, .. } = definition.unwrap_or_default();
        let source = source.map_or(name.to_owned(), |place| place.to_string());
        let mut record = Record {
            term,
            variants,
            english: gloss.unwrap_or_default(),
            definition: text,
            source,
            ..Record::default()
        };
        for (tie, names) in [(Tie::KindOf, kind_of), (Tie::PartOf, part_of), (Tie::SeeAlso, related)] {
            record.link(tie, names.iter().map(String::as_str));
        }
        record
    };
    Ok(serde_json::from_str::<Export>(json).map_err(InputError::damaged)?.glossary.into_iter().map(record).collect())
}

/// `columns` says what a table's columns are, where its headers do not.
pub fn termbase(name: &str, bytes: &[u8], columns: &[Column]) -> Result<Vec<Record>, TermbaseError> {
    let mut records = if bytes.len() > MAX_FILE_BYTES {
        return Err(InputError::FileTooLarge.into());
    } else if infer::archive::is_zip(bytes) {
        from_rows(&xlsx_rows(bytes)?, columns, name)?
    } else {
        let text = decode(bytes)?;
        match text.trim_start().chars().next() {
            Some('{') if Project::is_file(name, text.as_bytes()) => {
                Project::from_json(&text).map_err(InputError::damaged)?.as_termbase()
            }
            Some('{') => exported(&text, name)?,
            Some('<') => tbx::read(&text, name)?,
            _ => from_rows(&delimited_rows(&text), columns, name)?,
        }
    };
    records.retain(|record| record.term.contains(char::is_alphanumeric));
    match records.len() {
        0 => Err(TermbaseError::Empty),
        1..=MAX_RECORDS => Ok(joined(&[], records)),
        _ => Err(TermbaseError::TooLarge),
    }
}
