//! What is drawn on a PDF's page beside its text must not change how the text is read.

use shuyu::input;

/// The text of a page with this drawing under these lines, which are set in Courier, 6 points to a character.
fn read(drawing: &str, lines: &[&str]) -> String {
    let set: String = lines.iter().map(|line| format!("({line}) ' ")).collect();
    let content = format!("q {drawing} Q BT /F 10 Tf 14 TL 90 714 Td {set}ET");
    let font = "<</Type/Font/Subtype/Type1/BaseFont/Courier>>";
    let pdf = format!(
        "%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n\
         2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj\n\
         3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R/Resources<</Font<</F {font}>>>>>> endobj\n\
         4 0 obj <</Length {}>> stream\n{content}\nendstream endobj\ntrailer <</Root 1 0 R>>\n%%EOF",
        content.len()
    );
    input::read("a.pdf", pdf.as_bytes()).unwrap().text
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
