//! Two words compared: the score, its uncertainty, and all that went into it.

use yew::prelude::*;

use super::context::{Page, State, use_page, use_view_state};
use super::controls::{choice, text_box};
use super::reply::{Reply, use_reply};
use super::widgets::{bar, button, decimal, facts, group, percent, quoted, text};
use crate::app::protocol;
use crate::messages::msg;
use crate::methods::relatedness::{Comparison, Method, Word};
use crate::wiki::LinkOrigin;
use crate::work::glossary::Glossary;
use crate::workspace::Action;

/// The lab compares the same two words.
#[derive(Default)]
pub struct Pair {
    typed: [Option<String>; 2],
    method: Method,
}

/// Until the user types her own: the two short terms that the text uses most, which the index is likely to know, or
/// else two everyday words.
pub fn suggested_words(glossary: Option<&Glossary>) -> [String; 2] {
    let short = glossary.into_iter().flat_map(Glossary::listed).filter(|entry| entry.term.chars().count() == 2);
    let commonest =
        |but: &str| short.clone().filter(|entry| entry.term != but).max_by_key(|entry| entry.occurrences.len());
    let both = commonest("").and_then(|first| Some([&*first.term, &commonest(&first.term)?.term]));
    both.unwrap_or(["飞机", "机场"]).map(str::to_owned)
}

impl Pair {
    pub fn request(&self, suggested: &[String; 2]) -> protocol::Compare {
        let words = [0, 1].map(|at| self.typed[at].as_ref().unwrap_or(&suggested[at]).clone());
        protocol::Compare { words, method: self.method }
    }
}

pub fn word_boxes(page: &Page, pair: &State<Pair>, words: &[String; 2]) -> Vec<Html> {
    let labels = [(0, "first", msg::FIRST_WORD), (1, "second", msg::SECOND_WORD)];
    let word_box = |(at, id, label): (usize, _, _)| {
        let commit = pair.on(move |pair, word: String| pair.typed[at] = Some(word.trim().to_owned()));
        text_box(page.say(label), id, 1, &words[at], commit)
    };
    labels.map(word_box).into()
}

/// Draws the comparison, or says which word the index lacks.
pub fn compared(
    page: &Page,
    reply: &Reply<Result<Comparison, String>>,
    draw: impl FnOnce(&Comparison) -> Html,
) -> Html {
    let unknown = msg::WORD_UNKNOWN;
    reply.draw(page, |result| match result {
        Ok(comparison) => draw(comparison),
        Err(word) if word.is_empty() => text("p", "muted", page.say(msg::TYPE_TWO_WORDS)),
        Err(word) => text("p", "notice", &page.fill(unknown, &[word])),
    })
}

fn word(page: &Page, name: &str, word: &Word) -> Html {
    let listed = |items: Vec<String>| if items.is_empty() { "–".to_owned() } else { items.join("、") };
    let senses = word.senses.iter().map(|(title, share)| format!("{title} {}", percent(*share))).collect();
    let rows = [
        (page.say(msg::ARTICLES_THAT_HAVE_IT), word.articles.to_string()),
        (page.say(msg::SENSES), listed(senses)),
        (page.say(msg::SEGMENTS), listed(word.segments.clone())),
    ];
    group("div", "card", vec![quoted("h3", "", name), facts(&rows)])
}

fn result(page: &Page, words: &[String; 2], comparison: &Comparison) -> Html {
    let value = |value: f64| decimal(value, if value.fract() == 0.0 { 0 } else { 3 });
    let features = comparison.features().map(|(name, found)| (page.say(name), found.map_or("–".to_owned(), value)));
    let shared: Vec<&str> = comparison.shared_concepts.iter().map(|concept| concept.title.as_str()).collect();
    let shared = quoted("p", "", &if shared.is_empty() { page.say(msg::NONE).to_owned() } else { shared.join("、") });
    let score = html! { <p class="score"><strong>{decimal(comparison.score, 2)}</strong>{format!(" ± {}", decimal(comparison.uncertainty, 2))}</p> };
    let scale = page.say(msg::SCORE_SCALE);
    let inferred =
        (comparison.links != LinkOrigin::Real).then(|| text("p", "muted", page.say(msg::LINKS_ARE_INFERRED)));
    let words = words.iter().zip(&comparison.words).map(|(name, known)| word(page, name, known)).collect();
    let parts = vec![
        group("div", "card stack", vec![score, bar(comparison.score, ""), text("p", "muted", scale)]),
        group("div", "columns", words),
        group("div", "card", vec![text("h3", "", page.say(msg::SHARED_CONCEPTS)), shared]),
        group("div", "card features", vec![text("h3", "", page.say(msg::FEATURES)), facts(&features)]),
        inferred.unwrap_or_default(),
    ];
    group("div", "stack", parts)
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub suggested: [String; 2],
}

#[function_component]
pub fn Compare(Props { suggested }: &Props) -> Html {
    let (page, pair) = (use_page(), use_view_state::<Pair>());
    let request = pair.get().request(suggested);
    let reply = use_reply(Some(request.clone()));
    let methods = page.say_all(&[msg::DEFAULT, msg::PUBLISHED_F4_F5_F8]);
    let pick = pair.on(|pair, at: usize| pair.method = [Method::Learned, Method::Paper][at]);
    let mut controls = word_boxes(&page, &pair, &request.words);
    // Leaving a box commits it, so the button has only to be somewhere to go.
    controls.extend([
        choice(page.say(msg::MODEL), &methods, request.method as usize, pick),
        button("primary", page.say(msg::COMPARE), page.click(Action::Retry)),
    ]);
    let parts = vec![
        text("h2", "", page.say(msg::COMPARE_TITLE)),
        group("div", "row controls", controls),
        compared(&page, &reply, |comparison| result(&page, &request.words, comparison)),
    ];
    group("section", "sheet stack", parts)
}
