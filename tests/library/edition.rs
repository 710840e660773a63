//! The students' page: what it holds of the text, and what its words lead to.

use std::collections::BTreeSet;

use proptest::prelude::*;
use scraper::{ElementRef, Html, Selector};
use shuyu::analysis::Settings;
use shuyu::export::{Choices, Format, defined_backstage};
use shuyu::input::{self, Source};
use shuyu::messages::Locale;
use shuyu::text::Key;
use shuyu::work::glossary::{Change, Status};
use shuyu::work::project::Project;

use crate::books::{choose, course};
use crate::offsets::PIECES;
use crate::readers::zipped;
use crate::{FLIGHT, Run, cases, run, run_project, run_with};

pub fn all<'a>(page: &'a Html, selector: &str) -> Vec<ElementRef<'a>> {
    page.select(&Selector::parse(selector).unwrap()).collect()
}

pub fn texts(page: &Html, selector: &str) -> Vec<String> {
    all(page, selector).iter().map(|element| element.text().collect()).collect()
}

fn page(run: &Run, format: Format, changes: &[Change]) -> Html {
    Html::parse_document(&String::from_utf8(run.export(format, &run.glossary(changes))).unwrap())
}

fn edition_of(name: &str, bytes: &[u8]) -> Html {
    page(&run_with(input::read(name, bytes).unwrap(), &Settings::default()), Format::Edition, &[])
}

fn rows(page: &Html) -> Vec<String> {
    let row = |row: &ElementRef| Vec::from_iter(row.child_elements().map(|cell| cell.text().collect::<String>()));
    all(page, "tr").iter().map(|it| row(it).iter().map(|cell| cell.trim()).collect::<Vec<_>>().join("|")).collect()
}

fn links_that_lead_nowhere(page: &Html) -> Vec<String> {
    let ids: Vec<&str> = all(page, "[id]").iter().filter_map(|element| element.attr("id")).collect();
    assert_eq!(BTreeSet::from_iter(&ids).len(), ids.len(), "an id is there twice");
    let targets = all(page, "a").into_iter().filter_map(|link| link.attr("href"));
    targets.filter(|href| href.strip_prefix('#').is_none_or(|id| !ids.contains(&id))).map(str::to_owned).collect()
}

#[test]
fn a_term_leads_to_its_entry_and_that_to_the_place_of_its_definition() {
    let page = page(&run(FLIGHT).read(), Format::Edition, &[]);
    let term = all(&page, ".text a.term").into_iter().find(|link| link.inner_html() == "迎角").unwrap();
    let entry = term.attr("href").unwrap();
    assert!(texts(&page, entry)[0].contains("翼弦与相对气流之间的夹角"));
    let place = all(&page, &format!("{entry} a:not(.term)"))[0].attr("href").unwrap();
    let paragraph = ElementRef::wrap(all(&page, place)[0].parent().unwrap()).unwrap();
    assert!(paragraph.text().collect::<String>().contains("翼弦与相对气流之间的夹角"));
    assert_eq!(links_that_lead_nowhere(&page), [""; 0]);
    assert!(texts(&page, ".study .note").iter().any(|note| note.starts_with("Kinds: ") || note.starts_with("Parts: ")));
}

#[test]
fn a_pronoun_and_a_short_name_say_what_they_stand_for() {
    let text = "景德镇陶瓷研究所（以下简称陶研所）成立于去年。陶研所负责检验釉料。\n\n匣钵是指装烧坯体的耐火容器。它能挡住窑里的烟灰。";
    let page = page(&run(text).read(), Format::Edition, &[]);
    let pronoun = all(&page, ".reference").into_iter().find(|link| link.inner_html() == "它").unwrap();
    assert_eq!(pronoun.attr("data-means"), Some("匣钵"));
    let short =
        all(&page, ".text .reference, .text .term").into_iter().rfind(|it| it.inner_html() == "陶研所").unwrap();
    let entry = short.attr("data-entry").map(|entry| texts(&page, &format!("#t{entry}")).concat());
    assert!(short.attr("data-means").or(entry.as_deref()).unwrap().contains("景德镇陶瓷研究所"));
}

#[test]
fn a_short_name_is_explained_only_in_the_chapters_that_teach_its_term() {
    let texts_of = [
        ("一.txt", "记忆单元（简称单元）是指保存状态的部件。单元的状态会更新。"),
        ("二.txt", "这本书的第三单元讲记忆单元。"),
    ];
    let sources = texts_of.map(|(name, text)| Source::plain(name, text).into()).into();
    let page = page(&run_project(Project { sources, ..Project::default() }), Format::Edition, &[]);
    assert!(texts(&page, "#c0 .text .term").contains(&"单元".to_owned()));
    assert_eq!(texts(&page, "#c1 .text .term"), ["记忆单元"]);
}

