//! The figures behind the lab's views.

use crate::{FLIGHT, MODELS, SUPPLIER, ask_starter};
use shuyu::analysis::Findings;
use shuyu::input::Source;
use shuyu::lab;
use shuyu::learn::resample::Resampler;
use shuyu::methods::terms::rules::{CONFIDENCES, SUPPORTS, Thresholds};

fn findings(text: &str) -> Findings {
    SUPPLIER.findings(Source::plain("", text), &MODELS).unwrap()
}

#[test]
fn a_cell_of_the_grid_is_what_the_sliders_give_there() {
    let thresholds = Thresholds { support: SUPPORTS[6], confidence: CONFIDENCES[3], ..Thresholds::default() };
    let rules = lab::terms::rules(&findings(FLIGHT), &MODELS, thresholds, &["誘導阻力".into(), "不在文中".into()]);
    let cell = rules.grid[6][3];
    assert_eq!((cell.reported, cell.right, cell.wanted), (rules.listing.proposed, 1, 2));
    assert_eq!(rules.listing.tally.reported, 2, "beside the other methods it is cut where they are");
}

#[test]
fn the_ballot_opens_at_a_definition_and_the_curves_count_every_sentence() {
    let (findings, forest) = (findings(FLIGHT), &SUPPLIER.model().unwrap());
    let ballot = lab::definitions::votes(&findings, forest, None, 0);
    assert!(
        ballot.sentences[ballot.chosen % lab::definitions::PAGE].text.starts_with("升力（lift）是指")
            && !ballot.path.is_empty()
    );
    let curves = lab::definitions::curves(&findings, forest, &[]);
    assert_eq!(curves.distances.iter().flat_map(|(levels, _)| levels).sum::<usize>(), ballot.total);
    assert_eq!(curves.by_trees[0][0], curves.by_trees[1][0], "one tree cannot tie");
}

#[test]
fn every_resampler_has_steps_to_show() {
    assert!(Resampler::ALL[1..].iter().all(|&resampler| !lab::definitions::scatter(resampler).plan.added.is_empty()));
}

#[test]
fn a_pairs_path_ends_at_a_leaf_and_a_text_with_no_pronoun_has_none() {
    let trial = lab::coreference::trial(&findings(FLIGHT), &MODELS, 0, None).unwrap();
    assert_eq!(trial.path.iter().fold(&trial.tree, |node, &branch| &node.branches[branch]).test, None);
    assert_eq!(lab::coreference::trial(&findings("下雨。"), &MODELS, 0, None), None);
}

#[test]
fn a_larger_k_lets_related_words_meet() {
    let vectors = ask_starter(|index| lab::relatedness::vectors(index, ["医生", "病人"], 200));
    assert!(
        vectors.by_k.last() > vectors.by_k.first()
            && vectors.concepts.iter().any(|concept| concept.weights.iter().all(|&weight| weight > 0.0))
    );
}
