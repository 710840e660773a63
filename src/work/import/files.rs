//! Which kind of file a termbase is, and the rows of those that are tables.

use serde::Deserialize;

use super::{MAX_RECORDS, MOST_COLUMNS, Opened, Table, TermbaseError, delimited, headers, tbx};
use crate::analysis::concepts::{Tie, Wording};
use crate::input::archive::{Archive, Xml, parse, resolve};
use crate::input::{InputError, MAX_FILE_BYTES, decode};
use crate::work::project::Project;
use crate::work::termbase::Record;

const WORKBOOK: &str = "xl/workbook.xml";

/// The text of a cell, without the pronunciations that Excel may keep beside it.
fn cell_text(node: roxmltree::Node) -> String {
    let shown = node.all("t").filter(|text| text.parent().is_none_or(|parent| parent.name() != "rPh"));
    shown.filter_map(|text| text.text()).collect::<String>().replace("_x000D_", "")
}

fn first_sheet(bytes: &[u8]) -> Result<Table, InputError> {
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
    let other_sheets =
        workbook.root().all("sheet").skip(1).filter_map(|sheet| sheet.get("name")).map(str::to_owned).collect();
    Ok(Table { other_sheets, ..headers::table(parse(&sheet)?.root().all("row").map(row).collect()) })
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

pub fn open(name: &str, bytes: &[u8]) -> Result<Opened, TermbaseError> {
    let table = if bytes.len() > MAX_FILE_BYTES {
        return Err(InputError::FileTooLarge.into());
    } else if infer::archive::is_zip(bytes) {
        first_sheet(bytes)?
    } else {
        let text = decode(bytes)?;
        match text.trim_start().chars().next() {
            Some('{') if Project::is_file(name, text.as_bytes()) => {
                return Ok(Opened::Records(Project::from_json(&text).map_err(InputError::damaged)?.as_termbase()));
            }
            Some('{') => return Ok(Opened::Records(exported(&text, name)?)),
            Some('<') => return Ok(Opened::Records(tbx::read(&text, name)?)),
            _ => headers::table(delimited::rows(&text)?),
        }
    };
    if table.rows.len() - table.first_row > MAX_RECORDS {
        Err(TermbaseError::TooLarge)
    } else {
        Ok(Opened::Table(table))
    }
}
