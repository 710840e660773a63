//! The reading edition, as her students will have it.

use std::rc::Rc;
use std::sync::Arc;

use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::browser;
use super::context::{Page, Shared, use_page};
use super::notices::{alert, trouble};
use super::scope::ScopeControls;
use super::widgets::{button, group, slots, text};
use crate::analysis::Analysis;
use crate::app::protocol::Export;
use crate::export::{Choices, Format, Order};
use crate::input::Corpus;
use crate::messages::msg;
use crate::work::glossary::Glossary;
use crate::work::project::Project;
use crate::workspace::Failure;

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub corpus: Shared<Corpus>,
    pub analysis: Shared<Analysis>,
    pub glossary: Shared<Glossary>,
    pub project: Shared<Project>,
    /// One more of these may bring figures that were left out.
    pub originals: usize,
}

enum Stage {
    Waiting,
    /// How many figures are done, and how many there are.
    Drawing(usize, usize),
    Failed(Failure),
    Shown {
        html: AttrValue,
        figures_left_out: usize,
        glossary: Shared<Glossary>,
    },
}

async fn make(page: Page, props: Props, tell: Rc<dyn Fn(Stage)>) {
    let Props { corpus, analysis, glossary, project, .. } = props;
    let choices = Choices { format: Format::Edition, language: page.language(), ..Choices::default() };
    let mut order = Order::new(choices, &project, &corpus.to_arc(), &analysis.to_arc(), &glossary);
    let following = tell.clone();
    let follow = Rc::new(move |done, all| following(Stage::Drawing(done, all)));
    let figures_left_out = page.figures.illustrate(&mut order.edition, follow).await;
    tell(Stage::Waiting);
    tell(match page.engine.ask(Export { order: Arc::new(order) }).await {
        Ok(file) => {
            Stage::Shown { html: String::from_utf8_lossy(&file.value).into_owned().into(), figures_left_out, glossary }
        }
        Err(failure) => Stage::Failed(failure),
    });
}

/// The close reading changes the glossary again and again. That must not interrupt her, so the page is made anew only
/// when she asks, or chooses another scope or language.
#[function_component]
pub fn Read(props: &Props) -> Html {
    let (page, stage, renewals) = (use_page(), use_state(|| Stage::Waiting), use_state(|| 0));
    let (coverage, is_surveyed) = (&props.glossary.coverage, props.analysis.survey.is_some());
    let (making, made_of, set_stage) = (page.clone(), props.clone(), stage.setter());
    use_effect_with(
        (coverage.clone(), page.locale, page.attempt, *renewals, props.originals, is_surveyed),
        move |_| {
            let is_wanted = Rc::new(std::cell::Cell::new(true));
            let still_wanted = is_wanted.clone();
            let tell = Rc::new(move |stage| {
                if still_wanted.get() {
                    set_stage.set(stage);
                }
            });
            tell(Stage::Waiting);
            if is_surveyed {
                spawn_local(make(making, made_of, tell));
            }
            move || is_wanted.set(false)
        },
    );
    let mut toolbar = vec![ScopeControls { page: &page, corpus: &props.corpus, coverage }.view()];
    let body = match &*stage {
        Stage::Waiting => text("p", "muted waiting", page.say(msg::WORKING)),
        Stage::Drawing(done, all) => text("p", "muted waiting", &page.fill(msg::DRAWING_FIGURES, &[done, all])),
        Stage::Failed(failure) => trouble(&page, failure),
        Stage::Shown { html, figures_left_out, glossary } => {
            let renew = Callback::from(move |_| renewals.set(*renewals + 1));
            toolbar
                .extend((*glossary != props.glossary).then(|| button("", page.say(msg::GLOSSARY_HAS_CHANGED), renew)));
            toolbar.push(button(
                "",
                page.say(msg::PRINT_CHAPTER),
                Callback::from(|_| browser::print_frame(".edition iframe")),
            ));
            let lack = (*figures_left_out > 0).then(|| page.fill(msg::FIGURES_LEFT_OUT, &[figures_left_out]));
            let frame = html! { <iframe title={page.say(msg::READING_EDITION)} srcdoc={html.clone()} /> };
            slots([lack.map(|lack| alert(false, &lack, Vec::new())), Some(frame)])
        }
    };
    group("div", "edition", vec![group("div", "row", toolbar), body])
}
