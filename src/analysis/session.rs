//! Runs the stages for one corpus, and keeps what they found. The worker, the command line and training all drive
//! this. It does no input or output: what it lacks, it names.

use std::sync::{Arc, OnceLock};

use crate::analysis::findings::{Findings, Stage};
use crate::analysis::reading::{Passage, Reading};
use crate::analysis::{Analysis, Inputs, Mention, Models, Settings};
use crate::input::Corpus;
use crate::methods::definitions::paper::Classifier;
use crate::methods::terms::Ranking;
use crate::text::{Document, Key, Tag, english};
use crate::work::glossary::{Base, Glossary, Located};
use crate::work::project::Project;

/// The words of the English sentences, whose tags [`Session::give_tags`] must be given first.
#[derive(Debug)]
pub struct NeedsTags(pub Vec<Vec<String>>);

enum Progress {
    Nothing,
    Untagged(Document),
    Tagged(Document),
    Found(Box<Findings>),
}

pub struct Session {
    corpus: Arc<Corpus>,
    inputs: Inputs,
    /// As they were given, and as the user's labels have taught them.
    given: Models,
    models: Models,
    progress: Progress,
    /// Of the findings that there are now.
    reading: Option<Reading>,
    /// Of those findings, by the settings that there are now.
    ranking: OnceLock<Ranking>,
    lacks_tagger: bool,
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
            ranking: OnceLock::new(),
            lacks_tagger: false,
        }
    }

    /// Keeps all that the new inputs leave true.
    pub fn set(&mut self, inputs: Inputs) {
        let lacks_dictionary = self.inputs.needs_dictionary() && self.models.bilingual.is_none();
        if self.lacks_tagger || lacks_dictionary || !self.inputs.differs_only_in_ranking(&inputs) {
            (self.progress, self.reading) = (Progress::Nothing, None);
        }
        (self.inputs, self.ranking) = (inputs, OnceLock::new());
    }

    /// For the models that are loaded only when a text needs them.
    pub fn given_models(&mut self) -> &mut Models {
        &mut self.given
    }

    pub fn give_forest(&mut self, forest: &Classifier) {
        self.given.give_forest(forest);
        self.models.give_forest(forest);
    }

    fn read_words(&self) -> Document {
        let Settings { known_terms, stop_words, .. } = &self.inputs.settings;
        Document::new(
            &self.corpus.text,
            &self.corpus.layout,
            &[&known_terms[..], stop_words].concat(),
            &self.given.dictionary,
        )
    }

    pub fn models(&self) -> &Models {
        &self.models
    }

    /// `None` until there has been a draft.
    pub fn findings(&self) -> Option<&Findings> {
        match &self.progress {
            Progress::Found(findings) => Some(findings),
            _ => None,
        }
    }

    /// With `None`, the tagger cannot be had, and English words are all taken for nouns.
    pub fn give_tags(&mut self, tags: Option<&[Vec<Tag>]>) {
        self.lacks_tagger = tags.is_none();
        self.progress = match std::mem::replace(&mut self.progress, Progress::Nothing) {
            Progress::Untagged(mut doc) => {
                english::apply(&mut doc, tags.unwrap_or_default());
                Progress::Tagged(doc)
            }
            other => other,
        };
    }

    /// Runs the stages that have not run.
    fn find(&mut self, starting: impl Fn(Stage)) -> Result<(), NeedsTags> {
        loop {
            self.progress = match std::mem::replace(&mut self.progress, Progress::Nothing) {
                Progress::Nothing => {
                    starting(Stage::Words);
                    self.lacks_tagger = false;
                    Progress::Untagged(self.read_words())
                }
                Progress::Untagged(doc) => {
                    let sentences = english::sentences(&doc);
                    if !sentences.is_empty() {
                        self.progress = Progress::Untagged(doc);
                        return Err(NeedsTags(sentences));
                    }
                    Progress::Tagged(doc)
                }
                Progress::Tagged(doc) => {
                    self.models = self.given.taught(&self.inputs.taught);
                    Progress::Found(Box::new(Findings::new(doc, &self.inputs, &self.models, &starting)))
                }
                found @ Progress::Found(_) => {
                    self.progress = found;
                    return Ok(());
                }
            };
        }
    }

    #[cfg(feature = "engine")]
    fn find_here(&mut self) {
        while let Err(NeedsTags(sentences)) = self.find(drop) {
            self.give_tags(Some(&english::tag(&sentences)));
        }
    }

    /// `starting` is told of each stage that has to run.
    pub fn draft(&mut self, starting: impl Fn(Stage)) -> Result<Analysis, NeedsTags> {
        self.find(starting)?;
        Ok(self.analysis(None).expect("the stages have run"))
    }

    fn analysis(&self, reading: Option<&Reading>) -> Option<Analysis> {
        let findings = self.findings()?;
        let ranking = self.ranking.get_or_init(|| findings.ranking(&self.inputs.settings, &self.models));
        let analysis = findings.analysis(ranking, &self.corpus, &self.inputs, &self.models, reading);
        let lacks_dictionary = self.inputs.needs_dictionary() && self.given.bilingual.is_none();
        Some(Analysis { lacks_tagger: self.lacks_tagger || lacks_dictionary, ..analysis })
    }

    /// Those of every chain, which later analyses then have too. `None` until there has been a draft.
    pub fn mentions(&self) -> Option<Vec<Mention>> {
        Some(self.findings()?.mentions(&self.models))
    }

    /// What the reader must be run on. `None` if that has been done, or there is no draft yet.
    pub fn unread(&self) -> Option<Vec<Passage>> {
        self.findings().filter(|_| self.reading.is_none()).map(|findings| findings.passages(&self.models))
    }

    pub fn give_reading(&mut self, reading: Reading) {
        self.reading = Some(reading);
    }

    /// The analysis after the close reading. `None` until [`Self::give_reading`].
    pub fn closely_read(&self) -> Option<Analysis> {
        self.analysis(Some(self.reading.as_ref()?))
    }

    /// The whole analysis, on this thread and those that it can start.
    #[cfg(feature = "engine")]
    pub fn read_here(
        &mut self,
        reader: &crate::analysis::reading::Reader,
    ) -> Result<Analysis, crate::analysis::reading::ReaderError> {
        self.find_here();
        if let Some(passages) = self.unread() {
            self.give_reading(Reading::new(&passages, reader.read_all(&passages)?));
        }
        Ok(self.closely_read().expect("it has been read"))
    }

    /// The draft, with any English tagged on this thread.
    #[cfg(feature = "engine")]
    pub fn draft_here(&mut self) -> Analysis {
        self.find_here();
        self.draft(drop).expect("the tags are given")
    }

    /// What the four methods find in one text. Training and scoring start from this.
    #[cfg(feature = "engine")]
    pub fn findings_of(source: crate::input::Source, models: &Models, settings: Settings) -> Findings {
        let project = Project { settings, ..Project::of(source) };
        let corpus = project.corpus().expect("a source is checked against the limit when it is read");
        let mut session = Self::new(corpus.into(), models.clone(), project.inputs());
        session.find_here();
        match session.progress {
            Progress::Found(findings) => *findings,
            _ => unreachable!("the stages have run"),
        }
    }

    /// Where the text has each of these terms. Empty until there has been a draft.
    pub fn locate(&self, keys: &[Key]) -> Located {
        let places = self.findings().map(|findings| findings.doc.find(&keys.iter().collect::<Vec<_>>()));
        keys.iter().cloned().zip(places.into_iter().flatten().map(Arc::from)).collect()
    }

    /// One of this session's analyses, with a project's edits on top.
    pub fn glossary(&self, analysis: &Analysis, project: &Project) -> Glossary {
        let base = Base::new(analysis, &project.settings);
        let located = self.locate(&Glossary::new(&base, &project.edits, &Located::default()).unlocated);
        Glossary::new(&base, &project.edits, &located)
    }
}
