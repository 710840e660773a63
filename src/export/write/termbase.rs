//! The glossary as a spreadsheet, with the user's own fields and the rest of her termbase.

use rustc_hash::FxHashMap;

use super::tables::Sheet;
use super::{Contents, Row};
use crate::analysis::concepts::Tie;
use crate::messages::{Locale, Message, msg};
use crate::text::Key;
use crate::work::glossary::Status;
use crate::work::termbase::{Record, Standing};

const COLUMNS: [(Message, f64); 10] = [
    (msg::TERM, 22.0),
    (msg::ENGLISH, 24.0),
    (msg::DEFINITION, 70.0),
    (msg::SOURCE, 24.0),
    (msg::OCCURRENCE_COUNT, 8.0),
    (msg::VARIANTS, 18.0),
    (msg::RELATED_TERMS, 36.0),
    (msg::ACCEPTED, 10.0),
    (msg::KIND_OF, 18.0),
    (msg::PART_OF, 18.0),
];
const COUNT_COLUMN: u16 = 4;
const OWN_WIDTH: f64 = 20.0;

/// How her termbase spells the terms that its rows are linked to.
pub(super) struct Spellings<'a>(FxHashMap<Key, &'a str>);

impl<'a> Spellings<'a> {
    pub fn new(contents: &'a Contents) -> Self {
        let others = &contents.order.her_rows.others;
        let terms = others.iter().map(|record| &record.term).chain(contents.entries.iter().map(|entry| &entry.term));
        let is_needed = others.iter().any(|record| !record.links.is_empty());
        Self(terms.filter(|_| is_needed).map(|term| (Key::of(term), term.as_str())).collect())
    }

    pub fn linked(&self, record: &'a Record, tie: Tie) -> Vec<&'a str> {
        let links = record.links.iter().filter(|link| link.tie == tie);
        links.map(|link| self.0.get(&link.to).copied().unwrap_or(link.to.as_str())).collect()
    }
}

fn of_entry(row: Row) -> Vec<String> {
    vec![
        row.entry.term.clone(),
        row.gloss.to_owned(),
        row.definition.to_owned(),
        row.source,
        row.entry.occurrences.len().to_string(),
        row.entry.variants.join("；"),
        row.related.join("；"),
        if row.entry.status == Status::Accepted { "✓" } else { "" }.to_owned(),
        row.kind_of.join("；"),
        row.part_of.join("；"),
    ]
}

fn of_record<'a>(record: &'a Record, spellings: &Spellings<'a>) -> Vec<String> {
    let [related, kind_of, part_of] =
        [Tie::SeeAlso, Tie::KindOf, Tie::PartOf].map(|tie| spellings.linked(record, tie).join("；"));
    let Record { term, english, definition, source, .. } = record.clone();
    vec![
        term,
        english,
        definition,
        source,
        String::new(),
        record.variants.join("；"),
        related,
        String::new(),
        kind_of,
        part_of,
    ]
}

/// Each with its header.
fn own_cells(record: &Record, locale: Locale) -> Vec<(String, String)> {
    let mut cells: Vec<_> = record.fields.iter().map(|field| (field.name.clone(), field.value.clone())).collect();
    let is_said = record.fields.iter().any(|field| Standing::of(&field.value) == record.standing);
    let standing = match record.standing {
        Standing::Preferred if !is_said => locale.say(msg::PREFERRED),
        Standing::Deprecated if !is_said => locale.say(msg::DEPRECATED),
        _ => "",
    };
    cells.push((locale.say(msg::TERM_STATUS).to_owned(), standing.to_owned()));
    cells.push((locale.say(msg::FORBIDDEN_TERMS).to_owned(), record.forbidden.join("；")));
    cells
}

/// The columns after the usual ones are there only if some row fills them.
pub(super) fn sheet(contents: &Contents) -> Sheet {
    let (order, locale, spellings) = (contents.order, contents.locale, Spellings::new(contents));
    let entries = contents.rows().enumerate().map(|(at, row)| {
        let mut more = order.her_rows.of_entries[at].as_ref().map_or(Vec::new(), |record| own_cells(record, locale));
        if let Some(pairing) = &order.pairings[at] {
            more.push((locale.say(msg::CONFIDENCE_OF_PAIR).to_owned(), format!("{:.2}", pairing.confidence)));
            more.push((locale.say(msg::ENGLISH_CONTEXT).to_owned(), pairing.context.clone()));
        }
        (of_entry(row), more)
    });
    let others = order.her_rows.others.iter().map(|record| (of_record(record, &spellings), own_cells(record, locale)));
    let (mut sheet, mut places) =
        (Sheet::of(msg::GLOSSARY, &COLUMNS, COUNT_COLUMN, Vec::new(), locale), FxHashMap::default());
    for (mut cells, more) in entries.chain(others) {
        for (header, value) in more.into_iter().filter(|(_, value)| !value.is_empty()) {
            let at = *places.entry(header.clone()).or_insert_with(|| {
                sheet.columns.push((header, OWN_WIDTH));
                sheet.columns.len() - 1
            });
            cells.resize(cells.len().max(at + 1), String::new());
            cells[at] = value;
        }
        sheet.rows.push(cells);
    }
    for cells in &mut sheet.rows {
        cells.resize(sheet.columns.len(), String::new());
    }
    sheet
}
