//! The mind map and the network: what hangs from what, and that nothing covers anything.

use proptest::prelude::*;
use rustc_hash::FxHashSet;
use shuyu::analysis::Settings;
use shuyu::analysis::concepts::Tie;
use shuyu::messages::Locale;
use shuyu::text::Key;
use shuyu::work::glossary::map::{Bond, Diagram, KNOB, Node, Shape, Topic, headings, mind_map, neighbours, network};
use shuyu::work::glossary::{Change, Hierarchy, Listing};
use shuyu::{export, input};

use crate::books::course;
use crate::{FLIGHT, Run, cases, run, run_project, run_with};

fn map_of(run: &Run, changes: &[Change]) -> (Topic, Listing) {
    let listing = Listing::new(&run.corpus, &run.glossary(changes));
    (mind_map(&listing, &headings(&run.corpus, &listing.coverage), "课程", Locale::Simplified), listing)
}

/// The labels from below the root down to each topic, as in 二、机翼/迎角.
fn paths(topic: &Topic) -> Vec<String> {
    let of_child = |child: &Topic| {
        let below = paths(child).into_iter().map(|path| format!("{}/{path}", child.label));
        [child.label.clone()].into_iter().chain(below).collect::<Vec<_>>()
    };
    topic.children.iter().flat_map(of_child).collect()
}

fn parents(root: &Topic, term: &str) -> Vec<String> {
    let above = |path: &String| Some(path.strip_suffix(term)?.strip_suffix('/')?.rsplit('/').next()?.to_owned());
    paths(root).iter().filter_map(above).collect()
}

fn laid_out(root: &Topic, depth: usize, has_two_sides: bool) -> Diagram {
    Diagram::new(root, &Shape { depth, toggled: &FxHashSet::default(), has_two_sides, locale: Locale::English })
}

#[track_caller]
fn assert_nothing_is_covered(diagram: &Diagram) {
    let area = |centre: [f32; 2], size: [f32; 2]| [-0.5, 0.5].map(|way| [0, 1].map(|it| centre[it] + way * size[it]));
    let meet =
        |a: [[f32; 2]; 2], b: [[f32; 2]; 2]| (0..2).all(|it| a[0][it] + 0.5 < b[1][it] && b[0][it] + 0.5 < a[1][it]);
    let knob = |node: &Node| node.is_folded.map(|_| area(node.knob(), [2.0 * KNOB; 2]));
    let corners = diagram.nodes.iter().filter_map(|node| diagram.line_to(node));
    let stretch = |a: [f32; 2], b: [f32; 2]| [f32::min, f32::max].map(|end| [0, 1].map(|it| end(a[it], b[it])));
    let lines: Vec<_> = corners.flat_map(|it| [0, 1, 2].map(|at| stretch(it[at], it[at + 1]))).collect();
    let [corner, size] = diagram.frame();
    for (at, node) in diagram.nodes.iter().enumerate() {
        let own = area(node.centre, node.size);
        let others = diagram.nodes[..at].iter().map(|other| area(other.centre, other.size));
        let mut all = others.chain(diagram.nodes.iter().filter_map(knob)).chain(lines.iter().copied());
        assert!(!all.any(|other| meet(own, other)), "{} is covered", node.label);
        assert!((0..2).all(|it| corner[it] <= own[0][it] && own[1][it] <= corner[it] + size[it]), "{}", node.label);
    }
}

fn link(from: &str, tie: Tie, to: &str) -> Change {
    Change::Link { from: Key::of(from), tie, to: Key::of(to) }
}

#[test]
fn a_term_hangs_from_its_chapter_and_its_section_and_its_kinds_from_it() {
    let (chapter, _) = map_of(&run(FLIGHT), &[]);
    assert!(paths(&chapter).contains(&"二、机翼/迎角/临界迎角".to_owned()), "{:?}", paths(&chapter));
    let (book, _) = map_of(&run_project(course()), &[]);
    assert_eq!((book.label.as_str(), book.children.len()), ("课程", 3));
    assert_eq!(paths(&book.children[0]), paths(&chapter));
}

#[test]
fn a_term_with_two_parents_is_under_both_and_moves_from_one_to_another() {
    let run = run(FLIGHT);
    let mut changes = vec![link("临界迎角", Tie::PartOf, "失速")];
    let parents_now = |changes: &[Change]| {
        let mut found = parents(&map_of(&run, changes).0, "临界迎角");
        found.sort();
        found
    };
    assert_eq!(parents_now(&changes), ["失速", "迎角"]);
    let moved = |tie, from: &str, to: Option<&str>| Change::Move {
        term: Key::of("临界迎角"),
        tie,
        from: Some(Key::of(from)),
        to: to.map(Key::of),
    };
    changes.push(moved(Tie::KindOf, "迎角", Some("升力")));
    assert_eq!(parents_now(&changes), ["升力", "失速"]);
    changes.extend([moved(Tie::KindOf, "升力", None), moved(Tie::PartOf, "失速", None)]);
    assert_eq!(parents_now(&changes), ["二、机翼"]);
}

