//! The five rules of the workspace, each by the ways in which it has been broken, and then at random.

mod books;
mod failures;
mod files;
mod history;
mod random;
mod world;

use shuyu::analysis::Settings;
use shuyu::export::{Choices, Format};
use shuyu::input::Source;
use shuyu::text::Key;
use shuyu::work::glossary::{Change, Status};
use shuyu::work::project::Project;
use shuyu::work::termbase::Record;
use shuyu::workspace::{Action, Contents, Edit, Notice, Placement, Reading, SaveState, Side};

use self::world::World;
use crate::{FLIGHT, NETWORKS};

fn with_flight() -> World {
    let mut world = World::new();
    world.choose_text("flight.txt", FLIGHT);
    world.settle();
    world
}

fn revised() -> String {
    FLIGHT.replace("是指翼弦与相对气流之间的夹角", "是指机翼迎着气流所成的角")
}

fn export_csv(world: &mut World) {
    world.act(Action::Export(Choices { format: Format::Csv, hides_other_terms: true, ..Choices::default() }));
}

fn saved_with(name: &str, text: &str, accepted: &str) -> Option<Contents> {
    let mut project = Project::of(Source::plain(name, text));
    project.edits.of(&Key::of(accepted), accepted).status = Status::Accepted;
    Some(Contents::Project(project.into()))
}

#[test]
fn a_late_analysis_of_an_earlier_text_is_ignored() {
    let mut world = World::new();
    world.act(Action::Paste(NETWORKS.to_owned()));
    world.act(Action::Paste(FLIGHT.to_owned()));
    while world.deliver(usize::MAX) {}
    assert_eq!((world.work().corpus.text.as_str(), world.store.len()), (FLIGHT, 1));
    assert!(world.entry("迎角").is_listed());
}

#[test]
fn going_back_to_the_open_text_stops_the_other() {
    let mut world = with_flight();
    world.act(Action::Paste(NETWORKS.to_owned()));
    world.choose_text("flight.txt", FLIGHT);
    assert_eq!(world.settle().work().corpus.text, FLIGHT);
}

#[test]
fn an_export_keeps_its_text_and_its_name_when_another_text_overtakes_it() {
    let mut world = with_flight();
    export_csv(&mut world);
    world.choose_text("networks.txt", NETWORKS);
    world.choose_text("networks.txt", NETWORKS);
    let [(name, bytes)] = &world.settle().downloads[..] else { panic!("one file is wanted") };
    assert!(name == "flight glossary.csv" && String::from_utf8_lossy(bytes).contains("迎角"));
}

#[test]
fn an_accepted_entry_outlasts_settings_a_revised_text_and_the_close_reading() {
    let mut world = with_flight();
    world.accept("迎角");
    world.accept("翼弦");
    let seen = world.entry("迎角");
    assert!(seen.definition.is_some() && seen.gloss.is_some());
    world.edit(Edit::Settings(Settings {
        definition_threshold: 1.0,
        stop_words: vec!["迎角".into()],
        ..Settings::default()
    }));
    world.reader_loads = true;
    world.choose_text("second.txt", &revised().replace("翼弦", "弦线"));
    let now = world.settle().entry("迎角");
    assert_eq!(world.work().reading, Reading::Shown);
    assert_eq!((now.term, now.gloss, now.definition, now.absent), (seen.term, seen.gloss, seen.definition, false));
    assert!(world.entry("翼弦").absent && world.entry("翼弦").definition.is_some());
}

#[test]
fn a_close_reading_outlasts_a_reload_a_crash_and_a_termbase() {
    let mut world = World::new();
    world.reader_loads = true;
    world.choose_text("flight.txt", FLIGHT);
    let read = world.settle().work().analysis.clone();
    world.settle();
    let mut world = world.reloaded();
    world.reader_loads = true;
    world.settle().crash();
    let analyses = world.settle().analyses;
    world.edit(Edit::AddTerms(vec![Record { term: "又细又长".to_owned(), ..Record::default() }]));
    assert!(world.work().is_draft() && world.settle().entry("又细又长").is_listed() && !world.work().is_draft());
    assert_eq!((&world.work().analysis, world.analyses, world.readings.len()), (&read, analyses, 0));
}

#[test]
fn undo_covers_settings() {
    let mut world = with_flight();
    world.edit(Edit::Settings(Settings { known_terms: vec!["匀速平飞".into()], ..Settings::default() }));
    assert_eq!(world.settle().work().glossary.entries[0].term, "匀速平飞");
    world.act(Action::Undo(Side::Glossary));
    assert_ne!(world.settle().work().glossary.entries[0].term, "匀速平飞");
}

