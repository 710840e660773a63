//! Finds the models: in the user's folder if they gave one that has them, and otherwise in this program.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use shuyu::analysis::Models;
use shuyu::analysis::reading::{self, Reader};
use shuyu::learn::stored::ModelFile;
use shuyu::text::Dictionary;

macro_rules! bundled {
    ($($file:literal),*) => {
        &[$(($file, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/models/", $file)))),*]
    };
}

const BUNDLED: &[(&str, &[u8])] = bundled!(
    "words.bin",
    "lexicon.bin",
    "coreference.bin",
    "definitions.bin",
    "forest.bin",
    "terms.bin",
    "relatedness.bin",
    "concepts.bin",
    "composer.bin",
    "english.bin",
    "bilingual.bin",
    "reader.onnx"
);

pub struct ModelFiles(pub Option<PathBuf>);

impl ModelFiles {
    fn read(&self, file: &str) -> Result<Vec<u8>> {
        if let Some(folder) = &self.0 {
            ensure!(folder.is_dir(), "{} is not a folder of models", folder.display());
            if folder.join(file).exists() {
                return crate::data::bytes(&folder.join(file));
            }
        }
        let bundled = BUNDLED.iter().find(|(name, _)| *name == file);
        Ok(bundled.with_context(|| format!("this program has no {file}"))?.1.to_vec())
    }

    fn name(&self) -> String {
        self.0.as_ref().map_or("the bundled models".to_owned(), |folder| folder.display().to_string())
    }

    pub fn get<M: ModelFile>(&self) -> Result<M> {
        M::from_bytes(&self.read(M::FILE)?).with_context(|| self.name())
    }

    pub fn dictionary(&self) -> Result<Dictionary> {
        Ok(Dictionary::new(self.get()?))
    }

    pub fn composer(&self) -> Result<std::sync::Arc<shuyu::wiki::Composer>> {
        Ok(std::sync::Arc::new(self.get()?))
    }

    pub fn with_bilingual(&self, models: Models) -> Result<Models> {
        Ok(Models { bilingual: Some(std::sync::Arc::new(self.get()?)), ..models })
    }

    pub fn reader(&self) -> Result<Reader> {
        Reader::new(self.read(reading::FILE)?).with_context(|| self.name())
    }

    pub fn pipeline(&self) -> Result<Models> {
        let mut models = Models::load(|file| self.read(file)).with_context(|| self.name())?;
        models.give_forest(&self.get()?);
        Ok(models)
    }
}
