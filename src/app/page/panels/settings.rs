//! The settings panel.

use yew::prelude::*;

use crate::app::page::App;
use crate::app::page::widgets::{decimal, group, text};
use crate::app::page::words::{COMBINES, TERM_METHODS};
use crate::terms::rules::{Combine, Thresholds};
use crate::{Settings, coreference, definitions, terms};

/// The support slider is logarithmic: each step is a tenth of a power of ten, up from this.
const LEAST_SUPPORT: f32 = 0.0001;

/// The lab has the same controls for thresholds of its own.
pub fn rule_controls(app: &App, rules: Thresholds, set: fn(&mut App, Thresholds)) -> Vec<Html> {
    let support = app.fill(["支持度 ≥ {}", "Support ≥ {}"], &[&decimal(rules.support, 4)]);
    let confidence = app.fill(["置信度 ≥ {}", "Confidence ≥ {}"], &[&decimal(rules.confidence, 2)]);
    let step = (10.0 * libm::log10f(rules.support / LEAST_SUPPORT)).round() as usize;
    vec![
        app.slider(&support, step, 34, move |app, step| {
            set(app, Thresholds { support: LEAST_SUPPORT * libm::powf(10.0, step as f32 / 10.0), ..rules })
        }),
        app.slider(&confidence, (rules.confidence * 20.0).round() as usize, 20, move |app, step| {
            set(app, Thresholds { confidence: step as f32 / 20.0, ..rules })
        }),
        app.choice(
            app.t("置信度的合成方式", "Combine confidences by"),
            &app.say_all(&COMBINES),
            rules.combine as usize,
            move |app, at| {
                set(app, Thresholds { combine: Combine::ALL[at], ..rules });
            },
        ),
    ]
}

pub fn view(app: &App, settings: &Settings) -> Html {
    let (method, default) = (app.t("方法", "Method"), app.t("学习模型（默认）", "Learned (default)"));
    let threshold = app.fill(
        ["门槛 {}：越低找得越全，越高越准", "Threshold {}: lower finds more, higher errs less"],
        &[&decimal(settings.definition_threshold, 2)],
    );
    let mut parts = vec![
        text("h3", "", app.t("定义", "Definitions")),
        app.slider(&threshold, (settings.definition_threshold * 20.0 - 2.0).round() as usize, 17, |app, step| {
            app.set(&|settings| settings.definition_threshold = (step + 2) as f32 / 20.0);
        }),
        app.choice(
            method,
            &[default, app.t("平衡森林（论文）", "Balanced forest (published)")],
            settings.definition_method as usize,
            |app, at| {
                app.set(&|settings| {
                    settings.definition_method = [definitions::Method::Learned, definitions::Method::Forest][at]
                });
            },
        ),
        text("h3", "", app.t("术语", "Terms")),
        app.text_box(
            app.t("已知术语（每行一个）", "Known terms (one a line)"),
            "known",
            3,
            &settings.known_terms.join("\n"),
            |app, typed| {
                app.set(&|settings| settings.known_terms = Settings::word_list(&typed));
            },
        ),
        app.text_box(
            app.t("停用词（每行一个）", "Stop words (one a line)"),
            "stopped",
            3,
            &settings.stop_words.join("\n"),
            |app, typed| {
                app.set(&|settings| settings.stop_words = Settings::word_list(&typed));
            },
        ),
        app.choice(method, &app.say_all(&TERM_METHODS), settings.term_method as usize, |app, at| {
            app.set(&|settings| settings.term_method = terms::Method::ALL[at]);
        }),
    ];
    let rules = (settings.term_method == terms::Method::Rules)
        .then(|| rule_controls(app, settings.rules, |app, rules| app.set(&|settings| settings.rules = rules)));
    parts.extend([
        group("div", "stack", rules.unwrap_or_default()),
        text("h3", "", app.t("指代", "Pronouns and short names")),
        app.choice(
            method,
            &[default, app.t("六特征决策树（论文）", "Six-feature tree (published)")],
            settings.coreference_method as usize,
            |app, at| {
                app.set(&|settings| {
                    settings.coreference_method = [coreference::Method::Learned, coreference::Method::Tree][at]
                });
            },
        ),
    ]);
    group("div", "stack", parts)
}
