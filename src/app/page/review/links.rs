//! An entry's broader, narrower and related terms, which the user can add to and take from.

use std::sync::Arc;

use yew::prelude::*;

use super::picker::Picker;
use super::related::use_related;
use super::{Intent, click};
use crate::analysis::concepts::Tie;
use crate::app::page::context::{Shared, use_page};
use crate::app::page::controls::choice;
use crate::app::page::widgets::{button, group, quoted, slots, text};
use crate::input::Corpus;
use crate::messages::{Message, msg};
use crate::text::Key;
use crate::work::glossary::{Change, Entry, Glossary, Hierarchy};

/// A tie, whether it leads from the chosen entry, and its name.
const WAYS: [(Tie, bool, Message); 5] = [
    (Tie::KindOf, true, msg::IS_A_KIND_OF),
    (Tie::PartOf, true, msg::IS_PART_OF),
    (Tie::KindOf, false, msg::KINDS),
    (Tie::PartOf, false, msg::PARTS),
    (Tie::SeeAlso, true, msg::SEE_ALSO),
];

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub corpus: Shared<Corpus>,
    pub glossary: Shared<Glossary>,
    pub chosen: Key,
    pub intend: Callback<Intent>,
}

#[function_component]
pub(super) fn Links(Props { corpus, glossary, chosen, intend }: &Props) -> Html {
    let (page, way) = (use_page(), use_state_eq(|| 0));
    let related = use_related(corpus, glossary, vec![chosen.clone()], false);
    let entries: Vec<Arc<Entry>> = glossary.listed().cloned().collect();
    let Some(at) = entries.iter().position(|entry| entry.key == *chosen) else { return Html::default() };
    let hierarchy = Hierarchy::new(&entries);
    let item = |other: &Entry, tie: Tie, evidence: &str| {
        let label = page.fill(msg::UNLINK, &[&other.term]);
        let onclick = click(intend, Intent::Change(Change::Unlink(chosen.clone(), tie, other.key.clone())));
        html! {
            <li>
                {button("link", &other.term, click(intend, Intent::Choose(other.key.clone())))}
                <button class="quiet" title={label.clone()} aria-label={label} {onclick}>{"×"}</button>
                {slots([(!evidence.is_empty()).then(|| quoted("small", "muted", evidence))])}
            </li>
        }
    };
    let section = |(tie, is_outward, name): (Tie, bool, Message)| {
        let edges: Vec<_> = if is_outward { hierarchy.from(at).collect() } else { hierarchy.to(at).collect() };
        let named = edges.into_iter().filter(|edge| edge.link.tie == tie);
        let items: Vec<Html> = match tie {
            Tie::SeeAlso => related.shown(chosen, glossary).into_iter().map(|other| item(other, tie, "")).collect(),
            _ => named.map(|edge| item(&entries[edge.from + edge.to - at], tie, &edge.link.evidence)).collect(),
        };
        (!items.is_empty()).then(|| group("div", "", vec![text("h3", "", page.say(name)), group("ul", "links", items)]))
    };
    let ((tie, is_outward, _), own) = (WAYS[*way], chosen.clone());
    let add = intend.reform(move |other: Key| {
        let (from, to) = if is_outward { (own.clone(), other) } else { (other, own.clone()) };
        Intent::Change(Change::Link { from, tie, to })
    });
    let pick = way.setter();
    let adding = vec![
        choice(page.say(msg::RELATION), &WAYS.map(|way| page.say(way.2)), *way, Callback::from(move |at| pick.set(at))),
        html! { <Picker id="link" label={page.say(msg::LINK_TO_A_TERM)} verb={page.say(msg::LINK)} glossary={glossary.clone()} subject={chosen.clone()} pick={add} /> },
    ];
    group("div", "stack", vec![slots(WAYS.map(section)), group("div", "row adding", adding)])
}
