//! What goes into the workspace, and what comes out.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{AnalysisId, ChosenFile, Contents, Edit, Reading, Saved, Slot, Summary, TextId};
use crate::analysis::{Analysis, Inputs, Mention, Stage};
use crate::export::{Choices, Language, Order};
use crate::input::{InputError, Source};
use crate::methods::definitions::labels::LabelError;
use crate::text::Key;
use crate::wiki::IndexError;
use crate::work::glossary::Located;
use crate::work::project::{Project, ProjectError};

/// What the user does, and then how each [`Effect`] ends.
#[derive(Clone, Debug)]
pub enum Action {
    /// `last` is the project that was open before.
    Start {
        last: Option<String>,
    },
    Paste(String),
    /// With `add`, the files join the open project's.
    Choose {
        files: Vec<ChosenFile>,
        add: bool,
    },
    OpenSaved(String),
    NewText,
    Delete(String),
    Cancel,
    Retry,
    /// It names its text, so that a box which loses the focus as another text arrives cannot edit that one.
    Edit(TextId, Edit),
    /// Leads the review to an entry.
    Point(Key),
    Undo,
    Redo,
    Handling(bool),
    ShowReading,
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
        saved: Result<Option<Saved>, Failure>,
    },
    Progress(AnalysisId, Stage),
    Analysed(AnalysisId, Result<Arc<Analysis>, Failure>),
    ReadingProgress(AnalysisId, Reading),
    ReadClosely(AnalysisId, Result<Arc<Analysis>, Failure>),
    ChainsResolved(AnalysisId, Result<Vec<Mention>, Failure>),
    Located(AnalysisId, Result<Located, Failure>),
    /// The engine has died, and the next request will start another.
    EngineLost,
    /// The file, and whether its related terms had to do without the index.
    Exported(u32, Result<(Vec<u8>, bool), Failure>),
    /// The slot as it now is, or `None` if another tab has changed it and nothing was written.
    Stored(TextId, Result<Option<Slot>, Failure>),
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
    /// With no sources, the engine has the text already.
    Analyse {
        analysis_id: AnalysisId,
        sources: Option<Vec<Arc<Source>>>,
        inputs: Inputs,
    },
    ReadClosely(AnalysisId),
    /// Finds the chains that a long text's draft did not wait for.
    ResolveChains(AnalysisId),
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
    /// Keeps an analysis beside its project, so that the project opens at once. Losing it loses no work.
    Cache {
        id: String,
        inputs: Inputs,
        analysis: Arc<Analysis>,
    },
    Delete(String),
    List,
    /// The project to open at the next visit. Empty for none.
    Remember(String),
    /// Asks the browser not to clear the store, and tells [`Notice::NotPersistent`] if it refuses.
    AskToPersist,
}

/// A message for the user.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// `subject` is the name of the file at fault, if any.
    Failed {
        subject: String,
        failure: Failure,
    },
    NothingPasted,
    NothingToAsk,
    NoSuchEntry(String),
    /// The new text revises the project of this title, and has taken over its work.
    CarriedOver {
        from: String,
        edits: usize,
    },
    AlreadyThere(String),
    /// The terms that two joined projects had each edited in its own way.
    Overruled(Vec<String>),
    SavedAsCopy,
    NotPersistent,
    ExportedWithoutIndex,
    DownloadCutOff,
}

/// What is fetched apart from the page.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Part {
    Engine,
    Pdf,
    English,
    Xlsx,
    Reader,
    Index,
    Tools,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Failure {
    Input(InputError),
    Labels(LabelError),
    Termbase(crate::work::termbase::TermbaseError),
    Project(ProjectError),
    Index(IndexError),
    NotLoaded(Part),
    Crashed(String),
    /// It was stopped on purpose, or was about a text that the engine no longer has.
    Cancelled,
    /// The browser would not store something.
    Storage(String),
}
