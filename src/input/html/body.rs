//! Writes the tree of a page as blocks.

use ego_tree::NodeId;
use rustc_hash::FxHashSet;
use scraper::ElementRef;

use super::mathml;
use crate::input::MAX_DEPTH;
use crate::input::writer::{Style, Writer};
use crate::text::is_wide;
use crate::text::layout::Kind;

const UNSEEN: &str = "head script style title template noscript svg select textarea button iframe rt rp dialog";
const BLOCKS: &str =
    "p div section article aside header footer main blockquote figure table dl hr center details summary form address";

pub(super) fn write(root: ElementRef, furniture: &FxHashSet<NodeId>, out: &mut Writer) {
    Body { furniture, lists: Vec::new(), depth: 0, spaced: false }.element(root, out);
}

struct Body<'a> {
    furniture: &'a FxHashSet<NodeId>,
    /// The open lists, each with its next number.
    lists: Vec<Option<u64>>,
    depth: usize,
    /// Whether a space waits for the next word.
    spaced: bool,
}

fn is_hidden(element: ElementRef) -> bool {
    let style = element.attr("style").unwrap_or_default().replace(' ', "").to_ascii_lowercase();
    let hides = |rule: &str| {
        matches!(rule, "display:none" | "visibility:hidden" | "font-size:0" | "font-size:0px" | "opacity:0")
    };
    let is_drawing =
        |class: &str| class.starts_with("MathJax") || matches!(class, "sr-only" | "hidden" | "visually-hidden");
    UNSEEN.split(' ').any(|name| name == element.value().name())
        || element.attr("hidden").is_some()
        || element.attr("aria-hidden") == Some("true")
        || element.value().classes().any(is_drawing)
        || style.split([';', '!']).any(hides)
}

impl Body<'_> {
    fn children(&mut self, element: ElementRef, out: &mut Writer) {
        if self.depth == MAX_DEPTH {
            for text in element.text() {
                self.text(text, out);
            }
            return;
        }
        self.depth += 1;
        for child in element.children() {
            match ElementRef::wrap(child) {
                _ if self.furniture.contains(&child.id()) => {}
                Some(element) => self.element(element, out),
                None => self.text(child.value().as_text().map_or("", |text| text), out),
            }
        }
        self.depth -= 1;
    }

    fn block(&mut self, element: ElementRef, kind: Kind, out: &mut Writer) {
        out.begin(kind);
        self.children(element, out);
        out.begin(Kind::Paragraph);
    }

    fn styled(&mut self, element: ElementRef, style: Style, out: &mut Writer) {
        self.space_before(element.text().next().unwrap_or_default(), out);
        out.open(style);
        self.children(element, out);
        out.close(style);
    }

    fn element(&mut self, element: ElementRef, out: &mut Writer) {
        if let Some(tex) = mathml::formula(element) {
            self.space_before("$", out);
            return out.formula(&tex);
        }
        match element.value().name() {
            _ if is_hidden(element) => {}
            name @ ("h1" | "h2" | "h3" | "h4" | "h5" | "h6") => {
                self.block(element, Kind::Heading(name.as_bytes()[1] - b'0'), out)
            }
            "pre" => self.block(element, Kind::Code, out),
            "figcaption" | "caption" => self.block(element, Kind::Caption, out),
            "b" | "strong" | "em" | "i" | "dfn" | "mark" => self.styled(element, Style::Emphasis, out),
            "code" => self.styled(element, Style::Code, out),
            "sup" => out.superscript(&element.text().collect::<String>()),
            "sub" => out.subscript(&element.text().collect::<String>()),
            "br" => out.break_line(),
            name @ ("ul" | "ol") => {
                let first = element.attr("start").and_then(|start| start.parse::<u32>().ok()).unwrap_or(1);
                self.lists.push((name == "ol").then_some(first.into()));
                self.block(element, Kind::Paragraph, out);
                self.lists.pop();
            }
            "li" => {
                let number = self.lists.last_mut().and_then(|next| next.replace((*next)? + 1));
                out.begin_item(self.lists.len().saturating_sub(1), number);
                self.children(element, out);
            }
            "dt" => {
                out.begin(Kind::Paragraph);
                self.styled(element, Style::Emphasis, out);
            }
            "dd" => self.block(element, Kind::Paragraph, out),
            "tr" => {
                let cell = |cell: ElementRef| {
                    let mut part = Writer::default();
                    self.element(cell, &mut part);
                    part
                };
                out.row(element.child_elements().map(cell).collect());
            }
            // A paragraph inside a heading or a caption is still that.
            name if BLOCKS.split(' ').any(|block| block == name)
                && matches!(out.kind(), Kind::Paragraph | Kind::Item(_)) =>
            {
                out.begin_paragraph();
                self.children(element, out);
                out.begin_paragraph();
            }
            _ => self.children(element, out),
        }
    }

    fn space_before(&mut self, word: &str, out: &mut Writer) {
        if !word.is_empty() && std::mem::take(&mut self.spaced) && !out.text().ends_with(char::is_whitespace) {
            out.push(" ");
        }
    }

    /// White space collapses to one space. A line break between Chinese characters collapses to nothing.
    fn text(&mut self, text: &str, out: &mut Writer) {
        if out.kind() == Kind::Code {
            return out.push(text);
        }
        for (at, line) in text.split('\n').enumerate() {
            let is_wrap = at > 0 && out.text().ends_with(is_wide);
            let line = if is_wrap { line.trim_ascii_start() } else { line };
            self.spaced |= at > 0 && !is_wrap;
            for (at, word) in line.split(|c: char| c.is_ascii_whitespace()).enumerate() {
                self.spaced |= at > 0;
                self.space_before(word, out);
                out.push(word);
            }
        }
    }
}
