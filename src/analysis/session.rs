//! Runs the stages for one corpus, and keeps what they found. The worker, the command line and training all drive
//! this. It does no input or output: [`Session::prepare`] names what it lacks, and [`Session::supply`] takes that.

use std::sync::{Arc, OnceLock};

use super::reading::{PackedReading, Passage, Reading};
use super::translation::Bilingual;
use super::{Analysis, Findings, Inputs, Mention, Models, Settings, Stage, assembly};
use crate::input::Corpus;
use crate::methods::coreference::{self, Linker, Resolution};
use crate::methods::definitions::{self, paper::Classifier};
use crate::methods::terms::Ranking;
use crate::text::Context;
use crate::text::span::Span;
use crate::text::{Document, Key, Tag, english};

/// How far to go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    Draft,
    CloseReading,
    /// The draft, and the published forest whether or not the settings choose it.
    Lab,
}

/// A model that only some texts need, or the output of one that may run in another thread.
pub enum Lack {
    Forest,
    EnglishModel,
    Dictionary,
    /// The parts of speech of these English sentences' words.
    Tags(Vec<Vec<String>>),
    Reading(Vec<Passage>),
    /// The one that hears the reader.
    Linker,
}

/// What answers the [`Lack`] of the same name. `None` says that it cannot be had, and the analysis does without.
pub enum Supply {
    Forest(Arc<Classifier>),
    EnglishModel(Option<Arc<definitions::english::Model>>),
    Dictionary(Option<Arc<Bilingual>>),
    Tags(Option<Vec<Vec<Tag>>>),
    Reading(Reading),
    Linker(Arc<Linker>),
}

#[derive(Default)]
enum Progress {
    #[default]
    Nothing,
    Untagged(Document),
    Tagged(Document),
    Found(Box<Findings>),
}

/// What could not be had.
#[derive(Default, PartialEq)]
struct Forgone {
    english_model: bool,
    dictionary: bool,
    tags: bool,
}

pub struct Session {
    corpus: Arc<Corpus>,
    inputs: Inputs,
    /// As they were given, and as the user's labels have taught them.
    given: Models,
    models: Models,
    progress: Progress,
    /// It is kept for as long as the findings call for the same passages. Until they are known it waits, packed.
    reading: Option<Reading>,
    earlier_reading: Option<PackedReading>,
    linker: Option<Arc<Linker>>,
    /// With the reader's word, if that can be heard.
    resolution: OnceLock<Option<Resolution>>,
    /// Of the findings, by the settings that there are now.
    ranking: OnceLock<Ranking>,
    forgone: Forgone,
}

impl Session {
    pub fn new(corpus: Arc<Corpus>, models: Models, inputs: Inputs) -> Self {
        Self {
            corpus,
            inputs,
            given: models.clone(),
            models,
            progress: Progress::Nothing,
            reading: None,
            earlier_reading: None,
            linker: None,
            resolution: OnceLock::new(),
            ranking: OnceLock::new(),
            forgone: Forgone::default(),
        }
    }

    /// A session that starts with what an earlier one read of the same corpus.
    pub fn with_reading(self, earlier: Option<&PackedReading>) -> Self {
        Self { earlier_reading: earlier.cloned(), ..self }
    }

    /// Keeps all that the new inputs leave true. What could not be had will be asked for again.
    pub fn set(&mut self, inputs: Inputs) {
        if std::mem::take(&mut self.forgone) != Forgone::default() || !self.inputs.shares_findings_with(&inputs) {
            self.progress = Progress::Nothing;
        }
        (self.inputs, self.ranking) = (inputs, OnceLock::new());
    }

    /// Runs the stages that have not run, and tells `starting` of each. Call it again once what it lacks is supplied.
    pub fn prepare(&mut self, goal: Goal, starting: impl Fn(Stage)) -> Result<(), Vec<Lack>> {
        if matches!(self.progress, Progress::Nothing) {
            starting(Stage::Words);
            self.progress = self.read_words();
        }
        let lacks = self.lacks(goal);
        if !lacks.is_empty() {
            return Err(lacks);
        }
        self.progress = match std::mem::take(&mut self.progress) {
            Progress::Tagged(doc) => Progress::Found(Box::new(self.find(doc, starting))),
            found => found,
        };
        let lacks = self.lacks_for_reading(goal);
        if lacks.is_empty() { Ok(()) } else { Err(lacks) }
    }

    fn lacks_for_reading(&self, goal: Goal) -> Vec<Lack> {
        let unread = self.findings().filter(|_| goal == Goal::CloseReading && self.reading.is_none());
        let needs_linker = self.linker.is_none() && (unread.is_some() || self.reading.is_some());
        let reading = unread.map(|findings| Lack::Reading(findings.passages(&self.models)));
        reading.into_iter().chain(needs_linker.then_some(Lack::Linker)).collect()
    }

    fn read_words(&self) -> Progress {
        let Settings { known_terms, stop_words, .. } = &self.inputs.settings;
        let kept_whole = [&known_terms[..], stop_words].concat();
        let doc = Document::new(&self.corpus.text, &self.corpus.layout, &kept_whole, &self.given.dictionary);
        if doc.has_english { Progress::Untagged(doc) } else { Progress::Tagged(doc) }
    }

