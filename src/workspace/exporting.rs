//! Exports. Each takes its own copy of what is on screen, and its name, at the moment that it is asked for.

use std::sync::Arc;

use super::{Effect, Failure, Notice, Work, Workspace};
use crate::export::{self, Choices, Format, Language, Order};
use crate::work::project::Project;

#[derive(Default)]
pub(super) struct Exports(Vec<(u32, Arc<Order>)>);

impl Workspace {
    /// The formats that are being written.
    pub fn exporting(&self) -> Vec<Format> {
        self.exports.0.iter().map(|(_, order)| order.choices.format).collect()
    }

    pub(super) fn export(&mut self, choices: Choices) {
        let is_whole = |work: &&Work| choices.format != Format::Json || work.analysis.mentions.is_some();
        let Some(work) = self.work.as_ref().filter(is_whole) else { return };
        let order = Arc::new(Order::new(choices, &work.project, &work.corpus, &work.analysis, &work.glossary));
        let number = self.number();
        self.exports.0.push((number, order.clone()));
        self.effects.push(Effect::Export(number, order));
    }

    pub(super) fn exported(&mut self, number: u32, written: Result<(Vec<u8>, bool), Failure>) {
        let Some(at) = self.exports.0.iter().position(|(own, _)| *own == number) else { return };
        let (_, order) = self.exports.0.remove(at);
        match written {
            Ok((bytes, without_index)) => {
                let media_type = order.choices.format.file_type().1;
                self.effects.push(Effect::Download { name: order.file_name(), media_type, bytes });
                if without_index {
                    self.tell(Notice::ExportedWithoutIndex);
                }
            }
            Err(failure) => self.fail(&order.file_name(), failure),
        }
    }

    pub(super) fn export_project(&mut self, language: Language) {
        let file = self.work.as_ref().map(|work| project_file(export::title(&work.project, language), &work.project));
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
