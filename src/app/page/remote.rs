//! An answer that a view wants from the engine. One request is under way at a time, so a slider that moves fast
//! skips the values between, and the last answer stays on show meanwhile.

use serde::de::DeserializeOwned;

use super::App;
use crate::app::protocol::{Failure, Indexed, Query, Request};

pub struct Remote<T> {
    asked: Option<(u32, Request)>,
    pub busy: bool,
    pub answer: Option<Result<T, Failure>>,
}

impl<T> Default for Remote<T> {
    fn default() -> Self {
        Self { asked: None, busy: false, answer: None }
    }
}

impl<T> Remote<T> {
    pub fn value(&self) -> Option<&T> {
        self.answer.as_ref()?.as_ref().ok()
    }
}

impl<T> Remote<Indexed<T>> {
    /// Why the answer is missing, or lacks the index.
    pub fn trouble(&self) -> Option<Failure> {
        self.answer
            .as_ref()?
            .as_ref()
            .map_or_else(|failure| Some(failure.clone()), |answer| answer.trouble.clone().map(Failure::Index))
    }
}

impl App {
    /// Asks unless this has been asked already. A request about the text waits until the engine has analysed it.
    pub(super) fn ask<T: DeserializeOwned + 'static>(
        &mut self,
        remote: fn(&mut Self) -> &mut Remote<T>,
        request: Request,
    ) {
        let about_text = matches!(request, Request::Glossary { .. } | Request::Lab(_));
        let (asked, text) = (Some((self.engine.epoch, request)), self.engine.texts);
        if (about_text && !self.engine.is_current(self.work.as_ref()))
            || remote(self).busy
            || remote(self).asked == asked
        {
            return;
        }
        let Some((_, request)) = &asked else { return };
        self.when(self.engine.channel.call(request), move |app, answer| {
            let outdated = about_text && app.engine.texts != text;
            let remote = remote(app);
            remote.busy = false;
            match answer {
                Err(Failure::Cancelled) => remote.asked = None,
                _ if outdated => remote.asked = None,
                answer => remote.answer = Some(answer),
            }
        });
        (remote(self).asked, remote(self).busy) = (asked, true);
    }

    pub(super) fn query(&self, query: Query) -> Request {
        let project = self.work.as_ref().map(|work| &work.project);
        let threshold = project.map_or(0.0, |project| project.settings.definition_threshold);
        Request::Glossary { edits: project.map(|project| project.edits.clone()).unwrap_or_default(), threshold, query }
    }
}
