//! The lab's view of term extraction.

use yew::prelude::*;

use super::{exhibit, introduction};
use crate::Settings;
use crate::app::page::remote::Remote;
use crate::app::page::widgets::{decimal, group, quoted, text};
use crate::app::page::words::TERM_METHODS;
use crate::app::page::{App, panels};
use crate::app::protocol::{Experiment, Request};
use crate::lab::terms::{Listing, Pick, Rules};
use crate::learn::metrics::Tally;
use crate::terms::Method;
use crate::terms::rules::{CONFIDENCES, SUPPORTS, Thresholds};

#[derive(Default)]
pub struct State {
    thresholds: Thresholds,
    gold: Vec<String>,
    rules: Remote<Rules>,
    others: Remote<Vec<(Method, Listing)>>,
}

pub fn want(app: &mut App) {
    let (thresholds, gold) = (app.lab.terms.thresholds, app.lab.terms.gold.clone());
    app.ask(|app| &mut app.lab.terms.rules, Request::Lab(Experiment::Rules(thresholds, gold.clone())));
    app.ask(|app| &mut app.lab.terms.others, Request::Lab(Experiment::Others(gold)));
}

fn table(head: Vec<Html>, rows: Vec<Vec<Html>>) -> Html {
    let rows = rows.into_iter().map(|cells| group("tr", "", cells)).collect();
    group("table", "", vec![group("thead", "", vec![group("tr", "", head)]), group("tbody", "", rows)])
}

fn heat_map(app: &App, grid: &[[Tally; 7]; 7]) -> Html {
    let thresholds = app.lab.terms.thresholds;
    let worth = |tally: &Tally| if tally.wanted > 0 { tally.f(1.0) } else { libm::log1p(tally.reported as f64) };
    let best = grid.iter().flatten().map(worth).fold(1e-9, f64::max);
    let row = |(cells, support): (&[Tally; 7], f32)| {
        let cell = |(tally, confidence): (&Tally, f32)| {
            let current =
                (thresholds.support / support - 1.0).abs() < 0.05 && (thresholds.confidence - confidence).abs() < 0.01;
            let onclick =
                app.click(move |app| app.lab.terms.thresholds = Thresholds { support, confidence, ..thresholds });
            let shown = if tally.wanted > 0 { decimal(tally.f(1.0), 2) } else { tally.reported.to_string() };
            html! { <td><button style={format!("--heat:{}%", decimal(45.0 * worth(tally) / best, 0))} aria-current={current.then_some("true")} {onclick}>{shown}</button></td> }
        };
        [text("th", "", &decimal(support, 4))].into_iter().chain(cells.iter().zip(CONFIDENCES).map(cell)).collect()
    };
    let head = [text("th", "", app.t("支持度", "Support"))]
        .into_iter()
        .chain(CONFIDENCES.map(|c| text("th", "", &decimal(c, 2))));
    group("div", "heat", vec![table(head.collect(), grid.iter().zip(SUPPORTS).map(row).collect())])
}

fn picked(tag: &'static str, pick: &Pick) -> Html {
    quoted(tag, if pick.in_gold { "gold" } else { "" }, &pick.term)
}

fn passing(app: &App, listing: &Listing) -> Html {
    let head =
        [["术语", "Term"], ["支持度", "Support"], ["置信度", "Confidence"]].map(|name| text("th", "", app.say(name)));
    let row = |pick: &Pick| {
        vec![
            picked("td", pick),
            text("td", "", &decimal(pick.support, 4)),
            text("td", "", &decimal(pick.confidence, 2)),
        ]
    };
    let count = app.fill(
        ["{} 个词串达到两个门槛。最靠前的是：", "{} sequences pass both thresholds. The first are:"],
        &[&listing.tally.reported],
    );
    group(
        "div",
        "",
        vec![text("p", "passing", &count), table(head.into(), listing.picks.iter().take(7).map(row).collect())],
    )
}

fn column(app: &App, method: Method, listing: &Listing) -> Html {
    let score =
        (listing.tally.wanted > 0).then(|| text("p", "muted", &format!("F1 {}", decimal(listing.tally.f(1.0), 2))));
    let picks = group("ol", "", listing.picks.iter().map(|pick| picked("li", pick)).collect());
    group("div", "", vec![text("h4", "", app.say(TERM_METHODS[method as usize])), score.unwrap_or_default(), picks])
}

pub fn view(app: &App) -> Vec<Html> {
    let state = &app.lab.terms;
    let mut controls =
        panels::rule_controls(app, state.thresholds, |app, thresholds| app.lab.terms.thresholds = thresholds);
    controls.push(app.awaited(&state.rules, |rules| passing(app, &rules.listing)));
    let gold = app.text_box(
        app.t("标准答案（每行一个术语）", "Gold list (one term a line)"),
        "gold",
        3,
        &state.gold.join("\n"),
        |app, typed| {
            app.lab.terms.gold = Settings::word_list(&typed);
        },
    );
    let side_by_side = app.awaited(&state.others, |others| {
        let rules = state.rules.value().map(|rules| column(app, Method::Rules, &rules.listing));
        group(
            "div",
            "methods",
            rules.into_iter().chain(others.iter().map(|(method, listing)| column(app, *method, listing))).collect(),
        )
    });
    vec![
        introduction(
            app,
            ["用关联规则找术语", "Terms by association rules"],
            [
                "把每个句子看作一笔交易，把词看作商品。相邻的词如果经常一起出现（支持度），而且见到一半就多半能见到另一半（置信度），它们就可能是一个术语。",
                "Take each sentence as a transaction and each word as an item. Adjacent words are likely to be a term if they often occur together (support), and if either half mostly brings the other (confidence).",
            ],
        ),
        group(
            "div",
            "columns",
            vec![
                exhibit(
                    app,
                    ["两个门槛", "The two thresholds"],
                    ["支持度是出现次数除以句子数。", "Support is occurrences over sentences."],
                    controls,
                ),
                exhibit(
                    app,
                    ["7×7 网格", "The 7×7 grid"],
                    [
                        "行是支持度，列是置信度。每格是找到的术语数，给出标准答案后改为 F1。点一格即可选用。",
                        "Rows are support and columns confidence. A cell counts the terms found, or gives F1 once there is a gold list. Click a cell to use it.",
                    ],
                    vec![app.awaited(&state.rules, |rules| heat_map(app, &rules.grid)), gold],
                ),
            ],
        ),
        exhibit(
            app,
            ["六种方法并排", "Six methods side by side"],
            [
                "各方法排在最前的术语。标准答案里有的加粗显示。",
                "The head of each method's list. Terms in the gold list are bold.",
            ],
            vec![side_by_side],
        ),
    ]
}
