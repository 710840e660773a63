//! The handout and the paper as Word files. All formatting is in named styles, so a teacher can restyle them at once.

use std::io::{Cursor, Write};

use super::markup::notes;
use super::sheet::sections;
use super::{Contents, escape, print};
use crate::messages::msg;
use crate::work::quiz::{Kind, Printed};

const NAMESPACE: &str = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
/// Each style's id, its name, and its settings for the paragraph and for the text.
const STYLES: [[&str; 4]; 10] = [
    ["Title", "Title", r#"<w:spacing w:after="240"/><w:jc w:val="center"/>"#, r#"<w:b/><w:sz w:val="36"/>"#],
    [
        "Heading1",
        "heading 1",
        r#"<w:keepNext/><w:spacing w:before="280" w:after="80"/><w:outlineLvl w:val="0"/>"#,
        r#"<w:b/><w:sz w:val="26"/>"#,
    ],
    [
        "Key",
        "Key heading",
        r#"<w:keepNext/><w:pageBreakBefore/><w:outlineLvl w:val="0"/>"#,
        r#"<w:b/><w:sz w:val="30"/>"#,
    ],
    ["Term", "Term", r#"<w:keepNext/><w:spacing w:before="160"/>"#, "<w:b/>"],
    ["Definition", "Definition", r#"<w:ind w:left="420"/>"#, ""],
    ["Note", "Note", r#"<w:ind w:left="420"/>"#, r#"<w:color w:val="555555"/><w:sz w:val="17"/>"#],
    ["Question", "Question", r#"<w:keepLines/><w:spacing w:before="120"/><w:ind w:left="420" w:hanging="420"/>"#, ""],
    [
        "Explain",
        "Question with room",
        r#"<w:spacing w:before="120" w:after="1100"/><w:ind w:left="420" w:hanging="420"/>"#,
        "",
    ],
    ["Choices", "Choices", r#"<w:ind w:left="420"/>"#, ""],
    ["Text", "Body Text", "", ""],
];

fn paragraph(style: &str, text: &str) -> String {
    let text = escape(text)
        .replace('\n', r#"</w:t><w:br/><w:t xml:space="preserve">"#)
        .replace('\t', r#"</w:t><w:tab/><w:t xml:space="preserve">"#);
    format!(r#"<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t xml:space="preserve">{text}</w:t></w:r></w:p>"#)
}

fn styles(contents: &Contents) -> String {
    let style = |[id, name, paragraph, text]: [&str; 4]| {
        format!(
            r#"<w:style w:type="paragraph" w:styleId="{id}"><w:name w:val="{name}"/><w:qFormat/><w:pPr>{paragraph}</w:pPr><w:rPr>{text}</w:rPr></w:style>"#
        )
    };
    let (font, tag) = (if contents.order.is_traditional { "PMingLiU" } else { "SimSun" }, contents.chinese_tag());
    format!(
        r#"<w:styles xmlns:w="{NAMESPACE}"><w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Times New Roman" w:hAnsi="Times New Roman" w:eastAsia="{font}"/><w:sz w:val="22"/><w:lang w:val="en-GB" w:eastAsia="{tag}"/></w:rPr></w:rPrDefault><w:pPrDefault><w:pPr><w:spacing w:line="300" w:lineRule="auto"/></w:pPr></w:pPrDefault></w:docDefaults>{}</w:styles>"#,
        STYLES.map(style).concat()
    )
}

fn package(contents: &Contents, paragraphs: &[String]) -> Vec<u8> {
    let link = |kind: &str, target: &str| {
        format!(
            r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="rId1" Type="{RELATIONS}/{kind}" Target="{target}"/></Relationships>"#
        )
    };
    let media = "application/vnd.openxmlformats-officedocument.wordprocessingml";
    let types = format!(
        r#"<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Override PartName="/word/document.xml" ContentType="{media}.document.main+xml"/><Override PartName="/word/styles.xml" ContentType="{media}.styles+xml"/></Types>"#
    );
    let a4 = r#"<w:sectPr><w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="1134" w:right="1247" w:bottom="1134" w:left="1247" w:header="567" w:footer="567" w:gutter="0"/></w:sectPr>"#;
    let document = format!(
        r#"<w:document xmlns:w="{NAMESPACE}"><w:body>{}{}{a4}</w:body></w:document>"#,
        paragraph("Title", contents.title),
        paragraphs.concat()
    );
    let parts = [
        ("[Content_Types].xml", types),
        ("_rels/.rels", link("officeDocument", "word/document.xml")),
        ("word/_rels/document.xml.rels", link("styles", "styles.xml")),
        ("word/styles.xml", styles(contents)),
        ("word/document.xml", document),
    ];
    let zipped = || -> zip::result::ZipResult<_> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, xml) in &parts {
            zip.start_file(*name, zip::write::SimpleFileOptions::default())?;
            write!(zip, r#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>{xml}"#)?;
        }
        zip.finish()
    };
    zipped().expect("writing to memory cannot fail").into_inner()
}

pub(super) fn handout(contents: &Contents) -> Vec<u8> {
    let ((parts, bare), mut paragraphs) = (print::parts(contents), Vec::new());
    let name = |row: &super::Row| format!("{}  {}", row.entry.term, row.gloss).trim_end().to_owned();
    for (heading, rows) in parts {
        paragraphs.extend((!heading.is_empty()).then(|| paragraph("Heading1", &heading)));
        for row in rows {
            paragraphs.extend([paragraph("Term", &name(&row)), paragraph("Definition", row.definition)]);
            paragraphs.extend(
                Some(notes(contents, &row).join("　"))
                    .filter(|notes| !notes.is_empty())
                    .map(|notes| paragraph("Note", &notes)),
            );
        }
    }
    if !bare.is_empty() {
        let names = bare.iter().map(name).collect::<Vec<_>>().join("；");
        paragraphs.extend([paragraph("Heading1", contents.locale.say(msg::OTHER_TERMS)), paragraph("Text", &names)]);
    }
    package(contents, &paragraphs)
}

pub(super) fn paper(contents: &Contents, paper: &Printed) -> Vec<u8> {
    let mut paragraphs = vec![paragraph("Text", &format!("{}＿＿＿＿＿＿＿＿", contents.locale.say(msg::NAME)))];
    let mut key = vec![paragraph("Key", contents.locale.say(msg::KEY))];
    let choices = |choices: &[String]| (!choices.is_empty()).then(|| paragraph("Choices", &choices.join("　　")));
    for section in sections(paper, contents.locale) {
        paragraphs.push(paragraph("Heading1", &section.heading));
        paragraphs.extend(choices(&section.bank));
        for asked in &section.questions {
            let style = if asked.item.kind == Kind::Explain { "Explain" } else { "Question" };
            paragraphs.push(paragraph(style, &format!("{}.\t{}", asked.number, asked.printed())));
            paragraphs.extend(choices(&asked.choices));
            key.push(paragraph("Question", &format!("{}.\t{}", asked.number, asked.full_key())));
        }
    }
    package(contents, &[paragraphs, key].concat())
}