#[test]
fn it_keeps_to_the_scope_and_to_her_verdicts_and_the_practice_page_has_no_text() {
    let mut run = run_project(course());
    choose(&mut run, &[0, 2]);
    let rejected = [Change::Judge(vec![Key::of("迎角")], Status::Rejected)];
    let [edition, practice] = [Format::Edition, Format::Practice].map(|format| page(&run, format, &rejected));
    assert_eq!((all(&edition, "article").len(), all(&edition, "article .text").len()), (2, 2));
    assert!(texts(&edition, ".text")[0].contains("迎角") && !texts(&edition, ".term").contains(&"迎角".to_owned()));
    assert_eq!((all(&practice, "article").len(), all(&practice, ".text").len()), (2, 0));
    assert_eq!(texts(&practice, "dt"), texts(&edition, "dt"));
    assert!(texts(&practice, "dt").len() > 10);
    assert_eq!([&edition, &practice].map(links_that_lead_nowhere), [[""; 0]; 2]);
}

#[test]
fn headings_lists_formulas_and_code_keep_their_shapes_from_a_file_and_from_a_paste() {
    let markdown = "# 烧成\n\n## 温度\n\n收缩率 $s=\\frac{a}{b}$ 随温度变化，\n\n$$\nT=k^2\n$$\n\n其中各量见表。\n\n\
                    - 先升温\n- 再保温\n\n```\nif a < b:\n    fire()\n```\n\n#### 冷却\n\n要**慢慢**冷却。\n";
    for name in ["a.md", "pasted.txt"] {
        let page = edition_of(name, markdown.as_bytes());
        assert_eq!(
            [texts(&page, "h2"), texts(&page, ".text h3"), texts(&page, ".text h4")],
            [["烧成"], ["温度"], ["冷却"]]
        );
        assert_eq!([".text p mfrac", ".formula msup", ".text li"].map(|it| all(&page, it).len()), [1, 1, 2], "{name}");
        assert_eq!(texts(&page, "pre"), ["if a < b:\n    fire()"], "{name}");
        assert_eq!(texts(&page, ".text p").last().unwrap(), "要慢慢冷却。");
    }
}

#[test]
fn numbered_titles_are_headings_and_numbered_items_are_not() {
    let text = "陶瓷的烧成分几步。\n一、素烧\n（一）温度\n温度不宜太高。\n二、釉烧\n气氛有以下几种：\n（一）氧化\n（二）还原\n";
    let page = edition_of("a.txt", text.as_bytes());
    assert_eq!(texts(&page, ".text h3"), ["一、素烧", "二、釉烧"]);
    assert_eq!(
        [texts(&page, ".text h4"), texts(&page, ".text li")].concat(),
        ["（一）温度", "（一）氧化", "（二）还原"]
    );
}

