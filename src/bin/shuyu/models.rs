//! Finds the models: in the user's folder if they gave one that has them, and otherwise in this program.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use shuyu::stored::Stored;
use shuyu::text::Lexicon;
use shuyu::{Models, coreference, definitions, relatedness, terms};

pub struct Shelf(pub Option<PathBuf>);

pub trait Shipped: Stored + 'static {
    const FILE: &str;
    const BUNDLED: fn() -> &'static Self;
}

macro_rules! shipped {
    ($($type:ty => $file:literal),*) => {$(
        impl Shipped for $type {
            const FILE: &str = $file;
            const BUNDLED: fn() -> &'static Self = <$type>::bundled;
        }
    )*};
}
shipped!(
    Lexicon => "lexicon.bin",
    coreference::Model => "coreference.bin",
    definitions::Model => "definitions.bin",
    terms::Ranker => "terms.bin",
    relatedness::Model => "relatedness.bin"
);

impl Shelf {
    pub fn get<M: Shipped>(&self) -> Result<&'static M> {
        let Some(folder) = &self.0 else { return Ok(M::BUNDLED()) };
        ensure!(folder.is_dir(), "{} is not a folder of models", folder.display());
        let path = folder.join(M::FILE);
        if !path.exists() {
            return Ok(M::BUNDLED());
        }
        let model = M::from_bytes(&crate::data::bytes(&path)?).with_context(|| path.display().to_string())?;
        Ok(Box::leak(Box::new(model)))
    }

    pub fn pipeline(&self) -> Result<Models<'static>> {
        Ok(Models { lexicon: self.get()?, coreference: self.get()?, definitions: self.get()?, terms: self.get()? })
    }
}
