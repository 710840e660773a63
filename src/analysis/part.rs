//! A stretch of text that is analysed by itself: a chapter, or a whole book where something counts over all of it.
//! Its offsets are its own, so its work holds wherever it stands in a book.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::assembly::{self, Outcome, Reserve};
use super::reading::{self, PackedReading, Passage, Reading, ReadingId};
use super::{Findings, Inputs, Mention, Models, Settings};
use crate::input::Corpus;
use crate::methods::coreference::{self, Linker};
use crate::methods::terms::Ranking;
use crate::text::{Context, Dictionary, Document, Tag, english};

#[derive(Default)]
enum Progress {
    #[default]
    Nothing,
    Untagged(Document),
    Tagged(Document),
    Found(Box<Findings>),
}

/// What another thread has made of a chapter. Its findings are left behind, since they are large and quickly made again.
#[derive(Serialize, Deserialize)]
pub struct Draft {
    doc: Document,
    /// `None` if its English has yet to be tagged.
    outcome: Option<Outcome>,
}

#[derive(Default)]
pub(super) struct Part {
    pub corpus: Arc<Corpus>,
    pub inputs: Inputs,
    reserve: Reserve,
    progress: Progress,
    /// That of the reading which its passages call for.
    reading_id: OnceLock<ReadingId>,
    /// It stays packed, in a quarter of the room.
    pub reading: Option<PackedReading>,
    ranking: OnceLock<Ranking>,
    outcome: OnceLock<Outcome>,
    mentions: OnceLock<Vec<Mention>>,
}

impl Part {
    pub fn new(corpus: Arc<Corpus>) -> Self {
        Self { corpus, ..Self::default() }
    }

    /// Keeps all that these inputs leave true.
    pub fn set(&mut self, inputs: &Inputs, reserve: Reserve) {
        if !self.inputs.shares_findings_with(inputs) {
            *self = Self::new(self.corpus.clone());
        }
        if self.inputs != *inputs || self.reserve != reserve {
            (self.inputs, self.reserve) = (inputs.clone(), reserve);
            (self.ranking, self.outcome) = Default::default();
        }
    }

    pub fn is_begun(&self) -> bool {
        !matches!(self.progress, Progress::Nothing)
    }

    pub fn find_words(&mut self, dictionary: &Dictionary) {
        if !self.is_begun() {
            let Settings { known_terms, stop_words, .. } = &self.inputs.settings;
            let kept_whole = [&known_terms[..], stop_words].concat();
            let doc = Document::new(&self.corpus.text, &self.corpus.layout, &kept_whole, dictionary);
            self.take_words(doc);
        }
    }

    fn take_words(&mut self, doc: Document) {
        self.progress = if doc.has_english { Progress::Untagged(doc) } else { Progress::Tagged(doc) };
    }

    /// `None` until its words are tagged.
    pub fn doc(&self) -> Option<&Document> {
        match &self.progress {
            Progress::Nothing | Progress::Untagged(_) => None,
            Progress::Tagged(doc) => Some(doc),
            Progress::Found(findings) => Some(&findings.doc),
        }
    }

    /// `None` if it is not begun.
    pub fn into_draft(mut self, models: &Models) -> Option<Draft> {
        self.outcome(models);
        let outcome = self.outcome.take();
        let doc = match self.progress {
            Progress::Nothing => return None,
            Progress::Untagged(doc) | Progress::Tagged(doc) => doc,
            Progress::Found(findings) => findings.doc,
        };
        Some(Draft { doc, outcome })
    }

    pub fn take_draft(&mut self, Draft { mut doc, outcome }: Draft, dictionary: &Dictionary) {
        doc.dictionary = dictionary.clone();
        self.take_words(doc);
        self.outcome = outcome.map(OnceLock::from).unwrap_or_default();
    }

    pub fn has_outcome(&self) -> bool {
        self.outcome.get().is_some()
    }

