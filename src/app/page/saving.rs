//! Keeps the store up with the open project.

use super::analysing::{Busy, Work};
use super::store::{self, Slot, Summary};
use super::{App, browser};
use crate::app::protocol::Failure;
use crate::glossary::Project;

/// Half a word in these boxes would merge entries or start a new analysis, so they are not saved at each keystroke.
const SAVED_ON_LEAVING: &str = "#name:focus, #known:focus, #stopped:focus";

#[derive(Default)]
pub struct Saving {
    pub projects: Vec<Summary>,
    pub busy: bool,
    /// The last attempt failed. The next change tries again.
    pub failed: bool,
}

/// A project's files, or the start of its pasted text.
pub fn title(work: &Work) -> String {
    let name = |source: &crate::input::Source| match source.name.as_str() {
        "" => source
            .text
            .trim_start_matches([' ', '#', '\n'])
            .lines()
            .next()
            .unwrap_or_default()
            .chars()
            .take(20)
            .collect(),
        name => name.to_owned(),
    };
    work.project.sources.iter().map(name).collect::<Vec<String>>().join("、")
}

/// Opens what this tab, or else any tab, had open last.
pub fn restore(app: &mut App) {
    app.list_projects();
    if let Some(id) = browser::recall("project").filter(|id| !id.is_empty()) {
        app.open_saved(id);
    }
    let link = app.link.clone();
    let warn = move |event: web_sys::Event| {
        if link.get_component().is_some_and(|app| would_lose_work(&app)) {
            event.prevent_default();
        }
    };
    browser::listen("beforeunload", warn.into());
}

/// Whether closing the tab now would lose more than a text that the user can bring again.
fn would_lose_work(app: &App) -> bool {
    let typing = browser::find(SAVED_ON_LEAVING)
        .is_some_and(|field| field.get_attribute("data-value") != Some(browser::value_of(&field)));
    let pending = |work: &Work| app.saving.failed || app.saving.busy || work.unsaved;
    let own = |work: &Work| work.project.with_sources(Vec::new()) != Project::default();
    typing || app.work.as_ref().is_some_and(|work| pending(work) && own(work))
}

pub fn want(app: &mut App) {
    if !app.saving.busy && !app.engine.drawing {
        app.flush();
    }
}

impl App {
    /// Hands the open project to the store if it has changed.
    pub(super) fn flush(&mut self) {
        let Some(work) = self.work.as_mut().filter(|work| work.unsaved) else { return };
        let (saved, id) = (store::save(&work.project, &title(work), &work.slot), work.slot.id.clone());
        (work.unsaved, self.saving.busy) = (false, true);
        self.when(saved, move |app, saved| {
            (app.saving.busy, app.saving.failed) = (false, saved.is_err());
            match (saved, app.work.as_mut().filter(|work| work.slot.id == id)) {
                (Err(failure), _) => return app.fail("", &failure),
                (Ok(Some(slot)), Some(work)) => work.slot = slot,
                (Ok(None), Some(work)) => {
                    (work.slot, work.unsaved) = (Slot::fresh(), true);
                    browser::remember("project", &work.slot.id);
                    let text = [
                        "这个项目已在另一个标签页中改动。为了两边都不丢失，本页的工作已另存为一份副本。",
                        "Another tab has changed this project. So that neither is lost, this tab's work is saved as a copy.",
                    ];
                    app.tell(false, text.map(str::to_owned));
                }
                (Ok(_), None) => {}
            }
            app.list_projects();
        });
    }

    pub(super) fn list_projects(&self) {
        self.when(store::list(), |app, projects| match projects {
            Ok(projects) => app.saving.projects = projects,
            Err(failure) => app.fail("", &failure),
        });
    }

    pub(super) fn open_saved(&mut self, id: String) {
        let job = self.begin(Some(Busy::Waiting));
        self.when(store::load(id), move |app, loaded| match loaded {
            _ if app.engine.job != job => {}
            Ok(Some((project, slot))) => {
                // The box is filled only if it is empty, since the user may have started to type.
                let pasted =
                    project.sources.iter().find(|source| source.name.is_empty() && source.text.len() < 100_000);
                let empty_box = browser::find("#paste").filter(|paste| browser::value_of(paste).is_empty());
                pasted.zip(empty_box).iter().for_each(|(source, paste)| browser::set_value(paste, &source.text));
                app.open(project, slot);
            }
            other => {
                app.engine.busy = None;
                other.err().iter().for_each(|failure: &Failure| app.fail("", failure));
            }
        });
    }

    pub(super) fn delete_saved(&mut self, id: String) {
        if self.work.take_if(|work| work.slot.id == id).is_some() {
            self.begin(None);
            self.opened();
        }
        self.when(store::delete(id), |app, deleted| match deleted {
            Ok(()) => app.list_projects(),
            Err(failure) => app.fail("", &failure),
        });
    }
}
