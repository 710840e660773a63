//! The lab: one view for each method, live on the visitor's text.

mod charts;
mod coreference;
mod definitions;
mod relatedness;
mod resampling;
mod terms;

use yew::prelude::*;

use super::analysing::Work;
use super::widgets::{group, text};
use super::words::Pair;
use super::{App, View, shell};

#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    Terms,
    Definitions,
    Coreference,
    Relatedness,
}

#[derive(Default)]
pub struct Lab {
    terms: terms::State,
    definitions: definitions::State,
    resampling: resampling::State,
    coreference: coreference::State,
    relatedness: relatedness::State,
}

pub fn want(app: &mut App, topic: Topic) {
    match topic {
        Topic::Terms => terms::want(app),
        Topic::Definitions => definitions::want(app),
        Topic::Coreference => coreference::want(app),
        Topic::Relatedness => relatedness::want(app),
    }
}

/// A titled card with a line of explanation.
fn exhibit(app: &App, title: Pair, note: Pair, body: Vec<Html>) -> Html {
    group(
        "section",
        "card stack",
        [text("h3", "", app.say(title)), text("p", "muted", app.say(note))].into_iter().chain(body).collect(),
    )
}

fn introduction(app: &App, title: Pair, explanation: Pair) -> Html {
    group("div", "introduction", vec![text("h2", "", app.say(title)), text("p", "", app.say(explanation))])
}

pub fn view(app: &App, work: &Work, topic: Topic) -> Html {
    let topics = [
        (Topic::Terms, ["术语抽取", "Terms"]),
        (Topic::Definitions, ["定义抽取", "Definitions"]),
        (Topic::Coreference, ["指代消解", "Coreference"]),
        (Topic::Relatedness, ["语义相关度", "Relatedness"]),
    ];
    let body = match topic {
        Topic::Terms => terms::view(app),
        Topic::Definitions => definitions::view(app, work),
        Topic::Coreference => coreference::view(app, work),
        Topic::Relatedness => relatedness::view(app),
    };
    html! {
        <section class="sheet lab stack">
            <nav class="tabs" aria-label={app.t("方法", "Methods")}>{for topics.map(|(other, label)| shell::tab(app.say(label), View::Lab(other), other == topic))}</nav>
            {for body}
        </section>
    }
}
