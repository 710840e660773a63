//! Writes an order's file. Only the command line and the workers have this.

mod docx;
mod edition;
mod formulas;
mod gift;
mod handout;
mod index;
mod json;
mod markup;
mod pinyin;
mod platforms;
mod print;
mod sheet;
mod tables;
mod tbx;
mod termbase;
mod translation;
mod xlsx;

use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use formulas::with_formulas;
pub use print::quiz_sheet;
pub use tables::Sheet;

use super::{Format, Order, escape, source};
use crate::analysis::concepts::Tie;
use crate::input::Corpus;
use crate::messages::{Language, Locale};
use crate::text::{Key, english};
use crate::work::glossary::{Entry, Hierarchy, Relation};
use crate::work::quiz::{Paper, Printed, QuestionMaker};

impl Order {
    /// `relations` goes with the listing's entries, one list each.
    pub fn write(&self, relations: &[Vec<Relation>]) -> Vec<u8> {
        self.write_light(relations).unwrap_or_else(|sheet| sheet.xlsx())
    }

    /// Writes every format but XLSX, for which it gives the cells.
    pub fn write_light(&self, relations: &[Vec<Relation>]) -> Result<Vec<u8>, Sheet> {
        let locale = self.choices.language.in_script(self.is_traditional);
        let contents = &Contents {
            title: &self.title,
            locale,
            entries: &self.listing.entries,
            relations,
            hierarchy: Hierarchy::new(&self.listing.entries),
            places: self.listing.entries.iter().enumerate().map(|(at, entry)| (&entry.key, at)).collect(),
            order: self,
        };
        let corpus = || contents.corpus().expect("an order has the text if its format needs it");
        Ok(match self.choices.format {
            Format::Text => markup::text(contents).into(),
            Format::Json => {
                let (analysis, threshold) = self.findings.as_ref().expect("an order for JSON has the findings");
                json::write(contents, corpus(), analysis, *threshold).into()
            }
            Format::Xlsx => return Err(termbase::sheet(contents)),
            Format::Csv => termbase::sheet(contents).csv(),
            Format::Tbx => tbx::of_2008(contents).into(),
            Format::Tbx2019 => tbx::of_2019(contents).into(),
            Format::Anki => tables::anki(contents),
            Format::Gift => gift::write(&contents.paper(), self.paper.is_some(), locale).into(),
            Format::Markdown => markup::markdown(contents).into(),
            Format::Handout => print::handout(contents).into(),
            Format::Quiz => quiz_sheet(contents.title, &contents.paper(), locale).into(),
            Format::Docx => docx::handout(contents),
            Format::QuizDocx => docx::exam(contents, &contents.paper()),
            Format::QuizText => sheet::text(&contents.paper(), locale).into(),
            Format::QuizXlsx => return Err(Sheet::of_paper(&contents.paper(), locale)),
            Format::Chaoxing => return Err(platforms::chaoxing(contents.title, &contents.paper())),
            Format::Wenjuanxing => platforms::wenjuanxing(contents.title, &contents.paper()).into(),
            Format::Index => docx::index(contents),
            Format::Edition => edition::write(contents, Some(corpus())).into(),
            Format::Practice => edition::write(contents, None).into(),
            Format::Tmx => translation::tmx(contents, corpus()).into(),
            Format::Check => return Err(translation::check(contents, corpus())),
            Format::CheckCsv => translation::check(contents, corpus()).csv(),
        })
    }
}

/// The listed entries, and the relations of each.
struct Contents<'a> {
    title: &'a str,
    locale: Locale,
    entries: &'a [Arc<Entry>],
    relations: &'a [Vec<Relation>],
    hierarchy: Hierarchy<'a>,
    places: FxHashMap<&'a Key, usize>,
    order: &'a Order,
}

/// One entry in plain strings.
struct Row<'a> {
    entry: &'a Entry,
    gloss: &'a str,
    definition: &'a str,
    source: String,
    kind_of: Vec<&'a str>,
    part_of: Vec<&'a str>,
    related: Vec<&'a str>,
}

impl Row<'_> {
    /// Its variants, but for those that only repeat its English.
    fn other_names(&self) -> impl Iterator<Item = &str> {
        let names = self.entry.variants.iter().map(String::as_str);
        names.filter(|name| !name.is_ascii() || !english::is_same_phrase(name, self.gloss))
    }
}

impl Contents<'_> {
    fn chinese_tag(&self) -> &'static str {
        Language::Zh.in_script(self.order.is_traditional).tag()
    }

    fn corpus(&self) -> Option<&Corpus> {
        let (corpus, sections) = self.order.text.as_ref()?;
        corpus.know_sections(sections);
        Some(corpus)
    }

    fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        let broader = |at: usize, tie: Tie| {
            self.hierarchy
                .from(at)
                .filter(|edge| edge.link.tie == tie)
                .map(|edge| self.entries[edge.to].term.as_str())
                .collect()
        };
        self.entries.iter().zip(self.relations).enumerate().map(move |(at, (entry, relations))| Row {
            kind_of: broader(at, Tie::KindOf),
            part_of: broader(at, Tie::PartOf),
            entry,
            gloss: entry.gloss.as_deref().filter(|_| !self.order.her_rows.withholds_english[at]).unwrap_or_default(),
            definition: entry.definition.as_ref().map_or("", |wording| &wording.text),
            source: entry.definition.as_ref().map(|wording| source(wording, self.locale)).unwrap_or_default(),
            related: relations
                .iter()
                .filter(|relation| relation.shown)
                .map(|relation| relation.term.as_str())
                .collect(),
        })
    }

    /// The user's own, or else one of every question.
    fn paper(&self) -> Printed {
        let paper = self.order.paper.clone().unwrap_or_else(|| {
            let all = Vec::from_iter(0..self.entries.len());
            Paper::of_all(QuestionMaker::new(&self.order.listing).questions(&all, self.relations), true)
        });
        paper.printed(self.order.choices.is_paper_b)
    }
}
