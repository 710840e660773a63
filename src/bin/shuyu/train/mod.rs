//! `shuyu train`. Training is seeded: the same data gives the same bytes.

mod composer;
pub mod concepts;
pub mod english;
mod lexicon;
mod linker;
mod passages;
pub mod relatedness;
pub mod relations;
pub mod terms;
mod words;

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use shuyu::analysis::concepts::{CloseCutter, Cutter};
use shuyu::learn::stored::ModelFile;
use shuyu::methods::definitions::{labels, paper};
use shuyu::methods::{coreference, definitions};

use crate::data::{self, Data};
use crate::index::Location;
use crate::models::ModelFiles;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    /// The ten below, in order
    All,
    Coreference,
    Definitions,
    Terms,
    Relatedness,
    /// Coreference in the close reading; needs --chapters and --marks
    Linker,
    /// Where a definition starts and ends; needs --chapters and --marks
    Wording,
    /// What the glossary lists and how it defines each entry; needs --chapters and --marks
    Concepts,
    /// Which entry is a kind or a part of which; needs --chapters
    Relations,
    /// English definitions
    English,
    /// The Chinese–English dictionary
    Dictionary,
    /// The segmenter's words, which all the others build on
    Words,
    /// General word statistics and the title filter, which the others build on
    Lexicon,
    /// Vectors for the terms that an index lacks
    Composer,
    /// No model: prints the passages that the scripts in training/ teach the reader with
    Passages,
    /// No model: writes what the reader makes of --chapters, in the form that --marks takes
    Marks,
}

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_enum, default_value = "all")]
    part: Part,
    /// The training data
    #[arg(long, value_name = "DIR", default_value = "../shared/data")]
    data: PathBuf,
    /// The labelled chapters, from training/excerpts.py
    #[arg(long, value_name = "DIR", default_value = "target/chapters")]
    chapters: PathBuf,
    /// What the teacher made of the chapters, from training/marking.py
    #[arg(long, value_name = "DIR")]
    marks: Option<PathBuf>,
    /// Where the models go; give it to later commands as --models
    #[arg(long, short, value_name = "DIR", default_value = "models")]
    output: PathBuf,
    /// With definitions: your own labelled sentences, as JSON lines, taught to the bundled model; needs no --data
    #[arg(long, value_name = "FILE")]
    labels: Option<PathBuf>,
    /// With lexicon: English word frequencies from scripts/word_data.py
    #[arg(long, value_name = "FILE", required_if_eq("part", "lexicon"))]
    english: Option<PathBuf>,
    /// With composer: the vectors from training/word_vectors.py
    #[arg(long, value_name = "FILE", required_if_eq("part", "composer"))]
    runs: Option<PathBuf>,
}

pub fn refs<T>(items: &[T]) -> Vec<&T> {
    items.iter().collect()
}

fn save<M: ModelFile>(folder: &Path, train: impl FnOnce() -> Result<M>) -> Result<()> {
    eprintln!("Training the {}", M::NAME);
    let (started, path) = (Instant::now(), folder.join(M::FILE));
    let bytes = train()?.into_bytes();
    std::fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
    crate::output::write(&path, &bytes)?;
    eprintln!("Wrote {} ({} KB) after {:.1} s", path.display(), bytes.len() / 1000, started.elapsed().as_secs_f32());
    Ok(())
}

pub fn run(args: Args, model_files: ModelFiles, index: &Location) -> Result<()> {
    let (data, folder) = (Data::new(args.data, model_files.dictionary()?), &args.output);
    if let Some(path) = &args.labels {
        ensure!(args.part == Part::Definitions, "--labels goes with `shuyu train definitions`");
        let lines = labels::parse(&data::text(path)?).with_context(|| path.display().to_string())?;
        eprintln!(
            "Read {} sentences, {} of them definitions",
            lines.len(),
            lines.iter().filter(|line| line.definition).count()
        );
        return save(folder, || {
            model_files
                .get::<definitions::Model>()?
                .taught(&lines, &data.dictionary, &model_files.get()?)
                .ok_or(labels::LabelError::OneSided.into())
        });
    }
    if args.part == Part::Words {
        return save(folder, || words::list(&data));
    }
    if let Some(english) = args.english.as_ref().filter(|_| args.part == Part::Lexicon) {
        return save(folder, || lexicon::build(&data, english));
    }
    if let Some(runs) = args.runs.as_ref().filter(|_| args.part == Part::Composer) {
        return save(folder, || composer::pack(&data, runs));
    }
    if args.part == Part::Passages {
        return passages::write(&args.chapters, &model_files);
    }
    std::fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
    if args.part == Part::Marks {
        return crate::marks::write(&args.chapters, folder, &model_files);
    }
    // Each model builds on the ones just written.
    let model_files = ModelFiles::new(model_files.folder.or(Some(folder.clone())));
    let wanted = |part| args.part == part || args.part == Part::All;
    if wanted(Part::Coreference) {
        save(folder, || {
            let passages = [data.passages("train")?, data.own_passages()?];
            Ok(coreference::Model::fit(
                &passages.iter().flatten().collect::<Vec<_>>(),
                &data.named_sentences()?,
                &data.dictionary,
                &model_files.get()?,
            ))
        })?;
    }
    if wanted(Part::Definitions) {
        let (published, own) = (data.definitions("train")?, data.own_definitions()?);
        save(folder, || Ok(definitions::Model::fit(&[refs(&published), refs(&own)].concat(), &model_files.get()?)))?;
        save(folder, || Ok(paper::Classifier::fit(&refs(&published), paper::Recipe::default())))?;
    }
    if wanted(Part::Terms) {
        save(folder, || Ok(terms::Material::new(&data, &model_files)?.fit(|_| true)))?;
    }
    if wanted(Part::Relatedness) {
        save(folder, || {
            relatedness::fit(&data, &args.chapters, &mut index.open(&data.dictionary, model_files.composer()?)?)
        })?;
    }
    if wanted(Part::English) {
        save(folder, || {
            let (model, tallies) = english::fit(&data, &model_files.get()?)?;
            for (tally, book) in tallies.iter().zip(english::BOOKS) {
                eprintln!(
                    "Leaving {book} out: P {:.3}, R {:.3}, F1 {:.3}",
                    tally.precision(),
                    tally.recall(),
                    tally.f(1.0)
                )
            }
            Ok(model)
        })?;
    }
    if wanted(Part::Dictionary) {
        save(folder, || english::dictionary(&data))?;
    }
    let marks = args.marks.as_deref();
    if wanted(Part::Linker) {
        save(folder, || linker::fit(&args.chapters.join("coreference"), marks, &model_files))?;
    }
    if wanted(Part::Wording) || wanted(Part::Concepts) {
        let prepared = concepts::prepare_training(&args.chapters, marks, &model_files)?;
        if wanted(Part::Wording) {
            let models = model_files.pipeline()?;
            let lessons = concepts::lessons(&prepared, &models);
            save(folder, || Ok(Cutter::fit(&lessons)))?;
            save(folder, || Ok(CloseCutter::fit(&lessons)))?;
        }
        if wanted(Part::Concepts) {
            save(folder, || Ok(concepts::fit(&prepared, &model_files.pipeline()?)))?;
        }
    }
    if wanted(Part::Relations) {
        save(folder, || relations::fit(&args.chapters, &model_files))?;
    }
    Ok(())
}
