//! How text comes in: the paste box, chosen and dropped files, and the examples.

use yew::prelude::*;

use super::chosen::Chosen;
use super::context::{Page, Shared, use_page};
use super::keys::Press;
use super::typed::use_typed;
use super::widgets::{button, file_button};
use super::{Signal, browser};
use crate::input::Source;
use crate::messages::{Message, msg};
use crate::workspace::{Action, Placement};

const EXAMPLES: [(Message, &str); 3] = [
    (msg::FLIGHT, include_str!("../../../www/examples/flight.txt")),
    (msg::NETWORKS, include_str!("../../../www/examples/networks.txt")),
    (msg::CELLS_TRADITIONAL, include_str!("../../../www/examples/cells.txt")),
];
pub const ACCEPTED: &str = ".txt,.md,.markdown,.html,.htm,.xhtml,.shtml,.mht,.mhtml,.docx,.pptx,.epub,.pdf,.tex,.ipynb,.srt,.vtt,.ass,.lrc,.jpg,.jpeg,.png,.webp,.shuyu,text/*";

pub fn chooser(page: &Page, label: &'static str, accept: &'static str, placement: Placement) -> Html {
    let choose = page.send.reform(move |event: Event| Signal::Choose {
        files: Chosen::of(browser::chosen_files(&event), false),
        placement,
    });
    file_button(label, accept, choose)
}

/// Whether files are being dragged over the window.
#[hook]
fn use_drops(page: &Page) -> bool {
    let (dragging, send) = (use_state_eq(|| false), page.send.clone());
    let setter = dragging.setter();
    use_effect_with((), move |()| {
        let listeners = ["dragover", "dragleave", "drop"].map(|name| {
            let (setter, send) = (setter.clone(), send.clone());
            browser::listen(name, move |event: &DragEvent| {
                let Some(data) = event.data_transfer().filter(|data| data.types().includes(&"Files".into(), 0)) else {
                    return;
                };
                event.prevent_default();
                setter.set(name == "dragover" || (name == "dragleave" && event.related_target().is_some()));
                if name == "drop" {
                    send.emit(Signal::Choose {
                        files: Chosen::of(browser::files(data.files()), false),
                        placement: Placement::Open,
                    });
                }
            })
        });
        || drop(listeners)
    });
    *dragging
}

/// A screenshot that is pasted anywhere but into one of her boxes is read. A word processor copies its text as a picture
/// too, and that is pasted as text.
#[hook]
fn use_pasted_pictures(page: &Page, placement: Placement) {
    let send = page.send.clone();
    use_effect_with(placement, move |&placement| {
        let listener = browser::listen("paste", move |event: &web_sys::ClipboardEvent| {
            let data = event.clipboard_data().filter(|data| !data.types().includes(&"text/plain".into(), 0));
            let files = browser::files(data.and_then(|data| data.files()));
            if !files.is_empty() && browser::find(":is(input, textarea):not(#paste):focus").is_none() {
                event.prevent_default();
                send.emit(Signal::Choose { files: Chosen::of(files, false), placement });
            }
        });
        || drop(listener)
    });
}

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Whether the open project was read from pictures, so that one more that is pasted belongs to it.
    pub is_of_pictures: bool,
    /// The open project's pasted text, if it has one.
    pub pasted: Option<Shared<Source>>,
}

/// It is the first screen when nothing is open, and lies over the view on request after.
#[function_component]
pub fn Intake(Props { pasted, is_of_pictures }: &Props) -> Html {
    let (page, paste_box) = (use_page(), use_typed());
    let dragging = use_drops(&page);
    use_pasted_pictures(&page, if *is_of_pictures { Placement::Add } else { Placement::Open });
    // Once its text is on screen the box is emptied, so that the next paste does not land inside it.
    let emptied = paste_box.clone();
    use_effect_with(pasted.clone(), move |pasted| {
        if pasted.as_ref().is_some_and(|source| Source::pasted(&emptied.value()).text == source.text) {
            emptied.clear();
        }
    });
    let (typed, typing) = (paste_box.clone(), paste_box.clone());
    let analyse = page.on(move |page, ()| page.act(Action::Paste(typed.value())));
    let shortcut = analyse.filter_reform(|event: KeyboardEvent| {
        Press::of(&event).is_some_and(|press| press.key == "enter" && press.is_command()).then_some(())
    });
    let example = |(name, text): (Message, &'static str)| {
        button("chip", page.say(name), page.on(move |page, _| page.act(Action::Paste(text.to_owned()))))
    };
    let revise = pasted.clone().map(|source| {
        let typed = paste_box.clone();
        let put_back = move |_| {
            // A revision that she has begun is not overwritten.
            if typed.value().trim().is_empty() {
                typed.show(&source.text);
            }
            browser::focus("#paste");
        };
        button("quiet", page.say(msg::REVISE_TEXT), put_back.into())
    });
    let add = page.text.map(|_| chooser(&page, page.say(msg::ADD_FILES), ACCEPTED, Placement::Add));
    let new_text = page.text.map(|_| button("", page.say(msg::NEW_TEXT), page.click(Action::NewText)));
    html! {
        <>
        <div class={dragging.then_some("dragging")} />
        <section class="intake" aria-label={page.say(msg::INPUT)}>
            <textarea ref={paste_box.node} oninput={move |_| typing.changed()} id="paste" data-testid="text" lang="zh" spellcheck="false"
                onkeydown={move |event| _ = shortcut.emit(event)} aria-label={page.say(msg::TEXT_TO_ANALYSE)}
                placeholder={page.say(msg::PASTE_PROMPT)} />
            <div class="row">
                <button class="primary" data-testid="analyze" onclick={analyse.reform(drop)}>{page.say(msg::ANALYSE)}</button>
                {chooser(&page, page.say(msg::CHOOSE_FILES), ACCEPTED, Placement::Open)}
                {add.unwrap_or_default()}
                {new_text.unwrap_or_default()}
                {revise.unwrap_or_default()}
                <span class="examples"><span class="muted">{page.say(msg::OR_TRY_AN_EXAMPLE)}</span>{for EXAMPLES.map(example)}</span>
            </div>
        </section>
        </>
    }
}
