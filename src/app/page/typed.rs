//! Keeps what is in the paste box through a reload, until its text is on screen and so is saved as a project.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_timers::callback::Timeout;
use yew::prelude::*;

use super::browser;

const NAME: &str = "typed";
/// It is stored once she has paused for so many milliseconds.
const PAUSE: u32 = 400;

/// Whether the last visit left text in the box.
pub fn is_waiting() -> bool {
    browser::recall(NAME).is_some_and(|typed| !typed.trim().is_empty())
}

#[derive(Clone)]
pub struct Typed {
    pub node: NodeRef,
    /// `Some` while the store is behind the box.
    due: Rc<RefCell<Option<Timeout>>>,
}

impl Typed {
    pub fn value(&self) -> String {
        self.node.get().map(|node| browser::value_of(&node)).unwrap_or_default()
    }

    pub fn show(&self, text: &str) {
        if let Some(node) = self.node.get() {
            browser::set_value(&node, text);
        }
    }

    pub fn clear(&self) {
        self.show("");
        self.store();
    }

    pub fn changed(&self) {
        let typed = self.clone();
        self.due.replace(Some(Timeout::new(PAUSE, move || typed.store())));
    }

    fn store(&self) {
        if browser::try_to_remember(NAME, &self.value()) {
            self.due.take();
        }
    }
}

/// Leaving the page asks first only if the text is too large for the store.
#[hook]
pub fn use_typed() -> Typed {
    let typed = Typed { node: use_node_ref(), due: use_mut_ref(|| None) };
    let own = typed.clone();
    use_effect_with((), move |()| {
        own.show(&browser::recall(NAME).unwrap_or_default());
        let listener = browser::listen("beforeunload", move |event: &Event| {
            if own.due.borrow().is_some() {
                own.store();
            }
            if own.due.borrow().is_some() && !own.value().is_empty() {
                event.prevent_default();
            }
        });
        || drop(listener)
    });
    typed
}
