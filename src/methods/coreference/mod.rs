//! Which mentions in this text refer to the same thing?

mod attributes;
mod chains;
mod linker;
mod mentions;
mod names;
mod opinions;
mod pairs;
pub mod paper;
mod rules;
pub mod scoring;
mod spans;
mod training;

use serde::{Deserialize, Serialize};

pub use attributes::{Form, Gender, Kind, Number};
pub use linker::Linker;
pub use mentions::Mention;
pub use names::NamedSentence;
pub use opinions::Opinion;
pub use training::Passage;

use self::mentions::Search;
use self::opinions::Opinions;
use crate::learn::stored::{Columns, ModelFile};
use crate::text::{Context, Tokens};

/// The subject of a sentence starts within this many tokens.
pub const SUBJECT_REACH: usize = 4;
const SENTENCES_BACK: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
pub enum Method {
    /// A learned ranking of antecedents, joined with rules
    #[default]
    Learned,
    /// The published boosted tree over six features
    Tree,
}

/// What decided a link.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Basis {
    Model,
    /// The text says so: 以下简称, 又称.
    Declared,
    /// 我 in a quotation is its speaker.
    Speaker,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    /// An earlier mention.
    pub antecedent: usize,
    pub score: f32,
    pub basis: Basis,
}

pub struct Resolution {
    /// In order, none overlapping.
    pub mentions: Vec<Mention>,
    /// By mention.
    pub links: Vec<Option<Link>>,
}

impl Resolution {
    /// Each chain's mentions, in order. None has fewer than two.
    pub fn chains(&self) -> Vec<Vec<usize>> {
        let (mut chains, mut chain_of) = (Vec::<Vec<usize>>::new(), vec![None; self.mentions.len()]);
        for (at, link) in self.links.iter().enumerate().filter_map(|(at, link)| Some((at, (*link)?))) {
            let chain = *chain_of[link.antecedent].get_or_insert_with(|| {
                chains.push(vec![link.antecedent]);
                chains.len() - 1
            });
            chain_of[at] = Some(chain);
            chains[chain].push(at);
        }
        chains.sort();
        chains
    }

    /// The noun phrase that a pronoun or pointer phrase leads back to, and the score of the weakest link on the way.
    pub fn referent(&self, mut mention: usize) -> Option<(&Mention, f32)> {
        let mut weakest = 1.0f32;
        while self.mentions[mention].form != Form::Noun {
            let link = self.links[mention]?;
            (mention, weakest) = (link.antecedent, weakest.min(link.score));
        }
        Some((&self.mentions[mention], weakest))
    }

    /// Each full name with a short name that the text declares for it.
    pub fn aliases(&self) -> Vec<(Tokens, Tokens)> {
        let declared = self.mentions.iter().zip(&self.links).filter_map(|(short, link)| {
            let full = link.filter(|link| link.basis == Basis::Declared)?.antecedent;
            Some((self.mentions[full].tokens.clone(), short.tokens.clone()))
        });
        declared.collect()
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Model {
    names: names::Names,
    linker: Linker,
    pub paper: paper::Classifier,
}

impl ModelFile for Model {
    const FILE: &str = "coreference.bin";
    const NAME: &str = "coreference model";
    const KIND: u8 = b'C';

    fn columns(&mut self) -> Columns<'_> {
        self.linker.columns()
    }
}

impl Model {
    fn search<'a>(&'a self, context: &'a Context, opinions: Option<&'a [Opinion]>) -> Search<'a> {
        Search { context, names: &self.names, opinions: opinions.map(Opinions), in_sight: &|_| true }
    }

    pub fn mentions(&self, context: &Context) -> Vec<Mention> {
        mentions::find(self.search(context, None), &self.linker.spans)
    }

    pub fn resolve(&self, context: &Context, method: Method) -> Resolution {
        match method {
            Method::Learned => self.linker.resolve(self.search(context, None), |_| true),
            Method::Tree => self.paper.resolve(context.doc, self.mentions(context)),
        }
    }

    /// By a linker that has learned to hear the reader. `opinions` are by token.
    pub fn resolve_as_read(&self, context: &Context, linker: &Linker, opinions: &[Opinion]) -> Resolution {
        linker.resolve(self.search(context, Some(opinions)), |_| true)
    }

    /// Only what a glossary needs, by the default method: the pronouns that open these sentences, looked for in the
    /// few sentences before each, and the short names that the text declares.
    pub fn resolve_subjects(&self, context: &Context, sentences: impl Iterator<Item = usize>) -> Resolution {
        let doc = context.doc;
        let mut in_sight = rules::declaring_sentences(doc);
        for sentence in sentences {
            let mut opening = doc.sentences[sentence].tokens.clone().take(SUBJECT_REACH).map(|at| doc.text_at(at));
            if opening.any(attributes::may_stand_for_term) {
                in_sight[sentence.saturating_sub(SENTENCES_BACK)..=sentence].fill(true);
            }
        }
        let search = Search { in_sight: &|sentence| in_sight[sentence], ..self.search(context, None) };
        self.linker.resolve(search, |mention| mention.form != Form::Noun)
    }
}
