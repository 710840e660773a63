//! Exports. Each takes its own copy of what is on screen, and its name, at the moment that it is asked for.

use std::sync::Arc;

use super::{Effect, Failure, Notice, Work, Workspace};
use crate::export::{self, Choices, Format, Order};
use crate::messages::Language;
use crate::work::project::Project;

/// One that is being written.
pub(super) struct Export {
    number: u32,
    order: Arc<Order>,
    is_draft: bool,
}

impl Workspace {
    /// The formats that are being written.
    pub fn exporting(&self) -> Vec<Format> {
        self.exports.iter().map(|export| export.order.choices.format).collect()
    }

    pub(super) fn export(&mut self, choices: Choices) {
        let is_whole = |work: &&Work| !choices.format.needs_survey() || work.analysis.survey.is_some();
        let Some(work) = self.work.as_ref().filter(is_whole) else { return };
        let order = Arc::new(Order::new(choices, &work.project, &work.corpus, &work.analysis, &work.glossary));
        let (is_draft, number) = (work.is_draft(), self.number());
        self.exports.push(Export { number, order: order.clone(), is_draft });
        self.effects.push(Effect::Export(number, order));
    }

    pub(super) fn exported(&mut self, number: u32, written: Result<(Vec<u8>, bool), Failure>) {
        let Some(Export { order, is_draft, .. }) = self.exports.extract_if(.., |export| export.number == number).next()
        else {
            return;
        };
        let (name, choices) = (order.file_name(), order.choices);
        // What was said of an earlier export is no longer news.
        self.notices.retain(|notice| match notice {
            Notice::NotExported { name: earlier, .. } => *earlier != name,
            Notice::ExportedWithoutIndex
            | Notice::ExportedDraft
            | Notice::FiguresLeftOut(_)
            | Notice::QuestionsLeftOut(_)
            | Notice::QuestionsStale(_) => false,
            _ => true,
        });
        match written {
            Ok((bytes, without_index)) => {
                self.effects.push(Effect::Download { name, media_type: choices.format.file_type().1, bytes });
                if without_index {
                    self.tell(Notice::ExportedWithoutIndex);
                }
                if order.standings.left_out() > 0 {
                    self.tell(Notice::QuestionsLeftOut(order.standings.left_out()));
                }
                if order.standings.stale() > 0 {
                    self.tell(Notice::QuestionsStale(order.standings.stale()));
                }
                if is_draft {
                    self.tell(Notice::ExportedDraft);
                }
            }
            Err(failure) => self.tell(Notice::NotExported { name, choices, failure }),
        }
    }

    pub(super) fn export_project(&mut self, language: Language) {
        let file = self.work.as_ref().map(|work| {
            project_file(export::title(&work.project, language.in_script(work.analysis.is_traditional)), &work.project)
        });
        self.effects.extend(file);
    }

    pub(super) fn export_unsaved(&mut self) {
        self.effects.extend(self.saves.refused().map(|project| project_file(project.title(), project)));
    }
}

fn project_file(title: String, project: &Project) -> Effect {
    let bytes = project.to_json().into_bytes();
    Effect::Download { name: title + Project::EXTENSION, media_type: "application/octet-stream", bytes }
}
