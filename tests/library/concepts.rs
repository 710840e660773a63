//! What the glossary lists, joins and prints.

use shuyu::analysis::concepts::Why;
use shuyu::analysis::concepts::wanted::{Correction, Need, Wanted, WantedWording, corrections};

use shuyu::text::Key;

use crate::{FLIGHT, Run, run, run_with};

const NOTES: &str = include_str!("../fixtures/kiln-notes.md");

/// As a draft, and read closely.
fn both_stages(markdown: &str) -> [Run; 2] {
    let run = || run_with(shuyu::input::read("讲义.md", markdown.as_bytes()).unwrap(), &Default::default());
    [run(), run().read()]
}

#[test]
fn every_item_of_a_list_of_meanings_is_listed_however_rare_its_name() {
    for run in both_stages(NOTES) {
        let listed = run.listed();
        assert!(
            ["干燥收缩率", "烧成收缩率", "总收缩率", "坯体的吸水率"].iter().all(|it| listed.contains(it)),
            "{listed:?}"
        );
        assert_eq!(run.term("总收缩率").why, Why::Judged);
        assert!(!listed.contains(&"图注") && !listed.contains(&"注意"), "{listed:?}");
    }
}

#[test]
fn a_meaning_belongs_to_its_own_headword() {
    for run in both_stages(NOTES) {
        let glossary = run.own_glossary();
        let holds = |words: &str| -> Vec<&str> {
            let defined =
                glossary.listed().filter(|it| it.definition.as_ref().is_some_and(|it| it.text.contains(words)));
            defined.map(|entry| entry.term.as_str()).collect()
        };
        assert_eq!(holds("所吸水分"), ["坯体的吸水率"]);
        // The draft may leave out a headword over a nested item.
        for (words, headword) in [("氧气不足", "还原焰"), ("氧气充足", "氧化焰")] {
            assert!(holds(words) == [headword] || (holds(words).is_empty() && run.analysis.unread().count() > 0));
        }
    }
}

#[test]
fn a_definition_that_only_renames_yields_to_one_that_explains() {
    for run in both_stages("迎角又称攻角。迎角是指翼弦与迎面气流之间的夹角。迎角增大时，升力也增大。")
    {
        assert_eq!(run.meaning("迎角"), "迎角是指翼弦与迎面气流之间的夹角。");
    }
}

#[test]
fn a_name_with_and_without_its_hyphen_is_one_entry() {
    for run in both_stages("X-射线是指波长比紫外线更短的电磁波。X射线能穿透坯体。用X射线可以看到内部的裂纹。")
    {
        let glossary = run.own_glossary();
        let [one, other] = ["X-射线", "X射线"].map(|name| glossary.named(name).map(|entry| &entry.key));
        assert!(one.is_some() && one == other);
    }
}

#[test]
fn a_name_that_only_the_reader_finds_has_its_english() {
    let [_, run] = both_stages("窑温记录系统 2（kiln logging system 2，KLS2）则把每一窑的温度存下来。");
    assert!(run.ranked().iter().all(|term| term.gloss.is_none()));
    assert_eq!(run.term("窑温记录系统2").gloss.as_deref(), Some("kiln logging system 2"));
}

#[test]
fn a_plain_meaning_lists_its_headword_however_common_that_is() {
    let [_, run] =
        both_stages("口径：器物口沿内侧的直径。\n\n足高：圈足底面到器底的垂直距离。\n\n腹深：口沿到内底的垂直距离。\n");
    assert!(["口径", "足高", "腹深"].iter().all(|it| run.listed().contains(it)), "{:?}", run.listed());
}

#[test]
fn a_headword_is_found_between_its_number_and_its_symbol_and_its_other_name_is_not_all_its_meaning() {
    for run in
        both_stages("[2.0.1] 坯厚t：又称胎厚。坯体内外表面之间的垂直距离。\n\n[2.0.2] 口径d：器物口沿内侧的直径。\n")
    {
        let meaning = run.meaning("坯厚");
        assert!(meaning.ends_with("垂直距离。") && !meaning.contains("2.0.1"), "{meaning}");
    }
}

