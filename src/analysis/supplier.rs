//! Gives sessions what they lack, at once and in this process: for the command line, training and tests.

use std::sync::{Arc, OnceLock};

use super::reading::{self, PackedReading, Reader, ReaderError};
use super::translation::Bilingual;
use super::{Analysis, Findings, Goal, Lack, Models, Session, Settings, Supply};
use crate::input::{Corpus, InputError, Source};
use crate::learn::stored::{ModelFile, StoredError};
use crate::methods::coreference::Linker;
use crate::methods::definitions::{self, paper::Classifier};
use crate::text::english;

#[derive(Debug, thiserror::Error)]
pub enum SupplyError {
    #[error("{0}: {1}")]
    Unreadable(&'static str, std::io::Error),
    #[error(transparent)]
    Stored(#[from] StoredError),
    #[error(transparent)]
    Reader(#[from] ReaderError),
    #[error(transparent)]
    Input(#[from] InputError),
}

type ReadFile = dyn Fn(&'static str) -> std::io::Result<Vec<u8>> + Send + Sync;

/// It loads each model once, when a session first lacks it.
pub struct Supplier {
    read: Box<ReadFile>,
    forest: OnceLock<Arc<Classifier>>,
    english: OnceLock<Arc<definitions::english::Model>>,
    dictionary: OnceLock<Arc<Bilingual>>,
    reader: OnceLock<Arc<Reader>>,
    linker: OnceLock<Arc<Linker>>,
}

fn once<T>(kept: &OnceLock<Arc<T>>, load: impl FnOnce() -> Result<T, SupplyError>) -> Result<Arc<T>, SupplyError> {
    if let Some(loaded) = kept.get() {
        return Ok(loaded.clone());
    }
    let loaded = Arc::new(load()?);
    Ok(kept.get_or_init(|| loaded).clone())
}

impl Supplier {
    /// `read` gives the bytes of a file of a folder of models.
    pub fn new(read: impl Fn(&'static str) -> std::io::Result<Vec<u8>> + Send + Sync + 'static) -> Self {
        let (forest, english, dictionary, reader, linker) = Default::default();
        Self { read: Box::new(read), forest, english, dictionary, reader, linker }
    }

    fn bytes(&self, file: &'static str) -> Result<Vec<u8>, SupplyError> {
        (self.read)(file).map_err(|error| SupplyError::Unreadable(file, error))
    }

    pub fn model<M: ModelFile>(&self) -> Result<M, SupplyError> {
        Ok(M::from_bytes(&self.bytes(M::FILE)?)?)
    }

    /// Those that every session starts with.
    pub fn models(&self) -> Result<Models, SupplyError> {
        Models::load(|file| self.bytes(file))
    }

    pub fn reader(&self) -> Result<Arc<Reader>, SupplyError> {
        once(&self.reader, || Ok(Reader::new(self.bytes(reading::FILE)?)?))
    }

    pub fn supply(&self, lack: Lack) -> Result<Supply, SupplyError> {
        Ok(match lack {
            Lack::Forest => Supply::Forest(once(&self.forest, || self.model())?),
            Lack::Linker => Supply::Linker(once(&self.linker, || self.model())?),
            Lack::EnglishModel => Supply::EnglishModel(Some(once(&self.english, || self.model())?)),
            Lack::Dictionary => Supply::Dictionary(Some(once(&self.dictionary, || self.model())?)),
            Lack::Tags(sentences) => Supply::Tags(Some(english::tag(&sentences))),
            Lack::Reading(passages) => {
                Supply::Reading(PackedReading::new(&passages, &self.reader()?.read_all(&passages)?))
            }
        })
    }

    pub fn prepare(&self, session: &mut Session, goal: Goal) -> Result<(), SupplyError> {
        while let Err(lacks) = session.prepare(goal, drop) {
            for lack in lacks {
                session.supply(self.supply(lack)?);
            }
        }
        Ok(())
    }

    pub fn analyse(&self, session: &mut Session, goal: Goal) -> Result<Analysis, SupplyError> {
        self.prepare(session, goal)?;
        Ok(session.analysis().expect("the session is prepared"))
    }

    /// What the four methods find in the whole of one text by default. Training starts from this.
    pub fn findings(&self, source: Source, models: &Models) -> Result<Findings, SupplyError> {
        let corpus = Corpus::new(&[Arc::new(source)])?;
        let mut session = Session::new(corpus.into(), models.clone(), Settings::default().into());
        self.prepare(&mut session, Goal::Survey)?;
        Ok(session.into_findings().expect("the session is prepared"))
    }
}
