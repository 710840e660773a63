//! Reads the files that are named into one project, and says what could not be read.

use std::io::Read;
use std::path::Path;

use anyhow::{Result, ensure};
use shuyu::input::{self, InputError, Source, scan};
use shuyu::work::project::Project;

use super::figures::Originals;
use crate::ocr::Ocr;

fn name(path: &Path) -> String {
    path.file_name().filter(|&name| name != "-").unwrap_or_default().to_string_lossy().into_owned()
}

fn is_picture(path: &Path) -> bool {
    mime_guess::from_path(path).first().is_some_and(|kind| matches!(kind.subtype().as_str(), "jpeg" | "png" | "webp"))
}

fn bytes(path: &Path) -> Result<Vec<u8>> {
    let reader: Box<dyn Read> = if path == "-" {
        Box::new(std::io::stdin())
    } else {
        let file = std::fs::File::open(path)?;
        ensure!(file.metadata()?.len() <= input::MAX_FILE_BYTES as u64, InputError::FileTooLarge);
        Box::new(file)
    };
    let mut bytes = Vec::new();
    reader.take(input::MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn source(name: &str, bytes: Vec<u8>, ocr: &Ocr) -> Result<Source> {
    match input::read(name, &bytes) {
        read if !ocr.is_wanted(read.as_ref()) => Ok(read?),
        Err(InputError::Picture) => ocr.pictures(name, &[bytes]),
        Err(_) => ocr.pdf(name, bytes),
        // Its other pages are worth having.
        Ok(partly) => {
            Ok(ocr.pdf(name, bytes).inspect_err(|error| eprintln!("shuyu: {name}: {error:#}")).unwrap_or(partly))
        }
    }
}

/// One file, or some pictures.
fn read(paths: &[&Path], shown: &str, ocr: &Ocr) -> Result<Project> {
    let name = scan::name_of_pictures(&paths.iter().map(|path| name(path)).collect::<Vec<_>>());
    let mut files = paths.iter().map(|path| bytes(path)).collect::<Result<Vec<_>>>()?;
    if Project::is_file(&name, &files[0]) {
        return Ok(Project::from_json(&input::decode(&files[0])?)?);
    }
    let read = || if files.len() > 1 { ocr.pictures(&name, &files) } else { source(&name, files.remove(0), ocr) };
    // A reader that panics on a strange file must not cost the other files.
    let source = std::panic::catch_unwind(std::panic::AssertUnwindSafe(read))
        .unwrap_or_else(|_| Err(InputError::gave_up().into()))?;
    for warning in &source.warnings {
        eprintln!("shuyu: {shown}: {warning}");
    }
    Ok(Project::from_source(source)?)
}

/// With how many files could not be read. Pictures that follow one another are the pages of one text.
pub(super) fn project(paths: &[&Path], ocr: &Ocr) -> (Project, Originals, usize) {
    let (mut project, mut originals, mut failed) = (Project::default(), Originals::new(), 0);
    for paths in paths.chunk_by(|one, next| is_picture(one) && is_picture(next)) {
        let shown = scan::name_of_pictures(&paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>());
        let read = read(paths, &shown, ocr);
        let texts = read.iter().flat_map(|read| &read.sources).filter(|source| source.name == name(paths[0]));
        originals.extend(texts.filter_map(|source| Some((source.original()?, paths[0].to_owned()))));
        match read.map(|read| project.join(read)) {
            Ok(overlap) => {
                for name in overlap.repeated {
                    eprintln!("shuyu: the text of {name} has been read already, and counts once");
                }
                if !overlap.overruled.is_empty() {
                    eprintln!("shuyu: {shown}: its edits replace earlier ones of {}", overlap.overruled.join(", "));
                }
            }
            Err(error) => {
                eprintln!("shuyu: {shown}: {error:#}");
                failed += paths.len();
            }
        }
    }
    (project, originals, failed)
}
