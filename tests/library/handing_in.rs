//! The Word files and the platforms' forms.

use std::io::{Cursor, Read};
use std::sync::LazyLock;

use calamine::{Reader, Xlsx};
use proptest::prelude::*;
use shuyu::export::{Choices, Format};
use shuyu::input;
use shuyu::messages::Language;
use shuyu::text::Key;
use shuyu::work::glossary::{Change, Glossary};
use shuyu::work::quiz::{Kind, Plan};

use crate::books::{choose, course};
use crate::papers::{questions, set};
use crate::{Run, cases, run_project};

static COURSE: LazyLock<Run> = LazyLock::new(|| run_project(course()));

/// With this for the definition of 迎角.
fn redefined(definition: &str) -> Glossary {
    COURSE.glossary(&[Change::TypeDefinition(Key::of("迎角"), definition.into())])
}

/// All the parts of a Word file, each of which must be well formed.
fn xml_of(docx: &[u8]) -> String {
    let mut archive = zip::ZipArchive::new(Cursor::new(docx)).unwrap();
    let (count, part) = (archive.len(), |at| {
        let mut xml = String::new();
        archive.by_index(at).unwrap().read_to_string(&mut xml).unwrap();
        roxmltree::Document::parse(&xml).unwrap();
        xml
    });
    (0..count).map(part).collect()
}

fn in_chinese(run: &Run, format: Format) -> Vec<u8> {
    run.export_as(Choices { format, language: Language::Zh, ..Choices::default() }, &run.own_glossary())
}

fn words_of(docx: &[u8]) -> String {
    input::read("a.docx", docx).unwrap().text
}

#[test]
fn the_handout_has_equations_contents_page_numbers_and_columns() {
    let choices = Choices { format: Format::Docx, has_two_columns: true, ..Choices::default() };
    let docx = COURSE.export_as(choices, &redefined(r"与 $\frac{1}{2}mv^2$ 有关的角。"));
    let xml = xml_of(&docx);
    for wanted in ["<m:f>", "<m:sSup>", "PAGEREF ", "PAGE", r#"w:num="2""#, "w:eastAsia="] {
        assert!(xml.contains(wanted), "{wanted}");
    }
    assert!(!xml.contains("frac") && words_of(&docx).contains(r"\frac{1}{2}"));
}

#[test]
fn the_handout_repeats_neither_the_files_name_nor_the_headword() {
    let words = words_of(&in_chinese(&COURSE, Format::Docx));
    assert!(words.contains("翼弦与相对气流之间的夹角") && !words.contains("是指翼弦与"));
    assert_eq!(words.matches("飞行.txt").count(), 1);
}

#[test]
fn a_headword_goes_only_where_the_rest_can_stand_alone() {
    let printed = |definition| words_of(&COURSE.export(Format::Docx, &redefined(definition)));
    assert!(printed("迎角（angle of attack）则由翼弦量起。").contains("\n由翼弦量起。"));
    assert!(printed("迎角（angle of attack）的大小可变。").contains("）的大小可变。"));
    assert!(printed("迎角传感器装在机头。").contains("迎角传感器装在机头。"));
}

#[test]
fn papers_a_and_b_have_a_head_to_fill_in_and_the_same_questions_in_another_order() {
    let mut run = run_project(course());
    run.project.paper = set(Plan::default(), questions(&run)).into();
    let [a, b] = [false, true].map(|is_paper_b| {
        let choices = Choices { format: Format::QuizDocx, language: Language::Zh, is_paper_b, ..Choices::default() };
        words_of(&run.export_as(choices, &run.own_glossary()))
    });
    let place =
        |words: &str| Vec::from_iter(run.project.paper.items.iter().map(|item| words.find(&item.asked()).unwrap()));
    assert!(
        ["A 卷", "班级", "学号", "姓名", "得分"].iter().all(|label| a.contains(label)) && b.contains("B 卷"),
        "{a}"
    );
    assert!(place(&a).len() > 10 && place(&a) != place(&b));
}

