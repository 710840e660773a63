//! The lab: one view for each method, live on the visitor's text.

mod charts;
mod coreference;
mod definitions;
mod labels;
mod reading;
mod relatedness;
mod resampling;
mod terms;

use yew::prelude::*;

use super::context::{Page, Shared, use_page};
use super::route::View;
use super::widgets::{group, text};
use crate::analysis::Analysis;
use crate::input::Corpus;
use crate::messages::{Message, msg};
use crate::work::glossary::Glossary;
use crate::work::project::Project;
use crate::workspace::AnalysisId;

#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    Terms,
    Definitions,
    Coreference,
    Relatedness,
}

/// By topic. Our copies lack the title of the second and the authors of the third.
const PAPERS: [&str; 4] = [
    "王昊贤、李广建《基于关联规则的术语自动抽取研究》",
    "潘湑、顾宏斌（南京航空航天大学），论术语定义的抽取",
    "《基于决策树的中文指代消解》",
    "黄岚、杜友福《一种基于维基百科的中文词语相关度学习算法》",
];

/// A titled card with a line of explanation.
fn exhibit(page: &Page, title: Message, note: Message, body: Vec<Html>) -> Html {
    group(
        "section",
        "card stack",
        [text("h3", "", page.say(title)), text("p", "muted", page.say(note))].into_iter().chain(body).collect(),
    )
}

fn introduction(page: &Page, title: Message, explanation: Message) -> Html {
    group("div", "introduction", vec![text("h2", "", page.say(title)), text("p", "", page.say(explanation))])
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub topic: Topic,
    /// `None` until the engine has the text.
    pub analysis_id: Option<AnalysisId>,
    pub corpus: Shared<Corpus>,
    pub analysis: Shared<Analysis>,
    pub project: Shared<Project>,
    pub glossary: Shared<Glossary>,
    pub suggested: [String; 2],
}

#[function_component]
pub fn Lab(
    &Props { topic, analysis_id, ref corpus, ref analysis, ref project, ref glossary, ref suggested }: &Props,
) -> Html {
    let page = use_page();
    let topics = [
        (Topic::Terms, msg::TOPIC_TERMS),
        (Topic::Definitions, msg::TOPIC_DEFINITIONS),
        (Topic::Coreference, msg::COREFERENCE),
        (Topic::Relatedness, msg::RELATEDNESS),
    ];
    let body = match topic {
        Topic::Terms => html! { <terms::Terms {analysis_id} gold={project.gold.clone()} /> },
        Topic::Definitions => {
            html! { <definitions::Definitions {analysis_id} analysis={analysis.clone()} project={project.clone()} glossary={glossary.clone()} /> }
        }
        Topic::Coreference => html! { <coreference::Coreference {analysis_id} corpus={corpus.clone()} /> },
        Topic::Relatedness => html! { <relatedness::Relatedness suggested={suggested.clone()} /> },
    };
    html! {
        <section class="sheet lab stack">
            <nav class="tabs" aria-label={page.say(msg::METHODS)}>{for topics.map(|(other, label)| View::Lab(other).tab(page.say(label), other == topic))}</nav>
            {body}
            <p class="muted">{page.say(msg::THE_PAPER)}<cite lang="zh">{PAPERS[topic as usize]}</cite></p>
        </section>
    }
}
