//! A spreadsheet's cells, CSV and Anki's tab-separated text.

use serde::{Deserialize, Serialize};

use super::{Contents, Language, Row};
use crate::work::glossary::Status;
use crate::work::quiz::{Item, Kind, Paper};

const COLUMNS: [(&str, &str, f64); 10] = [
    ("术语", "Term", 22.0),
    ("英文", "English", 24.0),
    ("定义", "Definition", 70.0),
    ("出处", "Source", 24.0),
    ("次数", "Count", 8.0),
    ("其他写法", "Variants", 18.0),
    ("相关术语", "See also", 36.0),
    ("已确认", "Accepted", 10.0),
    ("属于", "Kind of", 18.0),
    ("所在整体", "Part of", 18.0),
];

const PAPER_COLUMNS: [(&str, &str, f64); 9] = [
    ("题型", "Kind", 14.0),
    ("题干", "Question", 70.0),
    ("答案", "Answer", 24.0),
    ("分值", "Marks", 8.0),
    ("解析", "Explanation", 40.0),
    ("选项A", "A", 16.0),
    ("选项B", "B", 16.0),
    ("选项C", "C", 16.0),
    ("选项D", "D", 16.0),
];

fn cells(row: Row) -> Vec<String> {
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

fn columns(columns: &[(&str, &str, f64)], language: Language) -> Vec<(String, f64)> {
    columns.iter().map(|&(chinese, english, width)| (language.pick(chinese, english).to_owned(), width)).collect()
}

impl Sheet {
    pub(super) fn new(contents: &Contents) -> Self {
        let name = contents.language.pick("术语表", "Glossary").to_owned();
        Self {
            name,
            columns: columns(&COLUMNS, contents.language),
            counted: 4,
            rows: contents.rows().map(cells).collect(),
        }
    }

    /// A matching question becomes a blank, since a row has room for four choices.
    pub(super) fn of_paper(paper: &Paper, language: Language) -> Self {
        let row = |asked: &super::sheet::Asked| {
            let Item { kind, question, .. } = asked.item;
            let marks = paper.plan.marks[*kind as usize].to_string();
            let (shown, key) =
                if *kind == Kind::Matching { (Kind::Blank, &question.answer) } else { (*kind, &asked.key) };
            let cells =
                [language.pick(shown.name()[0], shown.name()[1]), &asked.stem, key, &marks, &question.definition.text];
            cells
                .into_iter()
                .map(str::to_owned)
                .chain(question.choices.iter().filter(|_| *kind == Kind::Choice).cloned())
                .collect()
        };
        let rows =
            super::sheet::sections(paper, language).iter().flat_map(|section| &section.questions).map(row).collect();
        Self {
            name: language.pick("试题", "Questions").to_owned(),
            columns: columns(&PAPER_COLUMNS, language),
            counted: 3,
            rows,
        }
    }

    pub(super) fn heading(&self) -> Vec<String> {
        self.columns.iter().map(|column| column.0.clone()).collect()
    }

    /// A cell that a spreadsheet would run as a formula gets an apostrophe before it.
    pub(super) fn csv(self) -> Vec<u8> {
        let runs = |cell: &str| cell.trim_start().starts_with(super::FORMULA_MARKS);
        let defused = |cell: String| if runs(&cell) { format!("'{cell}") } else { cell };
        let records = [self.heading()]
            .into_iter()
            .chain(self.rows.into_iter().map(|row| row.into_iter().map(inert).map(defused).collect()));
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

/// Every field is quoted, since Anki takes a line that starts with # for a comment.
pub(super) fn anki(contents: &Contents) -> Vec<u8> {
    let card = |row: Row| {
        let back = [&super::mathml::with_delimiters(row.definition), row.gloss, &format!("— {}", row.source)]
            .into_iter()
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join("\n");
        // Anki would play a file that the text names so.
        [row.entry.term.clone(), back]
            .map(|field| inert(field).replace("[sound:", "[\u{2060}sound:").replace("[anki:", "[\u{2060}anki:"))
    };
    let cards = contents.rows().filter(|row| !row.definition.is_empty()).map(card);
    delimited(
        csv::WriterBuilder::new().delimiter(b'\t').quote_style(csv::QuoteStyle::Always),
        "#separator:Tab\n#html:false\n#tags:shuyu\n",
        cards,
    )
}
