//! Undo and redo. Each step knows what it was, so that the page can say what it takes back.

use std::sync::Arc;

use super::{Edit, Notice, Work, Workspace};
use crate::analysis::Settings;
use crate::text::Key;
use crate::work::glossary::{Change, Glossary, Status};
use crate::work::project::Project;
use crate::work::quiz::{Kind, PaperChange, QuestionChange};

const MOST_UNDONE: usize = 200;

/// The paper has a history of its own, so that undoing there never touches the glossary, nor the other way round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Glossary,
    Paper,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DeedKind {
    Judge(Status),
    Add,
    Rename,
    DropVariant,
    TypeGloss,
    PickGloss,
    TypeDefinition,
    PickDefinition,
    Merge,
    Split,
    Link,
    Unlink,
    Threshold,
    Size,
    Support,
    Confidence,
    Settings,
    Title,
    Chapters,
    Labels,
    Teach,
    Termbase,
    Gold,
    StartClean,
    SetPaper,
    PaperTitle,
    AddQuestion,
    Count(Kind),
    Marks(Kind),
    DropQuestion,
    MoveQuestion,
    Reword,
    SwapChoice,
    TypeAnswer,
    ChangeKey,
    RenewQuestion,
    KeepQuestion,
}

/// What one step of the history did.
#[derive(Clone, Debug, PartialEq)]
pub struct Deed {
    pub kind: DeedKind,
    /// The terms that it was done to, or the question's number.
    pub subjects: Vec<String>,
}

fn of_entries(change: &Change, shown: &Glossary) -> Deed {
    let (kind, keys): (_, Vec<&Key>) = match change {
        Change::Add(name) => return Deed { kind: DeedKind::Add, subjects: vec![name.trim().to_owned()] },
        Change::Judge(keys, status) => (DeedKind::Judge(*status), keys.iter().collect()),
        Change::Rename(key, _) => (DeedKind::Rename, vec![key]),
        Change::DropVariant(key, _) => (DeedKind::DropVariant, vec![key]),
        Change::TypeGloss(key, _) => (DeedKind::TypeGloss, vec![key]),
        Change::PickGloss(key, _) => (DeedKind::PickGloss, vec![key]),
        Change::TypeDefinition(key, _) => (DeedKind::TypeDefinition, vec![key]),
        Change::PickDefinition(key, _) => (DeedKind::PickDefinition, vec![key]),
        Change::Merge { from, into } => (DeedKind::Merge, vec![from, into]),
        Change::Split { from, .. } => (DeedKind::Split, vec![from]),
        Change::Link { from, to, .. } => (DeedKind::Link, vec![from, to]),
        Change::Unlink(one, _, other) => (DeedKind::Unlink, vec![one, other]),
        Change::Move { term, to: Some(to), .. } => (DeedKind::Link, vec![term, to]),
        Change::Move { term, from, .. } => (DeedKind::Unlink, [term].into_iter().chain(from).collect()),
    };
    let keys: rustc_hash::FxHashSet<&Key> = keys.into_iter().collect();
    let entries = shown.entries.iter().filter(|entry| keys.contains(&entry.key));
    Deed { kind, subjects: entries.map(|entry| entry.term.clone()).collect() }
}

fn of_settings(now: &Settings, before: &Settings) -> DeedKind {
    if now.definition_threshold != before.definition_threshold {
        DeedKind::Threshold
    } else if now.size != before.size {
        DeedKind::Size
    } else if now.rules.support != before.rules.support {
        DeedKind::Support
    } else if now.rules.confidence != before.rules.confidence {
        DeedKind::Confidence
    } else {
        DeedKind::Settings
    }
}

