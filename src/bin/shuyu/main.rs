//! The command line.

mod analyze;
mod chapters;
mod data;
mod eval;
mod index;
mod index_build;
mod marks;
mod models;
mod ocr;
mod output;
mod relate;
mod serve;
mod train;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Turns technical Chinese text into a glossary.
#[derive(Parser)]
#[command(version)]
struct Cli {
    /// A folder of models from `shuyu train`, used in place of the bundled ones of the same names
    #[arg(long, global = true, value_name = "DIR")]
    models: Option<PathBuf>,
    /// An index from `shuyu index build`, used in place of the starter index
    #[arg(long, global = true, value_name = "DIR")]
    index: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Make a glossary from documents, slides, scans and photos, or from a saved project
    Analyze(Box<analyze::Args>),
    /// Score how related two words are
    Relate(relate::Args),
    /// Work with the Wikipedia index
    #[command(subcommand)]
    Index(IndexCommand),
    /// Remake a model
    Train(train::Args),
    /// Measure a method and repeat its paper's experiments
    Eval(eval::Args),
    /// Serve the built site
    Serve(serve::Args),
}

#[derive(Subcommand)]
enum IndexCommand {
    /// Build an index from a Wikipedia dump or from WikiExtractor's JSON lines
    Build(index_build::Args),
}

fn main() -> ExitCode {
    // Windows' shells leave `ch*.docx` to the program.
    let cli = Cli::parse_from(wild::args_os());
    let (models, index) = (models::ModelFiles::new(cli.models), index::Location(cli.index));
    let result = match cli.command {
        Command::Analyze(args) => analyze::run(*args, &models, &index),
        Command::Relate(args) => relate::run(args, &models, &index),
        Command::Index(IndexCommand::Build(args)) => {
            models.dictionary().and_then(|words| index_build::run(args, &words))
        }
        Command::Train(args) => train::run(args, models, &index),
        Command::Eval(args) => eval::run(args, &models, &index),
        Command::Serve(args) => serve::run(args),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever reads the output, `head` for one, has had enough.
        Err(error)
            if error.downcast_ref::<std::io::Error>().is_some_and(|e| e.kind() == std::io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("shuyu: {error:#}");
            ExitCode::FAILURE
        }
    }
}