#[test]
fn work_that_the_store_refused_is_kept_and_named_until_it_is_saved() {
    let mut world = with_flight();
    world.store_works = false;
    world.accept("迎角");
    assert_eq!(world.settle().workspace.save_state(), Some(SaveState::Failed));
    world.store_works = true;
    world.choose_text("networks.txt", NETWORKS);
    assert_eq!(world.settle().workspace.refused().map(|(titles, _)| titles), Some(vec!["flight.txt".to_owned()]));
    assert!(world.workspace.would_lose_work());
    world.act(Action::OpenSaved(world.workspace.projects()[0].id.clone()));
    assert_eq!(world.settle().entry("迎角").status, Status::Accepted);
    world.act(Action::Retry);
    assert!(!world.settle().workspace.would_lose_work());
}

#[test]
fn edits_reach_a_revision_that_is_chosen_during_the_restore_or_analysed_while_she_edits() {
    let mut world = with_flight();
    world.accept("迎角");
    world.settle();
    let mut world = world.reloaded();
    world.choose_text("second.txt", &revised());
    while world.deliver(usize::MAX) {}
    assert_eq!((world.work().corpus.text.clone(), world.entry("迎角").status), (revised(), Status::Accepted));

    world.act(Action::Paste(format!("{FLIGHT}结束。")));
    world.accept("翼弦");
    assert!(world.settle().work().corpus.text.ends_with("结束。") && world.entry("翼弦").status == Status::Accepted);
    assert_eq!(world.workspace.notices, [Notice::CarriedOver { from: "second.txt".to_owned(), edits: 2 }]);
    world.edit(Edit::StartClean);
    assert!(!world.work().project.has_work() && world.workspace.notices.is_empty());
}

#[test]
fn an_unrelated_file_of_the_same_name_starts_clean() {
    let mut world = with_flight();
    world.accept("迎角");
    world.choose_text("flight.txt", NETWORKS);
    assert!(world.settle().work().corpus.text == NETWORKS && !world.work().project.has_work());
}

#[test]
fn joined_projects_keep_everyones_edits_and_count_a_text_once() {
    let mut world = with_flight();
    world.accept("翼弦");
    world.choose(
        vec![saved_with("a.txt", NETWORKS, "路由器"), None, saved_with("b.txt", FLIGHT, "迎角")],
        Placement::Add,
    );
    world.settle();
    assert!(["翼弦", "路由器", "迎角"].iter().all(|name| world.entry(name).status == Status::Accepted));
    assert_eq!(world.work().corpus.names().collect::<Vec<_>>(), ["flight.txt", "a.txt"]);
    assert!(world.workspace.notices.contains(&Notice::AlreadyThere(vec!["b.txt".to_owned()])));
}

#[test]
fn pasted_text_outlasts_an_engine_that_cannot_be_fetched() {
    let mut world = World::new();
    world.engine_loads = false;
    world.act(Action::Paste(FLIGHT.to_owned()));
    assert!(world.settle().workspace.work.is_none() && world.workspace.failed_intake().is_some());
    assert_eq!(world.reloaded().settle().work().corpus.text, FLIGHT);
}

#[test]
fn an_added_term_is_found_across_wraps_and_spellings_and_not_inside_other_words() {
    let text = "国际航空货物运输合同由承运人与托运人订立，写明货物的名称和重量。订立航空货物运\n输合同之后，航空 貨物運輸合同即生效。\n\
                PROGRAM 在 RAM 里运行。航空气象研究冷空气。";
    let mut world = World::new();
    world.act(Action::Paste(text.to_owned()));
    world.settle();
    for (name, count) in [("航空货物运输合同", 3), ("ram", 1), ("空气", 1), ("不在文中", 0)] {
        world.change(Change::Add(name.to_owned()));
        let entry = world.settle().entry(name);
        assert_eq!((entry.occurrences.len(), entry.absent), (count, count == 0), "{name}");
    }
}

#[test]
fn chains_follow_the_draft_even_after_a_crash_and_no_json_leaves_without_them() {
    let (mut world, json) = (World::new(), Action::Export(Choices { format: Format::Json, ..Choices::default() }));
    world.choose_text("flight.txt", FLIGHT);
    while world.workspace.work.is_none() {
        assert!(world.deliver(0));
    }
    world.act(json.clone());
    assert!(world.work().analysis.survey.is_none() && world.workspace.exporting().is_empty());
    world.crash();
    world.settle().act(json);
    let written: serde_json::Value = serde_json::from_slice(&world.settle().downloads[0].1).unwrap();
    assert!(!written["chains"].as_array().unwrap().is_empty());
}
