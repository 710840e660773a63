//! Edits, projects, "see also", the quiz and the map.

use proptest::prelude::*;
use shuyu::Settings;
use shuyu::glossary::map::Map;
use shuyu::glossary::quiz::{BLANK, Question, mask};
use shuyu::glossary::{Edits, Project, ProjectError, Relation, SeeAlso, Status, Wording};
use shuyu::input::Source;
use shuyu::relatedness::Model;
use shuyu::stored::Bundled;
use shuyu::terms::Method;
use shuyu::text::fold;

use crate::{FLIGHT, NETWORKS, Run, ask_starter, cases, run, run_with};

const SAVED: &str = include_str!("../fixtures/project-v1.shuyu");

pub fn related(run: &Run, edits: &Edits) -> (SeeAlso, Vec<Vec<Relation>>) {
    let see_also = SeeAlso::new(&run.corpus.text, &run.glossary(edits));
    let relations = ask_starter(|index| {
        see_also.of_each(&(0..see_also.entries.len()).collect::<Vec<_>>(), Some(index), Model::bundled())
    });
    (see_also, relations)
}

#[test]
fn edits_hold_through_another_analysis() {
    let mut edits = Edits::default();
    edits.of("迎角", "迎角").name = Some("攻角".into());
    edits.of("迎角", "迎角").status = Status::Accepted;
    edits.of("升力", "升力").status = Status::Rejected;
    edits.of("临界迎角", "临界迎角").merged_into = Some("迎角".into());
    edits.of("又细又长", "又细又长").status = Status::Accepted;
    edits.of("失速", "失速").definition = Some(Wording { text: "气流分离。".into(), source: None, edited: true });
    let other = Settings { term_method: Method::Patterns, ..Settings::default() };
    for run in [run(FLIGHT), run_with(Source::plain("", &format!("前言。\n{FLIGHT}")), &other)] {
        let glossary = run.glossary(&edits);
        let renamed = glossary.get("迎角").unwrap();
        assert_eq!(
            (renamed.term.as_str(), &renamed.variants[..]),
            ("攻角", &["迎角".to_owned(), "临界迎角".to_owned()][..])
        );
        assert!(glossary.get("临界迎角").is_none() && !glossary.get("升力").unwrap().is_listed());
        assert_eq!(
            glossary.listed().next().map(|added| (added.term.as_str(), added.occurrences.len())),
            Some(("又细又长", 1))
        );
        assert_eq!(glossary.get("失速").unwrap().definition.as_ref().unwrap().text, "气流分离。");
    }
}

#[test]
fn a_loop_of_merges_loses_no_entry() {
    let mut edits = Edits::default();
    edits.of("升力", "升力").merged_into = Some("阻力".into());
    edits.of("阻力", "阻力").merged_into = Some("升力".into());
    assert_eq!(run(FLIGHT).glossary(&edits).entries.len(), run(FLIGHT).terms().len());
}

#[test]
fn a_version_1_project_opens_whole() {
    let project = Project::from_json(SAVED).unwrap();
    assert_eq!(project.to_json(), SAVED.trim());
    let glossary = run_with(project.sources[0].clone(), &project.settings).glossary(&project.edits);
    assert_eq!(
        glossary.named("水位差").map(|entry| (entry.term.as_str(), entry.gloss.as_deref())),
        Some(("潮汐落差", Some("tidal range")))
    );
}

#[test]
fn a_project_that_cannot_be_opened_says_why() {
    assert_eq!(Project::from_json(&SAVED.replace("\"version\":1", "\"version\":2")), Err(ProjectError::Newer(2)));
    assert_eq!(Project::from_json("{\"text\": 1}"), Err(ProjectError::NotAProject));
    for damaged in [SAVED[..200].to_owned(), SAVED.replace("\"end\":6", "\"end\":5")] {
        assert!(matches!(Project::from_json(&damaged), Err(ProjectError::Damaged(_))));
    }
}

#[test]
fn work_follows_a_revised_text_and_not_an_unrelated_one() {
    let project = Project::from_json(SAVED).unwrap().with_sources(vec![Source::plain("", FLIGHT)]);
    let follows = |text: &str| project.followed_by(vec![Source::plain("", text)]).edits == project.edits;
    assert!(follows(&FLIGHT.replace("滑翔机", "信天翁")) && !follows(NETWORKS));
}

#[test]
fn see_also_shows_related_terms_and_nothing_for_a_stranger() {
    let mut edits = Edits::default();
    edits.of("酱油", "酱油").status = Status::Accepted;
    let (see_also, relations) = related(&run(&format!("{FLIGHT}\n酱油。")), &edits);
    let shown = |term: &str| {
        let own = &relations[see_also.entries.iter().position(|entry| entry.term == term).unwrap()];
        own.iter().filter(|relation| relation.shown).map(|relation| relation.term.as_str()).collect::<Vec<_>>()
    };
    assert!(shown("副翼").contains(&"升降舵"), "{:?}", shown("副翼"));
    assert_eq!(shown("酱油"), [""; 0]);
}

#[test]
fn every_spelling_of_the_term_is_masked() {
    let masked = mask(
        "跑道視程（Runway Visual Range，RVR）即跑道 视程，ｒｖｒ不是RVRS。",
        &["跑道视程", "RVR", "runway visual range"],
    );
    assert_eq!(masked, format!("{BLANK}即{BLANK}，{BLANK}不是RVRS。"));
}

#[test]
fn no_question_gives_its_answer_away_or_offers_another_name_for_it() {
    let (see_also, relations) = related(&run(NETWORKS), &Edits::default());
    let asked = see_also
        .entries
        .iter()
        .zip(&relations)
        .filter_map(|(entry, own)| Some((entry, Question::new(entry, own, &see_also.entries)?)));
    let asked: Vec<_> = asked.collect();
    assert!(asked.len() >= 10);
    for (entry, question) in asked {
        assert!(entry.names().all(|name| !fold(&question.prompt).contains(&fold(name))), "{question:?}");
        assert_eq!(
            (question.choices.len(), question.choices.iter().filter(|choice| question.accepts(choice)).count()),
            (4, 1)
        );
        assert!(entry.variants.iter().all(|variant| question.accepts(&variant.to_lowercase())));
    }
}

#[test]
fn the_map_keeps_two_subjects_apart_and_no_labels_overlap() {
    let (see_also, relations) = related(&run(&format!("{FLIGHT}\n{NETWORKS}")), &Edits::default());
    let map = Map::new(&see_also.entries, &relations);
    let cluster = |term: &str| map.nodes.iter().find(|node| node.term == term).unwrap().cluster;
    assert!(cluster("迎角") == cluster("临界迎角") && cluster("迎角") != cluster("路由器"));
    for (at, a) in map.nodes.iter().enumerate() {
        let apart = |b: &&shuyu::glossary::map::Node| {
            (0..2).any(|axis| 2.0 * (a.centre[axis] - b.centre[axis]).abs() >= a.size[axis] + b.size[axis])
        };
        assert_eq!(map.nodes[..at].iter().filter(apart).count(), at);
    }
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn any_project_survives_its_file(text in any::<String>(), name in any::<String>(), threshold in 0.0f32..1.0) {
        let mut project = Project { sources: vec![Source::plain(&name, &text)], ..Project::default() };
        project.settings.definition_threshold = threshold;
        project.edits.of(&name, &text).definition = Some(Wording { text: text.clone(), source: None, edited: true });
        prop_assert_eq!(Project::from_json(&project.to_json()), Ok(project));
    }
}
