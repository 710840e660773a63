//! Two words compared: the score, its uncertainty, and all that went into it.

use yew::prelude::*;

use super::context::{Page, Shared, State, use_lasting_state, use_page};
use super::controls::{choice, text_box};
use super::reply::{Reply, use_reply};
use super::review;
use super::widgets::{button, decimal, facts, group, percent, quoted, text};
use crate::app::protocol::{self, Locate};
use crate::input::Corpus;
use crate::lab;
use crate::messages::msg;
use crate::methods::relatedness::document::Together;
use crate::methods::relatedness::{Comparison, Estimate, Knowledge, Method, Word};
use crate::text::Key;
use crate::text::span::Span;
use crate::wiki::LinkOrigin;
use crate::workspace::{Action, AnalysisId, Work};

const SHOWN_PASSAGES: usize = 3;

/// The lab compares the same two words. They stay when a text arrives.
#[derive(Default)]
pub struct Pair {
    typed: [Option<String>; 2],
    method: Method,
}

/// Until the user types her own: two of the text's terms, or else two everyday words.
pub fn suggested_words(work: Option<&Work>) -> [String; 2] {
    let of_text = work.and_then(|work| lab::relatedness::suggested_words(&work.corpus, &work.glossary));
    of_text.unwrap_or(["飞机", "机场"].map(str::to_owned))
}

