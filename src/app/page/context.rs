//! What every component can reach, and view state that outlives a change of view.

use std::any::Any;
use std::cell::{Ref, RefCell};
use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;

use yew::prelude::*;

use super::engine::Engine;
use super::figures::Figures;
use super::scans::Scans;
use super::speech::Speech;
use super::{Signal, browser};
use crate::app::describe;
use crate::messages::Locale;
use crate::workspace::{Action, Edit, Failure, Notice, TextId};

#[derive(Clone, PartialEq)]
pub struct Page {
    pub locale: Locale,
    pub(super) speech: Speech,
    pub engine: Engine,
    pub(super) scans: Scans,
    pub(super) figures: Figures,
    /// Counts the user's retries. Every view asks again after one.
    pub attempt: u32,
    pub(super) text: Option<TextId>,
    /// The view state that goes with the open text, and that which stays.
    pub(super) view_states: ViewStates,
    lasting: ViewStates,
    pub(super) send: Callback<Signal>,
}

/// The page's words are in its language.
impl Deref for Page {
    type Target = Locale;

    fn deref(&self) -> &Locale {
        &self.locale
    }
}

impl Page {
    pub(super) fn new(speech: Speech, engine: Engine, send: Callback<Signal>) -> Self {
        Self {
            locale: speech.locale(None),
            speech,
            engine,
            scans: Scans::new(send.reform(|()| Signal::Redraw)),
            figures: Figures::default(),
            attempt: 0,
            text: None,
            view_states: ViewStates::default(),
            lasting: ViewStates::default(),
            send,
        }
    }

    pub fn act(&self, action: Action) {
        self.send.emit(Signal::Act(action));
    }

    pub fn edit(&self, edit: Edit) {
        if let Some(text) = self.text {
            self.act(Action::Edit(text, edit));
        }
    }

    pub fn download(&self, name: &str, media_type: &str, bytes: &[u8]) {
        if let Err(error) = browser::download(name, media_type, bytes) {
            self.act(Action::Tell(Notice::Failed {
                subject: name.to_owned(),
                failure: Failure::Storage(describe(&error)),
            }));
        }
    }

    pub fn on<E: 'static>(&self, handle: impl Fn(&Self, E) + 'static) -> Callback<E> {
        let page = self.clone();
        Callback::from(move |event| handle(&page, event))
    }

    pub fn click(&self, action: Action) -> Callback<MouseEvent> {
        self.on(move |page, _| page.act(action.clone()))
    }

    pub fn click_to_edit(&self, edit: Edit) -> Callback<MouseEvent> {
        self.on(move |page, _| page.edit(edit.clone()))
    }
}

#[hook]
pub fn use_page() -> Page {
    use_context().expect("the app provides it")
}

/// A prop that is compared by address, so that a large value costs nothing to compare.
pub struct Shared<T>(Arc<T>);

pub fn shared<T>(value: &Arc<T>) -> Shared<T> {
    Shared(value.clone())
}

impl<T> Shared<T> {
    pub fn to_arc(&self) -> Arc<T> {
        self.0.clone()
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        shared(&self.0)
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// One value of each type of view state.
#[derive(Clone, Default)]
pub struct ViewStates(Rc<RefCell<Vec<Rc<dyn Any>>>>);

impl PartialEq for ViewStates {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl ViewStates {
    fn state<T: Default + 'static>(&self, redraw: UseForceUpdateHandle) -> State<T> {
        let found = self.0.borrow().iter().find_map(|kept| kept.clone().downcast::<Kept<T>>().ok());
        let kept = found.unwrap_or_else(|| {
            let kept = Rc::new(Kept { value: RefCell::default(), redraw: RefCell::new(redraw.clone()) });
            self.0.borrow_mut().push(kept.clone());
            kept
        });
        kept.redraw.replace(redraw);
        State(kept)
    }
}

struct Kept<T> {
    value: RefCell<T>,
    redraw: RefCell<UseForceUpdateHandle>,
}

/// A component's view state. Changing it draws the component again.
pub struct State<T>(Rc<Kept<T>>);

impl<T> Clone for State<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: 'static> State<T> {
    pub fn get(&self) -> Ref<'_, T> {
        self.0.value.borrow()
    }

    /// For bringing the state in line with the props while the component is being drawn.
    pub fn adjust<R>(&self, change: impl FnOnce(&mut T) -> R) -> R {
        change(&mut self.0.value.borrow_mut())
    }

    pub fn update(&self, change: impl FnOnce(&mut T)) {
        self.adjust(change);
        self.0.redraw.borrow().clone().force_update();
    }

    pub fn on<E: 'static>(&self, change: impl Fn(&mut T, E) + 'static) -> Callback<E> {
        let state = self.clone();
        Callback::from(move |event| state.update(|value| change(value, event)))
    }

    pub fn click(&self, change: impl Fn(&mut T) + 'static) -> Callback<MouseEvent> {
        self.on(move |value, _| change(value))
    }
}

/// State that is there again when the user comes back to the view, until another text is opened.
#[hook]
pub fn use_view_state<T>() -> State<T>
where
    T: Default + 'static,
{
    use_page().view_states.state(use_force_update())
}

/// State that has nothing to do with the text.
#[hook]
pub fn use_lasting_state<T>() -> State<T>
where
    T: Default + 'static,
{
    use_page().lasting.state(use_force_update())
}
