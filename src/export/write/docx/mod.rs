//! Word files: the handout, the exam and the index, and the package that each comes in.

mod equation;
mod exam;
mod glossary;
mod styles;
mod text;

use std::io::{Cursor, Write};

pub(super) use exam::write as exam;
pub(super) use glossary::{handout, index};

use self::text::{field, paragraph, paragraph_of};
use super::Contents;

const NAMESPACES: &str = concat!(
    r#"xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" "#,
    r#"xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" "#,
    r#"xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math""#
);
const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const A4: &str = r#"<w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="1304" w:right="1247" w:bottom="1191" w:left="1247" w:header="680" w:footer="567" w:gutter="0"/>"#;
/// Between the margins, in twentieths of a point.
const TEXT_WIDTH: usize = 9412;
/// The parts beside the document. Each is its own kind, its relation's id and its file's name.
const PARTS: [&str; 4] = ["styles", "settings", "header", "footer"];

#[derive(Default)]
struct Document {
    running_title: String,
    /// What stands across the top of the first page, and what follows in columns.
    opening: String,
    body: String,
    has_two_columns: bool,
    /// Word asks before it fills in the page numbers of a table of contents, so it is told to only if there is one.
    has_contents: bool,
}

fn relations(links: &[[&str; 2]]) -> String {
    let link = |[kind, target]: &[&str; 2]| {
        format!(r#"<Relationship Id="{kind}" Type="{RELATIONS}/{kind}" Target="{target}.xml"/>"#)
    };
    let links: String = links.iter().map(link).collect();
    format!(
        r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{links}</Relationships>"#
    )
}

fn content_types() -> String {
    let media = "application/vnd.openxmlformats-officedocument.wordprocessingml";
    let part =
        |name: &str, kind: &str| format!(r#"<Override PartName="/word/{name}.xml" ContentType="{media}.{kind}+xml"/>"#);
    format!(
        r#"<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>{}{}</Types>"#,
        part("document", "document.main"),
        PARTS.map(|name| part(name, name)).concat()
    )
}

impl Document {
    /// The first page has its number, and no running title over the title itself.
    fn xml(&self) -> String {
        let margins = r#"<w:headerReference w:type="default" r:id="header"/><w:footerReference w:type="default" r:id="footer"/><w:footerReference w:type="first" r:id="footer"/>"#;
        let (opening, body, first) =
            (&self.opening, &self.body, format!("<w:sectPr>{margins}{A4}<w:titlePg/></w:sectPr>"));
        let columns =
            format!(r#"<w:sectPr><w:type w:val="continuous"/>{A4}<w:cols w:num="2" w:space="480"/></w:sectPr>"#);
        let sections = match self.has_two_columns {
            true => format!("{opening}<w:p><w:pPr>{first}</w:pPr></w:p>{body}{columns}"),
            false => format!("{opening}{body}{first}"),
        };
        format!("<w:document {NAMESPACES}><w:body>{sections}</w:body></w:document>")
    }

    /// Without the mode, Word opens a file as one of an old version.
    fn settings(&self) -> String {
        let update = if self.has_contents { r#"<w:updateFields w:val="true"/>"# } else { "" };
        let mode = r#"<w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/>"#;
        let spacing = r#"<w:characterSpacingControl w:val="compressPunctuation"/>"#;
        format!("<w:settings {NAMESPACES}>{spacing}{update}<w:compat><w:useFELayout/>{mode}</w:compat></w:settings>")
    }

    fn package(&self, contents: &Contents) -> Vec<u8> {
        let (header, footer) = (paragraph("Header", &self.running_title), paragraph_of("Footer", &field("PAGE")));
        let parts = [
            ("[Content_Types].xml", content_types()),
            ("_rels/.rels", relations(&[["officeDocument", "word/document"]])),
            ("word/_rels/document.xml.rels", relations(&PARTS.map(|name| [name, name]))),
            ("word/document.xml", self.xml()),
            ("word/styles.xml", styles::write(contents.order.is_traditional, contents.chinese_tag())),
            ("word/settings.xml", self.settings()),
            ("word/header.xml", format!("<w:hdr {NAMESPACES}>{header}</w:hdr>")),
            ("word/footer.xml", format!("<w:ftr {NAMESPACES}>{footer}</w:ftr>")),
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
}
