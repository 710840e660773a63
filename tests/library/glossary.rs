//! Edits, "see also" and the quiz.

use shuyu::analysis::Settings;
use shuyu::input::Source;
use shuyu::methods::terms::Method;
use shuyu::text::{Key, fold};
use shuyu::work::glossary::{Change, Glossary, Status};
use shuyu::work::project::Project;
use shuyu::work::quiz::{BLANK, QuestionMaker, mask};

use crate::{FLIGHT, NETWORKS, run, run_project};

fn merge(from: &str, into: &str) -> Change {
    Change::Merge { from: Key::of(from), into: Key::of(into) }
}

fn rename(key: &str, name: &str) -> Change {
    Change::Rename(Key::of(key), name.to_owned())
}

pub fn reject(name: &str) -> Change {
    Change::Judge(vec![Key::of(name)], Status::Rejected)
}

fn meaning<'a>(glossary: &'a Glossary, name: &str) -> Option<&'a str> {
    Some(&glossary.named(name)?.definition.as_ref()?.text)
}

#[test]
fn edits_hold_through_another_analysis() {
    let first = run(FLIGHT).changed(&[
        rename("迎角", "攻角"),
        reject("升力"),
        merge("临界迎角", "迎角"),
        Change::Add("又细又长".into()),
        Change::TypeDefinition(Key::of("失速"), "气流分离。".into()),
    ]);
    let settings = Settings { term_method: Method::Patterns, ..Settings::default() };
    let second =
        Project { settings, ..first.with_sources(vec![Source::plain("", &format!("前言。\n{FLIGHT}")).into()]) };
    for project in [first, second] {
        let glossary = run_project(project).own_glossary();
        let renamed = glossary.get(&Key::of("迎角")).unwrap();
        assert_eq!(renamed.spellings().collect::<Vec<_>>(), ["攻角", "迎角", "临界迎角"]);
        assert!(glossary.get(&Key::of("临界迎角")).is_none() && !glossary.named("升力").unwrap().is_listed());
        let added = glossary.listed().next().unwrap();
        assert_eq!((added.term.as_str(), added.occurrences.len()), ("又细又长", 1));
        assert_eq!(meaning(&glossary, "失速"), Some("气流分离。"));
    }
}

#[test]
fn a_merge_keeps_the_targets_definition_and_offers_the_other() {
    let (run, typed) = (run(FLIGHT), |text: &str| Change::TypeDefinition(Key::of("临界迎角"), text.into()));
    let own = run.own_glossary();
    for text in ["", "我写的定义。"] {
        let glossary = run.glossary(&[typed(text), merge("临界迎角", "迎角")]);
        assert!(meaning(&own, "迎角").is_some() && meaning(&glossary, "迎角") == meaning(&own, "迎角"));
        let offered = &glossary.named("迎角").unwrap().merged[0].definition;
        assert_eq!(offered.as_ref().map_or("", |wording| &wording.text), text);
    }
}

#[test]
fn rejecting_a_short_name_does_not_reject_the_term_that_later_takes_it() {
    let rejected = run("RVR 过低时不能起飞。RVR 由气象台测量。").changed(&[reject("RVR")]);
    assert_eq!(rejected.edits.0.len(), 1);
    let glossary = run_project(rejected.with_sources(vec![Source::plain("", FLIGHT).into()])).own_glossary();
    assert!(glossary.listed().any(|entry| entry.term == "跑道视程" && entry.variants == ["RVR"]));
}

#[test]
fn a_wrong_old_name_can_be_removed_and_is_then_no_answer() {
    let run = run(FLIGHT);
    let glossary = run.glossary(&[rename("迎角", "攻角"), Change::DropVariant(Key::of("迎角"), "迎角".into())]);
    let question = crate::papers::questions_of(&run, &glossary).into_iter().find(|it| it.answer == "攻角").unwrap();
    assert!(question.accepts("攻角") && !question.accepts("迎角"));
}

#[test]
fn renaming_and_splitting_leave_no_two_entries_of_one_name() {
    let split = Change::Split { part: Key::of("临界迎角"), from: Key::of("迎角") };
    let glossary = run(FLIGHT).glossary(&[merge("临界迎角", "迎角"), rename("迎角", "临界迎角"), split]);
    let count = |name: &str| glossary.entries.iter().filter(|entry| entry.spellings().any(|own| own == name)).count();
    assert_eq!((count("迎角"), count("临界迎角")), (1, 1));
}

#[test]
fn a_name_that_the_analysis_joined_is_split_off_with_its_wording() {
    let run = run("素烧又称素坯烧制，是指坯体第一次入窑烧制的工序。");
    assert_eq!(run.own_glossary().named("素烧").unwrap().variants, ["素坯烧制"]);
    let glossary = run.glossary(&[Change::Split { part: Key::of("素坯烧制"), from: Key::of("素烧") }]);
    for name in ["素烧", "素坯烧制"] {
        let entry = glossary.named(name).unwrap();
        assert!(entry.term == name && entry.is_listed() && entry.variants.is_empty(), "{entry:?}");
        assert!(meaning(&glossary, name).unwrap().contains("第一次入窑"));
    }
}

#[test]
fn a_loop_of_merges_loses_no_entry() {
    let mut run = run(FLIGHT);
    let before = run.own_glossary().entries.len();
    run.project.edits.of(&Key::of("升力"), "升力").merged_into = Some(Key::of("阻力"));
    run.project.edits.of(&Key::of("阻力"), "阻力").merged_into = Some(Key::of("升力"));
    assert_eq!(run.own_glossary().entries.len(), before);
}

#[test]
fn see_also_shows_related_terms_and_nothing_for_a_stranger() {
    let run = run(&format!("{FLIGHT}\n酱油。"));
    let (listing, relations) = run.related(&run.glossary(&[Change::Add("酱油".into())]));
    let shown = |term: &str| {
        let own = &relations[listing.entries.iter().position(|entry| entry.term == term).unwrap()];
        own.iter().filter(|relation| relation.shown).map(|relation| relation.term.as_str()).collect::<Vec<_>>()
    };
    assert!(shown("升力").contains(&"阻力"), "{:?}", shown("升力"));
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
    let run = run(NETWORKS);
    let (listing, relations) = run.related(&run.own_glossary());
    let maker = QuestionMaker::new(&listing);
    let asked = listing
        .entries
        .iter()
        .zip(&relations)
        .enumerate()
        .filter_map(|(at, (entry, own))| Some((entry, maker.question(at, own)?)))
        .filter(|(_, question)| !question.choices.is_empty());
    let asked: Vec<_> = asked.collect();
    assert!(asked.len() >= 6);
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
fn a_definition_that_needs_its_figure_is_not_asked() {
    for (place, is_asked) in [("窑内", true), ("图9中", false), ("式(2)所示", false)] {
        let run = run(&format!("火膛是指{place}位于窑门和窑床之间用来燃烧木柴的空间。"));
        assert!(run.listed().contains(&"火膛"));
        assert_eq!(crate::papers::questions(&run).iter().any(|it| it.answer == "火膛"), is_asked, "{place}");
    }
}
