//! The panel that says what works with no network, and stores the rest.

use yew::prelude::*;

use crate::app::page::context::{Page, State, use_lasting_state, use_page};
use crate::app::page::reply::use_reply;
use crate::app::page::widgets::{button, decimal, facts, group, percent, text};
use crate::app::page::words::PARTS;
use crate::app::page::{browser, service_worker};
use crate::app::protocol::{ListStored, Progress, StopStoring, StoreAll, StoredPart};
use crate::messages::msg;
use crate::workspace::{Action, Failure, Notice};

/// How far the storing has come, while it is under way.
#[derive(Default)]
struct Storing(Option<f32>);

fn store(page: &Page, storing: &State<Storing>) {
    storing.update(|storing| storing.0 = Some(0.0));
    // A browser that agrees will not evict the store when space is short.
    drop(browser::window().navigator().storage().persist());
    let (page, storing, following) = (page.clone(), storing.clone(), storing.clone());
    let follow = move |progress| {
        if let Progress::Fetched(share) = progress {
            following.update(|storing| storing.0 = Some(share));
        }
    };
    wasm_bindgen_futures::spawn_local(async move {
        let stored = page.engine.ask_and_follow(StoreAll {}, std::rc::Rc::new(follow)).await;
        if stored.is_ok() {
            _ = service_worker::install().await;
        }
        match stored {
            Ok(()) => page.act(Action::Dismiss(Notice::DownloadCutOff)),
            Err(Failure::Cancelled) => {}
            Err(failure @ Failure::Storage(_)) => {
                page.act(Action::Tell(Notice::Failed { subject: String::new(), failure }))
            }
            Err(_) => page.act(Action::Tell(Notice::DownloadCutOff)),
        }
        storing.update(|storing| storing.0 = None);
        // What was missing may be there now.
        page.act(Action::Retry);
    });
}

/// Whether the page itself would open with no network. `None` until that is known.
#[hook]
fn use_is_served() -> Option<bool> {
    let is_served = use_state_eq(|| None);
    let set = is_served.setter();
    let page = use_page();
    use_effect_with(page.attempt, move |_| {
        if service_worker::is_allowed() {
            wasm_bindgen_futures::spawn_local(async move { set.set(Some(service_worker::serves_page().await)) });
        }
    });
    *is_served
}

#[function_component]
pub fn Offline() -> Html {
    let (page, storing) = (use_page(), use_lasting_state::<Storing>());
    let reply = use_reply(service_worker::is_allowed().then_some(ListStored {})).or_earlier();
    let is_served = use_is_served();
    if !service_worker::is_allowed() {
        return text("p", "", page.say(msg::OFFLINE_NEEDS_HTTPS));
    }
    let Some(is_served) = is_served else { return Html::default() };
    let status = |parts: &Vec<StoredPart>| {
        let share = |part: &StoredPart| part.stored as f64 / part.files.max(1) as f64;
        let row = |part: &StoredPart| {
            let state = match part.stored {
                all if all == part.files => page.say(msg::STORED).to_owned(),
                0 => page.say(msg::MISSING).to_owned(),
                _ => page.fill(msg::SHARE_MISSING, &[&percent((1.0 - share(part)).clamp(0.01, 0.99))]),
            };
            (
                page.say(PARTS[part.part as usize]),
                if part.bytes > 0.0 { format!("{} MB · {state}", decimal(part.bytes / 1e6, 1)) } else { state },
            )
        };
        let left: f64 = parts.iter().map(|part| part.bytes * (1.0 - share(part))).sum();
        let has_files = parts.iter().all(|part| part.stored == part.files);
        let started = storing.clone();
        let start = page.on(move |page, _| store(page, &started));
        let action = match storing.get().0 {
            Some(done) => {
                let cancel =
                    button("", page.say(msg::CANCEL), page.on(|page, _| drop(page.engine.ask(StopStoring {}))));
                html! { <p class="row"><progress max="100" value={decimal(100.0 * done, 0)} aria-label={page.say(msg::PROGRESS)} />{percent(done)}{cancel}</p> }
            }
            None if has_files && !is_served => {
                let message = msg::NO_SERVICE_WORKER;
                html! { <p class="notice error" role="alert"><span>{page.say(message)}</span>{button("", page.say(msg::RETRY), start)}</p> }
            }
            None if has_files => {
                html! { <p role="status">{page.say(msg::EVERYTHING_STORED)}</p> }
            }
            None => button("primary", &page.fill(msg::STORE_EVERYTHING_MB, &[&decimal(left / 1e6, 1)]), start),
        };
        let own = (page.say(msg::THIS_PAGE), page.say(if is_served { msg::STORED } else { msg::MISSING }).to_owned());
        group("div", "stack", vec![facts(&[own].into_iter().chain(parts.iter().map(row)).collect::<Vec<_>>()), action])
    };
    let note = page.say(msg::OFFLINE_NOTE);
    group("div", "stack", vec![text("p", "muted", note), reply.draw(&page, status)])
}
