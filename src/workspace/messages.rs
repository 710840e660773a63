//! What goes into the workspace, and what comes out.

use std::sync::Arc;

use super::{
    AnalysisId, Cached, ChosenFile, Contents, Edit, Failure, Notice, Placement, Reading, Saved, Side, Slot, Summary,
    TextId,
};
use crate::analysis::reading::PackedReading;
use crate::analysis::{Analysis, Inputs, Located, Stage, Survey};
use crate::export::{Choices, Order};
use crate::input::Source;
use crate::messages::Language;
use crate::text::Key;
use crate::work::project::Project;

/// What the user does, and then how each [`Effect`] ends.
#[derive(Clone, Debug)]
pub enum Action {
    /// `last` is the project that was open before.
    Start {
        last: Option<String>,
    },
    Paste(String),
    Choose {
        files: Vec<ChosenFile>,
        placement: Placement,
    },
    /// Leaves the project only the texts at these places, in this order.
    KeepSources(TextId, Vec<usize>),
    OpenSaved(String),
    NewText,
    Delete(String),
    Cancel,
    /// Takes up again the analysis, the close reading and the saves that have failed.
    Retry,
    /// Repeats the one thing whose failure this notice tells of.
    TryAgain(Notice),
    /// It names its text, so that a box which loses the focus as another text arrives cannot edit that one.
    Edit(TextId, Edit),
    /// Leads the review to an entry.
    Point(Key),
    /// She is looking at the text at this offset, so its chapter is the next to be read closely.
    See(u32),
    /// She has left a box or let go of a slider, so her next edit is a step of undo by itself.
    EndStep,
    Undo(Side),
    Redo(Side),
    Export(Choices),
    ExportProject {
        language: Language,
    },
    /// Gives a project file for each project that the store would not take.
    ExportUnsaved,
    ListProjects,
    Tell(Notice),
    Dismiss(Notice),

    FileRead {
        job: u32,
        contents: Result<Contents, Failure>,
    },
    /// `None` if the store has no such project.
    Loaded {
        job: u32,
        saved: Result<Option<Box<Saved>>, Failure>,
    },
    Progress(AnalysisId, Stage),
    FirstChapter(AnalysisId, Arc<Analysis>),
    Analysed(AnalysisId, Result<Arc<Analysis>, Failure>),
    ReadingProgress(AnalysisId, Reading),
    ReadClosely(AnalysisId, Result<(Arc<Analysis>, Vec<PackedReading>), Failure>),
    Surveyed(AnalysisId, Result<Arc<Survey>, Failure>),
    Located(AnalysisId, Result<Located, Failure>),
    /// The engine has died, and the next request will start another.
    EngineLost,
    /// The file, and whether its related terms had to do without the index.
    Exported(u32, Result<(Vec<u8>, bool), Failure>),
    /// The slot as it now is, or `None` if another tab has changed it and nothing was written.
    Stored(TextId, Result<Option<Slot>, Failure>),
    /// Ends a deletion or a retirement.
    Deleted(String, Result<(), Failure>),
    Listed(Result<Vec<Summary>, Failure>),
}

#[derive(Clone, Debug)]
pub enum Effect {
    ReadFile {
        job: u32,
        file: ChosenFile,
    },
    Load {
        job: u32,
        id: String,
    },
    /// With no sources, the engine has the text already. With them comes what has been read, which may be of its chapters.
    Analyse {
        analysis_id: AnalysisId,
        sources: Option<Vec<Arc<Source>>>,
        readings: Vec<PackedReading>,
        inputs: Inputs,
    },
    /// The chapters at these places.
    ReadClosely(AnalysisId, Vec<usize>),
    Survey(AnalysisId),
    Locate(AnalysisId, Vec<Key>),
    /// Ends whatever the engine is doing. Each request under way then fails with [`Failure::Cancelled`].
    StopEngine,
    Export(u32, Arc<Order>),
    Download {
        name: String,
        media_type: &'static str,
        bytes: Vec<u8>,
    },
    Store {
        text: TextId,
        slot: Slot,
        project: Arc<Project>,
    },
    /// For the project of this id.
    Cache(String, Cached),
    Delete(String),
    /// Deletes a project that a later version has wholly taken over, unless another tab has changed it since.
    Retire(Slot),
    List,
    /// The project to open at the next visit. Empty for none.
    Remember(String),
    /// Asks the browser not to clear the store, and tells [`Notice::NotPersistent`] if it refuses.
    AskToPersist,
}
