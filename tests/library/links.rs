//! Named relations, and the user's changes to them.

use std::cell::RefCell;

use shuyu::analysis::Settings;
use shuyu::analysis::concepts::Tie;
use shuyu::analysis::concepts::relations::Labels;
use shuyu::export::Format;
use shuyu::input::Source;
use shuyu::text::Key;
use shuyu::work::glossary::{Change, Glossary, Hierarchy, Judgements, Listing, SeeAlso, Status};

use crate::{FLIGHT, RELATEDNESS, Run, ask_starter, run, run_with};

fn known(text: &str, terms: &str) -> Run {
    run_with(Source::plain("", text), &Settings { known_terms: Settings::word_list(terms), ..Settings::default() })
}

fn edges(run: &Run, glossary: &Glossary) -> Vec<String> {
    let entries = Listing::new(&run.corpus, glossary).entries;
    let named = |edge: &shuyu::work::glossary::Edge| {
        format!("{} {:?} {}", entries[edge.from].term, edge.link.tie, entries[edge.to].term)
    };
    let mut edges: Vec<String> = Hierarchy::new(&entries).edges.iter().map(named).collect();
    edges.sort();
    edges
}

#[test]
fn a_genus_a_list_a_head_word_and_a_heading_each_give_a_relation() {
    let cases: [(&str, &str, &[&str]); 8] = [
        ("青瓷是一种施青色釉的瓷器。", "青瓷,瓷器", &["青瓷 KindOf 瓷器"]),
        ("青瓷是瓷器的前身。", "青瓷,瓷器", &[]),
        ("烧成可分为素烧和釉烧。", "烧成,素烧,釉烧", &["素烧 KindOf 烧成", "釉烧 KindOf 烧成"]),
        ("釉料按烧成温度分为铅釉和灰釉。", "釉料,烧成温度,铅釉,灰釉", &["灰釉 KindOf 釉料", "铅釉 KindOf 釉料"]),
        ("龙窑由窑头、窑床组成。", "龙窑,窑头,窑床", &["窑头 PartOf 龙窑", "窑床 PartOf 龙窑"]),
        ("低温釉料与非釉料都要过筛，釉料还要陈放。", "釉料,低温釉料,非釉料", &["低温釉料 KindOf 釉料"]),
        ("熊猫不吃鱼，猫吃鱼。", "熊猫,猫", &[]),
        ("# 窑炉的种类\n## 龙窑\n依坡而建。", "窑炉,龙窑", &["龙窑 KindOf 窑炉"]),
    ];
    for (text, terms, wanted) in cases {
        let run = known(text, terms);
        assert_eq!(edges(&run, &run.own_glossary()), wanted, "{text}");
    }
}

#[test]
fn the_items_under_a_lead_in_are_its_kinds_whatever_their_names() {
    let text =
        "# 装饰\n\n釉下彩有以下几种：\n\n- 青花：用钴料绘制。\n- 釉里红：用铜料绘制。\n- 青花釉里红：两料并用。\n";
    let source = shuyu::input::read("a.md", text.as_bytes()).unwrap();
    let run =
        run_with(source, &Settings { known_terms: Settings::word_list("釉下彩,青花,釉里红"), ..Settings::default() });
    let edges = edges(&run, &run.own_glossary());
    assert!(["青花", "釉里红"].iter().all(|kind| edges.contains(&format!("{kind} KindOf 釉下彩"))), "{edges:?}");
}

#[test]
fn a_chain_of_labels_implies_a_kind_only_if_it_has_no_part() {
    let line = r#"{"chapter": "", "kind": [["甲", "乙"], ["乙", "丙"]], "part": [["丙", "丁"]]}"#;
    let labels: Labels = serde_json::from_str(line).unwrap();
    assert!(labels.implies("甲", "丙", Tie::KindOf) && labels.implies("甲", "丁", Tie::PartOf));
    assert!(!labels.implies("甲", "丁", Tie::KindOf) && !labels.implies("丙", "甲", Tie::KindOf));
}

