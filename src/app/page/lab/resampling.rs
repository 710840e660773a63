//! The resamplers on points in a plane, a step at a time.

use yew::prelude::*;

use super::charts::{dot, figure, legend, line};
use super::exhibit;
use crate::app::page::App;
use crate::app::page::remote::Remote;
use crate::app::page::widgets::{decimal, group, icon, text};
use crate::app::protocol::{Experiment, Request};
use crate::lab::definitions::Scatter;
use crate::learn::resample::Resampler;

const SIZE: [u32; 2] = [480, 300];
const RESAMPLERS: [(Resampler, [&str; 2]); 5] = [
    (Resampler::Distance, ["按距离分布（论文）", "By distances (published)"]),
    (Resampler::Random, ["随机复制", "Random copies"]),
    (Resampler::Smote, ["SMOTE", "SMOTE"]),
    (Resampler::BorderlineSmote, ["Borderline-SMOTE", "Borderline-SMOTE"]),
    (Resampler::SafeLevelSmote, ["Safe-Level-SMOTE", "Safe-Level-SMOTE"]),
];

#[derive(Default)]
pub struct State {
    resampler: usize,
    step: usize,
    scatter: Remote<Scatter>,
}

pub fn want(app: &mut App) {
    app.ask(
        |app| &mut app.lab.resampling.scatter,
        Request::Lab(Experiment::Scatter(RESAMPLERS[app.lab.resampling.resampler].0)),
    );
}

/// Each step adds one sample, and a last one drops negatives if the method does.
fn stepped(app: &App, Scatter { points, plan }: &Scatter) -> Html {
    let steps = plan.added.len() + usize::from(!plan.dropped.is_empty());
    let step = app.lab.resampling.step.min(steps);
    let place = |at: usize| [0, 1].map(|axis| f64::from(points[at].0[axis]) * f64::from(SIZE[axis]));
    let latest = plan.added.get(step.wrapping_sub(1));
    let mut parts: Vec<Html> = latest.iter().map(|new| line("third", &[place(new.from), place(new.to)])).collect();
    for (at, (_, positive)) in points.iter().enumerate() {
        let dropped = step > plan.added.len() && plan.dropped.contains(&at);
        parts.push(dot(
            if *positive {
                "first"
            } else if dropped {
                "dropped"
            } else {
                "second"
            },
            place(at),
            if *positive { 6.0 } else { 4.5 },
        ));
    }
    for new in plan.added.iter().take(step) {
        let between = [0, 1]
            .map(|axis| place(new.from)[axis] + f64::from(new.gap) * (place(new.to)[axis] - place(new.from)[axis]));
        parts.push(dot("third", between, if Some(new) == latest { 7.0 } else { 3.5 }));
    }
    let caption = match latest {
        _ if step == 0 => app.t("原始数据。", "The data as it is.").to_owned(),
        Some(new) => app.fill(
            ["新样本落在一个正例到它近邻的 {} 处。", "A new sample, {} of the way from a positive to its neighbour."],
            &[&decimal(new.gap, 2)],
        ),
        None => app.fill(
            ["去掉 {} 个离群或混在正例中的反例。", "{} negatives are dropped: outliers, and those among positives."],
            &[&plan.dropped.len()],
        ),
    };
    let turn = |sign, name, to: usize| {
        icon(sign, app.say(name), (to <= steps).then(|| app.click(move |app| app.lab.resampling.step = to)))
    };
    let slider = app.slider(&format!("{step} / {steps}"), step, steps, |app, step| app.lab.resampling.step = step);
    let parts = vec![
        figure(&caption, SIZE, parts),
        legend(&app.say_all(&[["正例", "Positive"], ["反例", "Negative"], ["新样本", "New sample"]])),
        group(
            "div",
            "row pager",
            vec![
                turn("‹", ["上一步", "Step back"], step.wrapping_sub(1)),
                slider,
                turn("›", ["下一步", "Step forward"], step + 1),
            ],
        ),
        text("p", "caption", &caption),
    ];
    group("div", "", parts)
}

pub fn view(app: &App) -> Html {
    let state = &app.lab.resampling;
    let choice = app.choice(
        app.t("方法", "Method"),
        &app.say_all(&RESAMPLERS.map(|resampler| resampler.1)),
        state.resampler,
        |app, at| app.lab.resampling.resampler = at,
    );
    let note = [
        "句子向量有几千维，这里用平面上的点来演示。",
        "Sentences have thousands of dimensions, so points in a plane stand in for them.",
    ];
    exhibit(
        app,
        ["重采样", "Resampling"],
        note,
        vec![choice, app.awaited(&state.scatter, |scatter| stepped(app, scatter))],
    )
}
