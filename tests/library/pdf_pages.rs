//! Shading, rules and the size of type must change how a PDF is read only where they mean something.

use shuyu::input::{self, Pages, Warning};

/// Lines in Courier, whose characters are 0.6 of the size wide. The first stands at 90, 700 in the size of 10.
pub fn set(size: u32, lines: &[&str]) -> String {
    let shown: String = lines.iter().map(|line| format!("({line}) ' ")).collect();
    format!("BT /F {size} Tf {} TL 90 714 Td {shown}ET", size * 14 / 10)
}

/// `catalog` and `more_objects` are added to those of the pages, which are the objects 3, 5 and so on.
pub fn pdf(pages: &[String], catalog: &str, more_objects: &str) -> String {
    let resources = "/Resources<</Font<</F <</Type/Font/Subtype/Type1/BaseFont/Courier>>>>>>";
    let (mut kids, mut objects) = (String::new(), more_objects.to_owned());
    for (page, content) in (3..).step_by(2).zip(pages) {
        let (stream, length) = (page + 1, content.len());
        kids += &format!("{page} 0 R ");
        objects += &format!(
            "{page} 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents {stream} 0 R{resources}>> endobj\n\
             {stream} 0 obj <</Length {length}>> stream\n{content}\nendstream endobj\n"
        );
    }
    format!(
        "%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R{catalog}>> endobj\n\
         2 0 obj <</Type/Pages/Kids[{kids}]/Count {}>> endobj\n{objects}trailer <</Root 1 0 R>>\n%%EOF",
        pages.len()
    )
}

fn text_of(pages: &[String]) -> String {
    input::read("a.pdf", pdf(pages, "", "").as_bytes()).unwrap().text
}

/// The text of one page with this drawing under these lines.
fn read(drawing: &str, lines: &[&str]) -> String {
    text_of(&[format!("q {drawing} Q {}", set(10, lines))])
}

#[test]
fn shading_and_highlights_make_no_table() {
    let lines = ["5.1 The kiln is heated slowly until the", "clay is dry.", "5.2 The door stays shut until it cools."];
    let plain = read("", &lines);
    assert_eq!(plain, format!("{} {}\n\n{}", lines[0], lines[1], lines[2]));
    for colour in ["1 1 1", "1 1 0"] {
        let patches = format!("{colour} rg 110 696 220 14 re f 90 682 72 14 re f 110 668 220 14 re f");
        assert_eq!(read(&patches, &lines), plain);
    }
}

#[test]
fn cells_are_parted_by_strokes_thin_fills_and_coloured_boxes() {
    let filled = "85 710 200 1 re f 85 682 200 1 re f 85 682 1 28 re f 128 682 1 28 re f 285 682 1 28 re f";
    let boxes = "0.9 g 85 682 43 28 re f 128 682 157 28 re f";
    for rules in ["85 682 43 28 re S 128 682 157 28 re S", filled, boxes] {
        let text = read(rules, &["Bisque the first firing", "       of the clay"]);
        assert_eq!(text.split('\t').collect::<Vec<_>>(), ["Bisque", "the first firing of the clay"], "{rules}");
    }
}

#[test]
fn numbered_headings_of_one_length_stay_apart_from_their_paragraphs() {
    let body = "The kiln is heated slowly for a whole day.";
    let lines = ["5.1 Early firing", body, "5.2 Later firing", body, "5.3 Final firing", body];
    assert_eq!(read("", &lines), lines.join("\n\n"));
}

#[test]
fn a_covering_letter_in_large_type_is_prose_and_not_headings() {
    let letter = [
        "From May, every workshop that fires clay in",
        "the district, whatever its size, must keep",
        "to the rules that are sent with this letter",
        "and must tell its staff, in writing, of all",
        "of them.",
    ];
    let rules = ["The kiln is heated slowly, for a whole day at least."; 9];
    let text = text_of(&[set(16, &letter), set(10, &rules)]);
    assert_eq!(text.split("\n\n").next().unwrap(), letter.join(" "));
}

#[test]
fn a_label_beside_the_middle_of_a_wrapped_text_comes_before_it() {
    let text = input::read("a.pdf", include_bytes!("../fixtures/kiln-map.pdf")).unwrap().text;
    assert!(text.contains("素烧\t坯体第一次入窑烧制的工序，温度较低，烧过的坯体变得坚固，便于搬运和上釉"), "{text}");
}

#[test]
fn text_that_a_clip_hides_is_not_read() {
    let clipped =
        format!("q 80 695 400 20 re W n {} Q", set(10, &["The kiln is heated.", "", "This is another page's."]));
    assert_eq!(text_of(&[clipped]), "The kiln is heated.");
}

#[test]
fn a_page_that_is_damaged_or_missing_is_told_of() {
    let pages = ["The kiln is heated.", "The door stays shut.", "The kiln cools."].map(|line| set(10, &[line]));
    let warnings = |pdf: String| input::read("a.pdf", pdf.as_bytes()).unwrap().warnings;
    let whole = pdf(&pages, "", "");
    assert_eq!(warnings(whole.clone()), []);
    assert_eq!(warnings(whole.replace("6 0 obj", "\0\0\0\0\0\0\0")), [Warning::Damaged(Pages(vec![2]))]);
    assert_eq!(warnings(whole.replace("5 0 obj", "\0\0\0\0\0\0\0")), [Warning::Damaged(Pages(Vec::new()))]);
}

#[test]
fn short_items_of_one_length_are_not_taken_for_a_wrapped_paragraph() {
    let lines = ["1. Drying the clay", "2. Firing the clay", "3. Dipping a glaze", "4. Firing it again"];
    assert_eq!(read("", &lines), lines.join("\n\n"));
}

#[test]
fn a_row_of_numbers_at_the_foot_of_a_page_is_no_page_number() {
    let cell = |x: u32, y: u32, words: &str| format!("BT /F 10 Tf {x} {y} Td ({words}) Tj ET ");
    let foot = [cell(90, 90, "Depth"), cell(250, 90, "04/03"), cell(400, 90, "100/50"), cell(290, 50, "8")].concat();
    let text = read(&foot, &["The kiln is heated slowly until the clay is dry."]);
    assert!(text.ends_with("Depth\t04/03\t100/50"), "{text}");
}
