//! The settings panel.

use std::cell::RefCell;
use std::rc::Rc;

use yew::prelude::*;

use crate::analysis::Settings;
use crate::app::page::context::Page;
use crate::app::page::controls::{choice, slider, text_box};
use crate::app::page::widgets::{decimal, group, text};
use crate::app::page::words::{COMBINES, TERM_METHODS};
use crate::messages::msg;
use crate::methods::terms::rules::{Combine, Thresholds};
use crate::methods::{coreference, definitions, terms};
use crate::workspace::Edit;

/// The support slider is logarithmic: each step is a tenth of a power of ten, up from this.
const LEAST_SUPPORT: f32 = 0.0001;

/// The lab has the same controls for thresholds of its own.
pub fn rule_controls(page: &Page, rules: Thresholds, set: &Callback<Thresholds>) -> Vec<Html> {
    let support = page.fill(msg::LEAST_SUPPORT, &[&decimal(rules.support, 4)]);
    let confidence = page.fill(msg::LEAST_CONFIDENCE, &[&decimal(rules.confidence, 2)]);
    let step = (10.0 * libm::log10f(rules.support / LEAST_SUPPORT)).round() as usize;
    let supported = move |step| Thresholds { support: LEAST_SUPPORT * libm::powf(10.0, step as f32 / 10.0), ..rules };
    let confident = move |step| Thresholds { confidence: step as f32 / 20.0, ..rules };
    let combined = move |at: usize| Thresholds { combine: Combine::ALL[at], ..rules };
    vec![
        slider(&support, step, 34, set.reform(supported)),
        slider(&confidence, (rules.confidence * 20.0).round() as usize, 20, set.reform(confident)),
        choice(
            page.say(msg::COMBINE_CONFIDENCES_BY),
            &page.say_all(&COMBINES),
            rules.combine as usize,
            set.reform(combined),
        ),
    ]
}

/// The controls of one drawing share `settings`, so that a change which comes before the next drawing keeps the last.
fn setter<E: 'static>(page: &Page, settings: &Rc<RefCell<Settings>>, change: fn(&mut Settings, E)) -> Callback<E> {
    let settings = settings.clone();
    page.on(move |page, value| {
        change(&mut settings.borrow_mut(), value);
        let changed = settings.borrow().clone();
        page.edit(Edit::Settings(changed));
    })
}

pub fn view(page: &Page, settings: &Settings) -> Html {
    let shared = Rc::new(RefCell::new(settings.clone()));
    let (method, default) = (page.say(msg::METHOD), page.say(msg::LEARNED_MODEL));
    let threshold = page.fill(msg::DEFINITION_THRESHOLD, &[&decimal(settings.definition_threshold, 2)]);
    let rules = (settings.term_method == terms::Method::Rules)
        .then(|| rule_controls(page, settings.rules, &setter(page, &shared, |settings, rules| settings.rules = rules)));
    let parts = vec![
        text("h3", "", page.say(msg::DEFINITIONS)),
        slider(
            &threshold,
            (settings.definition_threshold * 20.0 - 2.0).round() as usize,
            17,
            setter(page, &shared, |settings, step| settings.definition_threshold = (step + 2) as f32 / 20.0),
        ),
        choice(
            method,
            &[default, page.say(msg::BALANCED_FOREST_PUBLISHED)],
            settings.definition_method as usize,
            setter(page, &shared, |settings, at: usize| {
                settings.definition_method = [definitions::Method::Learned, definitions::Method::Forest][at]
            }),
        ),
        text("h3", "", page.say(msg::TERMS)),
        text_box(
            page.say(msg::KNOWN_TERMS),
            "known",
            3,
            &settings.known_terms.join("\n"),
            setter(page, &shared, |settings, typed: String| settings.known_terms = Settings::word_list(&typed)),
        ),
        text_box(
            page.say(msg::STOP_WORDS),
            "stopped",
            3,
            &settings.stop_words.join("\n"),
            setter(page, &shared, |settings, typed: String| settings.stop_words = Settings::word_list(&typed)),
        ),
        choice(
            method,
            &page.say_all(&TERM_METHODS),
            settings.term_method as usize,
            setter(page, &shared, |settings, at: usize| settings.term_method = terms::Method::ALL[at]),
        ),
        group("div", "stack", rules.unwrap_or_default()),
        text("h3", "", page.say(msg::PRONOUNS_AND_SHORT_NAMES)),
        choice(
            method,
            &[default, page.say(msg::SIX_FEATURE_TREE_PUBLISHED)],
            settings.coreference_method as usize,
            setter(page, &shared, |settings, at: usize| {
                settings.coreference_method = [coreference::Method::Learned, coreference::Method::Tree][at]
            }),
        ),
    ];
    group("div", "stack", parts)
}