#[test]
fn a_cell_stays_in_its_column_beside_empty_and_merged_ones() {
    let wanted = ["|温度|气氛", "素烧||氧化", "釉烧|一千三百度|还原"];
    let markdown = "烧成的条件如下。\n\n| |温度|气氛|\n|-|-|-|\n|素烧| |氧化|\n|釉烧|一千三百度|还原|\n";
    assert_eq!(rows(&edition_of("a.md", markdown.as_bytes())), wanted);
    assert_eq!(rows(&edition_of("pasted.txt", markdown.as_bytes())), wanted);
    let cell = |set: &str, words: &str| format!("<tc><tcPr>{set}</tcPr><p><r><t>{words}</t></r></p></tc>");
    let document = format!(
        "<document><body><p><r><t>条件如下。</t></r></p><tbl><tr>{}{}{}</tr><tr>{}{}</tr></tbl></body></document>",
        cell("", ""),
        cell("", "温度"),
        cell("", "气氛"),
        cell(r#"<gridSpan val="2"/>"#, "素烧"),
        cell("", "氧化"),
    );
    assert_eq!(rows(&edition_of("a.docx", &zipped(&[("word/document.xml", &document)]))), wanted[..2]);
    let html = "<p>条件如下。</p><table><tr><td>窑<td>温度<td>气氛<tr><td rowspan=2>龙窑<td>高<td>还原<tr><td>低<td>氧化</table>";
    let page = edition_of("a.html", html.as_bytes());
    assert_eq!(rows(&page), ["窑|温度|气氛", "龙窑|高|还原", "低|氧化"]);
    assert_eq!(texts(&page, "[rowspan='2']"), ["龙窑"]);
}

#[test]
fn a_formula_with_a_number_or_several_lines_is_set() {
    let page = edition_of("a.md", "能量如下。\n\n$$E=mc^2\\tag{1}\\label{e}$$\n\n$$a=1\\\\ b=2$$\n".as_bytes());
    assert_eq!([".formula math", "mtr", "code"].map(|it| all(&page, it).len()), [2, 2, 0]);
    assert!(texts(&page, ".formula")[0].ends_with("(1)"));
}

#[test]
fn what_no_audience_saw_is_left_out_unless_she_asks_for_it() {
    let text_box = |x: i32, words: &str| {
        format!(
            r#"<sp><spPr><xfrm><off x="{x}" y="0"/><ext cx="90" cy="40"/></xfrm></spPr><p><r><t>{words}</t></r></p></sp>"#
        )
    };
    let link = |kind: &str, path: &str| format!(r#"<a><Relationship Id="1" Type="/{kind}" Target="{path}"/></a>"#);
    let boxes = [text_box(0, "先看窑炉。"), text_box(1200, "答案选丙。"), text_box(-200, "草稿。")].concat();
    let deck = zipped(&[
        ("_rels/.rels", link("officeDocument", "deck.xml")),
        (
            "deck.xml",
            r#"<presentation><sldIdLst><sldId id="1"/></sldIdLst><sldSz cx="1000" cy="700"/></presentation>"#.into(),
        ),
        ("_rels/deck.xml.rels", link("slide", "s.xml")),
        ("s.xml", format!("<sld>{boxes}</sld>")),
        ("_rels/s.xml.rels", link("notesSlide", "n.xml")),
        ("n.xml", format!("<notes>{}</notes>", text_box(0, "素烧是指坯体第一次入窑烧制的工序。这个必考。"))),
    ]);
    let run = run_with(input::read("a.pptx", &deck).unwrap(), &Settings::default());
    let [plain, with_notes] = [false, true].map(|shows_notes| {
        let choices = Choices { format: Format::Edition, shows_notes, ..Choices::default() };
        String::from_utf8(run.export_as(choices, &run.own_glossary())).unwrap()
    });
    for words in ["答案选丙", "草稿", "这个必考"] {
        assert!(plain.contains("先看窑炉") && !plain.contains(words) && with_notes.contains(words), "{words}");
    }
    assert_eq!(links_that_lead_nowhere(&Html::parse_document(&plain)), [""; 0]);
    let caution = |changes: &[Change]| defined_backstage(&run.corpus, &run.glossary(changes), Locale::English);
    assert!(caution(&[]).unwrap().contains("素烧"));
    assert_eq!(caution(&[Change::Judge(vec![Key::of("素烧")], Status::Accepted)]), None);
}

#[test]
fn a_term_of_her_own_that_the_text_lacks_is_in_every_scope() {
    let mut run = run_project(course());
    choose(&mut run, &[1]);
    assert!(texts(&page(&run, Format::Practice, &[Change::Add("早停法".into())]), "dt").contains(&"早停法".to_owned()));
}

#[test]
fn her_text_stays_text() {
    let hostile = "</script><img src=x onerror=alert(1)>\"><!--";
    let text = format!(
        "# {hostile}\n\n迎角是指翼弦{hostile}与相对气流之间的夹角。它{hostile}很小。\n\n甲\t{hostile}\n乙\t丙\n"
    );
    let page =
        page(&run_with(Source::plain(&format!("{hostile}.txt"), &text), &Settings::default()), Format::Edition, &[]);
    assert_eq!((all(&page, "img, [onerror]").len(), all(&page, "script").len()), (0, 2));
    assert!(texts(&page, "td").contains(&hostile.to_owned()));
    assert!(serde_json::from_str::<serde_json::Value>(&texts(&page, "#data")[0]).is_ok());
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn no_word_of_any_text_is_lost_or_shown_twice(pieces in prop::collection::vec(prop::sample::select(PIECES), 1..60)) {
        // The words of a formula are set as it says, and those beside a fence name its language.
        let text = format!("升力是指向上的力。\n{}", pieces.concat().replace(['$', '`'], ""));
        let page = page(&run(&text), Format::Edition, &[]);
        let letters = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).collect::<String>();
        let (shown, title) = (texts(&page, ".text").concat(), texts(&page, "h2").concat());
        prop_assert!([shown.clone(), title + &shown].map(|it| letters(&it)).contains(&letters(&text)), "{shown}");
        prop_assert_eq!(links_that_lead_nowhere(&page), [""; 0]);
    }
}
