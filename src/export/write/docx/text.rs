//! Paragraphs, runs and fields.

use super::equation;
use crate::export::escape;
use crate::export::write::formulas::parsed;
use crate::text::{Stretch, is_wide, stretches};

/// `style` is a character style, or empty. Without the hint, Word sets Chinese quotation marks in the Latin font.
pub(super) fn run(style: &str, text: &str) -> String {
    let style = if style.is_empty() { String::new() } else { format!(r#"<w:rStyle w:val="{style}"/>"#) };
    let hint = if text.contains(is_wide) { r#"<w:rFonts w:hint="eastAsia"/>"# } else { "" };
    let text = escape(text)
        .replace('\n', r#"</w:t><w:br/><w:t xml:space="preserve">"#)
        .replace('\t', r#"</w:t><w:tab/><w:t xml:space="preserve">"#);
    format!(r#"<w:r><w:rPr>{style}{hint}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>"#)
}

/// Text with its formulas as equations. TeX that cannot be read is left as it was typed.
pub(super) fn runs(text: &str) -> String {
    let written = |stretch| match stretch {
        Stretch::Text("") => String::new(),
        Stretch::Text(text) => run("", text),
        Stretch::Tex(tex) => parsed(tex, equation::write).unwrap_or_else(|| run("Formula", tex.trim())),
    };
    stretches(text).into_iter().map(written).collect()
}

pub(super) fn paragraph_of(style: &str, runs: &str) -> String {
    format!(r#"<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{runs}</w:p>"#)
}

pub(super) fn paragraph(style: &str, text: &str) -> String {
    paragraph_of(style, &runs(text))
}

fn field_mark(kind: &str) -> String {
    format!(r#"<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>"#)
}

/// Its result is left to the program that lays out the pages.
pub(super) fn field(instruction: &str) -> String {
    let instruction = format!(r#"<w:r><w:instrText xml:space="preserve"> {instruction} </w:instrText></w:r>"#);
    [field_mark("begin"), instruction, field_mark("separate"), run("", " "), field_mark("end")].concat()
}

fn bookmark(number: usize) -> String {
    format!("_Toc{number:06}")
}

/// The heading that the entry of this number in [`contents`] leads to.
pub(super) fn listed_heading(number: usize, title: &str) -> String {
    let start = format!(r#"<w:bookmarkStart w:id="{number}" w:name="{}"/>"#, bookmark(number));
    paragraph_of("Heading1", &format!(r#"{start}{}<w:bookmarkEnd w:id="{number}"/>"#, runs(title)))
}

/// Its page numbers are fields. They stand in no TOC field, inside which LibreOffice would leave them blank.
pub(super) fn contents(titles: &[&str]) -> String {
    let entry = |(number, title): (usize, &&str)| {
        let (name, words) = (bookmark(number), runs(title) + &run("", "\t"));
        let page = field(&format!(r"PAGEREF {name} \h"));
        paragraph_of("TOC1", &format!(r#"<w:hyperlink w:anchor="{name}">{words}</w:hyperlink>{page}"#))
    };
    titles.iter().enumerate().map(entry).collect()
}

/// A ruled table across the page, with its cells centred.
pub(super) fn table(rows: &[Vec<String>]) -> String {
    let columns = rows.first().map_or(1, Vec::len);
    let column = format!(r#"<w:gridCol w:w="{}"/>"#, super::TEXT_WIDTH / columns);
    let sides = ["top", "left", "bottom", "right", "insideH", "insideV"];
    let borders = sides.map(|side| format!(r#"<w:{side} w:val="single" w:sz="4" w:space="0" w:color="000000"/>"#));
    let cell = |text: &String| format!("<w:tc>{}</w:tc>", paragraph("Cell", text));
    let row = |cells: &Vec<String>| format!("<w:tr>{}</w:tr>", cells.iter().map(cell).collect::<String>());
    format!(
        r#"<w:tbl><w:tblPr><w:tblW w:w="5000" w:type="pct"/><w:tblBorders>{}</w:tblBorders><w:tblLayout w:type="fixed"/></w:tblPr><w:tblGrid>{}</w:tblGrid>{}</w:tbl>"#,
        borders.concat(),
        column.repeat(columns),
        rows.iter().map(row).collect::<String>()
    )
}
