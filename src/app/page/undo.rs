//! The buttons of undo and redo, each of which says what it would do.

use yew::prelude::*;

use super::context::Page;
use crate::messages::msg;
use crate::workspace::{Action, Deed, Side};

/// What undo would take back, and what redo would do again.
pub type Steps = [Option<Deed>; 2];

pub fn buttons(page: &Page, side: Side, [undo, redo]: &Steps) -> Html {
    let button = |sign: &'static str, name, deed: &Option<Deed>, action| {
        let name = page.say(name);
        let title = deed.as_ref().map(|deed| page.fill(msg::STEP_TITLE, &[&name, &page.deed(deed)]));
        html! { <button type="button" class="icon" aria-label={name} {title} disabled={deed.is_none()} onclick={page.click(action)}>{sign}</button> }
    };
    let both = [button("↶", msg::UNDO, undo, Action::Undo(side)), button("↷", msg::REDO, redo, Action::Redo(side))];
    both.into_iter().collect()
}
