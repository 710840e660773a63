//! A map as a picture, and as an outline.

use std::sync::Arc;

use super::escape;
use crate::messages::Locale;
use crate::work::glossary::Entry;
use crate::work::glossary::map::{Bond, Diagram, FONT_SIZE, TAG_SIZE, Topic};

/// With its branches folded as they are on screen.
pub fn svg(diagram: &Diagram, locale: Locale) -> String {
    let [[left, top], [width, height]] = diagram.frame().map(|pair| pair.map(|length| length as i32));
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"{left} {top} {width} {height}\" width=\"{width}\" \
         height=\"{height}\" font-family=\"sans-serif\" font-size=\"{}\" text-anchor=\"middle\">\n\
         <rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n",
        FONT_SIZE as i32
    );
    for path in diagram.nodes.iter().filter_map(|node| diagram.path_to(node)) {
        svg += &format!("<path d=\"{path}\" stroke=\"#777\" fill=\"none\"/>\n");
    }
    for node in &diagram.nodes {
        let [[x, y], [width, height]] = [node.centre, node.size].map(|pair| pair.map(|length| length as i32));
        let tag = |tag| format!("<tspan font-size=\"{}\" fill=\"#444\">{} </tspan>", TAG_SIZE as i32, locale.say(tag));
        let (tag, label) = (node.bond.and_then(Bond::tag).map(tag).unwrap_or_default(), escape(&node.label));
        let (left, top, fill) = (x - width / 2, y - height / 2, node.colour);
        let weight = if node.entry.is_none() { " font-weight=\"bold\"" } else { "" };
        svg += &format!(
            "<rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"{fill}\"/>\
             <text x=\"{x}\" y=\"{y}\" dy=\".35em\"{weight}>{tag}{label}</text>\n"
        );
    }
    svg + "</svg>\n"
}

fn outline(topic: &Topic, entries: &[Arc<Entry>]) -> String {
    let definition = topic.entry.and_then(|at| entries[at].definition.as_ref());
    let note =
        definition.map(|it| format!(" _note=\"{}\"", escape(&it.text).replace('\n', "&#10;"))).unwrap_or_default();
    let children: String = topic.children.iter().map(|child| outline(child, entries)).collect();
    format!("<outline text=\"{}\"{note}>\n{children}</outline>\n", escape(&topic.label))
}

/// OPML, which mind-mapping programs import. It has every branch, and each definition as a note.
pub fn opml(root: &Topic, entries: &[Arc<Entry>]) -> String {
    let (title, body) = (escape(&root.label), outline(root, entries));
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<opml version=\"2.0\">\n<head><title>{title}</title></head>\n\
         <body>\n{body}</body>\n</opml>\n"
    )
}