impl Deed {
    /// What `edit` is about to do to the work. `None` if it is no step of the history.
    pub(super) fn of(edit: &Edit, work: &Work) -> Option<Self> {
        let kind = match edit {
            Edit::Entries(change) => return Some(of_entries(change, &work.glossary)),
            Edit::Scope(_) => return None,
            Edit::CorrectChapters(_) | Edit::ResetChapters => DeedKind::Chapters,
            Edit::Paper(PaperChange::Question(at, change)) => {
                let kind = match change {
                    QuestionChange::Drop => DeedKind::DropQuestion,
                    QuestionChange::ExchangeWith(_) => DeedKind::MoveQuestion,
                    QuestionChange::Reword(_) => DeedKind::Reword,
                    QuestionChange::Swap(_) | QuestionChange::Claim(_) | QuestionChange::TypeChoice(..) => {
                        DeedKind::SwapChoice
                    }
                    QuestionChange::Answer(_) => DeedKind::TypeAnswer,
                    QuestionChange::MarkRight(_) | QuestionChange::Verdict(_) => DeedKind::ChangeKey,
                    QuestionChange::Renew(_) => DeedKind::RenewQuestion,
                    QuestionChange::Keep(_) => DeedKind::KeepQuestion,
                };
                return Some(Self { kind, subjects: vec![(at + 1).to_string()] });
            }
            Edit::Paper(PaperChange::Set { .. }) => DeedKind::SetPaper,
            Edit::Paper(PaperChange::Title(_)) => DeedKind::PaperTitle,
            Edit::Paper(PaperChange::Add(_)) => DeedKind::AddQuestion,
            Edit::Paper(PaperChange::Count(kind, _)) => DeedKind::Count(*kind),
            Edit::Paper(PaperChange::Marks(kind, _)) => DeedKind::Marks(*kind),
            Edit::Settings(settings) => of_settings(settings, &work.project.settings),
            Edit::Name(_) => DeedKind::Title,
            Edit::Label(_) | Edit::Unlabel(_) => DeedKind::Labels,
            Edit::Teach(_) => DeedKind::Teach,
            Edit::AddTerms(_) | Edit::SetTerms(_) => DeedKind::Termbase,
            Edit::Gold(_) => DeedKind::Gold,
            Edit::StartClean => DeedKind::StartClean,
        };
        Some(Self { kind, subjects: Vec::new() })
    }

    /// Whether it comes as a run of keystrokes in one box, or as one drag of a slider.
    fn is_continuous(&self) -> bool {
        use DeedKind::*;
        matches!(
            self.kind,
            TypeGloss
                | TypeDefinition
                | Title
                | PaperTitle
                | TypeAnswer
                | Reword
                | Count(_)
                | Marks(_)
                | Threshold
                | Size
                | Support
                | Confidence
        )
    }
}

struct Step {
    deed: Deed,
    /// The project on the far side of it.
    project: Arc<Project>,
}

#[derive(Default)]
struct Steps {
    past: Vec<Step>,
    future: Vec<Step>,
}

#[derive(Default)]
pub(super) struct History {
    /// By [`Side`].
    sides: [Steps; 2],
    /// The deed of the last step, while more of the same would be a part of that step.
    open: Option<Deed>,
}

impl History {
    pub fn record(&mut self, side: Side, deed: Deed, before: &Arc<Project>) {
        let steps = &mut self.sides[side as usize];
        if self.open.as_ref() != Some(&deed) {
            steps.past.drain(..steps.past.len().saturating_sub(MOST_UNDONE));
            steps.past.push(Step { deed: deed.clone(), project: before.clone() });
        }
        steps.future.clear();
        self.open = Some(deed).filter(Deed::is_continuous);
    }
}

impl Work {
    /// What undo would take back, and what redo would do again.
    pub fn next_steps(&self, side: Side) -> [Option<Deed>; 2] {
        let Steps { past, future } = &self.history.sides[side as usize];
        [past, future].map(|steps| steps.last().map(|step| step.deed.clone()))
    }
}

impl Workspace {
    pub(super) fn end_step(&mut self) {
        if let Some(work) = &mut self.work {
            work.history.open = None;
        }
    }

    pub(super) fn undo(&mut self, side: Side) {
        self.take_step(side, |steps| [&mut steps.past, &mut steps.future], Notice::Undone);
    }

    pub(super) fn redo(&mut self, side: Side) {
        self.take_step(side, |steps| [&mut steps.future, &mut steps.past], Notice::Redone);
    }

    fn take_step(&mut self, side: Side, stacks: fn(&mut Steps) -> [&mut Vec<Step>; 2], notice: fn(Deed) -> Notice) {
        self.end_step();
        let Some(work) = &mut self.work else { return };
        let [from, to] = stacks(&mut work.history.sides[side as usize]);
        let Some(Step { deed, project }) = from.pop() else { return };
        to.push(Step { deed: deed.clone(), project: work.project.clone() });
        let restored = match side {
            Side::Paper => Project { paper: project.paper.clone(), ..Project::clone(&work.project) },
            Side::Glossary if deed.kind == DeedKind::StartClean => Project::clone(&project),
            Side::Glossary => Project { paper: work.project.paper.clone(), ..Project::clone(&project) },
        };
        let scope = work.project.scope.clone();
        self.replace_project(Arc::new(Project { scope, ..restored }));
        self.tell(notice(deed));
    }
}