#[test]
fn her_links_are_added_and_removed_and_reach_the_exports() {
    let run = known("青瓷是一种施青色釉的瓷器。匣钵用来装坯。", "青瓷,瓷器,匣钵");
    assert_eq!(run.term("青瓷").links[0].evidence, "青瓷是一种施青色釉的瓷器。");
    let link = |from: &str, tie, to: &str| Change::Link { from: Key::of(from), tie, to: Key::of(to) };
    let changes = [
        Change::Unlink(Key::of("瓷器"), Tie::KindOf, Key::of("青瓷")),
        Change::Unlink(Key::of("瓷器"), Tie::SeeAlso, Key::of("青瓷")),
        link("匣钵", Tie::PartOf, "瓷器"),
        link("匣钵", Tie::SeeAlso, "青瓷"),
    ];
    let glossary = run.glossary(&changes);
    assert_eq!(edges(&run, &glossary), ["匣钵 PartOf 瓷器", "匣钵 SeeAlso 青瓷"]);
    let json: serde_json::Value = serde_json::from_slice(&run.export(Format::Json, &glossary)).unwrap();
    let entry = |term: &str| json["glossary"].as_array().unwrap().iter().find(|entry| entry["term"] == term).unwrap();
    assert_eq!(entry("匣钵")["part_of"][0], "瓷器");
    assert_eq!(entry("青瓷")["related"], serde_json::json!(["匣钵"]));
}

#[test]
fn a_see_also_comes_and_goes_without_the_kind_of() {
    let run = known("青瓷是一种施青色釉的瓷器。", "青瓷,瓷器");
    let (celadon, porcelain) = (Key::of("青瓷"), Key::of("瓷器"));
    let link = Change::Link { from: celadon.clone(), tie: Tie::SeeAlso, to: porcelain.clone() };
    assert_eq!(edges(&run, &run.glossary(std::slice::from_ref(&link))), ["青瓷 KindOf 瓷器", "青瓷 SeeAlso 瓷器"]);
    let glossary = run.glossary(&[link, Change::Unlink(porcelain, Tie::SeeAlso, celadon)]);
    assert_eq!(edges(&run, &glossary), ["青瓷 KindOf 瓷器"]);
    assert!(run.related(&glossary).1.concat().iter().all(|relation| !relation.shown));
}

#[test]
fn a_link_changes_no_verdict_but_lists_a_term_that_was_waiting() {
    let run = crate::run(crate::FLIGHT);
    let waiting = run.own_glossary().entries.iter().find(|entry| !entry.is_listed()).unwrap().key.clone();
    let link = |to: &Key| Change::Link { from: Key::of("迎角"), tie: Tie::SeeAlso, to: to.clone() };
    let glossary = run.glossary(&[crate::glossary::reject("升力"), link(&Key::of("升力")), link(&waiting)]);
    assert!(!glossary.named("升力").unwrap().is_listed() && glossary.get(&waiting).unwrap().is_listed());
    assert!(glossary.listed().all(|entry| entry.status == Status::Unchecked));
}

#[test]
fn judgements_that_are_kept_across_edits_give_the_relations_that_new_ones_give() {
    let (run, kept) = (run(FLIGHT), RefCell::new(Judgements::default()));
    let rejected = Change::Judge(vec![Key::of("升力")], Status::Rejected);
    for changes in
        [vec![], vec![rejected.clone()], vec![rejected, Change::Rename(Key::of("迎角"), "俯仰角".to_owned())]]
    {
        let (listing, wanted) = run.related(&run.glossary(&changes));
        let (see_also, all) = (SeeAlso::new(&listing), Vec::from_iter(0..wanted.len()));
        let found =
            ask_starter(|index| see_also.of_each_keeping(&all, Some(index), &RELATEDNESS, &mut kept.borrow_mut()));
        assert!(wanted.concat().iter().any(|relation| relation.shown));
        assert_eq!(found, wanted);
    }
}
