//! The lab's view of relatedness.

use yew::prelude::*;

use super::charts::{self, dot, figure, label, legend};
use super::{exhibit, introduction};
use crate::app::page::compare::{Pair, compared, word_boxes};
use crate::app::page::context::{Page, use_page, use_view_state};
use crate::app::page::controls::slider;
use crate::app::page::reply::use_reply;
use crate::app::page::widgets::{bar, decimal, facts, group, quoted};
use crate::app::protocol::ShowVectors;
use crate::lab::relatedness::{KS, Vectors};
use crate::messages::msg;
use crate::methods::relatedness::{Comparison, SharedConcept};

/// Steps down from the largest k.
#[derive(Default)]
struct Lowered(usize);

fn concepts(vectors: &Vectors) -> Html {
    let heaviest = vectors.concepts.iter().flat_map(|concept| concept.weights).fold(1e-6, f32::max);
    let row = |concept: &SharedConcept| {
        let [first, second] = concept.weights.map(|weight| f64::from(weight / heaviest));
        group("li", "", vec![bar(first, "first"), quoted("span", "", &concept.title), bar(second, "second")])
    };
    group("ul", "concepts", vectors.concepts.iter().map(row).collect())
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
    let inward = comparison.features().into_iter().take(6).step_by(2);
    let measures: Vec<_> =
        inward.map(|(name, value)| (page.say(name), value.map_or("–".to_owned(), |value| decimal(value, 3)))).collect();
    group("div", "", vec![figure(&shared, [480, 214], parts), facts(&measures)])
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub suggested: [String; 2],
}

#[function_component]
pub fn Relatedness(Props { suggested }: &Props) -> Html {
    let (page, pair, lowered) = (&use_page(), use_view_state::<Pair>(), use_view_state::<Lowered>());
    let (request, step) = (pair.get().request(suggested), KS.len() - 1 - lowered.get().0);
    let words = request.words.clone();
    let vectors = use_reply(Some(ShowVectors { words: words.clone(), k: KS[step] })).or_earlier();
    let comparison = use_reply(Some(request));
    let key = || legend(&[&words[0], &words[1]]);
    let slide = lowered.on(|lowered, step: usize| lowered.0 = KS.len() - 1 - step);
    let slider = slider(&format!("k = {}", KS[step]), step, KS.len() - 1, slide);
    let curve = vectors.draw(page, |vectors| {
        charts::curves("F8", &KS.map(|k| k.to_string()), std::slice::from_ref(&vectors.by_k), Some(step))
    });
    let exhibits = compared(page, &comparison, |comparison| {
        let parts = vec![
            exhibit(page, msg::CONCEPT_VECTORS, msg::CONCEPT_VECTORS_NOTE, vec![key(), vectors.draw(page, concepts)]),
            exhibit(page, msg::LINK_OVERLAP, msg::LINK_OVERLAP_NOTE, vec![key(), overlap(page, comparison)]),
            exhibit(page, msg::THE_EFFECT_OF_K, msg::EFFECT_OF_K_NOTE, vec![curve]),
        ];
        group("div", "columns", parts)
    });
    [
        introduction(page, msg::RELATEDNESS_FROM_WIKIPEDIA, msg::RELATEDNESS_INTRODUCTION),
        group("div", "row controls", word_boxes(page, &pair, &words).into_iter().chain([slider]).collect()),
        exhibits,
    ]
    .into_iter()
    .collect()
}
