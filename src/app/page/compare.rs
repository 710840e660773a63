//! Two words compared: the score, its uncertainty, and all that went into it.

use yew::prelude::*;

use super::App;
use super::remote::Remote;
use super::widgets::{bar, button, decimal, facts, group, percent, quoted, text};
use crate::app::protocol::Request;
use crate::relatedness::{Comparison, Method, Word};
use crate::wiki::LinkOrigin;

#[derive(Default)]
pub struct Compare {
    typed: [Option<String>; 2],
    method: Method,
    pub result: Remote<Result<Comparison, String>>,
}

impl App {
    /// Until the user types their own: the two short terms that the text uses most, which the index is likely to
    /// know, or else two everyday words.
    pub(super) fn compared_words(&self) -> [String; 2] {
        let listed = self.work.iter().flat_map(|work| work.glossary.listed());
        let short = listed.filter(|entry| entry.term.chars().count() == 2);
        let commonest =
            |but: &str| short.clone().filter(|entry| entry.term != but).max_by_key(|entry| entry.occurrences.len());
        let both = commonest("").and_then(|first| Some([&*first.term, &commonest(&first.term)?.term]));
        [0, 1].map(|at| self.compare.typed[at].as_deref().unwrap_or(both.unwrap_or(["飞机", "机场"])[at]).to_owned())
    }

    pub(super) fn word_boxes(&self) -> Vec<Html> {
        let words = self.compared_words();
        let labels = [(0, "first", ["词语一", "First word"]), (1, "second", ["词语二", "Second word"])];
        labels
            .map(|(at, id, label)| {
                self.text_box(self.say(label), id, 1, &words[at], move |app, word| {
                    app.compare.typed[at] = Some(word.trim().to_owned())
                })
            })
            .into()
    }

    /// Draws the comparison, or says which word the index lacks.
    pub(super) fn compared(&self, draw: impl FnOnce(&Comparison) -> Html) -> Html {
        self.awaited(&self.compare.result, |result| match result {
            Ok(comparison) => draw(comparison),
            Err(word) if word.is_empty() => text("p", "muted", self.t("请填写两个词。", "Type two words.")),
            Err(word) => text(
                "p",
                "notice",
                &self.fill(
                    [
                        "索引里既没有“{}”，也没有它的任何部分，所以无法打分。",
                        "The index knows neither “{}” nor any part of it, so there is no score.",
                    ],
                    &[word],
                ),
            ),
        })
    }
}

pub fn want(app: &mut App) {
    app.ask(|app| &mut app.compare.result, Request::Compare(app.compared_words(), app.compare.method));
}

fn word(app: &App, name: &str, word: &Word) -> Html {
    let listed = |items: Vec<String>| if items.is_empty() { "–".to_owned() } else { items.join("、") };
    let senses = word.senses.iter().map(|(title, share)| format!("{title} {}", percent(*share))).collect();
    let rows = [
        (app.t("出现于多少篇条目", "Articles that have it"), word.articles.to_string()),
        (app.t("义项", "Senses"), listed(senses)),
        (app.t("切分", "Segments"), listed(word.segments.clone())),
    ];
    group("div", "card", vec![quoted("h3", "", name), facts(&rows)])
}

fn result(app: &App, comparison: &Comparison) -> Html {
    let value = |value: f64| decimal(value, if value.fract() == 0.0 { 0 } else { 3 });
    let features = comparison
        .features()
        .map(|(chinese, english, found)| (app.t(chinese, english), found.map_or("–".to_owned(), value)));
    let shared: Vec<&str> = comparison.shared_concepts.iter().map(|concept| concept.title.as_str()).collect();
    let shared = quoted("p", "", &if shared.is_empty() { app.t("没有", "None").to_owned() } else { shared.join("、") });
    let score = html! { <p class="score"><strong>{decimal(comparison.score, 2)}</strong>{format!(" ± {}", decimal(comparison.uncertainty, 2))}</p> };
    let scale = app.t(
        "0 表示无关，1 表示同义。± 是人的打分围绕它的标准差。",
        "0 is unrelated and 1 is the same. ± is the standard deviation of people's scores around it.",
    );
    let inferred = (comparison.links != LinkOrigin::Real).then(|| {
        text(
            "p",
            "muted",
            app.t(
                "这个索引的链接是根据条目名的出现推断的，不是编者加的链接。",
                "This index's links are inferred from mentions of titles. Wikipedia's editors did not make them.",
            ),
        )
    });
    let words =
        app.compared_words().iter().zip(&comparison.words).map(|(name, known)| word(app, name, known)).collect();
    let parts = vec![
        group("div", "card stack", vec![score, bar(comparison.score, ""), text("p", "muted", scale)]),
        group("div", "columns", words),
        group("div", "card", vec![text("h3", "", app.t("共同的概念", "Shared concepts")), shared]),
        group("div", "card features", vec![text("h3", "", app.t("各项特征", "Features")), facts(&features)]),
        inferred.unwrap_or_default(),
    ];
    group("div", "stack", parts)
}

pub fn view(app: &App) -> Html {
    let methods = app.say_all(&[["默认", "Default"], ["论文（F4、F5、F8）", "Published (F4, F5, F8)"]]);
    let method = app.choice(app.t("模型", "Model"), &methods, app.compare.method as usize, |app, at| {
        app.compare.method = [Method::Learned, Method::Paper][at]
    });
    // Leaving a box commits it, so the button has only to be somewhere to go.
    let controls = app
        .word_boxes()
        .into_iter()
        .chain([method, button("primary", app.t("比较", "Compare"), app.click(App::retry))])
        .collect();
    let parts = vec![
        text("h2", "", app.t("两个词有多相关？", "How related are two words?")),
        group("div", "row controls", controls),
        app.compared(|comparison| result(app, comparison)),
    ];
    group("section", "sheet stack", parts)
}
