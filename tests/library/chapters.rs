//! Where a text's chapters are found, and the user's corrections to them.

use proptest::prelude::*;
use shuyu::input::chapters::{self, Correction};
use shuyu::input::{self, Corpus, Source};

use crate::cases;
use crate::readers::zipped;

fn corpus(sources: Vec<Source>) -> Corpus {
    Corpus::new(&sources.into_iter().map(Into::into).collect::<Vec<_>>()).unwrap()
}

fn titles(corpus: &Corpus, corrections: &[Correction]) -> Vec<String> {
    chapters::find(corpus, corrections).iter().map(|it| format!("{}:{}", it.number, it.title)).collect()
}

/// Each ¶ in `text` stands for so many sentences.
fn titles_in(name: &str, text: &str, sentences: usize) -> Vec<String> {
    let text = text.replace('¶', &format!("\n\n{}\n\n", "窑内的温度要慢慢升高。".repeat(sentences)));
    titles(&corpus(vec![input::read(name, text.as_bytes()).unwrap()]), &[])
}

#[test]
fn numbered_titles_open_chapters_and_their_mentions_do_not() {
    let wanted = ["0:陶艺", "1:第一章 泥料", "2:第二章 烧成"];
    for (name, text) in [
        ("a.md", "# 陶艺¶## 第一章 泥料¶### 概述¶## 第二章烧成¶### 概述¶"),
        ("a.txt", "陶艺\n第一章 泥料\n第二章 烧成¶第一章 泥料¶第二章介绍烧成，请先预习。¶第二章 烧成¶第二章 烧成¶"),
        ("a.md", "陶艺\n\n# 第一章 泥料 . . . 1\n\n# 第二章 烧成……9¶第一章\n\n泥料¶第二章\n\n烧成¶"),
    ] {
        assert_eq!(titles_in(name, text, 20), wanted, "{text}");
    }
}

#[test]
fn headings_without_numbers_are_chapters_only_in_a_book() {
    assert_eq!(titles_in("a.md", "# 泥料¶# 烧成¶", 20), ["1:泥料"]);
    assert_eq!(titles_in("a.md", "# 泥料¶# 烧成¶", 2000), ["1:泥料", "2:烧成"]);
    assert_eq!(titles_in("a.md", "# 陶艺\n# 泥料¶# 陶艺\n# 烧成¶", 2000), ["1:泥料", "2:烧成"]);
    assert_eq!(titles_in("a.md", "# 第三章 烧成\n## 3.1 素烧¶## 3.2 釉烧¶", 5000), ["1:第三章 烧成"]);
}

#[test]
fn the_works_of_a_collection_are_its_chapters() {
    let text = "# 窑炉规程\n## 第一章 总则¶## 第二章 点火¶# 釉料规程\n## 第一章 总则¶## 第二章 配料¶";
    assert_eq!(titles_in("a.md", text, 1000), ["1:窑炉规程", "2:釉料规程"]);
}

