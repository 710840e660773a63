//! Keeps the store up with every project that this tab holds. A project is let go only once the store has it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Effect, Failure, Notice, TextId, Workspace};
use crate::analysis::reading::PackedReading;
use crate::analysis::{Analysis, Inputs};
use crate::work::project::Project;

/// Where a project is stored, and which revision of it this tab last saw there: 0 if it is not stored yet.
#[derive(Clone, Debug, PartialEq)]
pub struct Slot {
    pub id: String,
    pub revision: u32,
    /// From 1. A project that takes over the work of another, on a revised text, is its next version.
    pub version: u32,
}

/// What is kept beside a project, so that it opens at once and is not read again. Losing it loses no work.
#[derive(Clone, Debug)]
pub struct Cached {
    pub inputs: Inputs,
    pub analysis: Arc<Analysis>,
    pub readings: Vec<PackedReading>,
}

/// A project from the store, with the analysis that it last showed, if that was kept.
#[derive(Clone, Debug)]
pub struct Saved {
    pub project: Project,
    pub slot: Slot,
    pub cached: Option<Cached>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub id: String,
    pub title: String,
    pub edits: usize,
    pub version: u32,
    /// Of its texts. `None` for a project that an earlier release stored.
    pub bytes: Option<usize>,
    /// In milliseconds since 1970. `None` if only this tab has it as it now is.
    pub saved: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SaveState {
    Saved,
    Saving,
    Failed,
}

struct Held {
    project: Arc<Project>,
    slot: Slot,
    /// Whether it has changed since it was last handed to the store.
    changed: bool,
    writing: bool,
    /// Why the store refused it last. The next change, or a retry, tries again.
    refused: Option<Failure>,
    /// To be deleted from the store, once any write has ended.
    discarded: bool,
    /// The project that has all that this one has. Once the store has that, this one leaves it.
    superseded_by: Option<TextId>,
    to_cache: Option<Cached>,
}

impl Held {
    fn state(&self) -> SaveState {
        match self.refused {
            Some(_) => SaveState::Failed,
            None if self.changed || self.writing => SaveState::Saving,
            None => SaveState::Saved,
        }
    }
}

pub(super) struct Saves {
    tab: String,
    made: u32,
    held: BTreeMap<TextId, Held>,
    listed: Vec<Summary>,
    /// The ids of the projects that the store has been told to delete.
    pub leaving: Vec<String>,
    pub asked_to_persist: bool,
}

impl Saves {
    pub fn new(tab: String) -> Self {
        Self { tab, made: 0, held: BTreeMap::new(), listed: Vec::new(), leaving: Vec::new(), asked_to_persist: false }
    }

    fn fresh_slot(&mut self, version: u32) -> Slot {
        self.made += 1;
        Slot { id: format!("{}-{}", self.tab, self.made), revision: 0, version }
    }

    pub fn hold_stored(&mut self, text: TextId, slot: Slot, project: Project) -> TextId {
        let (project, changed) = (Arc::new(project), slot.revision == 0);
        let held = Held {
            project,
            slot,
            changed,
            writing: false,
            refused: None,
            discarded: false,
            superseded_by: None,
            to_cache: None,
        };
        self.held.insert(text, held);
        text
    }

    pub fn hold_new(&mut self, text: TextId, project: Project, version: u32) {
        let slot = self.fresh_slot(version);
        self.hold_stored(text, slot, project);
    }

    pub fn project(&self, text: TextId) -> &Arc<Project> {
        &self.held[&text].project
    }

    pub fn version(&self, text: TextId) -> u32 {
        self.held[&text].slot.version
    }

    pub fn id_of(&self, text: TextId) -> &str {
        &self.held[&text].slot.id
    }

    pub fn text_of(&self, id: &str) -> Option<TextId> {
        self.held.iter().find(|(_, held)| held.slot.id == id && !held.discarded).map(|(text, _)| *text)
    }

    /// Whether the store has been told to delete it, or will be once a write has ended. It can then not be opened.
    pub fn is_leaving(&self, id: &str) -> bool {
        self.leaving.iter().any(|leaving| leaving == id)
            || self.held.values().any(|held| held.discarded && held.slot.id == id)
    }

    pub fn update(&mut self, text: TextId, project: Arc<Project>) {
        if let Some(held) = self.held.get_mut(&text).filter(|held| held.project != project) {
            (held.project, held.changed) = (project, true);
        }
    }

    pub fn cache(&mut self, text: TextId, cached: Cached) {
        self.held.entry(text).and_modify(|held| held.to_cache = Some(cached));
    }

    pub fn discard(&mut self, text: TextId) {
        self.held.entry(text).and_modify(|held| held.discarded = true);
    }

    pub fn supersede(&mut self, earlier: TextId, later: TextId) {
        self.held.entry(earlier).and_modify(|held| held.superseded_by = Some(later));
    }

