//! A spreadsheet's cells, CSV and Anki's tab-separated text.

use serde::{Deserialize, Serialize};

use super::{Contents, Row};
use crate::input::chapters::Chapter;
use crate::messages::{Locale, Message, msg};
use crate::work::glossary::Entry;
use crate::work::quiz::{Item, Kind, Printed};
use crate::work::termbase::FORMULA_MARKS;

const PAPER_COLUMNS: [(Message, f64); 9] = [
    (msg::QUESTION_KIND, 14.0),
    (msg::QUESTION, 70.0),
    (msg::ANSWER, 24.0),
    (msg::MARKS, 8.0),
    (msg::EXPLANATION, 40.0),
    (msg::A, 16.0),
    (msg::B, 16.0),
    (msg::C, 16.0),
    (msg::D, 16.0),
];

/// The cells of a spreadsheet. Apart from the writing of XLSX, which the page loads only when it is asked for.
#[derive(Serialize, Deserialize)]
pub struct Sheet {
    pub(super) name: String,
    /// Each with its width.
    pub(super) columns: Vec<(String, f64)>,
    /// The one that holds numbers.
    pub(super) counted: u16,
    pub(super) rows: Vec<Vec<String>>,
}

impl Sheet {
    pub(super) fn of(
        name: Message,
        columns: &[(Message, f64)],
        counted: u16,
        rows: Vec<Vec<String>>,
        locale: Locale,
    ) -> Self {
        let columns = columns.iter().map(|&(name, width)| (locale.say(name).to_owned(), width)).collect();
        Self { name: locale.say(name).to_owned(), columns, counted, rows }
    }

    /// A matching question becomes a blank, since a row has room for four choices.
    pub(super) fn of_paper(paper: &Printed, locale: Locale) -> Self {
        let row = |asked: &super::sheet::Asked| {
            let Item { kind, question, .. } = asked.item;
            let marks = paper.plan.marks(*kind).to_string();
            let (shown, key) =
                if *kind == Kind::Matching { (Kind::Blank, &question.answer) } else { (*kind, &asked.key) };
            let cells = [locale.say(shown.name()), &asked.stem, key, &marks, &question.definition.text];
            cells
                .into_iter()
                .map(str::to_owned)
                .chain(question.choices.iter().filter(|_| *kind == Kind::Choice).cloned())
                .collect()
        };
        let rows =
            super::sheet::sections(paper, locale).iter().flat_map(|section| &section.questions).map(row).collect();
        Self::of(msg::QUESTIONS, &PAPER_COLUMNS, 3, rows, locale)
    }

    pub(super) fn heading(&self) -> Vec<String> {
        self.columns.iter().map(|column| column.0.clone()).collect()
    }

    /// A cell that a spreadsheet would run as a formula gets an apostrophe before it.
    pub(super) fn csv(self) -> Vec<u8> {
        let runs = |cell: &str| cell.trim_start().starts_with(FORMULA_MARKS);
        let defused = |cell: String| if runs(&cell) { format!("'{cell}") } else { cell };
        let records = [self.heading()].into_iter().chain(self.rows).map(|row| row.into_iter().map(inert).map(defused));
        delimited(csv::WriterBuilder::new().terminator(csv::Terminator::CRLF), "\u{feff}", records)
    }
}

fn inert(cell: String) -> String {
    cell.replace(|c: char| c.is_control() && !"\n\t".contains(c), " ")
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

/// One for each chosen chapter that teaches the entry, as shuyu::03_对流换热. The number keeps them in order.
fn tags(contents: &Contents, entry: &Entry) -> String {
    let coverage = &contents.order.listing.coverage;
    let tag = |at: usize| {
        let Chapter { number, title, .. } = &coverage.chapters[at];
        let words: Vec<&str> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let number = if coverage.chapters.len() > 1 { format!("{number:02}_") } else { String::new() };
        format!("shuyu::{number}{}", words.join("_"))
    };
    let chosen = coverage.chapters_of(entry).into_iter().filter(|&at| coverage.is_chosen[at]);
    chosen.map(tag).collect::<Vec<_>>().join(" ")
}

/// Every field is quoted, since Anki takes a line that starts with # for a comment.
pub(super) fn anki(contents: &Contents) -> Vec<u8> {
    let card = |row: Row| {
        let back = [&super::formulas::with_delimiters(row.definition), row.gloss, &format!("— {}", row.source)]
            .into_iter()
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join("\n");
        // Anki would play a file that the text names so.
        [super::formulas::defused(&row.entry.term), super::formulas::defused(&back), tags(contents, row.entry)]
            .map(|field| inert(field).replace("[sound:", "[\u{2060}sound:").replace("[anki:", "[\u{2060}anki:"))
    };
    let cards = contents.rows().filter(|row| !row.definition.is_empty()).map(card);
    delimited(
        csv::WriterBuilder::new().delimiter(b'\t').quote_style(csv::QuoteStyle::Always),
        "#separator:Tab\n#html:false\n#tags:shuyu\n#tags column:3\n",
        cards,
    )
}
