//! Writes the tree of a page as blocks.

use ego_tree::NodeId;
use rustc_hash::FxHashSet;
use scraper::ElementRef;

use super::looks::{Look, Looks};
use super::mathml::{self, Formula};
use crate::input::MAX_DEPTH;
use crate::input::figures::link_of;
use crate::input::writer::{Style, Writer};
use crate::text::is_wide;
use crate::text::layout::Kind;

const UNSEEN: &str =
    "head script style title template noscript svg select textarea button iframe rt rp dialog del s strike";
const BLOCKS: &str =
    "p div section article aside header footer main blockquote figure table dl hr center details summary form address";

/// Unseen text of so many bytes, in paragraphs, waits to be faded in.
const SHORTEST_ARTICLE: usize = 200;

/// In pixels.
const LARGEST_ICON: u32 = 32;
/// Cells span columns up to this one.
const MOST_COLUMNS: usize = 64;

/// What is known of the whole page.
pub(super) struct Setting<'a> {
    pub looks: &'a Looks,
    pub furniture: FxHashSet<NodeId>,
    /// The elements that hold most of its text.
    pub holders: FxHashSet<NodeId>,
    /// Its path in a package, from which its pictures are found. Empty outside one.
    pub path: &'a str,
}

pub(super) fn write(root: ElementRef, setting: &Setting, out: &mut Writer) {
    Body { setting, lists: Vec::new(), depth: 0, spaced: false, is_sizeless: false, spans: Vec::new() }
        .element(root, out);
}

struct Body<'a> {
    setting: &'a Setting<'a>,
    /// The open lists, each with its next number.
    lists: Vec<Option<u64>>,
    depth: usize,
    /// Whether a space waits for the next word.
    spaced: bool,
    /// Whether the type here has no size, so that its words cannot be seen.
    is_sizeless: bool,
    /// By column of the open table, how many more rows a cell above reaches down.
    spans: Vec<u8>,
}

/// Whether an EPUB, or a page that follows its usage, says that an element is one of these.
fn is_part(element: ElementRef, kinds: &[&str]) -> bool {
    let said = ["epub:type", "role"].into_iter().filter_map(|name| element.attr(name)).flat_map(|it| it.split(' '));
    said.map(|kind| kind.trim_start_matches("doc-")).any(|kind| kinds.contains(&kind))
}

/// Whether it is no part of the text, however much it holds.
fn is_unread(element: ElementRef, look: Look) -> bool {
    UNSEEN.split(' ').any(|name| name == element.value().name())
        || look.is_struck_out
        || element.value().classes().any(|class| matches!(class, "MathJax_Preview" | "MathJax_Message"))
        || is_part(element, &["noteref", "backlink", "pagebreak"])
}

fn is_hidden(element: ElementRef, look: Look) -> bool {
    let is_article = || {
        element.text().map(str::len).sum::<usize>() >= SHORTEST_ARTICLE
            && element.descendent_elements().skip(1).any(|inner| matches!(inner.value().name(), "p" | "section"))
    };
    look.is_absent
        || (look.is_transparent && !is_article())
        || element.attr("hidden").is_some()
        || element.attr("aria-hidden") == Some("true")
        || element.value().classes().any(|class| matches!(class, "sr-only" | "hidden" | "visually-hidden"))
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
                _ if self.setting.furniture.contains(&child.id()) => {}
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
        if let Some(formula) = mathml::formula(element) {
            self.space_before("$", out);
            return match formula {
                Formula::Tex(tex) => out.formula(&tex),
                Formula::Lost => out.lost_formula(),
            };
        }
        let (look, is_holder) = (self.setting.looks.of(element), self.setting.holders.contains(&element.id()));
        if is_unread(element, look) || (!is_holder && is_hidden(element, look)) {
            return;
        }
        let outside = self.is_sizeless;
        self.is_sizeless = look.is_sizeless.unwrap_or(outside) && !is_holder;
        // A floating initial is a part of its word.
        let is_aside = look.floats || element.value().classes().any(|it| matches!(it, "sidenote" | "marginnote"));
        let is_side_note = is_aside && !out.text().is_empty() && element.text().any(|text| text.trim().len() > 4);
        if !is_holder && (is_side_note || is_part(element, &["footnote"])) {
            let mut note = Writer::default();
            self.children(element, &mut note);
            out.float(note);
        } else {
            self.shown(element, look, out);
        }
        self.is_sizeless = outside;
    }

    fn shown(&mut self, element: ElementRef, look: Look, out: &mut Writer) {
        let name = match element.value().name() {
            "span" | "a" | "small" if look.is_raised => "sup",
            "span" | "small" if look.is_lowered => "sub",
            "span" if look.is_stressed => "b",
            name => name,
        };
        match name {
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
            "tr" => self.row(element, out),
            "img" => self.picture(element, out),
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

    /// A column that a cell spans has an empty one, so that the others keep their places.
    fn row(&mut self, row: ElementRef, out: &mut Writer) {
        let span = |cell: ElementRef, name| cell.attr(name).and_then(|count| count.parse::<u8>().ok()).unwrap_or(1);
        let is_first = row.prev_siblings().all(|sibling| !sibling.value().is_element());
        let mut spans = std::mem::take(&mut self.spans);
        spans.retain(|_| !is_first);
        let mut cells = Vec::new();
        for cell in row.child_elements() {
            while spans.get(cells.len()).is_some_and(|&rows| rows > 0) {
                cells.push(Writer::spanned());
            }
            let (column, mut written) = (cells.len(), Writer::default());
            self.element(cell, &mut written);
            cells.push(written);
            cells.extend((1..span(cell, "colspan")).take_while(|_| column < MOST_COLUMNS).map(|_| Writer::spanned()));
            spans.resize(spans.len().max(cells.len()), 0);
            spans[column..cells.len()].fill(span(cell, "rowspan"));
        }
        self.spans = spans.into_iter().map(|rows| rows.saturating_sub(1)).take(MOST_COLUMNS).collect();
        let first = row.child_elements().next().and_then(|first| first.attr("rowspan"));
        out.row_of_group(cells, first.is_some_and(|rows| rows != "1"));
    }

    fn picture(&self, picture: ElementRef, out: &mut Writer) {
        let is_small =
            |side| picture.attr(side).and_then(|it| it.parse::<u32>().ok()).is_some_and(|it| it <= LARGEST_ICON);
        let link = picture.attr("src").and_then(|address| link_of(address, self.setting.path));
        if let Some(link) = link.filter(|_| !is_small("width") && !is_small("height")) {
            out.figure(link, picture.attr("alt").unwrap_or_default());
        }
    }

    fn space_before(&mut self, word: &str, out: &mut Writer) {
        if !word.is_empty() && std::mem::take(&mut self.spaced) && !out.text().ends_with(char::is_whitespace) {
            out.push(" ");
        }
    }

    /// White space collapses to one space. A line break between Chinese characters collapses to nothing.
    fn text(&mut self, text: &str, out: &mut Writer) {
        if self.is_sizeless {
            return;
        } else if out.kind() == Kind::Code {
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
