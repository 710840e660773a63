//! Keyboard shortcuts. None acts while the user is typing.

use yew::{Callback, KeyboardEvent};

use super::panels::Panel;
use super::{App, Change, View, browser};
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

/// Decides at once, since the browser's own action can be stopped only while the event is under way.
pub fn listener(app: &App) -> Callback<KeyboardEvent> {
    app.link.batch_callback(|event: KeyboardEvent| {
        let action = action(&event)?;
        event.prevent_default();
        Some(Box::new(action) as Change)
    })
}

fn action(event: &KeyboardEvent) -> Option<fn(&mut App)> {
    let within = |selector: &str| browser::target(event).and_then(|target| target.closest(selector).ok()?).is_some();
    let (command, typing) = (event.ctrl_key() || event.meta_key(), within("input, textarea, select"));
    let reviewing = View::current() == View::Glossary && !command && !event.alt_key() && !within("#panel");
    Some(match event.key().to_ascii_lowercase().as_str() {
        "escape" if event.is_composing() => return None,
        "escape" if browser::find("#panel").is_some() => |app| app.show(None),
        "escape" if typing => |_| browser::focus("#entries"),
        "escape" => |app| app.review.sheet_open = false,
        "enter" if within("#search") && !event.is_composing() => |app| app.step(1),
        _ if typing => return None,
        "z" if command && !event.shift_key() => |app| app.undo(false),
        "z" | "y" if command => |app| app.undo(true),
        "?" => |app| app.show(Some(Panel::Help)),
        _ if !reviewing => return None,
        "j" => |app| app.step(1),
        "k" => |app| app.step(-1),
        "arrowdown" if within("#entries") => |app| app.step(1),
        "arrowup" if within("#entries") => |app| app.step(-1),
        "a" => |app| app.judge(Status::Accepted),
        "x" => |app| app.judge(Status::Rejected),
        "e" => |_| browser::focus("#definition"),
        "/" => |_| browser::focus("#search"),
        _ => return None,
    })
}
