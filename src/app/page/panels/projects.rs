//! The panel of saved projects.

use wasm_bindgen::JsValue;
use yew::prelude::*;

use crate::app::page::store::Summary;
use crate::app::page::widgets::{button, file_button, group, quoted, text};
use crate::app::page::{App, browser, intake};

pub fn list(app: &App) -> Html {
    let row = |project: &Summary| {
        let (id, doomed) = (project.slot.id.clone(), project.slot.id.clone());
        let is_open = app.work.as_ref().is_some_and(|work| work.slot.id == id);
        let saved = String::from(
            js_sys::Date::new(&project.saved.into()).to_locale_string(app.t("zh-CN", "en-GB"), &JsValue::UNDEFINED),
        );
        let question = app.fill(
            [
                "删除“{}”和对它的所有修改？此操作不能撤销。",
                "Delete “{}” and all your edits to it? This cannot be undone.",
            ],
            &[&project.title],
        );
        let open = app.click(move |app| {
            app.panels.open = None;
            app.open_saved(id.clone());
        });
        let delete = app.click(move |app| {
            if browser::window().confirm_with_message(&question).unwrap_or(false) {
                app.delete_saved(doomed.clone());
            }
        });
        let opener = html! {
            <button class="option" aria-current={is_open.then_some("true")} onclick={open}>{quoted("strong", "", &project.title)}{text("span", "muted", &saved)}</button>
        };
        group("li", "row", vec![opener, button("quiet", app.t("删除", "Delete"), delete)])
    };
    group("ul", "stack projects", app.saving.projects.iter().map(row).collect())
}

pub fn view(app: &App) -> Html {
    let chooser = |label, accept, add| {
        file_button(label, accept, app.on(move |app, event| app.choose(browser::chosen_files(&event), add)))
    };
    let add = app
        .work
        .as_ref()
        .map(|_| chooser(app.t("向当前项目添加文件", "Add files to this project"), intake::ACCEPTED, true));
    let parts = vec![
        text(
            "p",
            "muted",
            app.t(
                "工作会随时保存在这个浏览器里。要换电脑，请在“导出”里保存项目文件。",
                "Work is saved in this browser as you go. To move it, save a project file from Export.",
            ),
        ),
        group(
            "div",
            "row",
            [chooser(app.t("打开项目文件", "Open a project file"), ".shuyu", false)].into_iter().chain(add).collect(),
        ),
        list(app),
    ];
    group("div", "stack", parts)
}
