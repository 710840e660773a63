//! The English on offer for an entry: from the translation, or else from the dictionaries when she asks.

use std::sync::Arc;

use yew::prelude::*;

use super::{Intent, click};
use crate::analysis::translation::Rendering;
use crate::app::page::context::{Shared, use_page};
use crate::app::page::reply::use_reply;
use crate::app::page::widgets::{button, group, quoted, slots, text};
use crate::app::protocol::Suggest;
use crate::input::Corpus;
use crate::work::glossary::{Change, Entry};

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub corpus: Shared<Corpus>,
    pub entry: Arc<Entry>,
    pub intend: Callback<Intent>,
}

#[function_component]
pub(super) fn English(Props { corpus, entry, intend }: &Props) -> Html {
    let (page, is_asked) = (use_page(), use_state_eq(|| false));
    let suggested = use_reply(is_asked.then(|| Suggest { term: entry.term.clone() }));
    let take = |english: &String| {
        button("chip", english, click(intend, Intent::Change(Change::TypeGloss(entry.key.clone(), english.clone()))))
    };
    let renderings: Vec<&Rendering> = entry.found.iter().flat_map(|concept| &concept.renderings).collect();
    if let Some(&first) = renderings.first() {
        let shown = renderings.iter().find(|it| Some(&it.english) == entry.gloss.as_ref()).unwrap_or(&first);
        let rivals = renderings.iter().filter(|it| it.is_rival).map(|it| it.english.as_str()).collect::<Vec<_>>();
        let words =
            ["译文不统一：除了 {}，也译作 {}。", "The translation has more than one rendering: {}, and also {}."];
        let warning =
            (!rivals.is_empty()).then(|| text("p", "notice", &page.fill(words, &[&first.english, &rivals.join(", ")])));
        let [chinese, english] = shown.sentences.map(|span| span.of(&corpus.text));
        let choices = group("div", "row", renderings.iter().map(|it| take(&it.english)).collect());
        return group(
            "div",
            "card stack renderings",
            vec![slots([warning]), quoted("p", "", chinese), text("p", "muted", english), choices],
        );
    }
    if entry.gloss.is_some() || entry.term.is_ascii() {
        return Html::default();
    } else if !*is_asked {
        return button("link", page.t("查词典找英文", "Suggest English"), Callback::from(move |_| is_asked.set(true)));
    }
    suggested.draw(&page, |senses| {
        let label = if senses.is_empty() {
            ["词典里没有。", "The dictionaries do not have it."]
        } else {
            ["词典的建议，点选后才采用：", "Suggested by the dictionaries, and used only if you pick one:"]
        };
        group(
            "div",
            "row",
            [text("span", "muted", page.say(label))].into_iter().chain(senses.iter().map(take)).collect(),
        )
    })
}
