//! Readings of labelled chapters, from the files that training/marking.py writes or else by the reader.
//!
//! `NAME.marks` has a row of little-endian 16-bit numbers for each piece of each passage, without the outlines: the
//! marks' log odds in sixteenths, and then a place and a chance for each target of each pointer.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use shuyu::analysis::Supplier;
use shuyu::analysis::reading::{MARKS, POINTERS, Passage, Reading, Said, TARGETS, Target};

use crate::chapters::{self, Chapter, Use};
use crate::data;
use crate::models::ModelFiles;

const ROW_BYTES: usize = 2 * (MARKS.len() + POINTERS.len() * TARGETS * 2);

fn said(row: &[u8]) -> Said {
    let number = |at: usize| i16::from_le_bytes([row[2 * at], row[2 * at + 1]]);
    let target = |pointer: usize, target: usize| {
        let at = MARKS.len() + 2 * (pointer * TARGETS + target);
        Target { piece: number(at) as u16, chance: number(at + 1) as u8 }
    };
    Said {
        odds: std::array::from_fn(|mark| number(mark) as i8),
        pointers: std::array::from_fn(|pointer| std::array::from_fn(|at| target(pointer, at))),
    }
}

fn row(said: &Said) -> impl Iterator<Item = u8> {
    let targets = said.pointers.into_iter().flatten().flat_map(|it| [it.piece as i16, it.chance.into()]);
    said.odds.into_iter().map(i16::from).chain(targets).flat_map(i16::to_le_bytes)
}

fn path(folder: &Path, chapter: &Chapter) -> PathBuf {
    folder.join(format!("{}.marks", chapter.name))
}

/// Writes the reader's own, for each chapter of a folder.
pub fn write(chapters: &Path, folder: &Path, model_files: &ModelFiles) -> Result<()> {
    let (models, supplier) = (model_files.pipeline()?, &model_files.supplier);
    for chapter in chapters::read(chapters)? {
        let passages = supplier.findings(chapter.source.clone(), &models)?.passages(&models);
        let said = supplier.reader()?.read_all(&passages)?;
        crate::output::write(&path(folder, &chapter), &said.iter().flatten().flat_map(row).collect::<Vec<u8>>())?;
    }
    Ok(())
}

fn from_file(path: &Path, passages: &[Passage]) -> Result<Vec<Vec<Said>>> {
    let (bytes, pieces) = (data::bytes(path)?, passages.iter().map(|passage| passage.pieces.len()).sum::<usize>());
    ensure!(bytes.len() == pieces * ROW_BYTES, "{} was made from other passages", path.display());
    let mut rows = bytes.chunks(ROW_BYTES).map(said);
    Ok(passages.iter().map(|passage| rows.by_ref().take(passage.pieces.len()).collect()).collect())
}

/// By a model that has not learned from the chapter. `None` if the reader has, and `folder` holds no marks for it.
pub fn reading(
    chapter: &Chapter,
    passages: &[Passage],
    folder: Option<&Path>,
    supplier: &Supplier,
) -> Result<Option<Reading>> {
    let said = match folder.map(|folder| path(folder, chapter)).filter(|it| it.exists()) {
        Some(path) => from_file(&path, passages)?,
        None if chapter.used_to == Use::Teach => return Ok(None),
        None => supplier.reader()?.read_all(passages)?,
    };
    Ok(Some(Reading::new(passages, &said)))
}