impl Pair {
    pub fn words(&self, suggested: &[String; 2]) -> [String; 2] {
        [0, 1].map(|at| self.typed[at].as_ref().unwrap_or(&suggested[at]).clone())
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

/// Draws the comparison once there are two words.
pub fn compared(
    page: &Page,
    words: &[String; 2],
    reply: &Reply<Comparison>,
    draw: impl FnOnce(&Comparison) -> Html,
) -> Html {
    match words.iter().any(String::is_empty) {
        true => text("p", "muted", page.say(msg::TYPE_TWO_WORDS)),
        false => reply.draw(page, draw),
    }
}

/// What the index lacks of the two words.
pub fn caveats(page: &Page, words: &[String; 2], comparison: &Comparison) -> Html {
    let all = words.iter().zip(&comparison.words).flat_map(|(spelling, word)| word.caveats(spelling, page.locale));
    group("div", "caveats", all.map(|caveat| text("p", "", &caveat)).collect())
}

/// The number, and under it the range from 0 to 1 with the interval and the score marked.
pub fn score(page: &Page, estimate: Option<Estimate>) -> Html {
    let Some(Estimate { score, margin }) = estimate else { return text("p", "no-score", page.say(msg::NO_SCORE)) };
    let [low, middle, high] = [score - margin, score, score + margin].map(|at| percent(at.clamp(0.0, 1.0)));
    html! {
        <div>
            <p class="score"><strong>{decimal(score, 2)}</strong>{format!(" ± {}", decimal(margin, 2))}</p>
            <span class="interval" style={format!("--low:{low};--score:{middle};--high:{high}")} />
        </div>
    }
}

fn word(page: &Page, name: &str, word: &Word) -> Html {
    let listed = |items: Vec<String>| if items.is_empty() { "–".to_owned() } else { items.join("、") };
    let senses = word.senses.iter().map(|(title, share)| format!("{title} {}", percent(*share))).collect();
    let of_part = word.stand_in.as_ref().map(|part| page.fill(msg::SENSES_OF_PART, &[part]));
    let rows = [
        (page.say(msg::ARTICLES_THAT_HAVE_IT), word.articles.to_string()),
        (of_part.as_deref().unwrap_or(page.say(msg::SENSES)), listed(senses)),
        (page.say(msg::SEGMENTS), listed(word.segments.clone())),
    ];
    group("div", "card", vec![quoted("h3", "", name), facts(&rows)])
}

fn in_text(page: &Page, words: &[String; 2], corpus: &Corpus, together: &Together, by_index: Option<Estimate>) -> Html {
    let passage = |meeting: &[Span; 2]| group("li", "", vec![review::in_context(&corpus.text, meeting)]);
    let without_text = match by_index {
        Some(estimate) => page.fill(msg::BY_THE_INDEX_ALONE, &[&decimal(estimate.score, 2)]),
        None => page.say(msg::BY_THE_TEXT_ALONE).to_owned(),
    };
    let parts = vec![
        text("h3", "", page.say(msg::IN_YOUR_TEXT)),
        text("p", "", &together.summary([&words[0], &words[1]], page.locale)),
        group("ul", "passages", together.meetings.iter().take(SHOWN_PASSAGES).map(passage).collect()),
        if together.meetings.is_empty() { Html::default() } else { text("p", "muted", &without_text) },
    ];
    group("div", "card stack", parts)
}

/// What the index's score was made of.
fn in_index(page: &Page, words: &[String; 2], comparison: &Comparison) -> Html {
    let value = |value: f64| decimal(value, if value.fract() == 0.0 { 0 } else { 3 });
    let features = comparison.features().map(|(name, found)| (page.say(name), found.map_or("–".to_owned(), value)));
    let shared = match &comparison.shared_concepts[..] {
        [] => text("p", "muted", page.say(msg::NO_SHARED_CONCEPT)),
        concepts => group("ul", "", concepts.iter().map(|concept| quoted("li", "", &concept.title)).collect()),
    };
    let inferred =
        (comparison.links != LinkOrigin::Real).then(|| text("p", "muted", page.say(msg::LINKS_ARE_INFERRED)));
    let words = words.iter().zip(&comparison.words).map(|(name, known)| word(page, name, known)).collect();
    let parts = vec![
        group("div", "columns", words),
        group("div", "card", vec![text("h3", "", page.say(msg::SHARED_CONCEPTS)), shared]),
        group("div", "card features", vec![text("h3", "", page.say(msg::FEATURES)), facts(&features)]),
        inferred.unwrap_or_default(),
    ];
    group("div", "stack", parts)
}

fn result(page: &Page, words: &[String; 2], comparison: &Comparison, own_text: Option<(&Corpus, Together)>) -> Html {
    let by_index = comparison.estimate;
    let estimate = own_text.as_ref().map_or(by_index, |(_, together)| together.added_to(by_index));
    let scale = estimate.map(|_| text("p", "muted", page.say(msg::SCORE_SCALE))).unwrap_or_default();
    let is_known = comparison.measures.knowledge > Knowledge::TooLittle;
    let parts = vec![
        group("div", "card stack", vec![score(page, estimate), scale, caveats(page, words, comparison)]),
        own_text.map(|(corpus, together)| in_text(page, words, corpus, &together, by_index)).unwrap_or_default(),
        if is_known { in_index(page, words, comparison) } else { Html::default() },
    ];
    group("div", "stack", parts)
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub suggested: [String; 2],
    /// The open text, with its analysis once the engine has it.
    #[prop_or_default]
    pub corpus: Option<Shared<Corpus>>,
    #[prop_or_default]
    pub analysis_id: Option<AnalysisId>,
}

#[function_component]
pub fn Compare(Props { suggested, corpus, analysis_id }: &Props) -> Html {
    let (page, pair) = (use_page(), use_lasting_state::<Pair>());
    let (words, method) = (pair.get().words(suggested), pair.get().method);
    let keys = words.each_ref().map(|word| Key::of(word));
    let reply = use_reply(Some(protocol::Compare { words: words.clone(), method }));
    // The published method knows nothing of the text, and a word is not evidence about itself.
    let counts_text = corpus.is_some() && method == Method::Learned && keys[0] != keys[1];
    let locate = analysis_id.filter(|_| counts_text).map(|analysis_id| Locate { analysis_id, keys: keys.to_vec() });
    let located = use_reply(locate);
    let methods = page.say_all(&[msg::DEFAULT, msg::PUBLISHED_F4_F5_F8]);
    let pick = pair.on(|pair, at: usize| pair.method = [Method::Learned, Method::Paper][at]);
    let mut controls = word_boxes(&page, &pair, &words);
    // Leaving a box commits it, so the button has only to be somewhere to go.
    controls.extend([
        choice(page.say(msg::MODEL), &methods, method as usize, pick),
        button("primary", page.say(msg::COMPARE), page.click(Action::Retry)),
    ]);
    let draw = |comparison: &Comparison| match corpus.as_deref().filter(|_| counts_text) {
        None => result(&page, &words, comparison, None),
        Some(corpus) => located.draw(&page, |located| {
            let together = Together::new(&corpus.passages, keys.each_ref().map(|key| &*located[key]));
            result(&page, &words, comparison, Some((corpus, together)).filter(|it| it.1.counts.each != [0; 2]))
        }),
    };
    let parts = vec![
        text("h2", "", page.say(msg::COMPARE_TITLE)),
        group("div", "row controls", controls),
        compared(&page, &words, &reply, draw),
    ];
    group("section", "sheet stack", parts)
}
