//! The lab's view of term extraction.

use yew::prelude::*;

use super::{exhibit, introduction};
use crate::analysis::Settings;
use crate::app::page::context::{Page, State, use_page, use_view_state};
use crate::app::page::controls::text_box;
use crate::app::page::panels;
use crate::app::page::reply::use_reply;
use crate::app::page::widgets::{decimal, group, quoted, table, text};
use crate::app::page::words::TERM_METHODS;
use crate::app::protocol::{TryOthers, TryRules};
use crate::lab::terms::{Listing, Pick, Rules};
use crate::learn::metrics::Tally;
use crate::messages::msg;
use crate::methods::terms::Method;
use crate::methods::terms::rules::{CONFIDENCES, Thresholds};
use crate::workspace::AnalysisId;

#[derive(Default)]
struct Trial {
    thresholds: Thresholds,
}

fn heat_map(page: &Page, state: &State<Trial>, rules: &Rules) -> Html {
    let (thresholds, grid) = (state.get().thresholds, &rules.grid);
    // Any support that asks for as many occurrences gives the same terms.
    let is_current_row = |occurrences: usize| {
        let is_first = occurrences == rules.occurrences[0];
        thresholds.support <= rules.support_of(occurrences)
            && (is_first || thresholds.support > rules.support_of(occurrences - 1))
    };
    let worth = |tally: &Tally| if tally.wanted > 0 { tally.f(1.0) } else { libm::log1p(tally.reported as f64) };
    let best = grid.iter().flatten().map(worth).fold(1e-9, f64::max);
    let row = |(cells, occurrences): (&[Tally; 7], usize)| {
        let support = rules.support_of(occurrences);
        let cell = |(tally, confidence): (&Tally, f32)| {
            let current = is_current_row(occurrences) && (thresholds.confidence - confidence).abs() < 0.01;
            let onclick = state.click(move |trial| trial.thresholds = Thresholds { support, confidence, ..thresholds });
            let shown = if tally.wanted > 0 { decimal(tally.f(1.0), 2) } else { tally.reported.to_string() };
            html! { <td><button style={format!("--heat:{}%", decimal(45.0 * worth(tally) / best, 0))} aria-current={current.then_some("true")} {onclick}>{shown}</button></td> }
        };
        let name = page.fill(msg::SUPPORT_AND_COUNT, &[&decimal(support, 4), &occurrences]);
        [text("th", "", &name)].into_iter().chain(cells.iter().zip(CONFIDENCES).map(cell)).collect()
    };
    let head =
        [text("th", "", page.say(msg::SUPPORT))].into_iter().chain(CONFIDENCES.map(|c| text("th", "", &decimal(c, 2))));
    group("div", "heat", vec![table(head.collect(), grid.iter().zip(rules.occurrences).map(row).collect())])
}

fn picked(tag: &'static str, pick: &Pick) -> Html {
    quoted(tag, if pick.in_gold { "gold" } else { "" }, &pick.term)
}

fn passing(page: &Page, Rules { listing, passing, .. }: &Rules) -> Html {
    let head = [msg::TERM, msg::SUPPORT, msg::CONFIDENCE].map(|name| text("th", "", page.say(name)));
    let row = |pick: &Pick| {
        vec![
            picked("td", pick),
            text("td", "", &decimal(pick.support, 4)),
            text("td", "", &decimal(pick.confidence, 2)),
        ]
    };
    let count = page.fill(msg::SEQUENCES_PASSING, &[&passing.reported]);
    let [precision, recall, f1] = [passing.precision(), passing.recall(), passing.f(1.0)].map(|it| decimal(it, 2));
    let scores =
        (passing.wanted > 0).then(|| text("p", "gold", &page.fill(msg::OF_ALL_PASSING, &[&precision, &recall, &f1])));
    let best = table(head.into(), listing.picks.iter().take(7).map(row).collect());
    group("div", "", vec![scores.unwrap_or_default(), text("p", "passing", &count), best])
}

fn column(page: &Page, method: Method, listing: &Listing) -> Html {
    let Tally { right, reported, wanted } = listing.tally;
    let score = (wanted > 0).then(|| text("p", "muted", &page.fill(msg::RIGHT_OF_THE_FIRST, &[&reported, &right])));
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
    controls.push(rules.draw(page, |rules| passing(page, rules)));
    let commit = page.on(|page, typed: String| page.edit(crate::workspace::Edit::Gold(Settings::word_list(&typed))));
    let gold = text_box(page.say(msg::GOLD_LIST), "gold", 3, &gold.join("\n"), commit);
    let side_by_side = others.draw(page, |others| {
        let rules = rules.value().map(|rules| column(page, Method::Rules, &rules.listing));
        group(
            "div",
            "methods",
            rules.into_iter().chain(others.iter().map(|(method, listing)| column(page, *method, listing))).collect(),
        )
    });
    [
        introduction(page, msg::TERMS_BY_ASSOCIATION_RULES, msg::TERMS_INTRODUCTION),
        group(
            "div",
            "columns",
            vec![
                exhibit(page, msg::THE_TWO_THRESHOLDS, msg::THRESHOLDS_NOTE, controls),
                exhibit(
                    page,
                    msg::THE_7_7_GRID,
                    msg::GRID_NOTE,
                    vec![rules.draw(page, |rules| heat_map(page, &state, rules)), gold],
                ),
            ],
        ),
        exhibit(page, msg::SIDE_BY_SIDE, msg::SIDE_BY_SIDE_NOTE, vec![side_by_side]),
    ]
    .into_iter()
    .collect()
}
