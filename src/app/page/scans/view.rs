//! The progress of a scan, and the way to read on in one.

use yew::prelude::*;

use super::chosen_pages;
use crate::app::page::chosen::Chosen;
use crate::app::page::context::Page;
use crate::app::page::controls::text_box;
use crate::app::page::intake::ACCEPTED;
use crate::app::page::widgets::{button, file_button, percent, slots, text};
use crate::app::page::{Signal, browser};
use crate::input::Pages;
use crate::messages::msg;
use crate::workspace::{Action, Placement};

/// `None` unless pictures are being read.
pub fn progress(page: &Page) -> Option<Html> {
    let pool = page.scans.under_way()?;
    let state = pool.state.borrow();
    let ([read, all], numbers) = (state.counts(), Vec::from_iter(state.pages.keys().copied()));
    let (share, label) = match state.fetched {
        _ if numbers.is_empty() => return None,
        Some(share) => (share, page.fill(msg::FETCHING_OCR, &[&percent(share)])),
        None => {
            let left =
                state.minutes_left().filter(|&minutes| minutes > 1).map(|it| page.fill(msg::MINUTES_LEFT, &[&it]));
            (
                read as f32 / all as f32,
                page.fill(msg::RECOGNISING, &[&pool.name, &read, &all]) + &left.unwrap_or_default(),
            )
        }
    };
    let (choosing, stopping) = (pool.clone(), pool.clone());
    let choose = Callback::from(move |typed: String| {
        choosing.change(|state| {
            let chosen = chosen_pages(&typed, &Vec::from_iter(state.pages.keys().copied()));
            state.typed = (typed, chosen.is_none());
            state.chosen = chosen.unwrap_or(state.chosen.clone());
        });
    });
    let pages =
        (numbers.len() > 1).then(|| text_box(page.say(msg::ONLY_THESE_PAGES), "pages", 1, &state.typed.0, choose));
    let mistake = state.typed.1.then(|| text("span", "flag", &page.fill(msg::NO_SUCH_PAGES, &[&Pages(numbers)])));
    Some(html! {
        <div class="notice recognising">
            <progress max="1" value={share.to_string()} aria-label={page.say(msg::PROGRESS)} />
            <span role="status">{label}</span>
            {slots([pages, mistake])}
            {button("", page.say(msg::STOP_AND_SHOW), Callback::from(move |_| stopping.stop()))}
            {button("", page.say(msg::CANCEL), page.click(Action::Cancel))}
        </div>
    })
}

/// For a file of the project that has pages which are not read.
pub fn read_on(page: &Page, name: &str) -> Html {
    let at_hand = page.scans.0.chosen.borrow().iter().rfind(|chosen| chosen.name() == name).map(Chosen::to_read_on);
    let add = page.send.reform(|files| Signal::Choose { files, placement: Placement::Add });
    match at_hand {
        Some(chosen) => button("link", page.say(msg::READ_THESE_PAGES), add.reform(move |_| vec![chosen.clone()])),
        None => {
            let choose = add.reform(|event: Event| Chosen::of(browser::chosen_files(&event), true));
            file_button(page.say(msg::CHOOSE_AGAIN_TO_READ), ACCEPTED, choose)
        }
    }
}
