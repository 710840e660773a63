//! The panel that says what works with no network, and stores the rest.

use yew::prelude::*;

use crate::app::page::widgets::{button, decimal, facts, group, percent, text};
use crate::app::page::words::PARTS;
use crate::app::page::{App, browser};
use crate::app::protocol::{Failure, Part, Request};

fn store(app: &mut App) {
    app.panels.storing = Some(0.0);
    // A browser that agrees will not evict the store when space is short.
    drop(browser::window().navigator().storage().persist());
    app.when(app.engine.channel.call(&Request::Offline { store: true }), |app, stored: Result<Vec<Part>, Failure>| {
        (app.panels.storing, app.panels.parts) = Default::default();
        app.engine.epoch += 1;
        match stored {
            Err(failure @ Failure::Storage(_)) => app.fail("", &failure),
            Err(_) => app.tell(
                true,
                [
                    "下载中断了。已下载的部分都在，再按一次即可继续。",
                    "The download was cut off. What arrived is kept: press the button again to resume.",
                ]
                .map(str::to_owned),
            ),
            Ok(_) => {}
        }
    });
}

pub fn view(app: &App) -> Html {
    if !browser::can_work_offline() {
        return text("p", "", app.t(
            "浏览器只允许 https 或 localhost 上的网页离线保存。只要提供本页的电脑开着，所有功能照常可用，不需要互联网。",
            "Browsers store a page for offline use only over https or on localhost. Everything works, with no internet, as long as the computer that serves this page is on.",
        ));
    }
    let status = |parts: &Vec<Part>| {
        let share = |part: &Part| part.stored as f64 / part.files.max(1) as f64;
        let row = |part: &Part| {
            let state = match part.stored {
                all if all == part.files => app.t("已保存", "stored").to_owned(),
                0 => app.t("未保存", "missing").to_owned(),
                _ => app.fill(["缺 {}", "{} missing"], &[&percent((1.0 - share(part)).clamp(0.01, 0.99))]),
            };
            (
                app.say(PARTS[part.which as usize]),
                if part.bytes > 0.0 { format!("{} MB · {state}", decimal(part.bytes / 1e6, 1)) } else { state },
            )
        };
        let left: f64 = parts.iter().map(|part| part.bytes * (1.0 - share(part))).sum();
        let action = match app.panels.storing {
            Some(done) => {
                html! { <p class="row"><progress max="100" value={decimal(100.0 * done, 0)} aria-label={app.t("进度", "Progress")} />{percent(done)}</p> }
            }
            None if parts.iter().all(|part| part.stored == part.files) => {
                html! { <p role="status">{app.t("全部已保存，可以完全离线使用。", "Everything is stored. No network is needed.")}</p> }
            }
            None => button(
                "primary",
                &app.fill(["全部保存到本机（{} MB）", "Store everything ({} MB)"], &[&decimal(left / 1e6, 1)]),
                app.click(store),
            ),
        };
        group("div", "stack", vec![facts(&parts.iter().map(row).collect::<Vec<_>>()), action])
    };
    let note = app.t("访问过一次之后，断网也能打开本页并分析文本。读 PDF、分析英文、导出 Excel 和查相关术语还需要下面各部分。", "After one visit this page opens and analyses with no network. PDFs, English text, Excel files and related terms need the other parts below.");
    group("div", "stack", vec![text("p", "muted", note), app.awaited(&app.panels.parts, status)])
}
