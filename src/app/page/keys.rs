//! Keyboard shortcuts. None acts while the user is typing.

use web_sys::KeyboardEvent;

use super::panels::Panel;
use super::{App, View, browser};
use crate::glossary::Status;

pub const HELP: [(&str, &str, &str); 8] = [
    ("J / K", "下一条 / 上一条", "Next and previous entry"),
    ("A", "确认并移到下一条", "Accept, and move on"),
    ("X", "剔除并移到下一条", "Reject, and move on"),
    ("E", "编辑定义", "Edit the definition"),
    ("/", "搜索", "Search"),
    ("Ctrl+Z / Ctrl+Shift+Z", "撤销 / 重做", "Undo and redo"),
    ("Ctrl+Enter", "分析粘贴框里的文本", "Analyse the paste box"),
    ("Esc", "关闭面板", "Close a panel"),
];

pub fn pressed(app: &mut App, event: KeyboardEvent) {
    let within = |selector: &str| browser::target(&event).and_then(|target| target.closest(selector).ok()?).is_some();
    let (key, command) = (event.key().to_ascii_lowercase(), event.ctrl_key() || event.meta_key());
    let reviewing = app.view == View::Glossary && !command && !event.alt_key();
    match key.as_str() {
        "escape" if event.is_composing() => return,
        "escape" if app.panels.open.is_some() => app.show(None),
        "escape" if within("input, textarea, select") => browser::focus("#entries"),
        "escape" => app.review.sheet_open = false,
        _ if within("input, textarea, select") => return,
        "z" if command => app.undo(event.shift_key()),
        "y" if command => app.undo(true),
        "?" => app.show(Some(Panel::Help)),
        _ if !reviewing => return,
        "j" => app.step(1),
        "k" => app.step(-1),
        "arrowdown" if within("#entries") => app.step(1),
        "arrowup" if within("#entries") => app.step(-1),
        "a" => app.judge(Status::Accepted),
        "x" => app.judge(Status::Rejected),
        "e" => browser::focus("#definition"),
        "/" => browser::focus("#search"),
        _ => return,
    }
    event.prevent_default();
}
