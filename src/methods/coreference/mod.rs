//! Which mentions in this text refer to the same thing?

mod attributes;
mod chains;
mod mentions;
mod names;
mod pairs;
pub mod paper;
mod rules;
pub mod scoring;
mod spans;
mod training;

use serde::{Deserialize, Serialize};

pub use attributes::{Form, Gender, Kind, Number};
pub use mentions::Mention;
pub use names::NamedSentence;
pub use training::Passage;

use crate::learn::gradient_boost::GradientBoost;
use crate::learn::linear::Linear;
use crate::learn::stored::{Columns, ModelFile};
use crate::text::{Context, Tokens};

/// The least chance at which the default method links a pronoun or pointer phrase, and a plain noun phrase.
const PRONOUN_THRESHOLD: f32 = 0.25;
const NOUN_THRESHOLD: f32 = 0.33;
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
    finder: mentions::Finder,
    ranker: Linear,
    trees: GradientBoost,
    pub paper: paper::Classifier,
}

impl ModelFile for Model {
    const FILE: &str = "coreference.bin";
    const NAME: &str = "coreference model";
    const KIND: u8 = b'C';

    fn columns(&mut self) -> Columns<'_> {
        vec![(&mut self.trees, pairs::PairRow::NAMES)]
    }
}

impl Model {
    pub fn mentions(&self, context: &Context) -> Vec<Mention> {
        self.finder.find(context, &|_| true)
    }

    pub fn resolve(&self, context: &Context, method: Method) -> Resolution {
        let mentions = self.mentions(context);
        if method == Method::Tree {
            return self.paper.resolve(context.doc, mentions);
        }
        self.link(context, mentions, |_| true)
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
        let mentions = self.finder.find(context, &|sentence| in_sight[sentence]);
        self.link(context, mentions, |mention| mention.form != Form::Noun)
    }

    /// The model weighs antecedents only for the mentions that are `wanted`. The rules link any.
    fn link(&self, context: &Context, mentions: Vec<Mention>, wanted: fn(&Mention) -> bool) -> Resolution {
        let (pairs, mut chains) = (pairs::Pairs::new(context, &mentions), chains::Chains::new(&mentions));
        let contest =
            |&anaphor: &usize| if wanted(&mentions[anaphor]) { pairs.contest(anaphor) } else { Default::default() };
        // Blocks of anaphors, so that the trees run on many rows at once and memory stays flat.
        for block in (0..mentions.len()).collect::<Vec<_>>().chunks(512) {
            let contests: Vec<pairs::Contest> = block.iter().map(contest).collect();
            let rows: Vec<_> = contests.iter().flat_map(|contest| contest.rows(&self.ranker)).collect();
            let mut chances = self.trees.predict(&rows).into_iter();
            for (&anaphor, contest) in block.iter().zip(&contests) {
                let least = if mentions[anaphor].form == Form::Noun { NOUN_THRESHOLD } else { PRONOUN_THRESHOLD };
                let link = |(&antecedent, score)| Link { antecedent, score, basis: Basis::Model };
                let mut links: Vec<Link> = contest.antecedents.iter().zip(&mut chances).map(link).collect();
                rules::favour_the_defined(context, &mentions, anaphor, &mut links);
                links.retain(|link| link.score >= least);
                links.sort_by(|a, b| b.score.total_cmp(&a.score));
                chains.link_first_allowed(
                    anaphor,
                    rules::certain_link(context.doc, &mentions, anaphor).into_iter().chain(links),
                );
            }
        }
        Resolution { links: chains.links, mentions }
    }
}
