//! What does the text teach? A [`Session`] runs the methods on each chapter, and gives an [`Analysis`]: plain data, which
//! the worker makes and the page holds.

mod assembly;
mod attribution;
mod blocks;
mod book;
pub mod concepts;
mod findings;
mod gathering;
mod labels;
mod models;
mod part;
pub mod reading;
pub mod references;
mod session;
mod settings;
#[cfg(feature = "engine")]
mod supplier;
pub mod translation;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use attribution::Attributed;
pub use book::Joined;
pub use findings::Findings;
pub use models::Models;
pub use part::Draft;
pub use session::{Assignment, Goal, Lack, Session, Stage, Supply};
pub use settings::{Inputs, Settings};
#[cfg(feature = "engine")]
pub use supplier::{Supplier, SupplyError};

use self::concepts::Concept;
use self::reading::ReadingId;
use crate::input::chapters::Chapter;
use crate::methods::coreference::paper::PairFeatures;
use crate::methods::{coreference, definitions, terms};
use crate::text::span::Span;
use crate::text::{Key, Section};

/// The places of some names in the text.
pub type Located = rustc_hash::FxHashMap<Key, Arc<[Span]>>;

/// [`Self::joined`] gives its concepts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Analysis {
    pub chapters: Arc<[Chapter]>,
    /// By chapter.
    pub analysed: Vec<AnalysedChapter>,
    /// Where a book has the names that any chapter lists.
    uses: Located,
    /// Whether a published method has ranked a book's terms over the whole text.
    is_ranked_whole: bool,
    /// In reading order, down to [`definitions::LOWEST_THRESHOLD`].
    pub definitions: Vec<Definition>,
    pub survey: Option<Arc<Survey>>,
    pub sections: Vec<Section>,
    /// Whether a fair part of the text is English.
    pub has_english: bool,
    /// Whether there is so much of both languages that one may translate the other.
    pub is_bilingual: bool,
    /// Empty unless the settings say that it does.
    pub sentence_pairs: Arc<[translation::SentencePair]>,
    /// Whether the text as a whole is in Traditional characters.
    pub is_traditional: bool,
    /// Whether its English had to do without the tagger, the definition model or the dictionary.
    pub lacks_english: bool,
}

/// What one chapter teaches, with its places in the whole text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AnalysedChapter {
    /// Best first, and how many of them its glossary lists.
    pub concepts: Vec<Arc<Concept>>,
    pub listed: usize,
    /// `None` for a draft.
    pub reading: Option<ReadingId>,
}

/// What no glossary waits for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Survey {
    /// The ranked list of the whole text, whether or not that teaches them.
    pub terms: Vec<terms::Term>,
    /// Those of every chain, in reading order.
    pub mentions: Vec<Mention>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Definition {
    /// One sentence.
    pub span: Span,
    pub score: f32,
    /// Main term first. Empty if the term could not be told.
    pub terms: Vec<String>,
    /// The items that the sentence leads in.
    pub list: Option<Span>,
    /// The pronoun that stands for the main term.
    pub pronoun: Option<Span>,
    pub reasons: Vec<definitions::Reason>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mention {
    pub span: Span,
    /// Chains are numbered from 0 by their first mentions.
    pub chain: u32,
    /// `None` for the first of a chain.
    pub link: Option<Link>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub antecedent: Span,
    pub score: f32,
    pub basis: coreference::Basis,
    pub features: PairFeatures,
}

impl Analysis {
    /// The places of the chapters that have not been read closely.
    pub fn unread(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.analysed.len()).filter(|&at| self.analysed[at].reading.is_none())
    }

    /// Empty until it has been surveyed.
    pub fn mentions(&self) -> &[Mention] {
        self.survey.as_ref().map_or(&[], |survey| &survey.mentions)
    }

    pub fn accepted(&self, threshold: f32) -> impl Iterator<Item = &Definition> {
        self.definitions.iter().filter(move |definition| definition.score >= threshold)
    }

    pub fn chains(&self) -> Vec<Vec<Span>> {
        let mut chains: Vec<Vec<Span>> = Vec::new();
        for mention in self.mentions() {
            chains.resize_with(chains.len().max(mention.chain as usize + 1), Vec::new);
            chains[mention.chain as usize].push(mention.span);
        }
        chains
    }
}
