//! Changes to the open project, and undoing them.

use super::App;
use crate::Settings;
use crate::glossary::{Edit, Edits, Status, Wording};
use crate::span::Span;

const MOST_UNDONE: usize = 200;

#[derive(Default)]
pub struct History {
    pub past: Vec<Edits>,
    pub future: Vec<Edits>,
}

impl App {
    /// One step for undo.
    pub(super) fn edit_all(&mut self, change: &dyn Fn(&mut Edits)) {
        let Some(work) = &mut self.work else { return };
        let before = work.project.edits.clone();
        change(&mut work.project.edits);
        if before != work.project.edits {
            work.history.past.drain(..work.history.past.len().saturating_sub(MOST_UNDONE));
            work.history.past.push(before);
            work.history.future.clear();
            work.unsaved = true;
            work.rebuild();
        }
    }

    pub(super) fn edit(&mut self, key: &str, change: &dyn Fn(&mut Edit)) {
        let Some(spelling) = self.work.as_ref().and_then(|work| Some(work.glossary.get(key)?.term.clone())) else {
            return;
        };
        self.edit_all(&|edits| change(edits.of(key, &spelling)));
    }

    /// An entry that the user has worked on is one that they want, whatever a later analysis thinks of it.
    pub(super) fn improve(&mut self, key: &str, change: &dyn Fn(&mut Edit)) {
        self.edit(key, &|edit| {
            change(edit);
            edit.status = Status::Accepted;
        });
    }

    /// Giving an entry the status that it has takes the status away.
    pub(super) fn toggle(&mut self, key: &str, status: Status) {
        self.edit(key, &|edit| edit.status = if edit.status == status { Status::Unchecked } else { status });
    }

    pub(super) fn merge(&mut self, key: &str, into: &str) {
        let Some(glossary) = self.work.as_ref().map(|work| work.glossary.clone()) else { return };
        let Some((from, to)) = glossary.get(key).zip(glossary.get(into)).filter(|_| key != into) else { return };
        self.edit_all(&|edits| {
            edits.of(key, &from.term).merged_into = Some(into.to_owned());
            edits.of(into, &to.term).status = Status::Accepted;
        });
        self.select(into);
    }

    /// Accepts the entry of this name, or makes one.
    pub(super) fn add_term(&mut self, name: &str) {
        let name = name.trim().replace(['\n', '\r'], "");
        let Some(work) = self.work.as_ref().filter(|_| !name.is_empty()) else { return };
        let key = work.glossary.named(&name).map_or(name.to_lowercase(), |entry| entry.key.clone());
        self.edit_all(&|edits| edits.of(&key, &name).status = Status::Accepted);
        self.review.list.clear_search();
        self.select(&key);
    }

    pub(super) fn define(&mut self, key: &str, span: Span) {
        let Some(wording) = self.work.as_ref().map(|work| Wording::selected(&work.corpus, span)) else { return };
        self.improve(key, &|edit| edit.definition = Some(wording.clone()));
    }

    pub(super) fn undo(&mut self, redo: bool) {
        let Some(work) = &mut self.work else { return };
        let History { past, future } = &mut work.history;
        let (from, to) = if redo { (future, past) } else { (past, future) };
        if let Some(edits) = from.pop() {
            to.push(std::mem::replace(&mut work.project.edits, edits));
            work.unsaved = true;
            work.rebuild();
        }
    }

    pub(super) fn set(&mut self, change: &dyn Fn(&mut Settings)) {
        let Some(work) = &mut self.work else { return };
        let threshold = work.project.settings.definition_threshold;
        change(&mut work.project.settings);
        (work.unsaved, self.engine.stuck) = (true, None);
        if threshold != work.project.settings.definition_threshold {
            work.rebuild();
        }
    }
}
