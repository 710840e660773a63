//! How does a glossary leave? Each format keeps the user's edits and each definition's source, and keeps text as text.

mod edition;
mod format;
mod map;
mod termbase;
#[cfg(feature = "engine")]
mod write;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use edition::{Edition, Pictures};
pub use format::Format;
pub use map::{opml, svg};
#[cfg(feature = "engine")]
pub use write::{Sheet, quiz_sheet, with_formulas};

use self::termbase::{HerRows, Pairing};
use crate::analysis::Analysis;
use crate::analysis::translation::SentencePair;
use crate::input::{Corpus, Place};
use crate::messages::{Language, Locale, Message, msg};
use crate::text::span::Span;
use crate::text::{Section, is_wide};
use crate::work::check::{self, Departure};
use crate::work::glossary::{Entry, Glossary, Listing, Status, Wording};
use crate::work::project::Project;
use crate::work::quiz::{Paper, QuestionMaker, Standings};

const CONTEXT_BYTES: usize = 400;
/// A pair of sentences that is less sure would do a translation memory more harm than good.
const LEAST_CONFIDENCE: f32 = 0.5;

/// How much each format will hold.
pub struct Counts {
    entries: usize,
    defined: usize,
    questions: usize,
}

impl Counts {
    pub fn new(corpus: &Corpus, glossary: &Glossary, paper: &Paper) -> Self {
        let listing = Listing::new(corpus, glossary);
        let questions = if paper.items.is_empty() {
            let maker = QuestionMaker::new(&listing);
            maker.askable().len() + maker.comparisons().len()
        } else {
            paper.items.len() - Standings::new(paper, glossary).left_out()
        };
        let defined = listing.entries.iter().filter(|entry| entry.definition.is_some()).count();
        Self { entries: listing.entries.len(), defined, questions }
    }

    pub fn of(&self, format: Format) -> usize {
        match format {
            Format::Anki => self.defined,
            _ if format.is_questions() => self.questions,
            _ => self.entries,
        }
    }
}

/// The order of a handout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
pub enum Arrangement {
    #[default]
    Text,
    Section,
    Pinyin,
}

/// What the user asks of an export.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Choices {
    pub format: Format,
    pub language: Language,
    /// For language tags and labels. `None` follows the text.
    pub traditional: Option<bool>,
    pub arrangement: Arrangement,
    pub has_two_columns: bool,
    pub hides_sources: bool,
    pub hides_related: bool,
    pub is_paper_b: bool,
    /// The rows of her termbase that no entry stands for.
    pub hides_other_terms: bool,
    /// In an edition: a speaker's notes, and what lies beside a slide.
    pub shows_notes: bool,
}

/// One export, with its own copy of all that it draws on but the relations.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Order {
    pub choices: Choices,
    /// The script of its language tags and its labels.
    is_traditional: bool,
    pub title: String,
    pub listing: Listing,
    /// The questions of her paper that are printed. `None` if she has set none, and every question is asked.
    paper: Option<Paper>,
    /// How all of that paper's questions stand.
    pub standings: Standings,
    /// For TBX alone: a sentence with each entry.
    contexts: Vec<String>,
    /// For the formats that go back to a termbase.
    her_rows: HerRows,
    /// By entry.
    pairings: Vec<Option<Pairing>>,
    /// For TMX alone, and for the check alone.
    sentence_pairs: Vec<SentencePair>,
    pub departures: Vec<Departure>,
    /// For the formats that look into the text.
    text: Option<(Arc<Corpus>, Vec<Section>)>,
    /// For JSON alone: what was found in the text, and the threshold of definitions.
    findings: Option<(Arc<Analysis>, f32)>,
    /// Empty for any other format.
    pub edition: Edition,
}