    /// Lets go of the superseded projects whose successors are safe. Gives their slots.
    fn retire(&mut self, needed: &[TextId]) -> Vec<Slot> {
        let (superseded, mut retired) =
            (self.held.iter().filter_map(|(text, held)| Some((*text, held.superseded_by?))), Vec::new());
        for (text, later) in superseded.collect::<Vec<_>>() {
            let successor = self.held.get(&later).filter(|later| !later.discarded).map(Held::state);
            if successor.is_none() || needed.contains(&text) {
                self.held.entry(text).and_modify(|held| held.superseded_by = None);
            } else if successor == Some(SaveState::Saved) && !self.held[&text].writing {
                retired.extend(self.held.remove(&text).map(|held| held.slot));
            }
        }
        retired
    }

    pub fn retry(&mut self) {
        for held in self.held.values_mut() {
            held.changed |= held.refused.is_some();
        }
    }

    fn kept(&self) -> impl Iterator<Item = &Held> {
        self.held.values().filter(|held| !held.discarded)
    }

    pub fn refused(&self) -> impl Iterator<Item = &Project> {
        self.kept().filter(|held| held.refused.is_some()).map(|held| &*held.project)
    }
}

impl Workspace {
    /// Of the open project.
    pub fn save_state(&self) -> Option<SaveState> {
        Some(self.saves.held[&self.work.as_ref()?.text].state())
    }

    pub fn open_id(&self) -> Option<&str> {
        Some(self.saves.id_of(self.work.as_ref()?.text))
    }

    /// The titles of the projects that the store has refused, open or not, and why it last did.
    pub fn refused(&self) -> Option<(Vec<String>, &Failure)> {
        let why = self.saves.kept().filter_map(|held| held.refused.as_ref()).last()?;
        Some((self.saves.refused().map(Project::title).collect(), why))
    }

    /// Whether closing the tab now would lose more than a text that the user can bring again.
    pub fn would_lose_work(&self) -> bool {
        self.saves.kept().any(|held| held.state() != SaveState::Saved && held.project.has_work())
    }

    /// Those that only this tab has, and then the store's, newest first.
    pub fn projects(&self) -> Vec<Summary> {
        let summary = |held: &Held| {
            let (id, project) = (held.slot.id.clone(), &held.project);
            Summary {
                id,
                title: project.title(),
                edits: project.edits.0.len(),
                version: held.slot.version,
                bytes: Some(project.text_bytes()),
                saved: None,
            }
        };
        let unsaved: Vec<Summary> = self.saves.kept().filter(|held| held.refused.is_some()).map(summary).collect();
        let stored = self.saves.listed.iter().filter(|stored| unsaved.iter().all(|own| own.id != stored.id));
        unsaved.iter().chain(stored).cloned().collect()
    }

    pub(super) fn listed(&mut self, projects: Result<Vec<Summary>, Failure>) {
        match projects {
            Ok(projects) => self.saves.listed = projects,
            Err(failure) if self.refused().is_none() => self.fail("", failure),
            Err(_) => {}
        }
    }

    pub(super) fn deleted(&mut self, id: &str, outcome: Result<(), Failure>) {
        self.saves.leaving.retain(|leaving| leaving != id);
        if let Err(failure) = outcome {
            self.fail("", failure);
        }
        self.effects.push(Effect::List);
    }

    pub(super) fn stored(&mut self, text: TextId, outcome: Result<Option<Slot>, Failure>) {
        let Some(version) = self.saves.held.get(&text).map(|held| held.slot.version) else { return };
        let copy = matches!(outcome, Ok(None)).then(|| self.saves.fresh_slot(version));
        let Some(held) = self.saves.held.get_mut(&text) else { return };
        (held.writing, held.refused) = (false, outcome.as_ref().err().cloned());
        if let Ok(Some(slot)) = outcome {
            let first = std::mem::replace(&mut held.slot, slot).revision == 0;
            self.effects.extend(first.then_some(Effect::List));
        } else if let Some(copy) = copy.filter(|_| !held.discarded) {
            if self.work.as_ref().is_some_and(|work| work.text == text) {
                self.effects.push(Effect::Remember(copy.id.clone()));
            }
            (held.slot, held.changed) = (copy, true);
            self.tell(Notice::SavedAsCopy);
        }
    }

    /// One write of a project at a time, so that a run of keystrokes skips the states between.
    pub(super) fn pursue_saves(&mut self) {
        let in_job = self.job.iter().flat_map(|job| job.texts());
        let needed: Vec<TextId> = in_job.chain(self.work.as_ref().map(|work| work.text)).collect();
        for slot in self.saves.retire(&needed) {
            self.saves.leaving.push(slot.id.clone());
            self.effects.push(Effect::Retire(slot));
        }
        self.saves.held.retain(|&text, held| {
            if held.writing {
                return true;
            }
            if held.discarded {
                self.saves.leaving.push(held.slot.id.clone());
                self.effects.push(Effect::Delete(held.slot.id.clone()));
                return false;
            }
            if std::mem::take(&mut held.changed) {
                held.writing = true;
                self.effects.push(Effect::Store { text, slot: held.slot.clone(), project: held.project.clone() });
            } else if let Some(cached) = held.to_cache.take_if(|_| held.refused.is_none()) {
                self.effects.push(Effect::Cache(held.slot.id.clone(), cached));
            }
            held.state() != SaveState::Saved || needed.contains(&text) || held.superseded_by.is_some()
        });
    }
}
