//! A user's whole work on one text. The project file and the browser's store both hold this.

mod file;
pub mod revision;
mod v1;
mod v2;

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub use file::ProjectError;

use crate::analysis::{Analysis, Inputs, Located, Session, Settings};
use crate::input::chapters::Correction;
use crate::input::{Corpus, InputError, Source};
use crate::methods::definitions::labels;
use crate::work::glossary::{Base, Edits, Entry, Glossary, Scope, Status, Wording};
use crate::work::quiz::Paper;
use crate::work::termbase::{self, Keyed, Record};

/// A pasted text is known by so many characters from its start.
const TITLE_CHARACTERS: usize = 20;

/// Cheap to clone, as each step of undo does.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Project {
    /// Empty until the user gives one.
    pub name: String,
    pub sources: Vec<Arc<Source>>,
    /// To the chapters that are found in them.
    pub corrections: Arc<Vec<Correction>>,
    pub scope: Scope,
    pub settings: Settings,
    pub edits: Edits,
    /// Sentences that the user has labelled, and those that the definition model was last retrained on.
    pub labels: Arc<Vec<labels::Line>>,
    pub taught: Arc<Vec<labels::Line>>,
    pub termbase: Arc<Vec<Record>>,
    pub paper: Arc<Paper>,
    /// The terms that the lab scores its methods against.
    pub gold: Vec<String>,
}

/// What could not be kept when two projects were joined.
#[derive(Debug, Default, PartialEq)]
pub struct Overlap {
    /// The names of the sources that were there already.
    pub repeated: Vec<String>,
    /// The terms that both had edited, each in its own way.
    pub overruled: Vec<String>,
}

impl Project {
    pub fn of(source: Source) -> Self {
        Self { sources: vec![Arc::new(source)], ..Self::default() }
    }

    pub fn corpus(&self) -> Result<Corpus, InputError> {
        Corpus::new(&self.sources)
    }

    pub fn text_bytes(&self) -> usize {
        self.sources.iter().map(|source| source.text.len()).sum()
    }

    pub fn inputs(&self) -> Inputs {
        Inputs::new(&self.settings, &self.labels, &self.taught, &self.corrections)
    }

    /// Its glossary, by an analysis that `session` has made of it.
    pub fn glossary(&self, analysis: &Analysis, session: &Session) -> Glossary {
        let (termbase, mut located) = (Keyed::new(&self.termbase), Located::default());
        let coverage = self.scope.coverage(session.corpus(), &analysis.chapters);
        let joined = analysis.joined(&coverage.is_chosen);
        loop {
            let base = Base::new(&joined, coverage.clone(), &self.settings, &termbase, &located);
            let glossary = Glossary::new(&base, &self.edits, &located);
            let places = session.locate(&glossary.unlocated);
            if places.is_empty() {
                return glossary;
            }
            located.extend(places);
        }
    }

    /// What the user has decided in it, and the termbase that it had.
    pub fn as_termbase(&self) -> Vec<Record> {
        // Of a term's rows the first counts, so it is put in last.
        let rows: FxHashMap<&str, &Record> = self.termbase.iter().rev().map(|row| (row.term.as_str(), row)).collect();
        let record = |entry: &Arc<Entry>| {
            let Wording { text, source, .. } = entry.definition.clone().unwrap_or_default();
            let source = source.map(|place| place.to_string()).filter(|place| !place.is_empty());
            Record {
                term: entry.term.clone(),
                variants: entry.variants.clone(),
                english: entry.gloss.clone().unwrap_or_default(),
                definition: text,
                source: source.unwrap_or_else(|| self.title()),
                links: entry.links.clone(),
                is_rejected: entry.status == Status::Rejected,
                ..rows.get(entry.term.as_str()).copied().cloned().unwrap_or_default()
            }
        };
        let decided = Glossary::new(&Base::default(), &self.edits, &Located::default());
        let judged = decided.entries.iter().filter(|entry| entry.status != Status::Unchecked);
        termbase::joined(&self.termbase, judged.map(record).collect())
    }

    /// Its name, or else those of its files, or the start of its pasted text.
    pub fn title(&self) -> String {
        let name = |source: &Arc<Source>| match source.name.as_str() {
            "" => {
                let first_line = source.text.trim_start_matches([' ', '#', '\n']).lines().next();
                first_line.unwrap_or_default().chars().take(TITLE_CHARACTERS).collect()
            }
            name => name.to_owned(),
        };
        if self.name.is_empty() {
            self.sources.iter().map(name).collect::<Vec<String>>().join("、")
        } else {
            self.name.clone()
        }
    }

    /// This project with other sources in place of its own.
    pub fn with_sources(&self, sources: Vec<Arc<Source>>) -> Self {
        Self { sources, ..self.clone() }
    }

    /// It takes the place of her earlier word on the same place.
    pub fn correct_chapters(&mut self, correction: Correction) {
        let corrections = Arc::make_mut(&mut self.corrections);
        corrections.retain(|earlier| earlier.anchor != correction.anchor);
        corrections.push(correction);
    }

    /// Whether it holds more than a text that the user could bring again.
    pub fn has_work(&self) -> bool {
        Self { scope: Scope::default(), ..self.with_sources(Vec::new()) } != Self::default()
    }

    /// Adds another project's texts and work. A text counts once. Where the two disagree, the later one wins,
    /// unless it is only a text.
    pub fn join(&mut self, later: Self) -> Overlap {
        let mut overlap = Overlap::default();
        if later.has_work() {
            self.settings = later.settings;
        }
        if *later.paper != Paper::default() {
            self.paper = later.paper;
        }
        if later.scope != Scope::default() {
            self.scope = later.scope;
        }
        for correction in later.corrections.iter() {
            self.correct_chapters(correction.clone());
        }
        if !later.gold.is_empty() {
            self.gold = later.gold;
        }
        if !later.name.is_empty() {
            self.name = later.name;
        }
        for source in later.sources {
            if self.sources.iter().any(|own| own.text == source.text) {
                overlap.repeated.push(source.name.clone());
            } else {
                self.sources.push(source);
            }
        }
        for (key, edit) in later.edits.0 {
            let earlier = self.edits.0.insert(key, edit.clone());
            overlap
                .overruled
                .extend(earlier.filter(|earlier| *earlier != edit).map(|earlier| earlier.spelling.clone()));
        }
        for (own, more) in [(&mut self.labels, &later.labels), (&mut self.taught, &later.taught)] {
            labels::add(Arc::make_mut(own), more.to_vec());
        }
        self.termbase = termbase::joined(&self.termbase, later.termbase.to_vec()).into();
        overlap
    }
}
