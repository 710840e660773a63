//! Which sentences define a term, and which term does each define?

pub(crate) mod cues;
pub mod english;
mod features;
mod headwords;
pub mod labels;
mod learned;
pub mod paper;
mod structure;

use serde::{Deserialize, Serialize};

pub(crate) use structure::list_after;

use crate::learn::stored::{Columns, ModelFile};
use crate::text::span::Span;
use crate::text::{Context, Dictionary, Lexicon, Tokens};

/// Sentences that score less are not kept, whatever the threshold.
pub const LOWEST_THRESHOLD: f32 = 0.1;
/// The default. Each method's scores are scaled so that this is where it decides best.
pub const THRESHOLD: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
pub enum Method {
    /// Sentence patterns and the place of the term, joined by boosted trees
    #[default]
    Learned,
    /// Pan and Gu's balanced forest over words, after their resampling
    Forest,
}

#[derive(Clone, Copy, PartialEq)]
enum Pace {
    Thorough,
    Skimming,
}

/// Why a sentence was picked, in terms that a reader can check.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reason {
    /// The words that weighed most.
    Wording(Vec<String>),
    TermOpens,
    FirstMention,
    Gloss,
    WikipediaTitle,
    Emphasis,
    Heading,
    /// It stands under or beside the term, as a glossary lays them out.
    Headword,
    LeadsList,
    /// The user has said so.
    Labelled,
    Votes {
        ayes: usize,
        trees: usize,
    },
}

#[derive(Clone, Debug)]
pub struct Found {
    pub sentence: usize,
    pub score: f32,
    /// Main term first. Empty if the sentence does not name it.
    pub terms: Vec<Tokens>,
    /// The term of the nearest heading or definition before, for a sentence that does not name its own.
    pub topic: Option<Tokens>,
    /// The items that the sentence leads in.
    pub list: Option<Span>,
    pub reasons: Vec<Reason>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Model {
    learned: learned::Learned,
    /// Empty unless the user has grown one, or the bundled one has been supplied.
    pub paper: paper::Classifier,
}

impl ModelFile for Model {
    const FILE: &str = "definitions.bin";
    const NAME: &str = "definition model";
    const KIND: u8 = b'D';

    fn columns(&mut self) -> Columns<'_> {
        vec![(&mut self.learned.trees, learned::SentenceRow::NAMES)]
    }
}

impl Model {
    /// Learns the default method from nothing. The forest is left empty.
    pub fn fit(texts: &[&labels::Text], lexicon: &Lexicon) -> Self {
        Self { learned: learned::Learned::fit(texts, lexicon), paper: paper::Classifier::empty() }
    }

    /// Teaches the default method the user's labels on top of what it knows. The forest is grown from them alone, if
    /// they are enough for it.
    /// `None` unless the labels hold both classes.
    pub fn taught(&self, lines: &[labels::Line], dictionary: &Dictionary, lexicon: &Lexicon) -> Option<Self> {
        if !labels::is_two_sided(lines) {
            return None;
        }
        let texts = labels::Text::all(lines, dictionary);
        let texts: Vec<&labels::Text> = texts.iter().collect();
        Some(Self {
            learned: self.learned.adapt(&texts, lexicon),
            paper: if labels::can_grow_forest(lines) {
                paper::Classifier::fit(&texts, paper::Recipe::default())
            } else {
                self.paper.clone()
            },
        })
    }

    /// Every sentence that scores at least [`LOWEST_THRESHOLD`], in reading order.
    pub fn find(&self, context: &Context, method: Method) -> Vec<Found> {
        self.find_at(context, method, Pace::Thorough)
    }

    /// The same by the default method, but quicker: wordings that promise nothing are passed over.
    pub fn skim(&self, context: &Context) -> Vec<Found> {
        self.find_at(context, Method::Learned, Pace::Skimming)
    }

    fn find_at(&self, context: &Context, method: Method, pace: Pace) -> Vec<Found> {
        let mut found = self.judge(context, method, pace);
        headwords::attach(context, &mut found, |retyped| self.judge(retyped, method, pace));
        found.retain(|found| found.score >= LOWEST_THRESHOLD);
        structure::give_topics(context.doc, &mut found);
        found
    }

    fn judge(&self, context: &Context, method: Method, pace: Pace) -> Vec<Found> {
        let doc = context.doc;
        let mut found = self.learned.judge(context, pace);
        if method == Method::Forest {
            for found in &mut found {
                let votes = self.paper.votes(doc, found.sentence);
                found.score = self.paper.score(&votes);
                found.reasons =
                    vec![Reason::Votes { ayes: votes.iter().filter(|&&vote| vote).count(), trees: votes.len() }];
            }
        }
        found
    }
}
