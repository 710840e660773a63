//! What does the text teach? A [`Session`] runs the methods in order, and gives an [`Analysis`]: plain data, which the
//! worker makes and the page holds.

mod assembly;
mod attribution;
mod blocks;
pub mod concepts;
mod findings;
mod labels;
mod models;
pub mod reading;
mod session;
mod settings;
#[cfg(feature = "engine")]
mod supplier;
pub mod translation;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use attribution::Attributed;
pub use findings::{Findings, Stage};
pub use models::Models;
pub use session::{Goal, Lack, Located, Session, Supply};
pub use settings::{Inputs, Settings};
#[cfg(feature = "engine")]
pub use supplier::{Supplier, SupplyError};

use self::concepts::Concept;
use self::reading::PackedReading;
use crate::methods::coreference::paper::PairFeatures;
use crate::methods::{coreference, definitions, terms};
use crate::text::Section;
use crate::text::span::Span;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Analysis {
    /// The whole ranked list, whether or not the text teaches them.
    pub terms: Vec<terms::Term>,
    /// Best first, and how many of them the glossary lists.
    pub concepts: Vec<Arc<Concept>>,
    pub listed: usize,
    /// In reading order, down to [`definitions::LOWEST_THRESHOLD`].
    pub definitions: Vec<Definition>,
    /// The mentions of every chain, in reading order. A long text's draft does not wait for them.
    pub mentions: Option<Vec<Mention>>,
    pub sections: Vec<Section>,
    /// Whether a fair part of the text is English.
    pub has_english: bool,
    /// Whether there is so much of both languages that one may translate the other.
    pub is_bilingual: bool,
    /// Whether the text as a whole is in Traditional characters.
    pub is_traditional: bool,
    /// Whether its English had to do without the tagger, the definition model or the dictionary.
    pub lacks_english: bool,
    /// What the reader marked, so that a later session need not read the text again. `None` for a draft.
    pub reading: Option<PackedReading>,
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
    pub fn is_draft(&self) -> bool {
        self.reading.is_none()
    }

    pub fn accepted(&self, threshold: f32) -> impl Iterator<Item = &Definition> {
        self.definitions.iter().filter(move |definition| definition.score >= threshold)
    }

    pub fn chains(&self) -> Vec<Vec<Span>> {
        let mut chains: Vec<Vec<Span>> = Vec::new();
        for mention in self.mentions.iter().flatten() {
            chains.resize_with(chains.len().max(mention.chain as usize + 1), Vec::new);
            chains[mention.chain as usize].push(mention.span);
        }
        chains
    }
}
