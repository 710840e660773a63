//! The lab's view of term extraction.

use yew::prelude::*;

use super::{exhibit, introduction};
use crate::analysis::Settings;
use crate::app::page::context::{Page, State, use_page, use_view_state};
use crate::app::page::controls::text_box;
use crate::app::page::panels;
use crate::app::page::reply::use_reply;
use crate::app::page::widgets::{decimal, group, quoted, text};
use crate::app::page::words::TERM_METHODS;
use crate::app::protocol::{TryOthers, TryRules};
use crate::lab::terms::{Listing, Pick};
use crate::learn::metrics::Tally;
use crate::methods::terms::Method;
use crate::methods::terms::rules::{CONFIDENCES, SUPPORTS, Thresholds};
use crate::workspace::AnalysisId;

#[derive(Default)]
struct Trial {
    thresholds: Thresholds,
}

fn table(head: Vec<Html>, rows: Vec<Vec<Html>>) -> Html {
    let rows = rows.into_iter().map(|cells| group("tr", "", cells)).collect();
    group("table", "", vec![group("thead", "", vec![group("tr", "", head)]), group("tbody", "", rows)])
}

fn heat_map(page: &Page, state: &State<Trial>, grid: &[[Tally; 7]; 7]) -> Html {
    let thresholds = state.get().thresholds;
    let worth = |tally: &Tally| if tally.wanted > 0 { tally.f(1.0) } else { libm::log1p(tally.reported as f64) };
    let best = grid.iter().flatten().map(worth).fold(1e-9, f64::max);
    let row = |(cells, support): (&[Tally; 7], f32)| {
        let cell = |(tally, confidence): (&Tally, f32)| {
            let current =
                (thresholds.support / support - 1.0).abs() < 0.05 && (thresholds.confidence - confidence).abs() < 0.01;
            let onclick = state.click(move |trial| trial.thresholds = Thresholds { support, confidence, ..thresholds });
            let shown = if tally.wanted > 0 { decimal(tally.f(1.0), 2) } else { tally.reported.to_string() };
            html! { <td><button style={format!("--heat:{}%", decimal(45.0 * worth(tally) / best, 0))} aria-current={current.then_some("true")} {onclick}>{shown}</button></td> }
        };
        [text("th", "", &decimal(support, 4))].into_iter().chain(cells.iter().zip(CONFIDENCES).map(cell)).collect()
    };
    let head = [text("th", "", page.t("支持度", "Support"))]
        .into_iter()
        .chain(CONFIDENCES.map(|c| text("th", "", &decimal(c, 2))));
    group("div", "heat", vec![table(head.collect(), grid.iter().zip(SUPPORTS).map(row).collect())])
}

fn picked(tag: &'static str, pick: &Pick) -> Html {
    quoted(tag, if pick.in_gold { "gold" } else { "" }, &pick.term)
}

fn passing(page: &Page, listing: &Listing) -> Html {
    let head =
        [["术语", "Term"], ["支持度", "Support"], ["置信度", "Confidence"]].map(|name| text("th", "", page.say(name)));
    let row = |pick: &Pick| {
        vec![
            picked("td", pick),
            text("td", "", &decimal(pick.support, 4)),
            text("td", "", &decimal(pick.confidence, 2)),
        ]
    };
    let count = page.fill(
        ["{} 个词串达到两个门槛。最靠前的是：", "{} sequences pass both thresholds. The first are:"],
        &[&listing.proposed],
    );
    group(
        "div",
        "",
        vec![text("p", "passing", &count), table(head.into(), listing.picks.iter().take(7).map(row).collect())],
    )
}

fn column(page: &Page, method: Method, listing: &Listing) -> Html {
    let score =
        (listing.tally.wanted > 0).then(|| text("p", "muted", &format!("F1 {}", decimal(listing.tally.f(1.0), 2))));
    let picks = group("ol", "", listing.picks.iter().map(|pick| picked("li", pick)).collect());
    group("div", "", vec![text("h4", "", page.say(TERM_METHODS[method as usize])), score.unwrap_or_default(), picks])
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub analysis_id: Option<AnalysisId>,
    pub gold: Vec<String>,
}

#[function_component]
pub fn Terms(&Props { analysis_id, ref gold }: &Props) -> Html {
    let (page, state) = (&use_page(), use_view_state::<Trial>());
    let thresholds = state.get().thresholds;
    let rules =
        use_reply(analysis_id.map(|analysis_id| TryRules { analysis_id, thresholds, gold: gold.clone() })).or_earlier();
    let others = use_reply(analysis_id.map(|analysis_id| TryOthers { analysis_id, gold: gold.clone() }));
    let mut controls =
        panels::rule_controls(page, thresholds, &state.on(|trial, thresholds| trial.thresholds = thresholds));
    controls.push(rules.draw(page, |rules| passing(page, &rules.listing)));
    let commit = page.on(|page, typed: String| page.edit(crate::workspace::Edit::Gold(Settings::word_list(&typed))));
    let gold = text_box(
        page.t("标准答案（每行一个术语）", "Gold list (one term a line)"),
        "gold",
        3,
        &gold.join("\n"),
        commit,
    );
    let side_by_side = others.draw(page, |others| {
        let rules = rules.value().map(|rules| column(page, Method::Rules, &rules.listing));
        group(
            "div",
            "methods",
            rules.into_iter().chain(others.iter().map(|(method, listing)| column(page, *method, listing))).collect(),
        )
    });
    [
        introduction(
            page,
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
                    page,
                    ["两个门槛", "The two thresholds"],
                    ["支持度是出现次数除以句子数。", "Support is occurrences over sentences."],
                    controls,
                ),
                exhibit(
                    page,
                    ["7×7 网格", "The 7×7 grid"],
                    [
                        "行是支持度，列是置信度。每格是找到的术语数，给出标准答案后改为 F1。点一格即可选用。",
                        "Rows are support and columns confidence. A cell counts the terms found, or gives F1 once there is a gold list. Click a cell to use it.",
                    ],
                    vec![rules.draw(page, |rules| heat_map(page, &state, &rules.grid)), gold],
                ),
            ],
        ),
        exhibit(
            page,
            ["六种方法并排", "Six methods side by side"],
            [
                "各方法排在最前的术语。标准答案里有的加粗显示。F1 都按与标准答案等长的开头计算。",
                "The head of each method's list. Terms in the gold list are bold. Each F1 is of as many terms as that list has.",
            ],
            vec![side_by_side],
        ),
    ]
    .into_iter()
    .collect()
}
