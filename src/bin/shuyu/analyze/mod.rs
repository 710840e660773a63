//! `shuyu analyze`.

mod figures;
mod files;
mod maker;
mod selection;

use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use serde::Deserialize;

use shuyu::analysis::Settings;
use shuyu::export::{Arrangement, Choices, Format};
use shuyu::input::{Runs, Source};
use shuyu::messages::{Language, Locale};
use shuyu::methods::terms::rules::Combine;
use shuyu::methods::{coreference, definitions, terms};
use shuyu::work::import::Opened;
use shuyu::work::project::Project;
use shuyu::work::quiz::Plan;
use shuyu::work::{import, termbase};

use self::maker::Maker;
pub use self::selection::runs;
use crate::data;
use crate::index::Location;
use crate::models::ModelFiles;
use crate::ocr::{self, Ocr};

#[derive(clap::Args)]
pub struct Args {
    /// Read as one corpus; - is standard input, and a .shuyu project brings its settings and edits
    #[arg(required_unless_present = "jsonl", conflicts_with = "jsonl")]
    files: Vec<PathBuf>,
    /// Read one {"text": …} a line, and print one JSON object a line
    #[arg(long, value_name = "FILE")]
    jsonl: Option<PathBuf>,
    /// [default: as the name of --output says, or else text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write to this file and not to standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Of the headings and labels in the output
    #[arg(long, value_enum, default_value_t)]
    language: Language,
    /// Give only these chapters, as in 1-4,6, counted from 1 in the book's order [default: a project's scope, or all]
    #[arg(long, value_name = "NUMBERS", value_parser = runs, conflicts_with = "jsonl")]
    chapters: Option<Runs>,
    /// Give only the entries that are accepted in the project [default: as its scope says]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", conflicts_with = "jsonl")]
    accepted: Option<bool>,
    /// Whether language tags and labels are for Traditional characters [default: as the text is]
    #[arg(long, value_name = "BOOL")]
    traditional: Option<bool>,
    /// Of the handout or the paper [default: the project's name, or what its files' names share]
    #[arg(long)]
    title: Option<String>,
    /// Of the handout's entries
    #[arg(long, value_enum, default_value_t)]
    order: Arrangement,
    /// Of the handout
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=2))]
    columns: u8,
    /// Leave the sources out of the handout
    #[arg(long)]
    no_sources: bool,
    /// Leave the related terms out of the handout
    #[arg(long)]
    no_see_also: bool,
    /// Put speakers' notes, and what lies beside a slide, in the edition
    #[arg(long)]
    notes: bool,
    /// Set a paper, as in choice=10,blank=5,true-or-false=5,matching=4,explain=4,short=2. choice=10x1.5 gives the marks too
    #[arg(long, value_name = "PLAN", value_parser = selection::plan, conflicts_with = "jsonl")]
    questions: Option<Plan>,
    /// With --questions: another number sets another paper
    #[arg(long, default_value_t = 1, requires = "questions")]
    seed: u32,
    /// Give the questions and their choices in another order
    #[arg(long)]
    paper_b: bool,
    /// Skip the close reading: much faster, with more mistakes
    #[arg(long)]
    draft: bool,
    /// The same text in English, from which each term takes its English. Name one of the files if it holds both languages
    #[arg(long, value_name = "FILE", conflicts_with = "jsonl")]
    translation: Option<PathBuf>,
    /// Your own terms, with their English and definitions: XLSX, CSV, TBX, MultiTerm's XML, Shuyu's JSON or a .shuyu project
    #[arg(long, value_name = "FILE")]
    termbase: Option<PathBuf>,
    /// What each column of the termbase is, where its headers do not say
    #[arg(long, value_enum, value_delimiter = ',', value_name = "COLUMNS", requires = "termbase")]
    termbase_columns: Vec<import::Column>,
    /// Leave out of XLSX, CSV and TBX the termbase's rows that the glossary has no entry for
    #[arg(long)]
    no_other_terms: bool,
    #[command(flatten)]
    ocr: ocr::Args,
    /// How terms are found [default: learned]
    #[arg(long, value_enum, value_name = "METHOD")]
    terms: Option<terms::Method>,
    /// With --terms rules: the least occurrences per sentence [default: 0.001]
    #[arg(long, value_parser = share)]
    support: Option<f32>,
    /// With --terms rules: the least confidence [default: 0.2]
    #[arg(long, value_parser = share)]
    confidence: Option<f32>,
    /// With --terms rules: how a term's confidences become one [default: mean]
    #[arg(long, value_enum)]
    combine: Option<Combine>,
    /// Terms to keep whole and always list, one a line
    #[arg(long, value_name = "FILE")]
    known_terms: Option<PathBuf>,
    /// Words that no term may contain, one a line
    #[arg(long, value_name = "FILE")]
    stop_words: Option<PathBuf>,
    /// How definitions are found [default: learned]
    #[arg(long, value_enum, value_name = "METHOD")]
    definitions: Option<definitions::Method>,
    /// The least score of a definition, from 0.1 (more found) to 1 (fewer wrong) [default: 0.5]
    #[arg(long, value_parser = share)]
    threshold: Option<f32>,
    /// How pronouns and short names are resolved [default: learned]
    #[arg(long, value_enum, value_name = "METHOD")]
    coreference: Option<coreference::Method>,
}

fn share(text: &str) -> Result<f32, String> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("give a number from 0 to 1".to_owned())
}

