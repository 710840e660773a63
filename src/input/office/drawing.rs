//! The paragraphs of slides and diagrams.

use roxmltree::Node;

use super::{breaks, formula};
use crate::input::archive::Xml;
use crate::input::symbols;
use crate::input::writer::{Style, Writer};

pub(super) fn write_runs(paragraph: Node, out: &mut Writer) {
    let wraps = breaks::in_sentences(paragraph);
    for node in paragraph.children() {
        match node.name() {
            "r" | "fld" => write_run(node, out),
            "br" if wraps.contains(&node.id()) => out.run_on(),
            "br" => out.break_line(),
            _ => {
                for math in node.all("oMath") {
                    out.formula(&formula::tex(math));
                }
            }
        }
    }
}

fn write_run(run: Node, out: &mut Writer) {
    let settings = run.child("rPr");
    let font = |kind: &str| settings.and_then(|set| set.child(kind)?.get("typeface"));
    let drawn = |c: char| match symbols::is_private(c) {
        true => symbols::drawn(font("sym").unwrap_or("Symbol"), c),
        false => symbols::drawn(font("latin").unwrap_or_default(), c),
    };
    let text: String = run.child("t").and_then(|text| text.text()).unwrap_or_default().chars().map(drawn).collect();
    let setting = |name: &str| settings.and_then(|set| set.get(name)).unwrap_or("0");
    match setting("baseline") {
        _ if matches!(setting("strike"), "sngStrike" | "dblStrike") => {}
        "0" if setting("b") == "1" || setting("i") == "1" => out.styled(Style::Emphasis, &text),
        "0" => out.push(&text),
        shift if shift.starts_with('-') => out.subscript(&text),
        _ => out.superscript(&text),
    }
}
