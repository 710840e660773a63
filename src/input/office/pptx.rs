//! PowerPoint: each slide is a page, with its title first, and last what lies beside it and the speaker's notes.

use roxmltree::Node;

use super::drawing::write_runs;
use super::{diagram, is_equation_object, links, pictures, placement};
use crate::input::archive::{Archive, Xml, parse};
use crate::input::writer::Writer;
use crate::input::{InputError, Pages, Source, Warning};
use crate::text::layout::Kind;

pub(super) fn read(mut archive: Archive, path: &str, presentation: Node) -> Result<Source, InputError> {
    let slides = links(&mut archive, path)?;
    let (mut out, mut hidden) = (Writer::default(), Vec::new());
    let side = |name| presentation.child("sldSz").and_then(|size| size.get(name)?.parse().ok()).unwrap_or(f64::MAX);
    // A title is often parked beside its slide, which it names all the same.
    let is_on_slide = |shape: &Node| is_title(*shape) || !placement::is_beside_slide(*shape, [side("cx"), side("cy")]);
    let entries = presentation.all("sldIdLst").take(1).flat_map(|list| list.all("sldId"));
    let listed = entries.filter_map(|entry| slides.iter().find(|link| Some(link.id.as_str()) == entry.get("id")));
    for (number, slide) in (1..).zip(listed) {
        out.begin(Kind::Paragraph);
        out.start_page();
        let xml = archive.text(&slide.path)?;
        let tree = parse(&xml)?;
        if matches!(tree.root_element().get("show"), Some("0" | "false")) {
            hidden.push(number);
            continue;
        }
        let (mut notes, parts) = (Writer::default(), links(&mut archive, &slide.path)?);
        write_slide(tree.root_element(), is_on_slide, &mut out);
        write_slide(tree.root_element(), |shape| !is_on_slide(shape), &mut notes);
        for figure in tree.root_element().descendants().filter(|&node| is_figure(node) && is_on_slide(&node)) {
            pictures::write(figure, &parts, &mut out);
        }
        for link in parts {
            match link.kind.as_str() {
                "diagramData" => diagram::write(&archive.text(&link.path)?, &mut out)?,
                "notesSlide" => write_slide(parse(&archive.text(&link.path)?)?.root_element(), |_| true, &mut notes),
                _ => {}
            }
        }
        out.float(notes.backstage());
    }
    let mut source = out.finish();
    source.warnings.extend((!hidden.is_empty()).then_some(Warning::Hidden(Pages(hidden))));
    Ok(source)
}

fn placeholder<'a>(shape: Node<'a, 'a>) -> Option<&'a str> {
    shape.all("ph").next().map(|placeholder| placeholder.get("type").unwrap_or("body"))
}

fn is_title(shape: Node) -> bool {
    matches!(placeholder(shape), Some("title" | "ctrTitle"))
}

fn is_shown(shape: Node) -> bool {
    let is_hidden = |node: Node| {
        let properties = node.first_element_child().and_then(|first| first.child("cNvPr"));
        node.name() == "Fallback" || properties.is_some_and(|it| matches!(it.get("hidden"), Some("1" | "true")))
    };
    !shape.ancestors().any(is_hidden)
}

fn is_figure(node: Node) -> bool {
    let is_look_of_object = || node.parent().is_some_and(|parent| parent.name() == "oleObj");
    matches!(node.name(), "pic" | "chart") && is_shown(node) && !is_look_of_object()
}

fn write_slide(slide: Node, is_wanted: impl Fn(&Node) -> bool, out: &mut Writer) {
    let shapes = slide.descendants().filter(|&node| matches!(node.name(), "sp" | "graphicFrame") && is_shown(node));
    let shapes = shapes.filter(is_wanted);
    let (titles, others): (Vec<Node>, Vec<Node>) = shapes.partition(|&shape| is_title(shape));
    for title in titles {
        write_paragraphs(title, Kind::Heading(2), out);
    }
    for shape in placement::reading_order(others) {
        match placeholder(shape) {
            Some("sldNum" | "dt" | "ftr" | "hdr") => {}
            _ if shape.name() == "graphicFrame" => write_frame(shape, out),
            Some("body") if slide.name() != "notes" => write_paragraphs(shape, Kind::Item(0), out),
            _ => write_paragraphs(shape, Kind::Paragraph, out),
        }
    }
}

/// It holds a table or an embedded object.
fn write_frame(frame: Node, out: &mut Writer) {
    let cell = |node: Node| {
        let mut cell = Writer::default();
        write_paragraphs(node, Kind::Paragraph, &mut cell);
        cell
    };
    for row in frame.all("tr") {
        let spans_rows = row.child("tc").and_then(|first| first.get("rowSpan")).is_some_and(|rows| rows != "1");
        out.row_of_group(row.all("tc").map(cell).collect(), spans_rows);
    }
    if frame.all("oleObj").any(is_equation_object) {
        out.begin(Kind::Paragraph);
        out.lost_formula();
    }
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
        write_runs(paragraph, out);
    }
}
