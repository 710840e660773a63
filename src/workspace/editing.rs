//! Changes to the open project.

use std::sync::Arc;

use super::{Deed, Effect, Failure, Notice, Side, TextId, Workspace};
use crate::analysis::Settings;
use crate::input::chapters::Correction;
use crate::methods::definitions::labels::{self, LabelError, Line};
use crate::work::glossary::{Change, Scope};
use crate::work::project::Project;
use crate::work::quiz::PaperChange;
use crate::work::termbase::{self, Record};

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Entries(Change),
    Settings(Settings),
    /// It only chooses what she sees, so it is no step to undo.
    Scope(Scope),
    CorrectChapters(Correction),
    ResetChapters,
    Name(String),
    Label(Vec<Line>),
    /// Of the sentence with this text.
    Unlabel(String),
    /// Retrains the definition model on the labels as they now are, or on none.
    Teach(bool),
    /// To the termbase.
    AddTerms(Vec<Record>),
    /// In place of it.
    SetTerms(Vec<Record>),
    Paper(PaperChange),
    Gold(Vec<String>),
    /// Drops all the work that came over from another project.
    StartClean,
}

impl Workspace {
    pub(super) fn edit(&mut self, text: TextId, edit: Edit) {
        let Some(work) = self.work.as_mut().filter(|work| work.text == text) else { return };
        let (mut project, mut led_to) = (Project::clone(&work.project), None);
        match &edit {
            Edit::Entries(change) => led_to = project.edits.apply(change, &work.glossary),
            Edit::Settings(settings) => project.settings = settings.clone(),
            Edit::Scope(scope) => project.scope = scope.clone(),
            Edit::CorrectChapters(correction) => project.correct_chapters(correction.clone()),
            Edit::ResetChapters => project.corrections = Arc::default(),
            Edit::Name(name) => project.name = name.trim().to_owned(),
            Edit::Label(lines) => labels::add(Arc::make_mut(&mut project.labels), lines.clone()),
            Edit::Unlabel(text) => Arc::make_mut(&mut project.labels).retain(|line| line.text != *text),
            Edit::Teach(true) if !labels::is_two_sided(&project.labels) => {
                return self.fail("", Failure::Labels(LabelError::OneSided));
            }
            Edit::Teach(true) => {
                project.taught = project.labels.clone();
                self.notices.retain(|notice| !matches!(notice, Notice::Failed { failure: Failure::Labels(_), .. }));
            }
            Edit::Teach(false) => project.taught = Arc::default(),
            Edit::AddTerms(records) => project.termbase = termbase::joined(&project.termbase, records.clone()).into(),
            Edit::SetTerms(records) => project.termbase = records.clone().into(),
            Edit::Paper(change) => {
                let paper = Arc::make_mut(&mut project.paper);
                paper.apply(change);
                if matches!(change, PaperChange::Set { .. }) {
                    paper.scope = Some(project.scope.clone());
                }
            }
            Edit::Gold(terms) => project.gold.clone_from(terms),
            Edit::StartClean => {
                project = Project::default().with_sources(project.sources);
                self.notices.retain(|notice| !matches!(notice, Notice::CarriedOver { .. }));
            }
        }
        if project != *work.project {
            let side = if matches!(edit, Edit::Paper(_)) { Side::Paper } else { Side::Glossary };
            if let Some(deed) = Deed::of(&edit, work) {
                work.history.record(side, deed, &work.project);
            }
            self.replace_project(Arc::new(project));
        }
        if let Some(key) = led_to {
            self.led_to = Some((key, self.number()));
        }
    }

    pub(super) fn replace_project(&mut self, project: Arc<Project>) {
        let Some(work) = &mut self.work else { return };
        self.notices.retain(|notice| {
            let is_of_paper = matches!(
                notice,
                Notice::NothingToAsk
                    | Notice::CannotRenew
                    | Notice::ChoiceRepeated
                    | Notice::QuestionsLeftOut(_)
                    | Notice::QuestionsStale(_)
            );
            !is_of_paper && !matches!(notice, Notice::Undone(_) | Notice::Redone(_))
        });
        let before = std::mem::replace(&mut work.project, project);
        let (old, new) = (&before.settings, &work.project.settings);
        if before.scope != work.project.scope {
            work.rejoin();
        } else if (old.definition_threshold, old.size) != (new.definition_threshold, new.size)
            || !work.termbase.is_of(&work.project.termbase)
        {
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