#[test]
fn the_network_has_each_term_once_and_says_how_it_is_bound() {
    let run = run(FLIGHT);
    let (listing, related) = run.related(&run.own_glossary());
    let (hierarchy, middle) =
        (Hierarchy::new(&listing.entries), listing.entries.iter().position(|it| it.term == "临界迎角").unwrap());
    let of = |at: usize| neighbours(&listing, &hierarchy, at, &related[at]);
    let root = network(&listing, middle, &of(middle), &Vec::from_iter(of(middle).iter().map(|(at, _)| of(*at))));
    assert_eq!((root.children[0].label.as_str(), root.children[0].bond), ("迎角", Some(Bond::Genus)));
    let diagram = laid_out(&root, 2, true);
    assert_eq!(FxHashSet::from_iter(diagram.nodes.iter().map(|node| node.entry)).len(), diagram.nodes.len());
    assert!(diagram.nodes.len() > 1 + root.children.len());
    assert_nothing_is_covered(&diagram);
}

#[test]
fn the_picture_and_the_outline_keep_her_text_as_text() {
    let changes = [Change::Rename(Key::of("迎角"), "<b>&\"".into())];
    let (root, listing) = map_of(&run(FLIGHT), &changes);
    let (svg, opml) = (export::svg(&laid_out(&root, 9, true), Locale::English), export::opml(&root, &listing.entries));
    assert!(roxmltree::Document::parse(&svg).unwrap().descendants().any(|node| node.text() == Some("<b>&\"")));
    let opml = roxmltree::Document::parse(&opml).unwrap();
    let renamed = opml.descendants().find(|node| node.attribute("text") == Some("<b>&\"")).unwrap();
    assert!(renamed.attribute("_note").unwrap().contains("夹角"));
    assert_eq!(renamed.first_element_child().unwrap().attribute("text"), Some("临界迎角"));
}

#[track_caller]
fn assert_whole_and_clear(root: &Topic, listing: &Listing) {
    for (depth, has_two_sides) in [(1, true), (2, false), (3, true), (usize::MAX, false), (usize::MAX, true)] {
        assert_nothing_is_covered(&laid_out(root, depth, has_two_sides));
    }
    let shown = FxHashSet::from_iter(laid_out(root, usize::MAX, true).nodes.iter().filter_map(|node| node.entry));
    assert_eq!(shown.len(), listing.entries.len());
}

/// `SHUYU_CHAPTERS` may name a folder of further chapters.
#[test]
fn every_term_of_a_chapter_is_shown_and_no_line_or_label_lies_over_one() {
    let folders = ["www/examples".into()].into_iter().chain(std::env::var_os("SHUYU_CHAPTERS"));
    let files = folders.flat_map(|folder| std::fs::read_dir(folder).unwrap()).map(|entry| entry.unwrap().path());
    let chapters: Vec<_> = files.filter(|path| path.extension().is_some_and(|it| it == "md" || it == "txt")).collect();
    assert!(chapters.len() >= 3);
    for path in chapters {
        let source = input::read(&path.to_string_lossy(), &std::fs::read(&path).unwrap()).unwrap();
        let (root, listing) = map_of(&run_with(source, &Settings::default()), &[]);
        assert_whole_and_clear(&root, &listing);
    }
}

#[test]
fn so_it_is_whatever_she_links_even_in_loops_and_across_chapters() {
    let run = run_project(course());
    let terms: Vec<String> = run.own_glossary().listed().step_by(3).map(|entry| entry.term.clone()).collect();
    let term = || prop::sample::select(terms.clone());
    proptest!(cases(40), |(links in prop::collection::vec((term(), any::<bool>(), term()), 0..40))| {
        let tie = |is_kind: bool| if is_kind { Tie::KindOf } else { Tie::PartOf };
        let (root, listing) = map_of(&run, &Vec::from_iter(links.iter().map(|(from, is_kind, to)| link(from, tie(*is_kind), to))));
        assert_whole_and_clear(&root, &listing);
    });
}

#[test]
fn titles_of_one_level_nest_by_their_numbers_and_stay_whole() {
    let long = "4. 2  烧成的气氛对各种釉料和彩料的呈色有什么影响";
    let text = format!(
        "# 陶瓷\n\n## 4. 1  窑炉\n\n## 4. 1. 1  窑具\n\n匣钵是指装坯的容器。\n\n## 4. 1. 2  窑型\n\n龙窑是指依坡而建的窑。\n\n\
         ## {long}\n\n还原焰是指缺氧的火焰。"
    );
    let settings = Settings { known_terms: Settings::word_list("匣钵,龙窑,还原焰"), ..Settings::default() };
    let run = run_with(input::read("a.md", text.as_bytes()).unwrap(), &settings);
    let (root, _) = map_of(&run, &[]);
    assert!(paths(&root).contains(&"4. 1  窑炉/4. 1. 2  窑型/龙窑".to_owned()), "{:?}", paths(&root));
    assert_eq!(parents(&root, "还原焰"), [long]);
    assert_eq!(run.term("龙窑").offers[0].wording.source.as_ref().unwrap().section.as_deref(), Some("§4.1.2"));
}
