//! The chosen entry's definition: the box that edits it, where it came from, and the others on offer.

use yew::prelude::*;

use super::{Intent, click};
use crate::analysis::concepts::ScoredWording;
use crate::app::page::context::Page;
use crate::app::page::controls::TextBox;
use crate::app::page::meaning::meaning;
use crate::app::page::widgets::{button, field, group, percent, text};
use crate::export;
use crate::input::Corpus;
use crate::messages::{Message, msg};
use crate::work::glossary::{Change, Entry, Offer, Origin, Sources, Wording};

const MOST_OFFERS: usize = 8;

pub(super) struct Definition<'a> {
    pub page: &'a Page,
    pub entry: &'a Entry,
    pub corpus: &'a Corpus,
    pub intend: &'a Callback<Intent>,
}

impl Definition<'_> {
    fn is_in_use(&self, wording: &Wording) -> bool {
        self.entry.definition.as_ref().is_some_and(|shown| shown.text == wording.text)
    }

    fn pick_button(&self, label: Message, offer: Offer<Wording>) -> Html {
        let pick = Intent::Change(Change::PickDefinition(self.entry.key.clone(), offer));
        button("link", self.page.say(label), click(self.intend, pick))
    }

    /// `why` says what speaks for it, and `actions` follow the button that picks it.
    fn card(&self, offer: Offer<Wording>, why: &str, mut actions: Vec<Html>) -> Html {
        let sentence = if self.is_in_use(&offer.value) {
            text("strong", "", self.page.say(msg::IN_USE))
        } else {
            let sentence = meaning("", &offer.value.text);
            actions.insert(0, self.pick_button(msg::USE_THIS_ONE, offer));
            sentence
        };
        group("li", "card", vec![sentence, text("p", "muted", why), group("div", "row", actions)])
    }

    /// Only a wording that was cut from the text has an original, and a place to show.
    fn card_of_text(&self, Offer { value: found, origin }: Offer<&ScoredWording>) -> Html {
        let (page, original) = (self.page, Wording::selected(self.corpus, found.span));
        let score = (origin == Origin::Text).then(|| page.fill(msg::SCORE, &[&percent(found.score)]));
        let why: Vec<String> =
            score.into_iter().chain(found.reasons.iter().map(|reason| page.reason(reason))).collect();
        let mut actions = Vec::new();
        if self.is_in_use(&found.wording) && !found.wording.text.contains(&original.text) {
            actions.push(self.pick_button(msg::USE_THE_ORIGINAL, Offer { value: original, origin }));
        }
        actions.push(button("link", page.say(msg::SHOW_IN_TEXT), click(self.intend, Intent::ShowInText(found.span))));
        self.card(Offer { value: found.wording.clone(), origin }, &why.join(" · "), actions)
    }

    fn cards(&self) -> Vec<Html> {
        let (page, entry) = (self.page, self.entry);
        let hers: Vec<Wording> = entry.all_sources().flat_map(Sources::termbase_definitions).collect();
        let in_text: Vec<_> = entry.all_sources().flat_map(Sources::wordings).take(MOST_OFFERS).collect();
        let is_offered = |wording: &Wording| {
            hers.iter().chain(in_text.iter().map(|offer| &offer.value.wording)).any(|other| other.text == wording.text)
        };
        let mut cards = Vec::new();
        for part in &entry.merged {
            if let Some(offer) = part.shown_definition().filter(|offer| !is_offered(&offer.value)) {
                cards.push(self.card(offer, &page.fill(msg::FROM_MERGED_INTO_THIS, &[&part.term]), Vec::new()));
            }
        }
        let origin = Origin::Termbase;
        cards.extend(hers.into_iter().map(|value| self.card(Offer { value, origin }, page.origin(origin), Vec::new())));
        cards.extend(in_text.into_iter().map(|offer| self.card_of_text(offer)));
        cards
    }

    pub fn view(&self) -> Html {
        let (page, shown, key) = (self.page, self.entry.shown_definition(), self.entry.key.clone());
        let (value, subject) = (shown.as_ref().map(|shown| shown.value.text.clone()).unwrap_or_default(), key.clone());
        let commit = self.intend.reform(move |typed| Intent::Change(Change::TypeDefinition(key.clone(), typed)));
        let editor = field(
            page.say(msg::DEFINITION),
            html! { <TextBox id="definition" rows=3 {value} {commit} live=true {subject} /> },
        );
        let source = shown.map(|Offer { value, origin }| {
            page.fill(
                msg::ORIGIN_AND_SOURCE,
                &[&page.origin_in(self.entry, origin), &export::source(&value, page.locale)],
            )
        });
        let none = msg::NO_DEFINITION_FOUND;
        let cards = self.cards();
        let cards = if cards.is_empty() { text("p", "muted", page.say(none)) } else { group("ul", "stack", cards) };
        let strip = super::scan::view(page, self.entry, self.corpus);
        group("div", "stack", vec![editor, text("p", "origin", &source.unwrap_or_default()), strip, cards])
    }
}
