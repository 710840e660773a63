//! The English on offer for an entry: from her termbase, the text and the translation, and from the dictionaries when she asks.

use std::sync::Arc;

use yew::prelude::*;

use super::{Intent, click};
use crate::analysis::translation::Rendering;
use crate::app::page::context::{Page, Shared, use_page};
use crate::app::page::reply::use_reply;
use crate::app::page::widgets::{button, group, percent, quoted, slots, text};
use crate::app::protocol::Suggest;
use crate::input::Corpus;
use crate::messages::msg;
use crate::work::glossary::{Change, Entry, Offer, Origin};

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub corpus: Shared<Corpus>,
    pub entry: Arc<Entry>,
    pub intend: Callback<Intent>,
}

fn chip(page: &Page, Props { entry, intend, .. }: &Props, offer: Offer<&String>) -> Html {
    let onclick = click(intend, Intent::Change(Change::PickGloss(entry.key.clone(), offer.owned())));
    html! { <button type="button" class="chip" title={page.origin(offer.origin)} {onclick}>{offer.value}</button> }
}

/// Those of her termbase and of the text that are not the one shown.
fn other_offers(page: &Page, props: &Props) -> Html {
    let offers = props.entry.all_sources().flat_map(|sources| sources.english(false));
    let others =
        offers.filter(|offer| offer.origin != Origin::Translation && Some(offer.value) != props.entry.gloss.as_ref());
    let labelled = |offer: Offer<&String>| [text("span", "muted", page.origin(offer.origin)), chip(page, props, offer)];
    group("div", "row other-english", others.flat_map(labelled).collect())
}

fn renderings(page: &Page, props: &Props) -> Option<Html> {
    let all: Vec<&Rendering> = props.entry.sources.renderings().collect();
    let first = all.first()?;
    let shown = all.iter().find(|it| Some(&it.english) == props.entry.gloss.as_ref()).unwrap_or(first);
    let rivals: Vec<&str> = all.iter().filter(|it| it.is_rival).map(|it| it.english.as_str()).collect();
    let words = msg::SEVERAL_RENDERINGS;
    let warning =
        (!rivals.is_empty()).then(|| text("p", "notice", &page.fill(words, &[&first.english, &rivals.join(", ")])));
    let [chinese, english] = shown.sentences.map(|span| span.of(&props.corpus.text));
    let chips = all.iter().map(|it| chip(page, props, Offer { value: &it.english, origin: Origin::Translation }));
    let parts = vec![
        slots([warning]),
        quoted("p", "", chinese),
        text("p", "muted", english),
        group(
            "div",
            "row",
            chips.chain([text("span", "muted", &page.fill(msg::SURE, &[&percent(shown.confidence)]))]).collect(),
        ),
    ];
    Some(group("div", "card stack renderings", parts))
}

fn suggestions(page: &Page, props: &Props, senses: &[String]) -> Html {
    let label = if senses.is_empty() { msg::NO_SUGGESTION } else { msg::SUGGESTIONS };
    let chips = senses.iter().map(|value| chip(page, props, Offer { value, origin: Origin::Dictionary }));
    group("div", "row", [text("span", "muted", page.say(label))].into_iter().chain(chips).collect())
}

#[function_component]
pub(super) fn English(props: &Props) -> Html {
    let (page, entry, asked_of) = (&use_page(), &props.entry, use_state_eq(|| None));
    let is_asked = asked_of.as_ref() == Some(&entry.key);
    let suggested = use_reply(is_asked.then(|| Suggest { term: entry.term.clone() }));
    let from_dictionaries = || {
        if entry.gloss.is_some() || entry.term.is_ascii() {
            None
        } else if is_asked {
            Some(suggested.draw(page, |senses| suggestions(page, props, senses)))
        } else {
            let key = entry.key.clone();
            Some(button(
                "link",
                page.say(msg::SUGGEST_ENGLISH),
                Callback::from(move |_| asked_of.set(Some(key.clone()))),
            ))
        }
    };
    slots([Some(other_offers(page, props)), renderings(page, props).or_else(from_dictionaries)])
}
