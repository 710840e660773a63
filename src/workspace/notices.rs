//! What the user is told, and what can go wrong.

use serde::{Deserialize, Serialize};

use super::{ChosenFile, Deed, Placement, Workspace};
use crate::export::Choices;
use crate::input::InputError;
use crate::methods::definitions::labels::LabelError;
use crate::wiki::IndexError;
use crate::work::import::TermbaseError;
use crate::work::project::ProjectError;

/// A message for the user.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// `subject` is the name of the file at fault, if any.
    Failed {
        subject: String,
        failure: Failure,
    },
    /// All the files of one choice that could not be read, and where they should go if they yet can be.
    Unread {
        files: Vec<(ChosenFile, Failure)>,
        placement: Placement,
    },
    NotExported {
        name: String,
        choices: Choices,
        failure: Failure,
    },
    NothingPasted,
    NothingToAsk,
    CannotRenew,
    ChoiceRepeated,
    /// How many questions of an exported paper are not in it, and how many are though their entries have changed.
    QuestionsLeftOut(usize),
    QuestionsStale(usize),
    Undone(Deed),
    Redone(Deed),
    /// The new text revises the project of this title, and has taken over its work.
    CarriedOver {
        from: String,
        edits: usize,
    },
    /// The files whose texts the project had already.
    AlreadyThere(Vec<String>),
    /// The files of the project that have given way to revisions of them.
    Replaced(Vec<String>),
    /// The terms that two joined projects had each edited in its own way.
    Overruled(Vec<String>),
    SavedAsCopy,
    NotPersistent,
    ExportedWithoutIndex,
    ExportedDraft,
    /// Of an edition, with how many.
    FiguresLeftOut(usize),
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
    Ocr,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Failure {
    Input(InputError),
    Labels(LabelError),
    Termbase(TermbaseError),
    Project(ProjectError),
    Index(IndexError),
    NotLoaded(Part),
    /// The site was built without the models for OCR.
    NoOcr,
    /// She stopped a scan before any of its pages was read.
    Stopped,
    Crashed(String),
    /// It was stopped on purpose, or was about a text that the engine no longer has.
    Cancelled,
    /// The browser would not store something.
    Storage(String),
}

impl Failure {
    /// Whether the same request may succeed another time.
    pub fn may_pass(&self) -> bool {
        matches!(self, Self::NotLoaded(_) | Self::Crashed(_) | Self::Index(_) | Self::Cancelled | Self::Stopped)
    }
}

impl Notice {
    /// Whether [`super::Action::TryAgain`] can do anything about it.
    pub fn can_try_again(&self) -> bool {
        match self {
            Self::Unread { files, .. } => files.iter().any(|(_, failure)| failure.may_pass()),
            Self::NotExported { failure, .. } => failure.may_pass(),
            _ => false,
        }
    }
}

impl Workspace {
    pub(super) fn tell(&mut self, notice: Notice) {
        self.notices.retain(|other| *other != notice);
        self.notices.push(notice);
    }

    /// `subject` is the name of the file at fault, if any.
    pub(super) fn fail(&mut self, subject: &str, failure: Failure) {
        if failure != Failure::Cancelled {
            self.tell(Notice::Failed { subject: subject.to_owned(), failure });
        }
    }

    /// Does again what the notice says has failed. The notice goes, and comes back if that fails too.
    pub(super) fn try_again(&mut self, notice: Notice) {
        if self.notices.extract_if(.., |told| *told == notice).count() == 0 {
            return;
        }
        match notice {
            Notice::Unread { files, placement } => {
                let passing = files.into_iter().filter(|(_, failure)| failure.may_pass());
                self.choose(passing.map(|(file, _)| file).collect(), placement);
            }
            Notice::NotExported { choices, .. } => self.export(choices),
            _ => {}
        }
    }
}