    /// The English sentences whose tags it waits for.
    pub fn untagged(&self) -> Vec<Vec<String>> {
        if let Progress::Untagged(doc) = &self.progress { english::sentences(doc) } else { Vec::new() }
    }

    /// Takes those of its own sentences from the front of `tags`. With none, English words are all taken for nouns.
    pub fn take_tags(&mut self, tags: &mut impl Iterator<Item = Vec<Tag>>) {
        let own: Vec<Vec<Tag>> = tags.take(self.untagged().len()).collect();
        self.progress = match std::mem::take(&mut self.progress) {
            Progress::Untagged(mut doc) => {
                english::apply(&mut doc, &own);
                Progress::Tagged(doc)
            }
            other => other,
        };
    }

    /// Runs the four methods, if its words are ready for them.
    pub fn find(&mut self, models: &Models) {
        self.progress = match std::mem::take(&mut self.progress) {
            Progress::Tagged(doc) => Progress::Found(Box::new(Findings::new(doc, &self.inputs.settings, models))),
            other => other,
        };
    }

    /// `None` until [`Self::find`] has run.
    pub fn findings(&self) -> Option<&Findings> {
        if let Progress::Found(findings) = &self.progress { Some(findings) } else { None }
    }

    pub fn into_findings(self) -> Option<Findings> {
        if let Progress::Found(findings) = self.progress { Some(*findings) } else { None }
    }

    pub fn passages(&self, models: &Models) -> Vec<Passage> {
        self.doc().map(|doc| reading::passages(&Context::new(doc, &models.lexicon))).unwrap_or_default()
    }

    /// Takes the one of these that is of its passages, if there is one.
    pub fn take_reading(&mut self, readings: &FxHashMap<ReadingId, PackedReading>, models: &Models) {
        if self.reading.is_some() || readings.is_empty() || self.doc().is_none() {
            return;
        }
        if let Some(reading) = readings.get(self.reading_id.get_or_init(|| reading::id_of(&self.passages(models)))) {
            (self.reading, self.outcome, self.mentions) = (Some(reading.clone()), OnceLock::new(), OnceLock::new());
        }
    }

    pub fn unpacked_reading(&self, models: &Models) -> Option<Reading> {
        Reading::unpacked(self.reading.as_ref()?, &self.passages(models))
    }

    pub fn ranking(&self, models: &Models) -> Option<&Ranking> {
        let findings = self.findings()?;
        Some(self.ranking.get_or_init(|| findings.ranking(&self.inputs.settings, models)))
    }

    /// The best that there is: closely read if it has a reading, and otherwise the draft.
    pub fn outcome(&self, models: &Models) -> Option<&Outcome> {
        if let Some(outcome) = self.outcome.get() {
            return Some(outcome);
        }
        let (findings, ranking) = (self.findings()?, self.ranking(models)?);
        Some(self.outcome.get_or_init(|| {
            let reading = self.unpacked_reading(models);
            assembly::outcome(findings, ranking, &self.corpus, &self.inputs, models, reading.as_ref(), self.reserve)
        }))
    }

    /// Those of every chain, with the reader's word if that can be heard. `None` while that waits for the linker.
    pub fn mentions(&self, models: &Models, linker: Option<&Linker>) -> Option<&[Mention]> {
        let findings = self.findings().filter(|_| self.reading.is_none() || linker.is_some())?;
        let as_read = || {
            let linker = linker.filter(|_| self.inputs.settings.coreference_method == coreference::Method::Learned)?;
            let opinions = self.unpacked_reading(models)?.opinions(&findings.doc)?;
            Some(models.coreference.resolve_as_read(&Context::new(&findings.doc, &models.lexicon), linker, &opinions))
        };
        Some(self.mentions.get_or_init(|| match as_read() {
            Some(resolution) => assembly::mentions(&findings.doc, &resolution),
            None => assembly::mentions(&findings.doc, findings.resolution(models)),
        }))
    }
}
