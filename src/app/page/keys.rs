//! Keyboard shortcuts. None acts while the user is typing.

use gloo_events::EventListener;
use yew::{Callback, KeyboardEvent};

use super::panels::Panel;
use super::{Signal, browser};
use crate::messages::{Message, msg};
use crate::workspace::Action;

pub const HELP: [(&str, Message); 8] = [
    ("J / K", msg::NEXT_AND_PREVIOUS_ENTRY),
    ("A", msg::ACCEPT_AND_MOVE_ON),
    ("X", msg::REJECT_AND_MOVE_ON),
    ("E", msg::EDIT_THE_DEFINITION),
    ("/", msg::SEARCH),
    ("Ctrl+Z / Ctrl+Shift+Z", msg::UNDO_AND_REDO),
    ("Ctrl+Enter", msg::ANALYSE_THE_PASTE_BOX),
    ("Esc", msg::ESCAPE_EFFECT),
];

/// Safari ends a composition before it sends the key that ended it, which it marks with this code alone.
const INPUT_METHOD: u32 = 229;

/// A key that is meant for the page, and not for an input method.
pub struct Press<'a> {
    /// In lower case.
    pub key: String,
    event: &'a KeyboardEvent,
}

impl<'a> Press<'a> {
    pub fn of(event: &'a KeyboardEvent) -> Option<Self> {
        (!event.is_composing() && event.key_code() != INPUT_METHOD)
            .then(|| Self { key: event.key().to_ascii_lowercase(), event })
    }

    pub fn within(&self, selector: &str) -> bool {
        browser::target(self.event).and_then(|target| target.closest(selector).ok()?).is_some()
    }

    pub fn is_typed(&self) -> bool {
        self.within("input, textarea, select")
    }

    pub fn is_command(&self) -> bool {
        self.event.ctrl_key() || self.event.meta_key()
    }

    /// Whether it is a bare key, pressed outside any box or panel.
    pub fn is_shortcut(&self) -> bool {
        !self.is_typed() && !self.is_command() && !self.event.alt_key() && !self.within("#panel")
    }
}

/// `handle` says whether it has taken the key, which the browser then does nothing with.
pub fn listen(handle: impl Fn(&Press) -> bool + 'static) -> EventListener {
    browser::listen("keydown", move |event: &KeyboardEvent| {
        if !event.default_prevented() && Press::of(event).is_some_and(|press| handle(&press)) {
            event.prevent_default();
        }
    })
}

pub(super) fn listen_everywhere(send: Callback<Signal>) -> EventListener {
    listen(move |press| {
        send.emit(match press.key.as_str() {
            "escape" if browser::find("#panel").is_some() => {
                // Leaving a box commits it.
                browser::focus("#panel");
                Signal::Show(None)
            }
            _ if press.is_typed() => return false,
            "z" if press.is_command() && !press.event.shift_key() => Signal::Step(Action::Undo),
            "z" | "y" if press.is_command() => Signal::Step(Action::Redo),
            "?" => Signal::Show(Some(Panel::Help)),
            _ => return false,
        });
        true
    })
}
