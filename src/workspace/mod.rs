//! The user's work as a state machine: an [`Action`] goes in, and [`Effect`]s come out. Nothing here touches a
//! browser. Whoever carries out an effect reports how it ended with another action, in any order.
//!
//! It keeps five rules:
//!
//! 1. Everything shown or exported belongs to the text on screen.
//! 2. What she accepted stays as she saw it.
//! 3. No work is dropped without a word.
//! 4. A part that is missing or stalls costs only that part.
//! 5. A term is found wherever it stands, and only there.

mod analysing;
mod editing;
mod exporting;
mod history;
mod intake;
mod messages;
mod notices;
mod reading;
mod saves;
mod sources;

use std::sync::Arc;

pub use analysing::{AnalysisId, Busy, Preview};
pub use editing::Edit;
pub use history::{Deed, DeedKind, Side};
pub use intake::{ChosenFile, Contents};
pub use messages::{Action, Effect};
pub use notices::{Failure, Notice, Part};
pub use reading::Reading;
pub use saves::{Cached, SaveState, Saved, Slot, Summary};
pub use sources::Placement;

use self::analysing::Engine;
use self::exporting::Export;
use self::history::History;
use self::intake::Job;
use self::saves::Saves;
use crate::analysis::reading::PackedReading;
use crate::analysis::{Analysis, Inputs, Joined, Located};
use crate::input::Corpus;
use crate::text::Key;
use crate::work::glossary::{Base, Coverage, Glossary};
use crate::work::project::Project;
use crate::work::termbase::Keyed;

/// Names a project for as long as this tab has it. Other sources make another project.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub struct TextId(u32);

/// The project on screen.
pub struct Work {
    pub text: TextId,
    pub project: Arc<Project>,
    pub corpus: Arc<Corpus>,
    pub analysis: Arc<Analysis>,
    pub glossary: Arc<Glossary>,
    pub reading: Reading,
    /// The places of the chapters that the reading is at, or was last.
    pub being_read: Vec<usize>,
    /// An offset in the part of the text that she is looking at.
    in_sight: u32,
    /// What the analysis was made with. The project's settings may be ahead of it.
    analysed_with: Inputs,
    coverage: Coverage,
    /// The chapters' concepts, as the scope has them.
    pub joined: Joined,
    termbase: Keyed,
    base: Base,
    located: Located,
    history: History,
}

impl Work {
    /// It has no entries until [`Self::rejoin`].
    fn new(text: TextId, project: Arc<Project>, corpus: Arc<Corpus>, inputs: Inputs, analysis: Arc<Analysis>) -> Self {
        Self {
            text,
            project,
            corpus,
            analysis,
            glossary: Arc::default(),
            reading: Reading::Due,
            being_read: Vec::new(),
            in_sight: 0,
            analysed_with: inputs,
            coverage: Default::default(),
            joined: Default::default(),
            termbase: Default::default(),
            base: Default::default(),
            located: Default::default(),
            history: Default::default(),
        }
    }

    /// Whether the close reading, or a search of the text for her terms, has yet to change the scope's entries.
    pub fn is_draft(&self) -> bool {
        self.analysis.unread().any(|at| self.coverage.is_chosen[at]) || self.is_locating()
    }

    /// Whether the text has yet to be searched for the termbase's terms.
    pub fn is_locating(&self) -> bool {
        !self.base.unlocated.is_empty()
    }

    fn rebuild(&mut self) {
        self.glossary = Arc::new(Glossary::new(&self.base, &self.project.edits, &self.located));
    }

    fn rebase(&mut self) {
        if !self.termbase.is_of(&self.project.termbase) {
            self.termbase = Keyed::new(&self.project.termbase);
        }
        self.base =
            Base::new(&self.joined, self.coverage.clone(), &self.project.settings, &self.termbase, &self.located);
        self.rebuild();
    }

    fn rejoin(&mut self) {
        self.coverage = self.project.scope.coverage(&self.corpus, &self.analysis.chapters);
        self.joined = self.analysis.joined(&self.coverage.is_chosen);
        self.rebase();
    }
}

pub struct Workspace {
    pub work: Option<Work>,
    pub notices: Vec<Notice>,
    /// The entry that a change has led to, and how many changes have led anywhere, so that a view can follow.
    pub led_to: Option<(Key, u32)>,

    job: Option<Job>,
    engine: Engine,
    /// Those of the text on screen, and of one on its way. A revised text takes over those that still fit.
    readings: Vec<PackedReading>,
    saves: Saves,
    exports: Vec<Export>,
    /// Numbers the texts, jobs and requests.
    issued: u32,
    effects: Vec<Effect>,
}

impl Workspace {
    /// `tab` tells this tab's new projects from any other's.
    pub fn new(tab: String) -> Self {
        Self {
            work: None,
            notices: Vec::new(),
            led_to: None,

            job: None,
            engine: Engine::default(),
            readings: Vec::new(),
            saves: Saves::new(tab),
            exports: Vec::new(),
            issued: 0,
            effects: Vec::new(),
        }
    }

    pub fn act(&mut self, action: Action) -> Vec<Effect> {
        match action {
            Action::Start { last } => self.start(last),
            Action::Paste(text) => self.paste(&text),
            Action::Choose { files, placement } => self.choose(files, placement),
            Action::KeepSources(text, kept) => self.keep_sources(text, &kept),
            Action::OpenSaved(id) => self.open_saved(id),
            Action::NewText => self.close(),
            Action::Delete(id) => self.delete(&id),
            Action::Cancel => self.cancel(),
            Action::Retry => self.retry(),
            Action::TryAgain(notice) => self.try_again(notice),
            Action::Edit(text, edit) => self.edit(text, edit),
            Action::Point(key) => self.led_to = Some((key, self.number())),
            Action::See(offset) => self.see(offset),
            Action::EndStep => self.end_step(),
            Action::Undo(side) => self.undo(side),
            Action::Redo(side) => self.redo(side),
            Action::Export(choices) => self.export(choices),
            Action::ExportProject { language } => self.export_project(language),
            Action::ExportUnsaved => self.export_unsaved(),
            Action::ListProjects => self.effects.push(Effect::List),
            Action::Tell(notice) => self.tell(notice),
            Action::Dismiss(notice) => self.notices.retain(|other| *other != notice),
            Action::FileRead { job, contents } => self.file_read(job, contents),
            Action::Loaded { job, saved } => self.loaded(job, saved),
            Action::Progress(analysis_id, stage) => self.progress(analysis_id, stage),
            Action::FirstChapter(analysis_id, analysis) => self.foresee(analysis_id, analysis),
            Action::Analysed(analysis_id, analysis) => self.analysed(analysis_id, analysis),
            Action::ReadingProgress(analysis_id, reading) => self.reading_progress(analysis_id, reading),
            Action::ReadClosely(analysis_id, read) => self.read_closely(analysis_id, read),
            Action::Surveyed(analysis_id, survey) => self.surveyed(analysis_id, survey),
            Action::Located(analysis_id, located) => self.located(analysis_id, located),
            Action::EngineLost => self.engine_lost(),
            Action::Exported(number, written) => self.exported(number, written),
            Action::Stored(text, outcome) => self.stored(text, outcome),
            Action::Deleted(id, outcome) => self.deleted(&id, outcome),
            Action::Listed(projects) => self.listed(projects),
        }
        self.pursue_job();
        self.pursue_analysis();
        self.pursue_saves();
        std::mem::take(&mut self.effects)
    }

    fn number(&mut self) -> u32 {
        self.issued += 1;
        self.issued
    }
}
