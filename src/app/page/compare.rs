//! Two words compared: the score, its uncertainty, and all that went into it.

use yew::prelude::*;

use super::context::{Page, State, use_page, use_view_state};
use super::controls::{choice, text_box};
use super::reply::{Reply, use_reply};
use super::widgets::{bar, button, decimal, facts, group, percent, quoted, text};
use crate::app::protocol;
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
    let labels = [(0, "first", ["词语一", "First word"]), (1, "second", ["词语二", "Second word"])];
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
    let unknown = [
        "索引里既没有“{}”，也没有它的任何部分，所以无法打分。",
        "The index knows neither “{}” nor any part of it, so there is no score.",
    ];
    reply.draw(page, |result| match result {
        Ok(comparison) => draw(comparison),
        Err(word) if word.is_empty() => text("p", "muted", page.t("请填写两个词。", "Type two words.")),
        Err(word) => text("p", "notice", &page.fill(unknown, &[word])),
    })
}

fn word(page: &Page, name: &str, word: &Word) -> Html {
    let listed = |items: Vec<String>| if items.is_empty() { "–".to_owned() } else { items.join("、") };
    let senses = word.senses.iter().map(|(title, share)| format!("{title} {}", percent(*share))).collect();
    let rows = [
        (page.t("出现于多少篇条目", "Articles that have it"), word.articles.to_string()),
        (page.t("义项", "Senses"), listed(senses)),
        (page.t("切分", "Segments"), listed(word.segments.clone())),
    ];
    group("div", "card", vec![quoted("h3", "", name), facts(&rows)])
}

fn result(page: &Page, words: &[String; 2], comparison: &Comparison) -> Html {
    let value = |value: f64| decimal(value, if value.fract() == 0.0 { 0 } else { 3 });
    let features = comparison
        .features()
        .map(|(chinese, english, found)| (page.t(chinese, english), found.map_or("–".to_owned(), value)));
    let shared: Vec<&str> = comparison.shared_concepts.iter().map(|concept| concept.title.as_str()).collect();
    let shared =
        quoted("p", "", &if shared.is_empty() { page.t("没有", "None").to_owned() } else { shared.join("、") });
    let score = html! { <p class="score"><strong>{decimal(comparison.score, 2)}</strong>{format!(" ± {}", decimal(comparison.uncertainty, 2))}</p> };
    let scale = page.t(
        "0 表示无关，1 表示同义。± 是人的打分围绕它的标准差。",
        "0 is unrelated and 1 is the same. ± is the standard deviation of people's scores around it.",
    );
    let inferred = (comparison.links != LinkOrigin::Real).then(|| {
        text(
            "p",
            "muted",
            page.t(
                "这个索引的链接是根据条目名的出现推断的，不是编者加的链接。",
                "This index's links are inferred from mentions of titles. Wikipedia's editors did not make them.",
            ),
        )
    });
    let words = words.iter().zip(&comparison.words).map(|(name, known)| word(page, name, known)).collect();
    let parts = vec![
        group("div", "card stack", vec![score, bar(comparison.score, ""), text("p", "muted", scale)]),
        group("div", "columns", words),
        group("div", "card", vec![text("h3", "", page.t("共同的概念", "Shared concepts")), shared]),
        group("div", "card features", vec![text("h3", "", page.t("各项特征", "Features")), facts(&features)]),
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
    let methods = page.say_all(&[["默认", "Default"], ["论文（F4、F5、F8）", "Published (F4, F5, F8)"]]);
    let pick = pair.on(|pair, at: usize| pair.method = [Method::Learned, Method::Paper][at]);
    let mut controls = word_boxes(&page, &pair, &request.words);
    // Leaving a box commits it, so the button has only to be somewhere to go.
    controls.extend([
        choice(page.t("模型", "Model"), &methods, request.method as usize, pick),
        button("primary", page.t("比较", "Compare"), page.click(Action::Retry)),
    ]);
    let parts = vec![
        text("h2", "", page.t("两个词有多相关？", "How related are two words?")),
        group("div", "row controls", controls),
        compared(&page, &reply, |comparison| result(&page, &request.words, comparison)),
    ];
    group("section", "sheet stack", parts)
}
