//! An entry's broader, narrower and related terms, which the user can add to and take from.

use std::sync::Arc;

use yew::prelude::*;

use super::related::use_related;
use super::{Intent, click};
use crate::analysis::concepts::Tie;
use crate::app::page::context::{Shared, use_page};
use crate::app::page::controls::{choice, text_box};
use crate::app::page::widgets::{button, group, quoted, slots, text};
use crate::input::Corpus;
use crate::text::Key;
use crate::work::glossary::{Change, Entry, Glossary, Hierarchy};
use crate::workspace::{Action, Notice};

/// A tie, whether it leads from the chosen entry, and its name.
const WAYS: [(Tie, bool, [&str; 2]); 5] = [
    (Tie::KindOf, true, ["属于", "Is a kind of"]),
    (Tie::PartOf, true, ["所在整体", "Is part of"]),
    (Tie::KindOf, false, ["种类", "Kinds"]),
    (Tie::PartOf, false, ["组成部分", "Parts"]),
    (Tie::SeeAlso, true, ["参见", "See also"]),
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
    let related = use_related(corpus, glossary, vec![chosen.clone()]);
    let entries: Vec<Arc<Entry>> = glossary.listed().cloned().collect();
    let Some(at) = entries.iter().position(|entry| entry.key == *chosen) else { return Html::default() };
    let hierarchy = Hierarchy::new(&entries);
    let item = |other: &Entry, evidence: &str| {
        let label = page.fill(["去掉与“{}”的关系", "Unlink “{}”"], &[&other.term]);
        let onclick = click(intend, Intent::Change(Change::Unlink(chosen.clone(), other.key.clone())));
        html! {
            <li>
                {button("link", &other.term, click(intend, Intent::Choose(other.key.clone())))}
                <button class="quiet" title={label.clone()} aria-label={label} {onclick}>{"×"}</button>
                {slots([(!evidence.is_empty()).then(|| quoted("small", "muted", evidence))])}
            </li>
        }
    };
    let section = |(tie, is_outward, name): (Tie, bool, [&'static str; 2])| {
        let edges: Vec<_> = if is_outward { hierarchy.from(at).collect() } else { hierarchy.to(at).collect() };
        let named = edges.into_iter().filter(|edge| edge.link.tie == tie);
        let items: Vec<Html> = match tie {
            Tie::SeeAlso => related.shown(chosen, glossary).into_iter().map(|other| item(other, "")).collect(),
            _ => named.map(|edge| item(&entries[edge.from + edge.to - at], &edge.link.evidence)).collect(),
        };
        (!items.is_empty()).then(|| group("div", "", vec![text("h3", "", page.say(name)), group("ul", "links", items)]))
    };
    let ((tie, is_outward, _), own, known, intend) = (WAYS[*way], chosen.clone(), glossary.clone(), intend.clone());
    let add = page.on(move |page, name: String| match known.named(&name) {
        Some(other) => {
            let (from, to) =
                if is_outward { (own.clone(), other.key.clone()) } else { (other.key.clone(), own.clone()) };
            intend.emit(Intent::Change(Change::Link { from, tie, to }));
        }
        None if name.trim().is_empty() => {}
        None => page.act(Action::Tell(Notice::NoSuchEntry(name))),
    });
    let pick = way.setter();
    let adding = vec![
        choice(
            page.t("关系", "Relation"),
            &WAYS.map(|way| page.say(way.2)),
            *way,
            Callback::from(move |at| pick.set(at)),
        ),
        text_box(page.t("添加相关的术语", "Link to a term"), "link", 1, "", add),
    ];
    group("div", "stack", vec![slots(WAYS.map(section)), group("div", "row adding", adding)])
}
