//! The lab's view of relatedness.

use yew::prelude::*;

use super::charts::{self, dot, figure, label, legend};
use super::{exhibit, introduction};
use crate::app::page::compare::{Pair, caveats, compared, score, word_boxes};
use crate::app::page::context::{Page, use_lasting_state, use_page, use_view_state};
use crate::app::page::controls::slider;
use crate::app::page::reply::use_reply;
use crate::app::page::widgets::{bar, decimal, facts, group, quoted, text};
use crate::app::protocol::{Compare, ShowWorking};
use crate::lab::relatedness::{KS, Working};
use crate::messages::{Message, msg};
use crate::methods::relatedness::{Comparison, Knowledge, Method, SharedConcept};

/// Steps down from the largest k.
#[derive(Default)]
struct Lowered(usize);

/// Some of a comparison's features, by their names.
fn features(page: &Page, comparison: &Comparison, names: &[Message]) -> Html {
    let named = comparison.features().into_iter().filter(|(name, _)| names.contains(name));
    facts(&Vec::from_iter(
        named.map(|(name, value)| (page.say(name), value.map_or("–".to_owned(), |it| decimal(it, 3)))),
    ))
}

fn concepts(page: &Page, working: &Working) -> Html {
    let heaviest = working.concepts.iter().flat_map(|concept| concept.weights).fold(1e-6, f32::max);
    let row = |concept: &SharedConcept| {
        let [first, second] = concept.weights.map(|weight| f64::from(weight / heaviest));
        group("li", "", vec![bar(first, "first"), quoted("span", "", &concept.title), bar(second, "second")])
    };
    let is_any_shared = working.concepts.iter().any(|concept| !concept.weights.contains(&0.0));
    let none_shared = (!is_any_shared).then(|| text("p", "", page.say(msg::NO_ARTICLE_HAS_BOTH)));
    group(
        "div",
        "",
        vec![group("ul", "concepts", working.concepts.iter().map(row).collect()), none_shared.unwrap_or_default()],
    )
}

/// Two circles whose areas follow the sizes of the sets, overlapping the more the more they share.
fn overlap(page: &Page, comparison: &Comparison) -> Html {
    let sizes = comparison.words.each_ref().map(|word| f64::from(word.in_links));
    let radii = sizes.map(|size| (88.0 * (size / sizes[0].max(sizes[1]).max(1.0)).sqrt()).max(14.0));
    let share = comparison.shared_links / sizes[0].min(sizes[1]).max(1.0);
    let apart = radii[0] + radii[1] + if share == 0.0 { 10.0 } else { -2.0 * radii[0].min(radii[1]) * share.sqrt() };
    let left = 240.0 - (apart + radii[1] - radii[0]) / 2.0;
    let shared = page.fill(msg::SHARED, &[&decimal(comparison.shared_links, 0)]);
    let parts = vec![
        dot("first set", [left, 96.0], radii[0]),
        dot("second set", [left + apart, 96.0], radii[1]),
        label("end", [left - radii[0] - 8.0, 100.0], &decimal(sizes[0], 0)),
        label("start", [left + apart + radii[1] + 8.0, 100.0], &decimal(sizes[1], 0)),
        label("middle", [240.0, 206.0], &shared),
    ];
    figure(&shared, [480, 214], parts)
}

fn links(page: &Page, words: &[String; 2], comparison: &Comparison) -> Vec<Html> {
    if let Some(at) = comparison.words.iter().position(|word| word.senses.is_empty()) {
        return vec![text("p", "", &page.fill(msg::IS_NO_CONCEPT, &[&words[at]]))];
    }
    let concepts = comparison.words.each_ref().map(|word| word.senses[0].0.as_str());
    let names = [msg::F1_IN_LINKS, msg::F2_IN_LINKS, msg::F3_IN_LINKS, msg::F4_LARGEST, msg::F5_MEAN];
    vec![legend(&concepts), overlap(page, comparison), features(page, comparison, &names)]
}

fn process(page: &Page, working: &Working) -> Html {
    let chart = charts::process(page.say(msg::GAUSSIAN_PROCESS), &working.process, |root| decimal(root * root, 2));
    group("div", "", vec![chart, score(page, working.estimate)])
}

/// What the default adds, and its score.
fn by_default(page: &Page, comparison: &Comparison) -> Html {
    let added = features(page, comparison, &[msg::COSINE_OF_WORD_VECTORS, msg::COSINE_OF_COMPOSED_VECTORS]);
    group("div", "columns", vec![added, score(page, comparison.estimate)])
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub suggested: [String; 2],
}

#[function_component]
pub fn Relatedness(Props { suggested }: &Props) -> Html {
    let (page, pair, lowered) = (&use_page(), use_lasting_state::<Pair>(), use_view_state::<Lowered>());
    let (words, step) = (pair.get().words(suggested), KS.len() - 1 - lowered.get().0);
    let working = use_reply(Some(ShowWorking { words: words.clone(), k: KS[step] })).or_earlier();
    let [paper, default] =
        [Method::Paper, Method::Learned].map(|method| Some(Compare { words: words.clone(), method }));
    let (paper, default) = (use_reply(paper), use_reply(default));
    let slide = lowered.on(|lowered, step: usize| lowered.0 = KS.len() - 1 - step);
    let slider = slider(&format!("k = {}", KS[step]), step, KS.len() - 1, slide);
    let curve = |working: &Working| {
        let chart = charts::curves("F8", &KS.map(|k| k.to_string()), std::slice::from_ref(&working.by_k), Some(step));
        let cosine = working.by_k.get(step).map(|&cosine| (page.say(msg::F8_COSINE), decimal(cosine, 3)));
        group("div", "", vec![chart, facts(cosine.as_slice())])
    };
    let steps = |comparison: &Comparison| {
        let vectors = vec![legend(&[&words[0], &words[1]]), working.draw(page, |working| concepts(page, working))];
        let published = vec![
            exhibit(page, msg::LINK_OVERLAP, msg::LINK_OVERLAP_NOTE, links(page, &words, comparison)),
            exhibit(page, msg::CONCEPT_VECTORS, msg::CONCEPT_VECTORS_NOTE, vectors),
            exhibit(page, msg::THE_EFFECT_OF_K, msg::EFFECT_OF_K_NOTE, vec![slider, working.draw(page, curve)]),
            exhibit(page, msg::GAUSSIAN_PROCESS, msg::PROCESS_NOTE, vec![working.draw(page, |it| process(page, it))]),
        ];
        let added = default.draw(page, |comparison| by_default(page, comparison));
        let added = exhibit(page, msg::WHAT_THE_DEFAULT_ADDS, msg::DEFAULT_ADDS_NOTE, vec![added]);
        group("div", "stack", vec![group("div", "columns pairs", published), added])
    };
    let draw = |comparison: &Comparison| {
        let is_known = comparison.measures.knowledge > Knowledge::TooLittle;
        let rest = if is_known { steps(comparison) } else { score(page, None) };
        group("div", "stack", vec![caveats(page, &words, comparison), rest])
    };
    [
        introduction(page, msg::RELATEDNESS_FROM_WIKIPEDIA, msg::RELATEDNESS_INTRODUCTION),
        group("div", "row controls", word_boxes(page, &pair, &words)),
        compared(page, &words, &paper, draw),
    ]
    .into_iter()
    .collect()
}
