//! The dictionary and the trained models, as one value that is passed to whatever needs them.

use std::sync::Arc;

use crate::analysis::concepts;
use crate::learn::stored::{ModelFile, StoredError};
use crate::methods::{coreference, definitions, terms};
use crate::text::{Dictionary, Lexicon, WordList};

/// Cheap to clone.
#[derive(Clone)]
pub struct Models {
    pub dictionary: Dictionary,
    pub lexicon: Arc<Lexicon>,
    pub coreference: Arc<coreference::Model>,
    pub definitions: Arc<definitions::Model>,
    pub terms: Arc<terms::Ranker>,
    pub concepts: Arc<concepts::Model>,
    pub cutter: Arc<concepts::Cutter>,
    pub close_cutter: Arc<concepts::CloseCutter>,
    pub relations: Arc<concepts::relations::Model>,
    /// A session asks for these when its text needs them.
    pub english: Option<Arc<definitions::english::Model>>,
    pub bilingual: Option<Arc<crate::analysis::translation::Bilingual>>,
}

impl Models {
    /// The files that a draft needs.
    pub const FILES: [&str; 9] = [
        WordList::FILE,
        Lexicon::FILE,
        coreference::Model::FILE,
        definitions::Model::FILE,
        terms::Ranker::FILE,
        concepts::Model::FILE,
        concepts::Cutter::FILE,
        concepts::CloseCutter::FILE,
        concepts::relations::Model::FILE,
    ];

    /// `read` gives the bytes of each of [`Self::FILES`].
    pub fn load<E: From<StoredError>>(mut read: impl FnMut(&'static str) -> Result<Vec<u8>, E>) -> Result<Self, E> {
        fn one<M: ModelFile, E: From<StoredError>>(
            read: &mut impl FnMut(&'static str) -> Result<Vec<u8>, E>,
        ) -> Result<Arc<M>, E> {
            Ok(Arc::new(M::from_bytes(&read(M::FILE)?)?))
        }
        Ok(Self {
            dictionary: Dictionary::new(WordList::from_bytes(&read(WordList::FILE)?)?),
            lexicon: one(&mut read)?,
            coreference: one(&mut read)?,
            definitions: one(&mut read)?,
            terms: one(&mut read)?,
            concepts: one(&mut read)?,
            cutter: one(&mut read)?,
            close_cutter: one(&mut read)?,
            relations: one(&mut read)?,
            english: None,
            bilingual: None,
        })
    }

    /// Gives the definition model the published method's forest, unless it has one.
    pub(super) fn give_forest(&mut self, forest: &definitions::paper::Classifier) {
        if self.definitions.paper.is_empty() {
            Arc::make_mut(&mut self.definitions).paper = forest.clone();
        }
    }

    /// These models, with the user's labels taught to the one that finds definitions.
    pub fn taught(&self, labels: &[definitions::labels::Line]) -> Self {
        let taught = self.definitions.taught(labels, &self.dictionary, &self.lexicon);
        Self { definitions: taught.map_or_else(|| self.definitions.clone(), Arc::new), ..self.clone() }
    }
}