impl Args {
    fn format(&self) -> Result<Format> {
        let name = self.output.as_ref().map(|path| path.to_string_lossy().to_lowercase()).unwrap_or_default();
        let named = Format::value_variants().iter().copied().filter(|format| name.ends_with(format.file_type().0));
        let plain = self.output.as_ref().is_none_or(|path| path.extension().is_none()).then_some(Format::Text);
        let is_check_as_csv = self.format == Some(Format::Check) && name.ends_with(".csv");
        (is_check_as_csv.then_some(Format::CheckCsv))
            .or(self.format)
            .or(named.max_by_key(|format| format.file_type().0.len()))
            .or(plain)
            .context("the ending of --output names no format; give --format too")
    }

    fn output_is_an_input(&self) -> bool {
        let output = self.output.as_ref().and_then(|path| path.canonicalize().ok());
        let inputs = self.files.iter().chain(
            [&self.jsonl, &self.known_terms, &self.stop_words, &self.translation, &self.termbase].into_iter().flatten(),
        );
        inputs.flat_map(|path| path.canonicalize()).any(|input| Some(input) == output)
    }

    fn termbase(&self) -> Result<Vec<termbase::Record>> {
        let Some(path) = &self.termbase else { return Ok(Vec::new()) };
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let mut opened = import::open(&name, &data::bytes(path)?).with_context(|| path.display().to_string())?;
        if let Opened::Table(table) = &mut opened {
            table.columns.splice(..self.termbase_columns.len().min(table.columns.len()), self.termbase_columns.clone());
            table.is_clear |= !self.termbase_columns.is_empty();
            for remark in table.remarks(Locale::English).into_iter().filter(|_| table.is_clear) {
                eprintln!("shuyu: {}: {remark}", path.display());
            }
        }
        opened.records(&name).with_context(|| path.display().to_string())
    }

    fn settings(&self, mut settings: Settings) -> Result<Settings> {
        settings.is_translated |= self.translation.is_some();
        settings.term_method = self.terms.unwrap_or(settings.term_method);
        settings.rules.support = self.support.unwrap_or(settings.rules.support);
        settings.rules.confidence = self.confidence.unwrap_or(settings.rules.confidence);
        settings.rules.combine = self.combine.unwrap_or(settings.rules.combine);
        settings.definition_method = self.definitions.unwrap_or(settings.definition_method);
        settings.definition_threshold = self.threshold.unwrap_or(settings.definition_threshold);
        settings.coreference_method = self.coreference.unwrap_or(settings.coreference_method);
        for (list, file) in
            [(&mut settings.known_terms, &self.known_terms), (&mut settings.stop_words, &self.stop_words)]
        {
            if let Some(file) = file {
                list.extend(Settings::word_list(&data::text(file)?));
            }
        }
        let thresholds_given = self.support.is_some() || self.confidence.is_some() || self.combine.is_some();
        ensure!(
            !thresholds_given || settings.term_method == terms::Method::Rules,
            "--support, --confidence and --combine need --terms rules"
        );
        Ok(settings)
    }
}

pub fn run(args: Args, model_files: &ModelFiles, location: &Location) -> Result<()> {
    let to_terminal = args.output.is_none() && std::io::stdout().is_terminal();
    ensure!(!(args.format()?.is_binary() && to_terminal), "that format is not text; give --output FILE");
    ensure!(args.questions.is_none() || args.format()?.is_questions(), "--questions needs a format of questions");
    ensure!(!args.output_is_an_input(), "--output names one of the inputs, which would be overwritten");
    let (mut maker, records) = (Maker::new(&args, model_files, location)?, Arc::new(args.termbase()?));
    let choices = Choices {
        format: args.format()?,
        language: args.language,
        traditional: args.traditional,
        arrangement: args.order,
        has_two_columns: args.columns == 2,
        hides_sources: args.no_sources,
        hides_related: args.no_see_also,
        is_paper_b: args.paper_b,
        hides_other_terms: args.no_other_terms,
        shows_notes: args.notes,
    };
    let emit = |bytes: &[u8]| match &args.output {
        Some(path) => crate::output::write(path, bytes),
        None => Ok(std::io::stdout().write_all(bytes)?),
    };
    if let Some(path) = &args.jsonl {
        #[derive(Deserialize)]
        struct Line {
            text: String,
        }
        let (settings, mut output) = (args.settings(Settings::default())?, Vec::new());
        for Line { text } in data::json_lines(path)? {
            let project = Project {
                settings: settings.clone(),
                termbase: records.clone(),
                ..Project::of(Source::plain("", &text))
            };
            output.extend(maker.make(project, Choices { format: Format::Json, ..choices }, &Vec::new())?);
        }
        return emit(&output);
    }

    let paths = args.files.iter().chain(args.translation.iter().filter(|path| !args.files.contains(path)));
    let (mut project, originals, failed) =
        files::project(&paths.map(PathBuf::as_path).collect::<Vec<_>>(), &Ocr::new(&args.ocr));
    if !project.sources.is_empty() {
        project.settings = args.settings(project.settings)?;
        match &args.title {
            Some(title) if choices.format.is_questions() => Arc::make_mut(&mut project.paper).title.clone_from(title),
            Some(title) => project.name.clone_from(title),
            None => {}
        }
        project.termbase = termbase::joined(&project.termbase, records.to_vec()).into();

        emit(&maker.make(project, choices, &originals)?)?;
    }
    ensure!(failed == 0, "{failed} of {} files could not be read", args.files.len());
    Ok(())
}