#[test]
fn an_epubs_contents_give_its_chapters() {
    let package = r#"<package><manifest><item id="n" href="nav.xhtml" properties="nav"/><item id="a" href="a.xhtml"/>
        <item id="b" href="b.xhtml"/></manifest><spine><itemref idref="a"/><itemref idref="b"/></spine></package>"#;
    let nav = r#"<html xmlns:epub="http://www.idpf.org/2007/ops"><body><nav epub:type="toc"><ol>
        <li><a href="a.xhtml">泥料</a></li><li><a href="b.xhtml#top">烧成</a></li></ol></nav></body></html>"#;
    let epub = zipped(&[
        ("META-INF/container.xml", r#"<container><rootfile full-path="all.opf"/></container>"#),
        ("all.opf", package),
        ("nav.xhtml", nav),
        ("a.xhtml", "<p>泥要先陈腐。</p>"),
        ("b.xhtml", "<p>窑要先烘干。</p>"),
    ]);
    assert_eq!(titles(&corpus(vec![input::read("a.epub", &epub).unwrap()]), &[]), ["1:泥料", "2:烧成"]);
}

#[test]
fn a_pdfs_outline_gives_its_chapters_even_if_it_runs_in_a_circle() {
    let pages =
        ["Clay must rest before it is thrown.", "The kiln must be dry."].map(|line| crate::pdf_pages::set(10, &[line]));
    let outline = "/Outlines <</First 90 0 R>>";
    let items = "90 0 obj <</Title(Clay)/Dest[3 0 R/Fit]/Next 91 0 R>> endobj\n\
                 91 0 obj <</Title(Firing)/A<</S/GoTo/D[5 0 R/Fit]>>/Next 90 0 R>> endobj\n";
    let source = input::read("a.pdf", crate::pdf_pages::pdf(&pages, outline, items).as_bytes()).unwrap();
    assert_eq!(titles(&corpus(vec![source]), &[]), ["1:Clay", "2:Firing"]);
}

#[test]
fn corrections_split_join_and_rename_and_outlast_a_revision() {
    let files = |first: &str| corpus(vec![Source::plain("泥料.txt", first), Source::plain("烧成.txt", "窑要先烘干。")]);
    let before = files("泥要先陈腐。\n成形\n拉坯要先定中心。");
    let at = |words: &str, title: Option<&str>| Correction {
        anchor: before.anchor(before.text.find(words).unwrap() as u32),
        title: title.map(str::to_owned),
    };
    let corrections = [at("泥要", Some("练泥")), at("成形", Some("")), at("窑要", None)];
    assert_eq!(titles(&before, &[]), ["1:泥料", "2:烧成"]);
    assert_eq!(titles(&before, &corrections), ["1:练泥", "2:成形"]);
    assert_eq!(titles(&files("新加的一句。泥要先陈腐。\n成形\n拉坯要先定中心。"), &corrections), ["1:练泥", "2:成形"]);
}

#[test]
fn a_correction_leaves_with_its_file_and_follows_it_when_it_is_renamed() {
    let (clay, firing) = (Source::plain("1.txt", "泥料\n泥要先陈腐，然后烧成。最后是烧成\n"), "烧成\n窑要先烘干。");
    let before = corpus(vec![clay.clone(), Source::plain("2.txt", firing)]);
    let renamed =
        [Correction { anchor: before.anchor(before.text.find(firing).unwrap() as u32), title: Some("窑".into()) }];
    assert_eq!(titles(&corpus(vec![clay.clone()]), &renamed), titles(&corpus(vec![clay.clone()]), &[]));
    assert_eq!(titles(&corpus(vec![clay, Source::plain("新.txt", firing)]), &renamed)[1..], ["2:窑"]);
}

#[test]
fn a_chapter_is_printed_with_its_titles_number() {
    let numbers = |names: &[&str]| {
        let corpus = corpus(names.iter().map(|name| Source::plain(name, &format!("关于{name}的一句话。"))).collect());
        Vec::from_iter(chapters::find(&corpus, &[]).iter().map(|chapter| chapter.printed_number))
    };
    assert_eq!(numbers(&["前言", "第1章 泥", "补充", "第2章 釉", "第5章 窑", "附录"]), [0, 1, 1, 2, 5, 6]);
    assert_eq!(numbers(&["第2章 釉", "第1章 泥"]), [1, 2]);
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn chapters_hold_all_the_text_once_and_in_order(
        files in prop::collection::vec("窑(第[一二三12]章|Chapter 2| |#|\n|\n\n|釉😀|。|附录){0,30}", 1..4),
        corrected in prop::collection::vec((any::<prop::sample::Index>(), any::<bool>()), 0..4),
    ) {
        let sources = files.iter().enumerate().map(|(at, text)| Source::plain(&format!("{at}.txt"), text));
        let corpus = corpus(sources.collect());
        let correction = |(place, opens): &(prop::sample::Index, bool)| Correction {
            anchor: corpus.anchor(corpus.text.floor_char_boundary(place.index(corpus.text.len())) as u32),
            title: opens.then(String::new),
        };
        let found = chapters::find(&corpus, &corrected.iter().map(correction).collect::<Vec<_>>());
        let held: String = found.iter().map(|chapter| chapter.span.of(&corpus.text)).collect();
        prop_assert_eq!(held.replace('\n', ""), corpus.text.replace('\n', ""));
        prop_assert!(found.windows(2).all(|pair| pair[0].number + 1 == pair[1].number));
    }
}
