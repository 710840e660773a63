//! The panel that says what works with no network, and stores the rest.

use yew::prelude::*;

use crate::app::page::browser;
use crate::app::page::context::{Page, State, use_lasting_state, use_page};
use crate::app::page::reply::use_reply;
use crate::app::page::widgets::{button, decimal, facts, group, percent, text};
use crate::app::page::words::PARTS;
use crate::app::protocol::{ListStored, Progress, StopStoring, StoreAll, StoredPart};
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
        match page.engine.ask_and_follow(StoreAll {}, std::rc::Rc::new(follow)).await {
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

#[function_component]
pub fn Offline() -> Html {
    let (page, storing) = (use_page(), use_lasting_state::<Storing>());
    let reply = use_reply(browser::can_work_offline().then_some(ListStored {})).or_earlier();
    if !browser::can_work_offline() {
        return text("p", "", page.t(
            "浏览器只允许 https 或 localhost 上的网页离线保存。只要提供本页的电脑开着，所有功能照常可用，不需要互联网。",
            "Browsers store a page for offline use only over https or on localhost. Everything works, with no internet, as long as the computer that serves this page is on.",
        ));
    }
    let status = |parts: &Vec<StoredPart>| {
        let share = |part: &StoredPart| part.stored as f64 / part.files.max(1) as f64;
        let row = |part: &StoredPart| {
            let state = match part.stored {
                all if all == part.files => page.t("已保存", "stored").to_owned(),
                0 => page.t("未保存", "missing").to_owned(),
                _ => page.fill(["缺 {}", "{} missing"], &[&percent((1.0 - share(part)).clamp(0.01, 0.99))]),
            };
            (
                page.say(PARTS[part.part as usize]),
                if part.bytes > 0.0 { format!("{} MB · {state}", decimal(part.bytes / 1e6, 1)) } else { state },
            )
        };
        let left: f64 = parts.iter().map(|part| part.bytes * (1.0 - share(part))).sum();
        let action = match storing.get().0 {
            Some(done) => {
                let cancel =
                    button("", page.t("取消", "Cancel"), page.on(|page, _| drop(page.engine.ask(StopStoring {}))));
                html! { <p class="row"><progress max="100" value={decimal(100.0 * done, 0)} aria-label={page.t("进度", "Progress")} />{percent(done)}{cancel}</p> }
            }
            None if parts.iter().all(|part| part.stored == part.files) => {
                html! { <p role="status">{page.t("全部已保存，可以完全离线使用。", "Everything is stored. No network is needed.")}</p> }
            }
            None => button(
                "primary",
                &page.fill(["全部保存到本机（{} MB）", "Store everything ({} MB)"], &[&decimal(left / 1e6, 1)]),
                {
                    let storing = storing.clone();
                    page.on(move |page, _| store(page, &storing))
                },
            ),
        };
        group("div", "stack", vec![facts(&parts.iter().map(row).collect::<Vec<_>>()), action])
    };
    let note = page.t("访问过一次之后，断网也能打开本页并分析文本。精读、读 PDF、分析英文、导出 Excel 和查相关术语还需要下面各部分。", "After one visit this page opens and analyses with no network. The close reading, PDFs, English text, Excel files and related terms need the other parts below.");
    group("div", "stack", vec![text("p", "muted", note), reply.draw(&page, status)])
}