#[test]
fn the_meaning_in_a_row_is_its_first_statement_and_not_its_longest_cell() {
    let head = "| 术语 | 定义 | 备注 |\n|---|---|---|\n";
    let row = "| 素烧 | 坯体第一次入窑烧制的工序 | 北方各窑过去多半省去这一步，直到近代才普遍采用，温度也各不相同 |\n";
    let [run, _] = both_stages(&[head, row].concat());
    assert_eq!(run.meaning("素烧"), "坯体第一次入窑烧制的工序");
}

#[test]
fn a_power_keeps_its_stars() {
    assert!(run("千字节是指由 2**10 个字节组成的存储单位。").meaning("千字节").contains("2**10"));
}

#[test]
fn a_list_under_an_item_ends_before_the_next_item() {
    let [run, _] = both_stages("- 烧成制度是指以下两项规定：\n  - 升温的快慢\n  - 窑内的气氛\n- 冷却要慢\n");
    let meaning = run.meaning("烧成制度");
    assert!(meaning.contains("窑内的气氛") && !meaning.contains("冷却"), "{meaning}");
}

#[test]
fn a_list_that_is_nested_by_its_numbers_alone_ends_before_the_next_outer_number() {
    let text =
        "一、烧成制度：指以下两项规定：\n（一）升温的快慢。\n（二）窑内的气氛。\n二、匣钵：指隔开火焰的耐火容器。\n";
    let run = run(text);
    let meaning = run.meaning("烧成制度");
    assert!(meaning.contains("窑内的气氛") && !meaning.contains("匣钵"), "{meaning}");
}

#[test]
fn a_printable_definition_holds_its_core_and_little_that_the_full_wording_lacks() {
    let wording = WantedWording {
        core: "第一次入窑烧制的工序".into(),
        full: "坯体第一次入窑烧制的工序…温度较低".into(),
    };
    let (names, wordings) = (vec!["素烧".into()], Some(vec![wording]));
    let wanted = Wanted { names, need: Need::Must, defined_by: Vec::new(), partly_by: Vec::new(), wordings };
    let shown = ["素烧：坯体第一次入窑烧制的工序。", "坯体第一次入窑。", "第一次入窑烧制的工序，我们下一节再讲。"];
    assert_eq!(shown.map(|shown| wanted.printed_as(shown).is_some()), [true, false, false]);
}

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
fn a_definition_does_not_cite_a_figure_that_is_not_printed_with_it() {
    for run in both_stages("如图3所示，匣钵是指把坯体与火焰隔开的窑具。而垫饼是指放在器物下面防止粘连的窑具。")
    {
        assert_eq!(run.meaning("匣钵"), "匣钵是指把坯体与火焰隔开的窑具。");
        assert_eq!(run.meaning("垫饼"), "垫饼是指放在器物下面防止粘连的窑具。");
    }
}

#[test]
fn the_close_reading_gives_each_term_its_own_clause_however_short() {
    let run =
        run("陶瓷的器形各部分都有名称。器物的上沿称为口沿，器物的底圈称为圈足。圈足多不施釉，口沿则要修圆。").read();
    assert_eq!(run.meaning("口沿"), "器物的上沿称为口沿。");
    assert_eq!(run.meaning("圈足"), "器物的底圈称为圈足。");
}

#[test]
fn opposites_are_never_one_entry() {
    for run in both_stages("釉料由固态变为液态叫做熔融，反之称为凝固。氧气充足的火焰称为氧化焰，否则称为还原焰。")
    {
        let glossary = run.own_glossary();
        for name in ["熔融", "凝固", "氧化焰", "还原焰"] {
            let entry = glossary.named(name).unwrap();
            assert!(entry.term == name && entry.variants.is_empty(), "{entry:?}");
            assert!(!entry.definition.as_ref().is_some_and(|it| it.text.starts_with(['反', '否'])), "{entry:?}");
        }
    }
}

