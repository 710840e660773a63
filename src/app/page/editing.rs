//! Changes to the open project, and undoing them.

use super::App;
use crate::Settings;
use crate::glossary::{Edit, Edits, Status, Wording};
use crate::span::Span;

const MOST_UNDONE: usize = 200;

/// An entry's key, and one of its boxes.
type Typed = (String, &'static str);

#[derive(Default)]
pub struct History {
    pub past: Vec<Edits>,
    pub future: Vec<Edits>,
    /// Where the last step typed, if it did.
    typed: Option<Typed>,
}

impl App {
    /// One step for undo, unless it goes on typing where the last one did.
    fn record(&mut self, typed: Option<Typed>, change: &dyn Fn(&mut Edits)) {
        let Some(work) = &mut self.work else { return };
        let before = work.project.edits.clone();
        change(&mut work.project.edits);
        if before == work.project.edits {
            return;
        }
        let history = &mut work.history;
        if typed.is_none() || typed != history.typed {
            history.past.drain(..history.past.len().saturating_sub(MOST_UNDONE));
            history.past.push(before);
        }
        history.future.clear();
        history.typed = typed;
        work.unsaved = true;
        work.rebuild();
    }

    pub(super) fn edit_all(&mut self, change: &dyn Fn(&mut Edits)) {
        self.record(None, change);
    }

    /// `field` names the box, if the change is typed. A run of keystrokes in one box is one step for undo.
    pub(super) fn edit(&mut self, key: &str, field: Option<&'static str>, change: &dyn Fn(&mut Edit)) {
        let Some(spelling) = self.work.as_ref().and_then(|work| Some(work.glossary.get(key)?.term.clone())) else {
            return;
        };
        self.record(field.map(|field| (key.to_owned(), field)), &|edits| change(edits.of(key, &spelling)));
    }

    /// An entry that the user has worked on is one that they want, whatever a later analysis thinks of it.
    pub(super) fn improve(&mut self, key: &str, field: Option<&'static str>, change: &dyn Fn(&mut Edit)) {
        self.edit(key, field, &|edit| {
            change(edit);
            edit.status = Status::Accepted;
        });
    }

    /// Giving an entry the name of another merges the two.
    pub(super) fn rename(&mut self, key: &str, name: &str) {
        let other = self.work.as_ref().and_then(|work| Some(work.glossary.named(name)?.key.clone()));
        match other.filter(|other| other != key) {
            _ if name.is_empty() => {}
            Some(other) => self.merge(key, &other),
            None => {
                self.improve(key, Some("name"), &|edit| edit.name = (name != edit.spelling).then(|| name.to_owned()))
            }
        }
    }

    /// Giving an entry the status that it has takes the status away, unless typing has only just accepted it.
    pub(super) fn toggle(&mut self, key: &str, status: Status) {
        let typed = self.work.as_mut().and_then(|work| work.history.typed.take());
        if status == Status::Accepted && typed.is_some_and(|(last, _)| last == key) {
            return;
        }
        self.edit(key, None, &|edit| edit.status = if edit.status == status { Status::Unchecked } else { status });
    }

    pub(super) fn merge(&mut self, key: &str, into: &str) {
        let Some(glossary) = self.work.as_ref().map(|work| work.glossary.clone()) else { return };
        let Some((from, to)) = glossary.get(key).zip(glossary.get(into)).filter(|_| key != into) else { return };
        self.edit_all(&|edits| {
            edits.of(key, &from.term).merged_into = Some(into.to_owned());
            edits.of(into, &to.term).status = Status::Accepted;
        });
        self.notices.clear();
        self.select(into);
    }

    /// Accepts the entry of this name, or makes one.
    pub(super) fn add_term(&mut self, name: &str) {
        let name = name.trim().replace(['\n', '\r'], "");
        let Some(work) = self.work.as_ref().filter(|_| !name.is_empty()) else { return };
        let key = work.glossary.named(&name).map_or(name.to_lowercase(), |entry| entry.key.clone());
        self.edit_all(&|edits| edits.of(&key, &name).status = Status::Accepted);
        self.review.list.clear_search();
        // The text stays where it is, since the term's definition is likely to be selected next.
        self.select_in_list(&key);
    }

    pub(super) fn define(&mut self, key: &str, span: Span) {
        let Some(wording) = self.work.as_ref().map(|work| Wording::selected(&work.corpus, span)) else { return };
        self.improve(key, None, &|edit| edit.definition = Some(wording.clone()));
    }

    pub(super) fn undo(&mut self, redo: bool) {
        let Some(work) = &mut self.work else { return };
        let History { past, future, typed } = &mut work.history;
        *typed = None;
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
