//! `shuyu eval`. Every figure in the docs on quality comes from here, as a Markdown table.

/// As `println!`, but it ends the run quietly once whoever reads the output, `head` for one, has had enough.
macro_rules! say {
    ($($words:tt)*) => { $crate::eval::print_line(format_args!($($words)*)) };
}

mod books;
mod coreference;
mod definitions;
mod english;
mod glossary;
mod relatedness;
mod relations;
pub mod tally;
mod terms;

use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use anyhow::Result;

use crate::data::Data;
use crate::index::Location;
use crate::models::ModelFiles;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    /// The corrections that a teacher makes to a chapter's glossary
    Glossary,
    /// Recall and rank in whole books
    Books,
    Terms,
    Definitions,
    Coreference,
    Relatedness,
    /// Which entry is a kind or a part of which
    Relations,
    /// Each term's English, from two editions
    Pairs,
    /// English definitions
    English,
}

#[derive(clap::Args)]
pub struct Args {
    /// One method, with its paper's experiments. With none, the headline figures of all
    #[arg(value_enum)]
    part: Option<Part>,
    /// Only the headline figures
    #[arg(long)]
    brief: bool,
    /// The training and test data
    #[arg(long, value_name = "DIR", default_value = "../shared/data")]
    data: PathBuf,
    /// The labelled chapters, from training/excerpts.py
    #[arg(long, value_name = "DIR", default_value = "target/chapters")]
    chapters: PathBuf,
    /// With glossary: readings from training/marking.py, which stand in for the reader's
    #[arg(long, value_name = "DIR")]
    marks: Option<PathBuf>,
}

pub fn run(args: Args, model_files: &ModelFiles, index: &Location) -> Result<()> {
    let (data, full) = (Data::new(args.data, model_files.dictionary()?), args.part.is_some() && !args.brief);
    let wanted = |part| args.part.is_none_or(|chosen| chosen == part);
    if wanted(Part::Glossary) {
        glossary::run(&data, &args.chapters, args.marks.as_deref(), model_files, full)?;
    }
    if wanted(Part::Books) {
        books::run(&data, model_files, full)?;
    }
    if wanted(Part::Terms) {
        terms::run(&data, model_files, full)?;
    }
    if wanted(Part::Definitions) {
        definitions::run(&data, model_files, full)?;
    }
    if wanted(Part::Coreference) {
        coreference::run(&data, model_files, full)?;
    }
    if wanted(Part::Relatedness) {
        relatedness::run(&data, &args.chapters, model_files, index, full)?;
    }
    if wanted(Part::Pairs) {
        english::pairs(&data, model_files)?;
    }
    if wanted(Part::English) {
        english::definitions(&data, model_files)?;
    }
    if wanted(Part::Relations) {
        relations::run(&data, &args.chapters, model_files)?;
    }
    Ok(())
}

fn print_line(line: std::fmt::Arguments) {
    match writeln!(std::io::stdout(), "{line}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => std::process::exit(0),
        written => written.expect("the figures cannot be printed"),
    }
}

fn table(title: &str, columns: impl IntoIterator<Item = impl ToString>) {
    let columns: Vec<String> = columns.into_iter().map(|column| column.to_string()).collect();
    say!("\n### {title}\n\n| | {} |\n|---|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

/// Whole numbers from 2 up are printed as such, and all else to three places.
fn row(label: impl std::fmt::Display, values: impl IntoIterator<Item = f64>) {
    let cell =
        |value: f64| if value.fract() == 0.0 && value > 1.0 { format!("{value}") } else { format!("{value:.3}") };
    say!("| {label} | {} |", values.into_iter().map(cell).collect::<Vec<_>>().join(" | "));
}
