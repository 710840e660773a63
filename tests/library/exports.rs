//! Each export, read back by a parser that did not write it. GIFT is read back in the browser tests.

use std::sync::LazyLock;

use calamine::{Data, Reader, Xlsx};
use proptest::prelude::*;
use pulldown_cmark::{Event, Parser};
use shuyu::export::Format;
use shuyu::input::Place;
use shuyu::text::Key;
use shuyu::work::glossary::{Change, Glossary, Offer, Status, Wording};

use crate::{FLIGHT, Run, cases, glossary::reject, run};

const HOSTILE_TERM: &str = "=1+1";
const HOSTILE: &str = "<script>alert(\"&\")</script>\t{~=#} a->b *c* [d](e)\n# 第二行";

static RUN: LazyLock<Run> = LazyLock::new(|| run(&format!("😀{FLIGHT}")));

/// The glossary with 迎角 renamed and redefined, and 升力 rejected.
fn edited(name: &str, definition: &str) -> Glossary {
    let source = Some(Place { file: "讲义.pdf".into(), page: Some(3), ..Place::default() });
    let wording = Wording { text: definition.into(), source, edited: true };
    RUN.glossary(&[
        Change::Rename(Key::of("迎角"), name.into()),
        Change::PickDefinition(Key::of("迎角"), Offer::typed(wording)),
        reject("升力"),
    ])
}

/// The file, and the edited entry's place in it.
fn write_edited(format: Format, name: &str, definition: &str) -> (Vec<u8>, usize) {
    let glossary = edited(name, definition);
    let at = glossary.listed().position(|entry| entry.key == Key::of("迎角")).unwrap();
    (RUN.export(format, &glossary), at)
}

fn write(format: Format) -> (Vec<u8>, usize) {
    write_edited(format, HOSTILE_TERM, HOSTILE)
}

fn text(format: Format) -> String {
    String::from_utf8(write(format).0).unwrap()
}

fn records(reader: &mut csv::ReaderBuilder, bytes: &[u8]) -> Vec<Vec<String>> {
    reader.has_headers(false).from_reader(bytes).deserialize().map(Result::unwrap).collect()
}

#[test]
fn xlsx_holds_strings_and_no_formula() {
    let (bytes, at) = write(Format::Xlsx);
    let mut workbook = Xlsx::new(std::io::Cursor::new(bytes)).unwrap();
    let sheet = workbook.worksheet_range("Glossary").unwrap();
    let wanted =
        [HOSTILE_TERM, "angle of attack", HOSTILE, "讲义.pdf, p. 3 (edited)"].map(|cell| Data::String(cell.into()));
    assert_eq!(sheet.rows().nth(at + 1).unwrap()[..4], wanted);
    assert!(workbook.worksheet_formula("Glossary").unwrap().is_empty() && sheet.rows().all(|row| row[0] != "升力"));
}

#[test]
fn csv_has_the_mark_that_excel_needs_and_defuses_formulas() {
    let (bytes, at) = write(Format::Csv);
    let rows = records(&mut csv::ReaderBuilder::new(), bytes.strip_prefix("\u{feff}".as_bytes()).unwrap());
    assert_eq!(rows[at + 1][..4], ["'=1+1", "angle of attack", HOSTILE, "讲义.pdf, p. 3 (edited)"]);
}

#[test]
fn anki_cards_are_two_plain_fields_and_tags() {
    let (bytes, _) = write_edited(Format::Anki, "#1", HOSTILE);
    assert!(bytes.starts_with(b"#separator:Tab\n#html:false\n"));
    let cards = records(csv::ReaderBuilder::new().delimiter(b'\t').comment(Some(b'#')), &bytes);
    let back = format!("{HOSTILE}\nangle of attack\n— 讲义.pdf, p. 3 (edited)");
    assert!(cards.iter().any(|card| card.len() == 3 && card[..2] == ["#1", &back]));
}

