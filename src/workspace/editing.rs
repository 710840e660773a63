//! Changes to the open project, and undoing them.

use std::sync::Arc;

use super::{Effect, Failure, Notice, TextId, Work, Workspace};
use crate::analysis::Settings;
use crate::methods::definitions::labels::{self, LabelError, Line};
use crate::work::glossary::Change;
use crate::work::project::Project;
use crate::work::quiz::Paper;
use crate::work::termbase::{self, Record};

type Steps = Vec<Arc<Project>>;

const MOST_UNDONE: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Entries(Change),
    Settings(Settings),
    Name(String),
    Label(Vec<Line>),
    /// Of the sentence with this text.
    Unlabel(String),
    /// Puts the labels as they now are to use, or none.
    Teach(bool),
    /// To the termbase.
    AddTerms(Vec<Record>),
    DropTerms,
    Paper(Paper),
    Gold(Vec<String>),
    /// Drops all the work that came over from another project.
    StartClean,
}

impl Edit {
    /// A run of keystrokes in one box, or one drag of a slider, is one step of undo.
    fn continues(&self, last: &Self) -> bool {
        match (self, last) {
            (Self::Entries(change), Self::Entries(last)) => change.continues(last),
            (Self::Settings(now), Self::Settings(last)) => {
                let Settings { definition_threshold, rules, size, .. } = *last;
                Settings { definition_threshold, rules, size, ..now.clone() } == *last
            }
            (Self::Paper(now), Self::Paper(last)) => {
                let answers = |paper: &Paper| {
                    paper
                        .items
                        .iter()
                        .map(|item| item.question.choices.concat() + &item.question.answer)
                        .collect::<Vec<_>>()
                };
                answers(now) == answers(last)
            }
            (Self::Name(_), Self::Name(_)) => true,
            _ => false,
        }
    }
}

#[derive(Default)]
pub(super) struct History {
    past: Vec<Arc<Project>>,
    future: Vec<Arc<Project>>,
    last: Option<Edit>,
}

impl Work {
    pub fn can_undo(&self) -> bool {
        !self.history.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.history.future.is_empty()
    }
}

impl Workspace {
    pub(super) fn edit(&mut self, text: TextId, edit: Edit) {
        let Some(work) = self.work.as_mut().filter(|work| work.text == text) else { return };
        let (mut project, mut led_to) = (Project::clone(&work.project), None);
        match &edit {
            Edit::Entries(change) => led_to = project.edits.apply(change, &work.glossary),
            Edit::Settings(settings) => project.settings = settings.clone(),
            Edit::Name(name) => project.name = name.trim().to_owned(),
            Edit::Label(lines) => labels::add(Arc::make_mut(&mut project.labels), lines.clone()),
            Edit::Unlabel(text) => Arc::make_mut(&mut project.labels).retain(|line| line.text != *text),
            Edit::Teach(true) if !labels::is_two_sided(&project.labels) => {
                return self.fail("", Failure::Labels(LabelError::OneSided));
            }
            Edit::Teach(true) => project.taught = project.labels.clone(),
            Edit::Teach(false) => project.taught = Arc::default(),
            Edit::AddTerms(records) => project.termbase = termbase::joined(&project.termbase, records.clone()).into(),
            Edit::DropTerms => project.termbase = Arc::default(),
            Edit::Paper(paper) => project.paper = Arc::new(paper.clone()),
            Edit::Gold(terms) => project.gold.clone_from(terms),
            Edit::StartClean => {
                project = Project::default().with_sources(project.sources);
                self.notices.retain(|notice| !matches!(notice, Notice::CarriedOver { .. }));
            }
        }
        if project != *work.project {
            let history = &mut work.history;
            if !history.last.as_ref().is_some_and(|last| edit.continues(last)) {
                history.past.drain(..history.past.len().saturating_sub(MOST_UNDONE));
                history.past.push(work.project.clone());
            }
            (history.future, history.last) = (Vec::new(), Some(edit));
            self.replace_project(Arc::new(project));
        }
        if let Some(key) = led_to {
            self.notices.retain(|notice| !matches!(notice, Notice::NoSuchEntry(_)));
            self.led_to = Some((key, self.number()));
        }
    }

    pub(super) fn undo(&mut self) {
        self.step(|history| (&mut history.past, &mut history.future));
    }

    pub(super) fn redo(&mut self) {
        self.step(|history| (&mut history.future, &mut history.past));
    }

    fn step(&mut self, stacks: fn(&mut History) -> (&mut Steps, &mut Steps)) {
        let Some(work) = &mut self.work else { return };
        work.history.last = None;
        let (from, to) = stacks(&mut work.history);
        if let Some(project) = from.pop() {
            to.push(work.project.clone());
            self.replace_project(project);
        }
    }

    fn replace_project(&mut self, project: Arc<Project>) {
        let Some(work) = &mut self.work else { return };
        let before = std::mem::replace(&mut work.project, project);
        let (old, new) = (&before.settings, &work.project.settings);
        if (old.definition_threshold, old.size) != (new.definition_threshold, new.size) {
            work.rebase();
        } else if before.edits != work.project.edits {
            work.rebuild();
        }
        if before.inputs() != work.project.inputs() {
            self.engine.unstick();
        }
        self.saves.update(work.text, work.project.clone());
        if !std::mem::replace(&mut self.saves.asked_to_persist, true) {
            self.effects.push(Effect::AskToPersist);
        }
    }
}
