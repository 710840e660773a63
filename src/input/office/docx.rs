//! Word documents: the body with tracked changes accepted, and each note and text box after its paragraph.

use std::collections::BTreeMap;

use roxmltree::{Node, NodeId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::equation_field::{self, LOWERED, Printed, RAISED, SCRIPT_END};
use super::styles::Styles;
use super::{Link, breaks, diagram, formula, is_equation_object, links, pictures};
use crate::input::archive::{Archive, Xml, parse};
use crate::input::writer::{Style, Writer};
use crate::input::{InputError, Source, html, symbols};
use crate::text::layout::Kind;

/// Elements whose text a reader does not see: settings, second copies of text boxes, deleted and moved text, ruby.
const HIDDEN: &[&str] = &["pPr", "rPr", "sdtPr", "Fallback", "del", "moveFrom", "rt"];

pub(super) fn read(mut archive: Archive, path: &str, document: Node) -> Result<Source, InputError> {
    let links = links(&mut archive, path)?;
    let mut parts = Vec::new();
    for kind in ["styles", "numbering", "footnotes", "endnotes"] {
        let path =
            links.iter().find(|link| link.kind == kind).map_or(format!("word/{kind}.xml"), |link| link.path.clone());
        parts.push(if archive.has(&path) { archive.text(&path)? } else { "<none/>".to_owned() });
    }
    let parts = parts.iter().map(|part| parse(part)).collect::<Result<Vec<_>, _>>()?;
    let mut embedded = FxHashMap::default();
    for link in links.iter().filter(|link| link.kind == "aFChunk") {
        embedded.insert(link.id.as_str(), html::embedded(&archive.bytes(&link.path)?)?);
    }
    let mut diagrams = FxHashMap::default();
    for link in links.iter().filter(|link| link.kind == "diagramData") {
        diagram::write(&archive.text(&link.path)?, diagrams.entry(link.id.as_str()).or_default())?;
    }
    let notes = parts[2..].iter().flat_map(|part| part.root_element().children());
    let mut body = Body {
        styles: Styles::new(parts[0].root(), parts[1].root()),
        notes: notes.filter_map(|note| Some(((note.name(), note.get("id")?), note))).collect(),
        embedded,
        diagrams,
        links: &links,
        ..Body::default()
    };
    let mut out = Writer::default();
    out.start_page();
    body.children(document, &mut out);
    let mut source = out.finish();
    // Only Word records where it broke the pages. Without that, a page number would be a guess.
    if source.pages.len() < 2 {
        source.pages.clear();
    }
    Ok(source)
}

#[derive(Default)]
struct Body<'a> {
    styles: Styles<'a>,
    /// Those not yet set, by kind and id.
    notes: FxHashMap<(&'a str, &'a str), Node<'a, 'a>>,
    embedded: FxHashMap<&'a str, String>,
    diagrams: FxHashMap<&'a str, Writer>,
    links: &'a [Link],
    /// The codes of the open fields so far, the outermost first.
    fields: Vec<String>,
    /// The line breaks that stand in the middle of a sentence.
    wraps: FxHashSet<NodeId>,
    /// By list and depth, the last item's number.
    counts: BTreeMap<(&'a str, usize), u64>,
    /// Whether the last paragraph is one with the next: its mark was deleted, or it is a dropped capital.
    runs_on: bool,
    /// Word repeats a page break in every cell of a row, so the row counts it once.
    rows_open: usize,
}

impl<'a> Body<'a> {
    fn children(&mut self, node: Node<'a, 'a>, out: &mut Writer) {
        for child in node.children() {
            self.write(child, out);
        }
    }

    fn apart(&mut self, node: Node<'a, 'a>) -> Writer {
        let mut part = Writer::default();
        self.children(node, &mut part);
        part
    }

    fn write(&mut self, node: Node<'a, 'a>, out: &mut Writer) {
        match node.name() {
            name if HIDDEN.contains(&name) => {}
            "p" => self.paragraph(node, out),
            "r" => self.run(node, out),
            "tr" => self.row(node, out),
            "oMath" => out.formula(&formula::tex(node)),
            "tab" => out.push("\t"),
            "noBreakHyphen" => out.push("-"),
            "br" if self.wraps.remove(&node.id()) => out.run_on(),
            "br" | "cr" => out.break_line(),
            "fldChar" => self.field_mark(node, out),
            "fldSimple" if write_field(node.get("instr").unwrap_or_default(), out) => {}
            "OLEObject" if is_equation_object(node) => out.lost_formula(),
            "pic" | "imagedata" | "chart" if Self::is_figure(node) => pictures::write(node, self.links, out),
            "relIds" => out.float(node.get("dm").and_then(|id| self.diagrams.remove(id)).unwrap_or_default()),
            // WordArt.
            "textpath" => {
                let mut art = Writer::default();
                art.push(node.get("string").unwrap_or_default());
                out.float(art);
            }
            "lastRenderedPageBreak" if self.rows_open == 0 => out.start_page(),
            "txbxContent" => out.float(self.apart(node)),
            name @ ("footnoteReference" | "endnoteReference") => {
                let key = (name.trim_end_matches("Reference"), node.get("id").unwrap_or_default());
                if let Some(note) = self.notes.remove(&key) {
                    out.float(self.apart(note));
                }
            }
            "altChunk" => {
                let page = node.get("id").and_then(|id| self.embedded.remove(id));
                html::write_page(&page.unwrap_or_default(), out);
            }
            _ => self.children(node, out),
        }
    }

    /// Not the look of an embedded formula, nor in a note, whose part has links of its own.
    fn is_figure(picture: Node) -> bool {
        let is_formula = |node: Node| node.child("OLEObject").is_some_and(is_equation_object);
        !picture.ancestors().take(3).any(is_formula) && picture.document().root_element().name() == "document"
    }

    fn paragraph(&mut self, node: Node<'a, 'a>, out: &mut Writer) {
        match (self.styles.kind(node), self.styles.list(node)) {
            _ if self.runs_on => {}
            (Kind::Paragraph, Some(item @ (list, depth))) => {
                self.counts.remove(&(list, depth.saturating_add(1)));
                let count = self.counts.entry(item).and_modify(|count| *count += 1).or_insert(1);
                out.begin_item(depth, self.styles.is_numbered(item).then_some(*count));
            }
            (kind, _) => out.begin(kind),
        }
        self.runs_on = false;
        self.wraps.extend(breaks::in_sentences(node));
        self.children(node, out);
        self.runs_on = node.child("pPr").is_some_and(|set| {
            let is_capital = set.child("framePr").and_then(|frame| frame.get("dropCap")).is_some_and(|it| it != "none");
            is_capital || set.child("rPr").and_then(|mark| mark.child("del")).is_some()
        });
    }

    fn field_mark(&mut self, mark: Node, out: &mut Writer) {
        match mark.get("fldCharType") {
            Some("begin") => self.fields.push(String::new()),
            Some("end") => {
                let code = self.fields.pop().unwrap_or_default();
                // One formula may hold another.
                match self.fields.last_mut().filter(|outer| equation_field::printed(outer).is_some()) {
                    Some(outer) => outer.push_str(code.trim().get(2..).unwrap_or_default()),
                    None => _ = write_field(&code, out),
                }
            }
            _ => {}
        }
    }

    fn row(&mut self, node: Node<'a, 'a>, out: &mut Writer) {
        if node.child("trPr").is_some_and(|set| set.child("del").is_some()) {
            return;
        }
        let cells: Vec<Node> = node.children().filter(|child| matches!(child.name(), "tc" | "sdt")).collect();
        if self.rows_open == 0 {
            out.begin(Kind::Paragraph);
            let breaks = cells.iter().map(|cell| cell.all("lastRenderedPageBreak").count()).max();
            for _ in 0..breaks.unwrap_or(0) {
                out.start_page();
            }
        }
        self.rows_open += 1;
        let merge = cells.first().and_then(|first| first.child("tcPr")?.setting("vMerge"));
        let mut written = Vec::new();
        for cell in cells {
            let columns = cell.child("tcPr").and_then(|set| set.setting("gridSpan")?.parse::<u8>().ok());
            written.push(self.apart(cell));
            written.extend((1..columns.unwrap_or(1)).map(|_| Writer::spanned()));
        }
        out.row_of_group(written, merge == Some("restart"));
        self.rows_open -= 1;
    }

    fn run(&mut self, node: Node<'a, 'a>, out: &mut Writer) {
        let sets = self.styles.properties(node, "rPr", "rStyle");
        let is_on = |name: &str| sets.iter().find_map(|set| set.switch(name)) == Some(true);
        if ["vanish", "strike", "dstrike"].into_iter().any(is_on) {
            return;
        }
        let font = sets.iter().find_map(|set| set.child("rFonts")?.get("ascii")).unwrap_or_default();
        let level = sets.iter().find_map(|set| set.setting("vertAlign"));
        let is_code = node.child("rPr").and_then(|set| set.setting("rStyle")) == Some("VerbatimChar");
        for child in node.children() {
            let text: String = match child.name() {
                "t" | "instrText" => {
                    child.text().unwrap_or_default().chars().map(|c| symbols::drawn(font, c)).collect()
                }
                "sym" => symbol(child).into_iter().collect(),
                _ => {
                    self.write(child, out);
                    continue;
                }
            };
            match (level, self.fields.last_mut().filter(|_| child.name() == "instrText")) {
                (Some("superscript"), Some(code)) => code.push_str(&format!("{RAISED}{text}{SCRIPT_END}")),
                (Some("subscript"), Some(code)) => code.push_str(&format!("{LOWERED}{text}{SCRIPT_END}")),
                (_, Some(code)) => code.push_str(&text),
                _ if child.name() == "instrText" => {}
                (Some("superscript"), _) => out.superscript(&text),
                (Some("subscript"), _) => out.subscript(&text),
                _ if is_code => out.styled(Style::Code, &text),
                _ if is_on("b") || is_on("i") => out.styled(Style::Emphasis, &text),
                _ => out.push(&text),
            }
        }
    }
}

/// Says whether the field is one that prints its code. Any other has its result beside it.
fn write_field(code: &str, out: &mut Writer) -> bool {
    match equation_field::printed(code) {
        Some(Printed::Words(words)) => out.push(&words),
        Some(Printed::Tex(tex)) => out.formula(&tex),
        None => return false,
    }
    true
}

fn symbol(node: Node) -> Option<char> {
    let c = char::from_u32(u32::from_str_radix(node.get("char")?, 16).ok()?)?;
    Some(symbols::drawn(node.get("font")?, c))
}