#[test]
fn tbx_has_the_basic_structure_and_its_references_resolve() {
    let xml = text(Format::Tbx);
    let doc = parse_tbx(&xml).unwrap();
    let named = |name: &'static str| doc.descendants().filter(move |node| node.has_tag_name(name));
    assert_eq!(doc.root_element().attribute("type"), Some("TBX-Basic"));
    let definition = named("descrip").find(|node| node.text() == Some(HOSTILE)).unwrap();
    assert_eq!(definition.next_sibling_element().unwrap().text(), Some("讲义.pdf, p. 3 (edited)"));
    assert!(named("term").any(|term| term.text() == Some("angle of attack")));
    assert!(named("termEntry").all(|entry| entry.last_element_child().unwrap().has_tag_name("langSet")));
    assert!(
        named("ref").count() > 0
            && named("ref")
                .all(|link| named("termEntry").any(|entry| entry.attribute("id") == link.attribute("target")))
    );
}

fn parse_tbx(xml: &str) -> Result<roxmltree::Document<'_>, roxmltree::Error> {
    roxmltree::Document::parse_with_options(xml, roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() })
}

fn markdown_as_read(markdown: &str) -> String {
    let read = |event| match event {
        Event::Text(text) => text.into_string(),
        Event::HardBreak | Event::End(_) => "\n".into(),
        Event::Start(_) => String::new(),
        other => panic!("{other:?} is not plain text"),
    };
    Parser::new(markdown).map(read).collect()
}

#[test]
fn markdown_renders_as_the_users_text() {
    assert!(
        markdown_as_read(&text(Format::Markdown))
            .contains(&format!("{HOSTILE_TERM}\nangle of attack\n{HOSTILE}\nSource: 讲义.pdf, p. 3"))
    );
}

#[test]
fn pages_hold_no_markup_of_the_users() {
    for page in [Format::Handout, Format::Quiz].map(text) {
        assert!(!page.contains("<script") && page.contains("&lt;script&gt;") && page.contains("讲义.pdf, p. 3"));
    }
}

#[test]
fn the_handout_follows_the_text() {
    let page = String::from_utf8(write_edited(Format::Handout, "迎角", "一个角。").0).unwrap();
    let terms = page.split("<dt>").skip(1).map(|rest| rest.split_once(" <i>").unwrap().0);
    let places: Vec<usize> = terms.map(|term| FLIGHT.find(term).unwrap()).collect();
    assert!(places.len() > 5 && places.is_sorted(), "{places:?}");
}

#[test]
fn a_sentence_that_defines_two_terms_is_asked_once() {
    let run = run("釉陶（glazed ware）和彩陶（painted ware）都是指表面施釉或绘有花纹的陶器。");
    let glossary = run.glossary(&[Change::Judge(["釉陶", "彩陶"].map(Key::of).into(), Status::Accepted)]);
    assert_eq!(glossary.listed().filter(|entry| entry.definition.is_some()).count(), 2);
    assert_eq!(String::from_utf8(run.export(Format::Quiz, &glossary)).unwrap().matches("表面施釉").count(), 1);
}

#[test]
fn json_offsets_count_scalar_values() {
    let json: serde_json::Value = serde_json::from_str(&text(Format::Json)).unwrap();
    let chars: Vec<char> = json["text"].as_str().unwrap().chars().collect();
    let cut = |place: &serde_json::Value| {
        String::from_iter(&chars[place["start"].as_u64().unwrap() as usize..place["end"].as_u64().unwrap() as usize])
    };
    assert!(
        json["definitions"]
            .as_array()
            .unwrap()
            .iter()
            .any(|found| found["terms"][0] == "翼弦" && cut(found) == "连接翼型前缘和后缘的直线叫做翼弦。")
    );
    assert!(
        json["chains"].as_array().unwrap().iter().any(|chain| chain
            .as_array()
            .unwrap()
            .iter()
            .any(|mention| cut(mention) == "它"))
    );
    assert!(json["glossary"].as_array().unwrap().iter().any(|entry| entry["definition"]["text"] == HOSTILE));
}

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn any_wording_leaves_the_files_well_formed(name in "[ -~潮]{0,7}汐", definition in "甲[\\x00-~\u{ffff}😀]{0,30}") {
        let written = |format| String::from_utf8(write_edited(format, &name, &definition).0).unwrap();
        prop_assert!(parse_tbx(&written(Format::Tbx)).is_ok());
        prop_assert!(markdown_as_read(&written(Format::Markdown)).contains(name.trim()));
        let inert = definition.replace(|c: char| c.is_control() && !"\n\t".contains(c), " ");
        prop_assert!(records(&mut csv::ReaderBuilder::new(), written(Format::Csv).as_bytes()).iter().any(|row| row[2] == inert));
    }
}
