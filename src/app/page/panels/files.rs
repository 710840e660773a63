//! The open project's files, to replace, remove and reorder.

use yew::prelude::*;

use crate::app::page::context::Page;
use crate::app::page::intake::{ACCEPTED, chooser};
use crate::app::page::widgets::{group, icon, quoted};
use crate::messages::msg;
use crate::work::project::Project;
use crate::workspace::{Action, Placement};

pub fn view(page: &Page, project: &Project) -> Html {
    let count = project.sources.len();
    let keep = |kept: Vec<usize>| page.text.map(|text| page.click(Action::KeepSources(text, kept)));
    let exchange = |one: usize, other: usize| {
        let mut order: Vec<usize> = (0..count).collect();
        if other >= count {
            return None;
        }
        order.swap(one, other);
        keep(order)
    };
    let row = |at: usize| {
        let name = &project.sources[at].name;
        let others: Vec<usize> = (0..count).filter(|&other| other != at).collect();
        let parts = vec![
            quoted("span", "grow", if name.is_empty() { page.say(msg::PASTED_TEXT) } else { name }),
            chooser(page, page.say(msg::REPLACE), ACCEPTED, Placement::Replace(at)),
            icon("↑", page.say(msg::MOVE_UP), exchange(at, at.wrapping_sub(1))),
            icon("↓", page.say(msg::MOVE_DOWN), exchange(at, at + 1)),
            icon("✕", page.say(msg::REMOVE_THIS_FILE), keep(others).filter(|_| count > 1)),
        ];
        group("li", "row", parts)
    };
    let add = chooser(page, page.say(msg::ADD_FILES), ACCEPTED, Placement::Add);
    group("div", "stack", vec![group("ul", "files", (0..count).map(row).collect()), group("div", "row", vec![add])])
}
