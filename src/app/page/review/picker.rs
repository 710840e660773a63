//! A box that names another entry, to link or merge with. It acts on Enter or its button, never on being left.

use yew::prelude::*;

use crate::app::page::browser;
use crate::app::page::context::{Shared, use_page};
use crate::app::page::widgets::{field, slots};
use crate::messages::msg;
use crate::text::Key;
use crate::work::glossary::{Glossary, Status};

const MOST_SUGGESTED: usize = 300;

/// What every picker suggests.
pub fn suggestions(glossary: &Glossary) -> Html {
    let terms = glossary.listed().take(MOST_SUGGESTED).map(|entry| html! { <option value={entry.term.clone()} /> });
    html! { <datalist id="terms">{for terms}</datalist> }
}

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub id: &'static str,
    pub label: &'static str,
    /// Of the button.
    pub verb: &'static str,
    pub glossary: Shared<Glossary>,
    /// The entry that it starts from.
    pub subject: Key,
    pub pick: Callback<Key>,
}

#[function_component]
pub(super) fn Picker(Props { id, label, verb, glossary, subject, pick }: &Props) -> Html {
    let (page, node, refusal) = (use_page(), use_node_ref(), use_state_eq(|| None));
    let (element, refuse) = (node.clone(), refusal.setter());
    let clear = Callback::from(move |()| {
        refuse.set(None);
        if let Some(element) = element.get() {
            browser::set_value(&element, "");
        }
    });
    let on_leaving = clear.clone();
    use_effect_with(subject.clone(), move |_| on_leaving.emit(()));

    let (element, refuse, glossary, own, pick) =
        (node.clone(), refusal.setter(), glossary.clone(), subject.clone(), pick.clone());
    let onsubmit = move |event: SubmitEvent| {
        event.prevent_default();
        let name = element.get().map(|element| browser::value_of(&element)).unwrap_or_default();
        let why = match glossary.named(&name) {
            _ if name.trim().is_empty() => return,
            None => msg::THE_GLOSSARY_HAS_NO,
            Some(other) if other.key == own => msg::IS_THIS_ENTRY,
            Some(other) if other.status == Status::Rejected => msg::PICK_IS_REJECTED,
            Some(other) => {
                clear.emit(());
                return pick.emit(other.key.clone());
            }
        };
        refuse.set(Some((why, name)));
    };
    let refusal = refusal
        .as_ref()
        .map(|(why, name)| html! { <p class="notice error" role="alert">{page.fill(*why, &[name])}</p> });
    html! {
        <form class="row picker" {onsubmit}>
            {field(label, html! { <input ref={node} id={*id} lang="zh" autocomplete="off" list="terms" /> })}
            <button>{*verb}</button>
            {slots([refusal])}
        </form>
    }
}
