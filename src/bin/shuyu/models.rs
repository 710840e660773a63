//! Finds the models: in the user's folder if they gave one that has them, and otherwise in this program.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use shuyu::Models;
use shuyu::stored::Bundled;

pub struct Shelf(pub Option<PathBuf>);

impl Shelf {
    pub fn get<M: Bundled>(&self) -> Result<&'static M> {
        let Some(folder) = &self.0 else { return Ok(M::bundled()) };
        ensure!(folder.is_dir(), "{} is not a folder of models", folder.display());
        let path = folder.join(M::FILE);
        if !path.exists() {
            return Ok(M::bundled());
        }
        let model = M::from_bytes(&crate::data::bytes(&path)?).with_context(|| path.display().to_string())?;
        Ok(Box::leak(Box::new(model)))
    }

    pub fn pipeline(&self) -> Result<Models<'static>> {
        Ok(Models { lexicon: self.get()?, coreference: self.get()?, definitions: self.get()?, terms: self.get()? })
    }
}
