//! Each chapter is analysed by itself, the book joins them, and a scope chooses among them.

use shuyu::analysis::Settings;
use shuyu::export::Format;
use shuyu::input::Source;
use shuyu::methods::terms::Method;
use shuyu::text::Key;
use shuyu::work::glossary::{Change, Glossary, Scope, Status};
use shuyu::work::project::Project;

use crate::{CELLS, FLIGHT, NETWORKS, Run, run_project, run_with};

fn of_files(files: &[(&str, &str)]) -> Project {
    Project {
        sources: files.iter().map(|(name, text)| Source::plain(name, text).into()).collect(),
        ..Project::default()
    }
}

/// Three chapters, a file each.
pub fn course() -> Project {
    of_files(&[("飞行.txt", FLIGHT), ("网络.txt", NETWORKS), ("细胞.txt", CELLS)])
}

/// Chooses the chapters at these places.
pub fn choose(run: &mut Run, chapters: &[usize]) {
    let anchors = chapters.iter().map(|&at| run.corpus.anchor(run.analysis.chapters[at].span.start));
    run.project.scope = Scope { chapters: anchors.collect(), accepted_only: false };
}

fn printed(glossary: &Glossary) -> Vec<(String, Option<String>, Option<String>)> {
    let entries = glossary.in_scope();
    entries.map(|it| (it.term.clone(), it.gloss.clone(), it.definition.clone().map(|wording| wording.text))).collect()
}

#[test]
fn a_chapter_gives_the_same_glossary_alone_and_in_its_book() {
    for is_read in [false, true] {
        let finished = |run: Run| if is_read { run.read() } else { run };
        let mut book = finished(run_project(course()));
        for (at, source) in course().sources.iter().enumerate() {
            choose(&mut book, &[at]);
            let alone = printed(&finished(run_with(Source::clone(source), &Settings::default())).own_glossary());
            assert!(alone.len() > 5);
            assert_eq!(printed(&book.own_glossary()), alone);
        }
    }
}

const FIRING: &str = "素烧是指坯体第一次入窑烧制的工序。匣钵是指烧制时盛放坯体的耐火容器。";
const GLAZING: &str = "素烧是指施釉以前的低温烧制。素烧以后才施釉，没有素烧的坯体容易散开，所以素烧不能省。";

#[test]
fn a_concept_of_two_chapters_is_one_entry_with_the_chosen_chapters_definition() {
    let mut run = run_project(of_files(&[("1.txt", FIRING), ("2.txt", GLAZING)]));
    assert_eq!((run.listed()[0], run.listed().iter().filter(|term| **term == "素烧").count()), ("素烧", 1));
    assert_eq!((&run.term("素烧").taught_in[..], run.term("素烧").occurrences.len()), (&[0, 1][..], 5));
    for (chapter, words) in [(0, "第一次"), (1, "低温")] {
        choose(&mut run, &[chapter]);
        assert!(run.own_glossary().named("素烧").unwrap().definition.as_ref().unwrap().text.contains(words));
    }
}

#[test]
fn a_published_method_counts_over_the_whole_book() {
    let settings = Settings { term_method: Method::CValue, ..Settings::default() };
    let book = run_project(Project { settings: settings.clone(), ..course() });
    let as_one = run_with(Source::plain("", &book.corpus.text), &settings);
    assert_eq!((book.analysis.chapters.len(), as_one.analysis.chapters.len()), (3, 1));
    assert_eq!(book.terms()[..20], as_one.terms()[..20]);
}

#[test]
fn every_text_format_keeps_to_the_scope() {
    let mut run = run_project(course());
    choose(&mut run, &[0, 2]);
    for format in [
        Format::Text,
        Format::Csv,
        Format::Tbx,
        Format::Anki,
        Format::Gift,
        Format::Handout,
        Format::Practice,
        Format::Edition,
    ] {
        let written = String::from_utf8(run.export(format, &run.own_glossary())).unwrap();
        assert!(written.contains("迎角") && written.contains("粒線體") && !written.contains("路由器"), "{format:?}");
    }
    run.project.scope.accepted_only = true;
    let glossary = run.glossary(&[Change::Judge(["迎角", "路由器"].map(Key::of).into(), Status::Accepted)]);
    assert_eq!(glossary.in_scope().map(|entry| &entry.term).collect::<Vec<_>>(), ["迎角"]);
}

#[test]
fn a_book_is_named_by_what_its_files_names_share() {
    for (names, title) in
        [(["陶艺第1章.txt", "陶艺第2章.txt"], "陶艺 glossary"), (["ch01.txt", "ch02.txt"], "Glossary")]
    {
        let project = of_files(&[(names[0], FIRING), (names[1], GLAZING)]);
        assert_eq!(shuyu::export::title(&project, shuyu::messages::Locale::English), title);
    }
}
