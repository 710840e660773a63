//! What the glossary lists, joins and prints.

use shuyu::analysis::concepts::wanted::{Correction, Need, Wanted, corrections};
use shuyu::analysis::reading::{Reader, by_priority, passages};
use shuyu::text::{Context, Key};

use crate::{FLIGHT, MODELS, document, run};

#[test]
fn the_terms_that_a_text_teaches_are_listed_and_everyday_words_wait() {
    for run in [run(FLIGHT), run(FLIGHT).read()] {
        let listed = run.listed();
        assert!(["升力", "迎角", "翼弦", "失速"].iter().all(|term| listed.contains(term)), "{listed:?}");
        assert!(run.terms().contains(&"飞行员") && !listed.contains(&"飞行员"), "{listed:?}");
    }
}

#[test]
fn two_names_of_one_thing_are_one_entry() {
    let run = run("坯体第一次入窑烧制的工序称为素烧或初烧。素烧以后才能施釉。施釉以后的烧制称为釉烧。").read();
    let names = |name: &str| run.own_glossary().named(name).map(|entry| entry.key.clone());
    assert!(names("素烧").is_some() && names("素烧") == names("初烧") && names("素烧") != names("釉烧"));
}

#[test]
fn each_term_has_its_own_clause_without_what_ties_it_to_the_text() {
    let run = run("除此之外，素烧是指坯体第一次入窑烧制的工序；釉烧是指施釉以后再次入窑烧制的工序。");
    assert_eq!(
        [run.meaning("素烧"), run.meaning("釉烧")],
        ["素烧是指坯体第一次入窑烧制的工序。", "釉烧是指施釉以后再次入窑烧制的工序。"]
    );
}

#[test]
fn clauses_of_one_pattern_are_parted_at_their_commas() {
    let run = run("素烧是指坯体第一次入窑烧制的工序，温度较低，釉烧是指施釉以后再次入窑烧制的工序。");
    assert_eq!(
        [run.meaning("素烧"), run.meaning("釉烧")],
        ["素烧是指坯体第一次入窑烧制的工序，温度较低。", "釉烧是指施釉以后再次入窑烧制的工序。"]
    );
}

#[test]
fn a_clause_number_needs_no_space_before_its_headword() {
    for number in ["3.1 ", "3.1", "3.1.", "3.1. "] {
        let text = format!("3 术语和定义\n\n{number}素烧 biscuit firing\n\n坯体第一次入窑烧制的工序。\n");
        assert_eq!(run(&text).meaning("素烧"), "坯体第一次入窑烧制的工序。", "{number}");
    }
}

#[test]
fn every_kind_of_line_ending_gives_the_same_definitions() {
    let definitions = |text: &str| -> Vec<String> {
        let run = run(text);
        run.own_glossary().listed().filter_map(|entry| Some(entry.definition.as_ref()?.text.clone())).collect()
    };
    let clean = definitions(FLIGHT);
    assert!(clean.iter().any(|definition| definition.lines().count() > 2), "{clean:?}");
    for ending in ["\r", "\r\n"] {
        assert_eq!(definitions(&FLIGHT.replace('\n', ending)), clean);
    }
}

#[test]
fn a_sentence_that_only_names_brings_the_one_that_describes() {
    let text = "釉色有时会在窑内自行改变。这种现象称为窑变。";
    assert_eq!(run(text).meaning("窑变"), text);
}

#[test]
fn a_long_text_is_read_only_where_it_promises_most() {
    let doc = document(&FLIGHT.repeat(150));
    let mut promise = vec![0.0; doc.sentences.len()];
    promise[doc.sentences.len() - 1] = 1.0;
    let context = Context::new(&doc, &MODELS.lexicon);
    let (all, chosen) = (passages(&context), by_priority(&context, &promise));
    assert!(chosen.len() < all.len() && chosen.last().unwrap().sentences.end == doc.sentences.len());
}

#[test]
fn a_damaged_reader_is_an_error() {
    assert!(Reader::new(crate::model_file(shuyu::analysis::reading::FILE)[..5000].to_vec()).is_err());
}

#[test]
fn each_kind_of_correction_is_counted() {
    let wanted = |names: &[&str]| Wanted {
        names: names.iter().map(|&name| name.into()).collect(),
        need: Need::Must,
        defined_by: vec!["第一次".into()],
        partly_by: Vec::new(),
    };
    let all = [wanted(&["素烧", "初烧"]), wanted(&["釉烧"]), wanted(&["窑变"]), wanted(&["坯体"])];
    let listed =
        [("素烧", Some("第一次烧制")), ("初烧", None), ("温度", None), ("釉烧", Some("很常见")), ("窑变", None)];
    let listed = listed.map(|(name, definition)| ([Key::of(name)], definition));
    let found = corrections(listed.iter().map(|(keys, definition)| (&keys[..], *definition)), &all);
    let kinds = [
        Correction::Merge,
        Correction::Delete,
        Correction::WrongDefinition,
        Correction::MissedDefinition,
        Correction::Add,
    ];
    assert_eq!(found.iter().map(|correction| correction.0).collect::<Vec<_>>(), kinds);
}

#[test]
fn a_name_is_not_found_across_the_end_of_a_sentence() {
    let termbase = vec![shuyu::work::termbase::Record { term: "先入窑。釉料".into(), ..Default::default() }].into();
    let source = shuyu::input::Source::plain("", "坯体要先入窑。釉料是指覆盖在坯体表面的玻璃质。");
    let run =
        crate::run_project(shuyu::work::project::Project { termbase, ..shuyu::work::project::Project::of(source) });
    assert!(run.own_glossary().named("先入窑。釉料").is_none() && run.listed().contains(&"釉料"));
}