#[test]
fn a_last_clause_may_give_the_headword_another_name() {
    for run in both_stages("- 注浆成型：把泥浆倒进石膏模具、待其吸水后得到坯体的方法，也叫浇注法。\n")
    {
        assert_eq!(run.own_glossary().named("浇注法").unwrap().term, "注浆成型");
    }
}

#[test]
fn a_meaning_under_the_word_for_it_belongs_to_the_title_above() {
    let text = "一、烧成\n\n（一）素烧\n\n1、含义\n\n坯体在施釉以前第一次入窑烧制的工序。\n\n2、温度\n\n一般较低。\n\n\
                （二）釉烧\n\n1、含义\n\n使釉料熔融并附着于坯体表面的烧制工序。\n\n2、温度\n\n一般较高。\n";
    let [_, read] = both_stages(text);
    assert!(read.meaning("素烧").contains("第一次入窑") && read.meaning("釉烧").contains("釉料熔融"));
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
fn each_kind_of_correction_is_counted() {
    let wanted = |names: &[&str]| Wanted {
        names: names.iter().map(|&name| name.into()).collect(),
        need: Need::Must,
        defined_by: vec!["第一次".into()],
        partly_by: Vec::new(),
        wordings: None,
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

#[test]
fn a_calculation_after_a_headword_is_not_its_english() {
    let run =
        run("吸水率是指坯体所吸水分与干坯质量的比值。\n\n1. 吸水率：WA = dM/M = 8g/100g\n2. 再称一次干坯的质量。");
    assert_eq!(run.term("吸水率").gloss, None);
}

#[test]
fn a_heading_does_not_take_the_definition_of_another_name() {
    let run = run("# 陶瓷窑炉\n\n匣钵是指烧制时盛放坯件的耐火容器。").read();
    assert!(run.meaning("匣钵").contains("耐火容器"));
    assert!(run.book.concepts.iter().all(|concept| !concept.term.contains("窑炉") || concept.offers.is_empty()));
}

#[test]
fn what_is_quoted_to_be_put_right_is_no_definition() {
    let wrong = [
        "很多同学以为，窑变是指釉面因收缩不匀而出现的裂纹。",
        "某同学认为，窑变是指釉面因收缩不匀而出现的裂纹。请指出其错误。",
        "有人说“窑变是一种釉面因收缩不匀而出现的裂纹”，这种说法对吗？",
        "窑变是指釉面因收缩不匀而出现的裂纹。\n不对，那是开片。",
    ];
    for wrong in wrong {
        let run = run(&format!("{wrong}\n\n匣钵是指烧制时盛放坯件的耐火容器。不对称的匣钵很少见。"));
        assert!(run.meaning("匣钵").contains("耐火容器"));
        assert!(run.book.concepts.iter().all(|it| it.term != "窑变" || it.offers.is_empty()), "{wrong}");
    }
    assert!(run("假想防卫是指行为人误以为存在侵害而实施的反击行为。").meaning("假想防卫").contains("反击"));
}

#[test]
fn the_former_is_not_given_the_name_of_the_topic() {
    let run = run("陶瓷烧成是指坯体在窑中受热的过程。\n陶瓷烧成分为素烧与釉烧。前者是一种使坯体变硬的低温工序。");
    let offers: Vec<_> = run.book.concepts.iter().flat_map(|concept| &concept.offers).collect();
    assert!(
        !offers.is_empty() && offers.iter().all(|offer| !offer.wording.text.contains("［陶瓷烧成］")),
        "{offers:?}"
    );
}

#[test]
fn a_long_dash_after_a_term_does_what_a_colon_does() {
    let notes = "素烧——坯体第一次入窑烧制的工序\n\n匣钵——盛放坯件的耐火容器\n\n开片——釉面因收缩不匀而出现的裂纹";
    let meanings = |text: &str| {
        let run = run(text);
        ["素烧", "匣钵", "开片"].map(|term| run.meaning(term).to_owned())
    };
    assert_eq!(meanings(notes), meanings(&notes.replace("——", "：")).map(|meaning| meaning.replace('：', "——")));
    assert!(meanings(notes)[1].ends_with("耐火容器"));
}