#[test]
fn the_index_is_by_pinyin_with_the_defining_place_in_bold_and_other_names_leading_to_the_term() {
    let glossary = COURSE.glossary(&[Change::Rename(Key::of("迎角"), "重叠角".into())]);
    let docx =
        COURSE.export_as(Choices { format: Format::Index, language: Language::Zh, ..Choices::default() }, &glossary);
    let words = words_of(&docx);
    let line = |name: &str| {
        words.lines().position(|line| line.starts_with(name)).unwrap_or_else(|| panic!("{name} in {words}"))
    };
    assert!(["重叠角", "路由器", "翼弦", "迎角"].map(line).is_sorted());
    assert!(words.lines().nth(line("迎角")).unwrap().ends_with("重叠角") && xml_of(&docx).contains("<w:b/>"));
}

#[test]
fn the_platforms_get_each_question_in_their_own_form() {
    let mut run = run_project(course());
    let paper = set(
        Plan::of(&[(Kind::Choice, 2), (Kind::Blank, 1), (Kind::TrueOrFalse, 1), (Kind::Explain, 1)]),
        questions(&run),
    );
    let key = |at: usize| char::from(b'A' + paper.items[at].right_choice().unwrap() as u8).to_string();
    run.project.paper = paper.clone().into();
    let sheet =
        Xlsx::new(Cursor::new(in_chinese(&run, Format::Chaoxing))).unwrap().worksheet_range_at(0).unwrap().unwrap();
    let column = |at: usize| Vec::from_iter(sheet.rows().skip(1).map(|row| row[at].to_string()));
    assert_eq!(column(1), ["单选题", "单选题", "填空题", "判断题", "简答题"]);
    assert_eq!(column(5)[..2], [key(0), key(1)]);
    let text = String::from_utf8(in_chinese(&run, Format::Wenjuanxing)).unwrap();
    assert!(text.matches("[单选题]").count() == 2 && text.matches("{_}").count() == 1, "{text}");
}

#[test]
fn anki_cards_are_tagged_by_chapter() {
    let mut run = run_project(course());
    choose(&mut run, &[1]);
    let anki = in_chinese(&run, Format::Anki);
    let mut reader = csv::ReaderBuilder::new().delimiter(b'\t').comment(Some(b'#')).from_reader(&anki[..]);
    let tags: Vec<String> = reader.records().map(|card| card.unwrap()[2].to_owned()).collect();
    assert!(tags.len() > 5 && tags.iter().all(|tag| tag.contains('2') && !tag.contains(' ')), "{tags:?}");
}

#[test]
fn moodle_gets_its_own_delimiters_and_no_link_or_control_character_stays_live() {
    let glossary = redefined("迎角是指翼弦与气流\u{1b}之间的夹角 $\\href{https://example.org}{a}$，记作 $\\alpha$。");
    for format in [Format::Gift, Format::Anki, Format::Markdown, Format::Handout] {
        let written = String::from_utf8(COURSE.export(format, &glossary)).unwrap();
        let live = if format == Format::Handout { "href=" } else { "\\href{" };
        assert!(written.contains("翼弦与气流") && !written.contains(live) && !written.contains('\u{1b}'), "{format:?}");
        assert!(format != Format::Gift || written.contains(r"\\(\\alpha\\)"), "{written}");
    }
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn any_formula_leaves_a_word_file_well_formed(
        formula in r"(\\frac|\\sqrt|\\sum|\\left\(|\\right\)|\\hat|\\begin\{matrix\}|\\end\{matrix\}|\\\\|[{}^_&<x2 \x07]|\{y\}){1,12}"
    ) {
        let order = shuyu::export::Order::new(
            Choices { format: Format::Docx, ..Choices::default() },
            &COURSE.project, &COURSE.corpus, &COURSE.analysis, &redefined(&format!("甲 ${formula}$ 乙")),
        );
        prop_assert!(xml_of(&order.write(&vec![Vec::new(); order.listing.entries.len()])).contains('乙'));
    }
}
