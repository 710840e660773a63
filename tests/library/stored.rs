//! Project files and models: what earlier releases wrote opens whole, and what is damaged is refused.

use std::sync::Arc;

use proptest::prelude::*;
use shuyu::analysis::Models;
use shuyu::input::Source;
use shuyu::learn::gradient_boost::{GradientBoost, Options, Row};
use shuyu::learn::stored::{Columns, ModelFile, StoredError};
use shuyu::methods::definitions;
use shuyu::text::Key;
use shuyu::work::glossary::{Change, Offer, Origin, Status, Wording};
use shuyu::work::project::{Project, ProjectError};

use crate::{MODELS, cases, run_project, run_with_models};

const SAVED: &str = include_str!("../fixtures/project-v1.shuyu");
const TAUGHT: &[u8] = include_bytes!("../fixtures/released/b2ab5f3/models/definitions.bin");

#[test]
fn a_version_1_project_opens_whole() {
    let glossary = run_project(Project::from_json(SAVED).unwrap()).own_glossary();
    let merged = glossary.named("水位差").unwrap();
    assert_eq!((merged.term.as_str(), merged.gloss.as_deref()), ("潮汐落差", Some("tidal range")));

    let released = Project::from_json(include_str!("../fixtures/released/b2ab5f3/flight.shuyu")).unwrap();
    let glossary = run_project(released).own_glossary();
    let entry = |name: &str| glossary.named(name).unwrap();
    assert_eq!(
        ["升力", "升力系数", "地面效应"].map(|name| entry(name).status),
        [Status::Accepted, Status::Rejected, Status::Accepted]
    );
    assert!(entry("升力").to_check && entry("升力").definition.is_some() && entry("地面效应").absent);
    assert_eq!(entry("翼型").definition.as_ref().unwrap().text, "机翼的横截面形状。");
    assert_eq!(entry("失速").gloss.as_deref(), Some("aerodynamic stall"));
}

#[test]
fn a_version_2_project_opens_whole() {
    let released = Project::from_json(include_str!("../fixtures/released/bb863e3/flight.shuyu")).unwrap();
    assert_eq!(Project::from_json(&released.to_json()).as_ref(), Ok(&released));
    assert_eq!((released.taught.len(), released.termbase.len(), released.paper.items.len()), (2, 4, 15));
    assert!(released.paper.items[0].question.prompt.contains("我改写的题干"));
    let glossary = run_project(released).own_glossary();
    let entry = |name: &str| glossary.named(name).unwrap();
    assert_eq!((entry("翼弦").term.as_str(), entry("阻力").status), ("弦线", Status::Rejected));
    assert!(entry("弦线").definition.as_ref().unwrap().text.starts_with("我的定义"));
    assert_eq!(entry("迎角").gloss.as_deref(), Some("incidence angle"));
    assert_eq!(entry("转弯").origins.definition, Some(Origin::Label));
}

#[test]
fn a_concept_model_of_version_2_still_chooses_the_entries() {
    let concepts = ModelFile::from_bytes(include_bytes!("../fixtures/concepts-v2.bin")).map(Arc::new).unwrap();
    let run = run_with_models(crate::FLIGHT, Models { concepts, ..MODELS.clone() }).read();
    assert!(
        run.listed().contains(&"迎角") && !run.listed().contains(&"飞行员") && run.meaning("迎角").contains("夹角")
    );
}

#[test]
fn what_version_2_copied_gives_way_to_a_termbase_and_what_she_may_have_typed_does_not() {
    let edit = |name: &str, status: &str, gloss: &str| serde_json::json!({ "spelling": name, "status": status, "name": name, "variants": [], "gloss": gloss });
    let record = |term: &str| serde_json::json!({ "term": term, "english": "hers" });
    let project = serde_json::json!({
        "sources": [Source::plain("", crate::FLIGHT)],
        "edits": { "升力": edit("升力", "unchecked", "lift"), "翼弦": edit("翼弦", "accepted", ""), "阻力": edit("阻力", "accepted", "typed") },
        "termbase": [record("升力"), record("翼弦"), record("阻力")],
    });
    let file = serde_json::json!({ "format": "shuyu-project", "version": 2, "project": project });
    let glossary = run_project(Project::from_json(&file.to_string()).unwrap())
        .glossary(&[Change::Judge(vec![Key::of("阻力")], Status::Unchecked)]);
    assert_eq!(
        ["升力", "翼弦", "阻力"].map(|name| glossary.named(name).unwrap().gloss.clone().unwrap()),
        ["hers", "hers", "typed"]
    );
}

