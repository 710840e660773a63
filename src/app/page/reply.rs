//! An answer that a view wants from the engine.

use std::rc::Rc;

use gloo_timers::future::TimeoutFuture;
use yew::prelude::*;

use super::context::{Page, use_page};
use super::notices::trouble;
use super::widgets::text;
use crate::app::protocol::{Ask, Indexed};
use crate::messages::msg;
use crate::workspace::Failure;

/// A request that was cancelled for another's sake is made again after so many milliseconds.
const PAUSE: u32 = 100;

pub struct Reply<T> {
    /// The answer to the request as it now is, and to no earlier one.
    pub current: Option<Result<Rc<T>, Failure>>,
    earlier: Option<Rc<T>>,
}

struct Asking<R: Ask> {
    /// With the attempt in which it was made.
    asked: Option<(u32, R)>,
    answer: Option<Result<Rc<R::Reply>, Failure>>,
    earlier: Option<Rc<R::Reply>>,
    busy: bool,
}

/// One request is under way at a time, so a slider that moves fast skips the values between. `None` asks nothing.
#[hook]
pub fn use_reply<R>(request: Option<R>) -> Reply<R::Reply>
where
    R: Ask + Clone + PartialEq + 'static,
{
    let (page, redraw) = (use_page(), use_force_update());
    let state = use_mut_ref(|| Asking::<R> { asked: None, answer: None, earlier: None, busy: false });
    let (wanted, mut asking) = (request.map(|request| (page.attempt, request)), state.borrow_mut());
    let mut is_asked = asking.asked == wanted;
    if let Some((attempt, request)) = wanted.filter(|_| !is_asked && !asking.busy) {
        (asking.asked, asking.answer, asking.busy, is_asked) = (Some((attempt, request.clone())), None, true, true);
        let state = state.clone();
        wasm_bindgen_futures::spawn_local(async move {
            // Drawing comes first: the engine would compete with it for a core.
            TimeoutFuture::new(0).await;
            let answer = page.engine.ask(request).await.map(Rc::new);
            if matches!(answer, Err(Failure::Cancelled)) {
                TimeoutFuture::new(PAUSE).await;
                state.borrow_mut().asked = None;
            }
            let mut asking = state.borrow_mut();
            asking.earlier = answer.clone().ok().or(asking.earlier.take());
            (asking.answer, asking.busy) = (Some(answer), false);
            drop(asking);
            redraw.force_update();
        });
    }
    let current = asking.answer.clone().filter(|answer| is_asked && !matches!(answer, Err(Failure::Cancelled)));
    Reply { current, earlier: asking.earlier.clone() }
}

impl<T> Reply<T> {
    pub fn value(&self) -> Option<&T> {
        self.current.as_ref()?.as_deref().ok()
    }

    /// Keeps the last answer until the next comes. For a chart that follows a slider, where a blank would flicker.
    pub fn or_earlier(self) -> Self {
        Self { current: self.current.or(self.earlier.map(Ok)), earlier: None }
    }

    /// Draws the answer, or says why there is none yet.
    pub fn draw(&self, page: &Page, draw: impl FnOnce(&T) -> Html) -> Html {
        match &self.current {
            Some(Ok(value)) => draw(value),
            Some(Err(failure)) => trouble(page, failure),
            None => text("p", "muted waiting", page.say(msg::WORKING)),
        }
    }
}

impl<T> Reply<Indexed<T>> {
    /// Says so if the answer had to do without the index.
    pub fn lack(&self, page: &Page) -> Html {
        let error = self.value().and_then(|answer| answer.trouble.clone());
        error.map(|error| trouble(page, &Failure::Index(error))).unwrap_or_default()
    }
}
