//! The figures behind the lab's views.

use crate::{FLIGHT, MODELS, RELATEDNESS, SUPPLIER, ask_starter};
use shuyu::analysis::{Findings, Goal, Session, Settings};
use shuyu::input::{Corpus, Source};
use shuyu::lab;
use shuyu::learn::resample::Resampler;
use shuyu::methods::relatedness::Slice;
use shuyu::methods::terms::Method;
use shuyu::methods::terms::rules::{CONFIDENCES, Thresholds};
use shuyu::text::span::Span;

fn findings(text: &str) -> Findings {
    SUPPLIER.findings(Source::plain("", text), &MODELS).unwrap()
}

#[test]
fn a_cell_of_the_grid_is_what_the_sliders_give_there() {
    let (findings, gold) = (findings(FLIGHT), ["誘導阻力".into(), "不在文中".into()]);
    let opening = lab::terms::rules(&findings, &MODELS, Thresholds::default(), &gold);
    for (row, column) in [(0, 0), (1, 3), (5, 2)] {
        let (support, confidence) = (opening.support_of(opening.occurrences[row]), CONFIDENCES[column]);
        let rules =
            lab::terms::rules(&findings, &MODELS, Thresholds { support, confidence, ..Default::default() }, &gold);
        assert_eq!(rules.passing, opening.grid[row][column]);
    }
    assert_eq!((opening.passing.right, opening.passing.wanted), (1, 2));
    assert_eq!(opening.listing.tally.reported, 2, "beside the other methods it is cut where they are");
}

#[test]
fn the_rows_of_the_grid_differ_in_a_short_text_and_in_a_long_one() {
    for text in [FLIGHT.to_owned(), FLIGHT.repeat(40)] {
        let grid = lab::terms::rules(&findings(&text), &MODELS, Thresholds::default(), &[]).grid;
        let mut counts = Vec::from(grid.map(|row| row[0].reported));
        counts.retain(|&count| count > 0);
        counts.dedup();
        assert!(counts.len() >= 3, "{counts:?}");
    }
}

#[test]
fn the_rules_list_a_glossary_of_about_the_usual_size() {
    let by_rules = Settings { term_method: Method::Rules, ..Settings::default() };
    let [by_rules, usual] = [by_rules, Settings::default()]
        .map(|settings| crate::run_with(Source::plain("", FLIGHT), &settings).own_glossary().listed().count());
    assert!((usual / 2..=2 * usual).contains(&by_rules), "{by_rules} against {usual}");
}

#[test]
fn the_close_reading_of_a_sentence_has_its_words_its_name_and_its_meaning() {
    let text = "窑炉\n\n工人每天清晨点火。素烧（bisque firing）是指坯体第一次入窑烧制的工序。";
    let sentence = Span::new(text.find("素烧").unwrap(), text.len());
    let corpus = Corpus::new(&[Source::plain("", text).into()]).unwrap();
    let mut session = Session::new(corpus.into(), MODELS.clone(), Settings::default().into());
    SUPPLIER.prepare(&mut session, Goal::Draft).unwrap();
    assert_eq!(lab::reading::seen(&session, sentence), None);
    SUPPLIER.prepare(&mut session, Goal::CloseReading).unwrap();
    let seen = lab::reading::seen(&session, sentence).unwrap();
    assert_eq!(String::from_iter(seen.words.iter().map(|word| word.text.as_str())), sentence.of(text));
    assert!(seen.names.iter().any(|name| name.text == "素烧" && name.chances.iter().all(|&chance| chance > 0.5)));
    let in_meaning = |text: &str| seen.words.iter().find(|word| word.text.contains(text)).unwrap().in_meaning;
    assert!(in_meaning("工序") > 0.5 && in_meaning("素") < 0.5);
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
    assert_eq!((trial.votes.len(), trial.answer()), (trial.antecedents.len(), Some(trial.chosen[1])));
    assert_eq!(lab::coreference::trial(&findings("下雨。"), &MODELS, 0, None), None);
}

#[test]
fn a_larger_k_lets_related_words_meet_and_the_process_shows_its_ratings() {
    let working = ask_starter(|index| lab::relatedness::working(index, &RELATEDNESS.paper, ["医生", "病人"], 200));
    assert!(working.by_k.last() > working.by_k.first());
    assert!(working.concepts.iter().any(|concept| concept.weights.iter().all(|&weight| weight > 0.0)));
    let Slice { rated, own, curve } = working.process;
    crate::assert_near(own[1], working.estimate.unwrap().score, 1e-9);
    assert!(rated.len() == 240 && rated.iter().all(|[_, rating]| (0.0..=1.0).contains(rating)) && curve.len() > 2);
}

#[test]
fn the_words_to_begin_with_are_two_of_the_texts_terms() {
    let run = crate::run(FLIGHT);
    let glossary = run.own_glossary();
    let [first, second] = lab::relatedness::suggested_words(&run.corpus, &glossary).unwrap();
    assert!(first != second && [first, second].iter().all(|word| glossary.named(word).unwrap().is_listed()));
}