    /// What the findings cannot be made without.
    fn lacks(&self, goal: Goal) -> Vec<Lack> {
        let (settings, models, mut lacks) = (&self.inputs.settings, &self.given, Vec::new());
        let needs_forest = goal == Goal::Lab || settings.definition_method == definitions::Method::Forest;
        if needs_forest && models.definitions.paper.is_empty() {
            lacks.push(Lack::Forest);
        }
        if settings.is_translated && models.bilingual.is_none() && !self.forgone.dictionary {
            lacks.push(Lack::Dictionary);
        }
        if let Progress::Untagged(doc) = &self.progress {
            if !settings.is_translated && models.english.is_none() && !self.forgone.english_model {
                lacks.push(Lack::EnglishModel);
            }
            lacks.push(Lack::Tags(english::sentences(doc)));
        }
        lacks
    }

    fn find(&mut self, doc: Document, starting: impl Fn(Stage)) -> Findings {
        self.models = self.given.taught(&self.inputs.taught);
        let findings = Findings::new(doc, &self.inputs.settings, &self.models, starting);
        let passages = || findings.passages(&self.models);
        self.reading = match (self.reading.take(), self.earlier_reading.take()) {
            (Some(reading), _) => Some(reading).filter(|reading| reading.is_of(&passages())),
            (None, packed) => packed.and_then(|packed| Reading::unpacked(&packed, &passages())),
        };
        self.resolution = OnceLock::new();
        findings
    }

    pub fn supply(&mut self, supply: Supply) {
        match supply {
            Supply::Forest(forest) => {
                self.given.give_forest(&forest);
                self.models.give_forest(&forest);
            }
            Supply::EnglishModel(model) => (self.forgone.english_model, self.given.english) = (model.is_none(), model),
            Supply::Dictionary(words) => (self.forgone.dictionary, self.given.bilingual) = (words.is_none(), words),
            Supply::Tags(tags) => {
                self.forgone.tags = tags.is_none();
                self.progress = match std::mem::take(&mut self.progress) {
                    Progress::Untagged(mut doc) => {
                        // With no tags, English words are all taken for nouns.
                        english::apply(&mut doc, &tags.unwrap_or_default());
                        Progress::Tagged(doc)
                    }
                    other => other,
                };
            }
            Supply::Reading(reading) => (self.reading, self.resolution) = (Some(reading), OnceLock::new()),
            Supply::Linker(linker) => (self.linker, self.resolution) = (Some(linker), OnceLock::new()),
        }
    }

    pub fn models(&self) -> &Models {
        &self.models
    }

    /// This and the answers below are `None`, or empty, until [`Self::prepare`] has succeeded.
    pub fn findings(&self) -> Option<&Findings> {
        match &self.progress {
            Progress::Found(findings) => Some(findings),
            _ => None,
        }
    }

    pub fn into_findings(self) -> Option<Findings> {
        match self.progress {
            Progress::Found(findings) => Some(*findings),
            _ => None,
        }
    }

    /// The best that there is: closely read if the session has a reading, and otherwise the draft.
    pub fn analysis(&self) -> Option<Analysis> {
        let (findings, inputs, models) = (self.findings()?, &self.inputs, &self.models);
        let ranking = self.ranking.get_or_init(|| findings.ranking(&inputs.settings, models));
        let analysis = assembly::analysis(findings, ranking, &self.corpus, inputs, models, self.reading.as_ref());
        let mentions = if findings.is_resolved() || self.resolution.get().is_some_and(Option::is_some) {
            self.mentions()
        } else {
            None
        };
        Some(Analysis { mentions, lacks_english: self.forgone != Forgone::default(), ..analysis })
    }

    fn resolve_as_read(&self, doc: &Document) -> Option<Resolution> {
        let linker =
            self.linker.as_ref().filter(|_| self.inputs.settings.coreference_method == coreference::Method::Learned)?;
        let opinions = self.reading.as_ref()?.opinions(doc)?;
        Some(self.models.coreference.resolve_as_read(&Context::new(doc, &self.models.lexicon), linker, &opinions))
    }

    /// Those of every chain.
    pub fn mentions(&self) -> Option<Vec<Mention>> {
        let findings = self.findings()?;
        let as_read = self.resolution.get_or_init(|| self.resolve_as_read(&findings.doc)).as_ref();
        Some(assembly::mentions(&findings.doc, as_read.unwrap_or_else(|| findings.resolution(&self.models))))
    }

    /// Where the text has each of these names.
    pub fn locate(&self, keys: &[Key]) -> Located {
        let places = self.findings().map(|findings| findings.doc.find(&keys.iter().collect::<Vec<_>>()));
        keys.iter().cloned().zip(places.into_iter().flatten().map(Arc::from)).collect()
    }
}

/// The places of some names in the text.
pub type Located = rustc_hash::FxHashMap<Key, Arc<[Span]>>;
