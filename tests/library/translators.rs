//! Term pairs, the user's termbase, TBX and English definitions.

use std::sync::Arc;

use shuyu::analysis::Settings;
use shuyu::analysis::translation::Bilingual;
use shuyu::export::Format;
use shuyu::input::Source;
use shuyu::learn::stored::ModelFile;
use shuyu::text::Key;
use shuyu::work::glossary::{Change, Status};
use shuyu::work::project::Project;

use crate::{FLIGHT, Run, imported, model_file, run, run_project};

const CHINESE: [&str; 4] = [
    "素烧是指坯体第一次入窑烧制的工序。",
    "素烧的温度通常低于九百度。",
    "工人在冷却以后检查窑炉的烟囱。",
    "新的窑炉使用天然气，节约大量燃料。",
];
const ENGLISH: [&str; 4] = [
    "Biscuit firing is the process in which the clay body is fired for the first time.",
    "The temperature of biscuit firing is usually below nine hundred degrees.",
    "Workers inspect the chimney of the kiln after cooling.",
    "New kilns use natural gas and save much fuel.",
];

fn dictionary() -> Bilingual {
    Bilingual::from_bytes(&model_file(Bilingual::FILE)).unwrap()
}

#[test]
fn two_editions_give_pairs_in_two_files_by_turns_and_in_two_columns() {
    let by_turns = |between: &str| {
        CHINESE.iter().zip(ENGLISH).map(|(chinese, english)| format!("{chinese}{between}{english}\n\n")).collect()
    };
    let reordered = [ENGLISH[2], ENGLISH[3], ENGLISH[0], ENGLISH[1]].join("\n");

    for texts in [vec![CHINESE.join("\n"), reordered], vec![by_turns("\n\n")], vec![by_turns("\t")]] {
        let settings =
            Settings {
                is_translated: true, known_terms: vec!["素烧".into(), "窑炉".into()], ..Settings::default()
            };
        let sources = texts.iter().map(|text| Arc::new(Source::plain("", text))).collect();
        let run = run_project(Project { sources, settings, ..Project::default() });
        let glossary = run.own_glossary();
        assert_eq!(
            ["素烧", "窑炉"].map(|term| glossary.named(term).unwrap().gloss.clone().unwrap()),
            ["biscuit firing", "kiln"]
        );
        assert!(run.analysis.is_bilingual && run.listed().iter().all(|term| !term.is_ascii()));
    }
}

#[test]
fn the_dictionaries_suggest_and_never_fill_in() {
    assert!(dictionary().suggest("光合作用").contains(&"photosynthesis".to_owned()));
    assert_eq!(run("光合作用是指植物利用光能合成有机物的过程。").term("光合作用").gloss, None);
}

#[test]
fn every_export_comes_back_as_a_termbase_with_nothing_lost() {
    let first = run(FLIGHT);
    let glossary = first.glossary(&[Change::TypeDefinition(Key::of("迎角"), "=第一行\n第二行，\"引号\"".into())]);
    let shown = |run: &Run, glossary: &shuyu::work::glossary::Glossary| {
        let json: serde_json::Value = serde_json::from_slice(&run.export(Format::Json, glossary)).unwrap();
        let fields = |entry: &serde_json::Value| {
            format!(
                "{} {} {} {} {}",
                entry["term"], entry["gloss"], entry["variants"], entry["definition"]["text"], entry["kind_of"]
            )
        };
        let mut entries: Vec<String> = json["glossary"].as_array().unwrap().iter().map(fields).collect();
        entries.sort();
        entries
    };
    let before = shown(&first, &glossary);
    for format in [Format::Csv, Format::Xlsx, Format::Tbx, Format::Tbx2019, Format::Json] {
        let termbase = imported("a", &first.export(format, &glossary)).into();
        let second = run_project(Project { termbase, ..first.project.clone() });
        let after = shown(&second, &second.own_glossary());
        assert!(
            before.len() > 10 && before.iter().all(|entry| after.contains(entry)),
            "{format:?}: {before:#?} {after:#?}"
        );
    }
}

#[test]
fn a_projects_decisions_carry_to_the_next_chapter() {
    let changes =
        [Change::TypeGloss(Key::of("迎角"), "AoA".into()), Change::Judge(vec![Key::of("升力")], Status::Rejected)];
    let termbase = imported("a.shuyu", run(FLIGHT).changed(&changes).to_json().as_bytes()).into();
    let text = "迎角越大越危险。升力是指垂直于气流的力。地效是指靠近地面时阻力减小的现象。";
    let next = run_project(Project { termbase, ..Project::of(Source::plain("", text)) });
    let glossary = next.own_glossary();
    let entry = |name: &str| glossary.named(name).unwrap();
    assert_eq!((entry("迎角").gloss.as_deref(), entry("迎角").is_in_termbase()), (Some("AoA"), true));
    assert!(!entry("升力").is_listed() && !entry("地效").is_in_termbase());
}

#[test]
fn tbx_has_its_doctype_its_script_a_context_and_the_full_english_first() {
    let run = run("跑道視程（runway visual range，RVR）是指飛行員能看到跑道標誌的最大距離。RVR 低時不能起飛。");
    let tbx = String::from_utf8(run.export(Format::Tbx, &run.own_glossary())).unwrap();
    assert!(["<!DOCTYPE martif", "xml:lang=\"zh-TW\"", "type=\"context\""].iter().all(|part| tbx.contains(part)));
    assert!(tbx.find("<term>runway visual range").unwrap() < tbx.find("<term>RVR").unwrap());
}

#[test]
fn an_english_chapter_gives_definitions() {
    let text = "Potters work in stages, and each stage takes about a day. Vitrification is the process by which dry clay is \
                turned into a hard, porous body. The glassy coat that seals this body is called a glaze. Most people like it.";
    let run = run(text);
    assert_eq!(run.defined(), ["Vitrification", "glaze"]);
    assert!(run.listed().contains(&"glaze") && run.meaning("glaze").starts_with("The glassy coat"));
}
