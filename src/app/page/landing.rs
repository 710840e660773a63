//! Takes over from the form in index.html, which takes a text or files while the program is on its way.

use gloo_events::EventListener;
use gloo_timers::future::TimeoutFuture;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlElement, HtmlInputElement, HtmlTextAreaElement};
use yew::Callback;

use super::chosen::Chosen;
use super::{Signal, browser};
use crate::workspace::{Action, Placement};

/// In milliseconds.
const PAUSE: u32 = 50;

#[derive(PartialEq, yew::Properties)]
pub struct Landing {
    /// What the page is drawn in. It is hidden until it takes the form's place, so that no keystroke falls between the two.
    pub root: HtmlElement,
    first_screen: HtmlElement,
    paste_box: HtmlTextAreaElement,
    chooser: HtmlInputElement,
    /// It shows once she has chosen files, or asked for her text to be analysed.
    receipt: HtmlElement,
}

impl Landing {
    /// A word that she is typing in pinyin would be lost, so this waits for its end.
    pub async fn find() -> Self {
        while browser::find("#landing.composing").is_some() {
            TimeoutFuture::new(PAUSE).await;
        }
        let part = |selector| browser::find(selector).expect("index.html has the element");
        Self {
            root: part("#app"),
            first_screen: part("#first-screen"),
            paste_box: part("#landing textarea").unchecked_into(),
            chooser: part("#landing input").unchecked_into(),
            receipt: part("#taken"),
        }
    }

    fn hand_over_text(&self, has_focus: bool) -> Option<()> {
        let paste_box: HtmlTextAreaElement = browser::find("#paste")?.unchecked_into();
        if !self.paste_box.value().is_empty() {
            paste_box.set_value(&self.paste_box.value());
            paste_box.dispatch_event(&Event::new("input").ok()?).ok()?;
        }
        if has_focus {
            let (start, end) = (self.paste_box.selection_start().ok()??, self.paste_box.selection_end().ok()??);
            paste_box.focus().and_then(|()| paste_box.set_selection_range(start, end)).ok()?;
        }
        Some(())
    }

    /// Call it once the page is drawn. The listener is for the dialogue of the form's chooser, which may still be open.
    pub fn hand_over(&self, send: Callback<Signal>) -> EventListener {
        let has_focus = browser::has_focus(&self.paste_box);
        self.first_screen.remove();
        self.root.set_hidden(false);
        self.hand_over_text(has_focus);
        let choose = |files| Signal::Choose { files: Chosen::of(files, false), placement: Placement::Open };
        let files = browser::files(self.chooser.files());
        if !files.is_empty() {
            send.emit(choose(files));
        } else if !self.receipt.hidden() {
            send.emit(Signal::Act(Action::Paste(self.paste_box.value())));
        }
        EventListener::new(&self.chooser, "change", move |event| send.emit(choose(browser::chosen_files(event))))
    }
}
