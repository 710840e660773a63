//! PowerPoint: each slide is a page, with its title first and the speaker's notes last.

use roxmltree::Node;

use super::{formula, links};
use crate::input::archive::{Archive, Xml, parse};
use crate::input::writer::{Style, Writer};
use crate::input::{InputError, Source, scripts};
use crate::text::layout::Kind;

pub(super) fn read(mut archive: Archive, path: &str, presentation: Node) -> Result<Source, InputError> {
    let slides = links(&mut archive, path)?;
    let mut out = Writer::default();
    for entry in presentation.all("sldIdLst").take(1).flat_map(|list| list.all("sldId")) {
        let Some(slide) = slides.iter().find(|link| Some(link.id.as_str()) == entry.get("id")) else { continue };
        out.begin(Kind::Paragraph);
        out.start_page();
        write_slide(&archive.text(&slide.path)?, &mut out)?;
        for link in links(&mut archive, &slide.path)? {
            let xml = match link.kind.as_str() {
                "diagramData" | "notesSlide" => archive.text(&link.path)?,
                _ => continue,
            };
            let mut notes = Writer::default();
            write_slide(&xml, &mut notes)?;
            out.float(notes);
        }
    }
    Ok(out.finish())
}

fn placeholder<'a>(shape: Node<'a, 'a>) -> Option<&'a str> {
    shape.all("ph").next().map(|placeholder| placeholder.get("type").unwrap_or("body"))
}

fn write_slide(xml: &str, out: &mut Writer) -> Result<(), InputError> {
    let tree = parse(xml)?;
    let is_notes = tree.root_element().name() == "notes";
    let is_shown = |node: &Node| !node.ancestors().any(|above| above.name() == "Fallback");
    let mut shapes: Vec<Node> =
        tree.descendants().filter(|node| matches!(node.name(), "sp" | "tbl" | "pt")).filter(is_shown).collect();
    let is_title = |shape: Node| matches!(placeholder(shape), Some("title" | "ctrTitle"));
    shapes.sort_by_key(|&shape| !is_title(shape));
    for shape in shapes {
        match placeholder(shape) {
            Some("sldNum" | "dt" | "ftr" | "hdr") => {}
            _ if shape.name() == "tbl" => {
                let cell = |node: Node| {
                    let mut cell = Writer::default();
                    write_paragraphs(node, Kind::Paragraph, &mut cell);
                    cell
                };
                for row in shape.all("tr") {
                    out.row(row.all("tc").map(cell).collect());
                }
            }
            _ if is_title(shape) => write_paragraphs(shape, Kind::Heading(2), out),
            Some("body") if !is_notes => write_paragraphs(shape, Kind::Item(0), out),
            _ => write_paragraphs(shape, Kind::Paragraph, out),
        }
    }
    Ok(())
}

fn write_paragraphs(shape: Node, usual: Kind, out: &mut Writer) {
    for paragraph in shape.all("p") {
        let settings = paragraph.child("pPr");
        let has = |name: &str| settings.is_some_and(|set| set.child(name).is_some());
        if has("buChar") || has("buAutoNum") || (usual.is_item() && !has("buNone")) {
            out.begin_item(settings.and_then(|set| set.get("lvl")?.parse().ok()).unwrap_or(0), None);
        } else {
            out.begin(if usual.is_item() { Kind::Paragraph } else { usual });
        }
        for node in paragraph.children() {
            match node.name() {
                "r" | "fld" => write_run(node, out),
                "br" => out.break_line(),
                _ => {
                    for math in node.all("oMath") {
                        out.formula(&formula::tex(math));
                    }
                }
            }
        }
    }
}

fn write_run(run: Node, out: &mut Writer) {
    let in_symbol_font = |c: char| if ('\u{f020}'..='\u{f0ff}').contains(&c) { scripts::symbol(c) } else { c };
    let text: String =
        run.child("t").and_then(|text| text.text()).unwrap_or_default().chars().map(in_symbol_font).collect();
    let setting = |name: &str| run.child("rPr").and_then(|set| set.get(name)).unwrap_or("0");
    match setting("baseline") {
        "0" if setting("b") == "1" || setting("i") == "1" => out.styled(Style::Emphasis, &text),
        "0" => out.push(&text),
        shift if shift.starts_with('-') => out.subscript(&text),
        _ => out.superscript(&text),
    }
}