impl Order {
    pub fn new(
        choices: Choices,
        project: &Project,
        corpus: &Arc<Corpus>,
        analysis: &Arc<Analysis>,
        glossary: &Glossary,
    ) -> Self {
        let (format, listing) = (choices.format, Listing::new(corpus, glossary));
        let is_traditional = choices.traditional.unwrap_or(analysis.is_traditional);
        let locale = choices.language.in_script(is_traditional);
        let in_tbx = listing.entries.iter().filter(|_| matches!(format, Format::Tbx | Format::Tbx2019));
        // The students' pages go to the class, so nothing of her paper may reach them.
        let paper = Some(&*project.paper).filter(|paper| format.is_questions() && !paper.items.is_empty());
        let standings = paper.map(|paper| Standings::new(paper, glossary)).unwrap_or_default();
        let is_by_section =
            matches!(format, Format::Handout | Format::Docx) && choices.arrangement == Arrangement::Section;
        let needs_text = is_by_section
            || matches!(format, Format::Json | Format::Index | Format::Edition)
            || format.needs_translation();
        let termbase = if format.is_termbase() { &project.termbase[..] } else { &[] };
        let checked =
            if matches!(format, Format::Check | Format::CheckCsv) { &analysis.sentence_pairs[..] } else { &[] };
        let her_rows = HerRows::new(termbase, corpus, &listing, choices.hides_other_terms);
        let shown = listing.entries.iter().zip(&her_rows.withholds_english);
        let pairings = shown.map(|(entry, withheld)| Pairing::of(entry, corpus).filter(|_| !withheld)).collect();
        Self {
            choices,
            is_traditional,
            title: title_of(format, project, glossary, locale),
            contexts: in_tbx.map(|entry| context(corpus, entry)).collect(),
            paper: paper.map(|paper| standings.to_print(paper)),
            standings,
            her_rows,
            pairings,
            sentence_pairs: sure_pairs(analysis, glossary).filter(|_| format == Format::Tmx).collect(),
            departures: check::departures(&corpus.text, checked, &project.termbase, glossary),
            edition: match format {
                Format::Edition => Edition::new(corpus, analysis, &glossary.coverage, choices.shows_notes),
                _ => Edition::default(),
            },
            listing,
            text: needs_text.then(|| (corpus.clone(), analysis.sections.clone())),
            findings: (format == Format::Json).then(|| (analysis.clone(), project.settings.definition_threshold)),
        }
    }

    /// If not, [`Self::write`] may be given an empty list for each entry.
    pub fn needs_relations(&self) -> bool {
        let format = self.choices.format;
        !matches!(format, Format::Index | Format::Anki) && !format.needs_translation() && self.paper.is_none()
    }

    pub fn file_name(&self) -> String {
        let letter = if self.choices.is_paper_b { " B" } else { " A" };
        let format = self.choices.format;
        [self.title.as_str(), if format.is_questions() { letter } else { "" }, format.file_type().0].concat()
    }
}

/// The aligned sentences of the scope that TMX holds.
pub fn sure_pairs<'a>(analysis: &'a Analysis, glossary: &'a Glossary) -> impl Iterator<Item = SentencePair> + 'a {
    let sure = analysis.sentence_pairs.iter().copied().filter(|pair| pair.confidence >= LEAST_CONFIDENCE);
    sure.filter(|pair| glossary.coverage.has_offset(pair.chinese.start))
}

/// Names the entries of the scope whose definitions are from a speaker's notes, and that she has not accepted.
pub fn defined_backstage(corpus: &Corpus, glossary: &Glossary, locale: Locale) -> Option<String> {
    let unchecked = glossary.in_scope().filter(|entry| entry.status == Status::Unchecked);
    let from_notes =
        unchecked.filter(|entry| entry.found.is_some_and(|found| found.is_among(&corpus.layout.backstage)));
    let terms: Vec<&str> = from_notes.map(|entry| entry.term.as_str()).collect();
    (!terms.is_empty()).then(|| locale.fill(msg::DEFINED_IN_NOTES, &[&terms.join("、")]))
}

/// A sentence without the breaks of its lines.
pub fn on_one_line(sentence: &str) -> String {
    let lines = sentence.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    lines.fold(String::new(), |joined, line| {
        let is_spaced = !joined.is_empty() && !joined.ends_with(is_wide) && !line.starts_with(is_wide);
        joined + if is_spaced { " " } else { "" } + line
    })
}

