//! Finds the models: in the user's folder if they gave one that has them, and otherwise in this program.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use shuyu::analysis::{Analysis, Goal, Models, Session, Supplier};
use shuyu::learn::stored::ModelFile;
use shuyu::text::Dictionary;
use shuyu::wiki::Composer;

macro_rules! bundled {
    ($($file:literal),*) => {
        &[$(($file, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/models/", $file)))),*]
    };
}

const BUNDLED: &[(&str, &[u8])] = bundled!(
    "words.bin",
    "lexicon.bin",
    "coreference.bin",
    "linker.bin",
    "definitions.bin",
    "forest.bin",
    "terms.bin",
    "relatedness.bin",
    "concepts.bin",
    "wording.bin",
    "cuts.bin",
    "relations.bin",
    "composer.bin",
    "english.bin",
    "bilingual.bin",
    "reader.onnx"
);

pub struct ModelFiles {
    pub folder: Option<PathBuf>,
    pub supplier: Supplier,
}

fn read(folder: Option<&Path>, file: &str) -> io::Result<Vec<u8>> {
    if let Some(folder) = folder {
        if !folder.is_dir() {
            return Err(io::Error::other(format!("{} is not a folder of models", folder.display())));
        } else if folder.join(file).exists() {
            return std::fs::read(folder.join(file));
        }
    }
    let bundled = BUNDLED.iter().find(|(name, _)| *name == file);
    Ok(bundled.ok_or(io::ErrorKind::NotFound)?.1.to_vec())
}

impl ModelFiles {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder: folder.clone(), supplier: Supplier::new(move |file| read(folder.as_deref(), file)) }
    }

    fn name(&self) -> String {
        self.folder.as_ref().map_or("the bundled models".to_owned(), |folder| folder.display().to_string())
    }

    pub fn get<M: ModelFile>(&self) -> Result<M> {
        self.supplier.model().with_context(|| self.name())
    }

    pub fn dictionary(&self) -> Result<Dictionary> {
        Ok(Dictionary::new(self.get()?))
    }

    pub fn composer(&self) -> Result<Arc<Composer>> {
        Ok(Arc::new(self.get()?))
    }

    pub fn pipeline(&self) -> Result<Models> {
        self.supplier.models().with_context(|| self.name())
    }

    pub fn prepare(&self, session: &mut Session, goal: Goal) -> Result<()> {
        self.supplier.prepare(session, goal).with_context(|| self.name())
    }

    pub fn analyse(&self, session: &mut Session, goal: Goal) -> Result<Analysis> {
        self.supplier.analyse(session, goal).with_context(|| self.name())
    }
}