#[test]
fn a_project_is_known_under_any_name_and_prose_about_one_is_not() {
    assert!(Project::is_file("a.shuyu.txt", SAVED.as_bytes()) && Project::is_file("A.SHUYU", b""));
    assert!(Project::from_source(Source::plain("a.txt", SAVED)).unwrap().has_work());
    assert!(!Project::is_file("a.txt", "文件以 {\"format\":\"shuyu-project\" 开头。".as_bytes()));
}

#[test]
fn a_term_that_version_1_added_in_traditional_script_keeps_one_entry() {
    let project = Project::from_json(
        &SAVED.replace("\"edits\":{", r#""edits":{"漲落":{"spelling":"漲落","status":"accepted"},"#),
    );
    assert!(project.unwrap().edits.0.contains_key(&Key::of("涨落")));
}

#[test]
fn a_project_that_cannot_be_opened_says_why() {
    assert_eq!(Project::from_json(&SAVED.replace("\"version\":1", "\"version\":4")), Err(ProjectError::Newer(4)));
    assert_eq!(Project::from_json("{\"text\": 1}"), Err(ProjectError::NotAProject));
    for damaged in [SAVED[..200].to_owned(), SAVED.replace("\"end\":6", "\"end\":5")] {
        assert!(matches!(Project::from_json(&damaged), Err(ProjectError::Damaged(_))));
    }
}

#[test]
fn models_of_both_versions_still_know_what_they_were_taught() {
    let labels = definitions::labels::parse(include_str!("../fixtures/released/b2ab5f3/labels.jsonl")).unwrap();
    let model = definitions::Model::from_bytes(TAUGHT).unwrap();
    let rewritten = definitions::Model::from_bytes(&model.clone().into_bytes()).unwrap();
    let second =
        definitions::Model::from_bytes(include_bytes!("../fixtures/released/bb863e3/models/definitions.bin")).unwrap();
    for model in [model, rewritten, second] {
        let run = run_with_models(&labels[0].text, Models { definitions: model.into(), ..MODELS.clone() });
        assert_eq!(run.defined(), labels[0].terms);
    }
}

/// One model, as three releases that order their columns differently would read it.
#[derive(serde::Serialize, serde::Deserialize)]
struct Trees<const RELEASE: usize>(GradientBoost);

impl<const RELEASE: usize> ModelFile for Trees<RELEASE> {
    const FILE: &str = "trees.bin";
    const NAME: &str = "test model";
    const KIND: u8 = b'?';

    fn columns(&mut self) -> Columns<'_> {
        let releases: [&[&str]; 3] = [&["noise", "signal"], &["signal", "new", "noise"], &["noise"]];
        vec![(&mut self.0, releases[RELEASE])]
    }
}

#[test]
fn columns_are_matched_by_name() {
    let row = |at: usize| Row { features: [(at % 3) as f32, (at % 2) as f32], positive: at % 2 == 1, weight: 1.0 };
    let trees = GradientBoost::fit(
        &(0..60).map(row).collect::<Vec<_>>(),
        Options { trees: 30, depth: 2, rate: 0.5, shrink: 1.0 },
    );
    let (before, bytes) = (trees.predict(&[[2.0, 1.0], [2.0, 0.0]]), Trees::<0>(trees).into_bytes());
    assert!(before[0] > 0.9 && before[1] < 0.1);
    assert_eq!(Trees::<1>::from_bytes(&bytes).unwrap().0.predict(&[[1.0, 7.0, 2.0], [0.0, 7.0, 2.0]]), before);
    assert!(
        matches!(Trees::<2>::from_bytes(&bytes), Err(StoredError::UnknownColumn { column, .. }) if column == "signal")
    );
}

#[test]
fn any_flipped_bit_of_a_model_is_noticed() {
    let bytes = definitions::Model::from_bytes(TAUGHT).unwrap().into_bytes();
    for at in (0..20).chain((20..bytes.len()).step_by(bytes.len() / 40)) {
        let mut damaged = bytes.clone();
        damaged[at] ^= 1 << (at % 8);
        assert!(definitions::Model::from_bytes(&damaged).is_err(), "byte {at}");
    }
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn any_project_survives_its_file(text in any::<String>(), name in any::<String>(), threshold in 0.0f32..1.0) {
        let mut project = Project { name: name.clone(), ..Project::of(Source::plain(&name, &text)) };
        project.settings.definition_threshold = threshold;
        project.edits.of(&Key::of(&name), &text).own.definition = Some(Offer::typed(Wording { text: text.clone(), source: None, edited: true }));
        prop_assert_eq!(Project::from_json(&project.to_json()), Ok(project));
    }
}