/// Where a definition came from, in words.
pub fn source(wording: &Wording, locale: Locale) -> String {
    let Some(place) = &wording.source else { return locale.say(msg::OWN_WORDING).to_owned() };
    let file = if place.file.is_empty() { locale.say(msg::PASTED_TEXT) } else { &place.file };
    let place = Place { file: file.to_owned(), ..place.clone() };
    if wording.edited { locale.fill(msg::EDITED, &[&place]) } else { place.to_string() }
}

/// The name of the course: the project's, or else what the names of its files open with, less any chapter's number.
fn subject(project: &Project) -> &str {
    let mut stems = project.sources.iter().map(|it| it.name.rsplit_once('.').map_or(&*it.name, |(stem, _)| stem));
    let first = stems.next().unwrap_or_default();
    let shared_with =
        |stem: &str| first.chars().zip(stem.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum();
    match stems.map(shared_with).min() {
        _ if !project.name.is_empty() => &project.name,
        None => first,
        Some(shared) => {
            let shared = first[..shared].trim_end_matches(|c: char| c == '第' || !c.is_alphabetic());
            let is_label = ["ch", "chap", "chapter", "lec", "lecture"].iter().any(|it| shared.eq_ignore_ascii_case(it));
            if is_label || shared.chars().count() < 2 { "" } else { shared }
        }
    }
}

fn named_after(project: &Project, [alone, of_subject]: [Message; 2], locale: Locale) -> String {
    match subject(project) {
        "" => locale.say(alone).to_owned(),
        subject => locale.fill(of_subject, &[&subject]),
    }
}

/// A name for the whole glossary: the project's, or one made from its files'.
pub fn title(project: &Project, locale: Locale) -> String {
    match project.name.is_empty() {
        true => named_after(project, [msg::GLOSSARY, msg::GLOSSARY_OF_FILE], locale),
        false => project.name.clone(),
    }
}

/// It names the chapters of the scope, unless it is the title that she gave her paper.
pub fn title_of(format: Format, project: &Project, glossary: &Glossary, locale: Locale) -> String {
    let title = match format {
        _ if format.is_questions() && !project.paper.title.is_empty() => return project.paper.title.clone(),
        _ if format.is_questions() => named_after(project, [msg::PAPER, msg::PAPER_OF], locale),
        Format::Index => named_after(project, [msg::INDEX, msg::INDEX_OF], locale),
        Format::Edition if !subject(project).is_empty() => subject(project).to_owned(),
        Format::Edition => locale.say(msg::READING_EDITION).to_owned(),
        _ => title(project, locale),
    };
    glossary.coverage.name(locale).map_or(title.clone(), |chapters| locale.fill(msg::WITH_SCOPE, &[&title, &chapters]))
}

/// For XML and HTML. Characters that XML forbids become spaces.
fn escape(text: &str) -> String {
    let allowed =
        text.replace(|c: char| (c < ' ' && !"\t\n\r".contains(c)) || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    allowed.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// The sentence around an entry's first use outside its definition, or else around its first.
fn context(corpus: &Corpus, entry: &Entry) -> String {
    let around = |span: &Span| {
        let (text, ends) = (&corpus.text, ['。', '！', '？', '\n']);
        let before = text
            [text.ceil_char_boundary((span.start as usize).saturating_sub(CONTEXT_BYTES))..span.start as usize]
            .rsplit(ends)
            .next();
        let after = text[span.end as usize..text.floor_char_boundary(span.end as usize + CONTEXT_BYTES)]
            .split_inclusive(ends)
            .next();
        [before.unwrap_or_default(), span.of(text), after.unwrap_or_default()].concat().trim().to_owned()
    };
    let is_apart = |sentence: &String| {
        sentence.ends_with('。') && entry.definition.as_ref().is_none_or(|it| !sentence.contains(&it.text))
    };
    let sentences = || entry.occurrences.iter().take(5).map(around);
    sentences().find(is_apart).or_else(|| sentences().next()).unwrap_or_default()
}
