//! Markdown, with the usual extensions and Obsidian's links and highlights.

mod dialects;

use std::borrow::Cow;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, TextMergeStream};

use super::figures::link_of;
use super::writer::{Style, Writer};
use super::{Source, html};
use crate::text::layout::Kind;
use crate::text::{is_han, is_wide, opens_entry};

/// A shorter line that stops with no comma is taken for a list entry or a title, not for wrapped prose.
const SHORTEST_WRAPPED: usize = 10;
/// Stands for `**` and `==` while the text is parsed. CommonMark refuses them beside Chinese punctuation, as in
/// `**素烧（biscuit）**是`, though their writers mean emphasis.
const BOLD: char = '\u{fdd0}';
const HIGHLIGHT: char = '\u{fdd1}';

pub(super) fn read(markdown: &str) -> Source {
    write(markdown, Writer::default()).finish()
}

/// Adds to what `out` holds.
pub(super) fn write(markdown: &str, out: Writer) -> Writer {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_MATH
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_WIKILINKS
        | Options::ENABLE_GFM
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_DEFINITION_LIST;
    let marked: String = dialects::as_common(markdown).split_inclusive('\n').map(with_stand_ins).collect();
    let mut events = TextMergeStream::new(Parser::new_ext(&marked, options)).peekable();
    let mut page = Page { out, ..Page::default() };
    while let Some(event) = events.next() {
        let next = if let Some(Event::Text(text)) = events.peek() { text } else { "" };
        page.take(event, next);
    }
    page.out
}

#[inline(never)]
fn with_stand_ins(line: &str) -> Cow<'_, str> {
    if line.is_ascii() || !['*', '=', BOLD, HIGHLIGHT].iter().any(|&mark| line.contains(mark)) {
        return line.into();
    }
    let mut line = line.replace([BOLD, HIGHLIGHT], "");
    for (marker, stand_in) in [("**", BOLD), ("==", HIGHLIGHT)] {
        let parts: Vec<&str> = line.split(marker).collect();
        let encloses =
            |part: &&str| !part.trim().is_empty() && !part.starts_with('*') && (marker == "**" || part.trim() == *part);
        if !parts.len().is_multiple_of(2) && parts.iter().skip(1).step_by(2).all(encloses) {
            line = parts.join(&stand_in.to_string());
        }
    }
    line.into()
}

/// A heading may end with the name that links know it by: {#ferns} or { #ferns }. Other braces there are a part of its words.
fn without_anchor(heading: &str) -> &str {
    let anchored = heading.strip_suffix('}').and_then(|open| open.rsplit_once('{'));
    let anchored = anchored.filter(|(_, inside)| inside.trim_start_matches([':', ' ']).starts_with('#'));
    anchored.map_or(heading, |(words, _)| words.trim_end())
}

fn is_chinese_prose(code: &str) -> bool {
    code.contains(is_han) && !code.contains(|c: char| c.is_ascii_punctuation() && !"-,()".contains(c))
}

fn as_typed(text: &str) -> String {
    text.replace(BOLD, "**").replace(HIGHLIGHT, "==")
}

#[derive(Default)]
struct Page {
    out: Writer,
    /// How many pictures, ruby readings and struck-out stretches are open, whose text is not read.
    hidden: usize,
    html: String,
    /// The open lists, each with its next number.
    lists: Vec<Option<u64>>,
    /// While a table's cell is written: the page so far, and the row's cells.
    row: Option<(Writer, Vec<Writer>)>,
    script: Option<fn(&mut Writer, &str)>,
    in_note: bool,
    is_bold: bool,
}

impl Page {
    #[inline(never)]
    fn take(&mut self, event: Event, next: &str) {
        let out = &mut self.out;
        match event {
            Event::Start(Tag::Image { dest_url, .. }) => {
                if let Some(link) = link_of(&dest_url, "").filter(|_| self.hidden == 0) {
                    out.figure(link, &as_typed(next));
                }
                self.hidden += 1;
            }
            Event::End(TagEnd::Image) => self.hidden = self.hidden.saturating_sub(1),
            Event::InlineHtml(tag) => self.inline_tag(&tag),
            Event::End(tag) => self.end(tag),
            _ if self.hidden > 0 => {}
            Event::Start(tag) => self.start(tag, next),
            Event::Text(text) if out.kind() == Kind::Code => out.push(&as_typed(&text)),
            Event::Text(text) if out.kind().is_heading() => self.prose(without_anchor(&text)),
            Event::Text(text) => self.prose(&text),
            // Notes in Chinese often stress a term with backticks.
            Event::Code(words) if is_chinese_prose(&words) => out.styled(Style::Emphasis, &as_typed(&words)),
            Event::Code(code) => out.styled(Style::Code, &as_typed(&code)),
            // Two prices, as in $5，…$3.
            Event::InlineMath(tex) if tex.contains(is_han) && !tex.contains(['\\', '{', '_', '=']) => {
                self.prose(&format!("${tex}$"))
            }
            Event::InlineMath(tex) | Event::DisplayMath(tex) => out.formula(&as_typed(&tex)),
            Event::Html(block) => self.html.push_str(&block),
            Event::HardBreak => out.break_line(),
            Event::SoftBreak => out.push(soft_break(out.text(), next)),
            _ => {}
        }
    }

    fn start(&mut self, tag: Tag, next: &str) {
        let out = &mut self.out;
        match tag {
            Tag::Heading { level, .. } => out.begin(Kind::Heading(level as u8)),
            Tag::Paragraph if self.in_note => out.begin(Kind::Note),
            Tag::Paragraph | Tag::DefinitionListTitle | Tag::DefinitionListDefinition => out.begin_paragraph(),
            Tag::FootnoteDefinition(_) => self.in_note = true,
            Tag::Emphasis | Tag::Strong => out.open(Style::Emphasis),
            Tag::List(first) => self.lists.push(first),
            Tag::Item => {
                let number = self.lists.last_mut().and_then(|next| next.replace((*next)? + 1));
                out.begin_item(self.lists.len().saturating_sub(1), number);
            }
            // Chinese prose is often indented by spaces, which Markdown takes for code.
            Tag::CodeBlock(kind) if !kind.is_fenced() && next.contains(is_han) => out.begin_paragraph(),
            Tag::CodeBlock(_) => out.begin(Kind::Code),
            Tag::TableHead | Tag::TableRow => self.row = Some((std::mem::take(out), Vec::new())),
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Emphasis | TagEnd::Strong => self.out.close(Style::Emphasis),
            TagEnd::FootnoteDefinition => self.in_note = false,
            TagEnd::TableCell => {
                if let Some((_, cells)) = &mut self.row {
                    cells.push(std::mem::take(&mut self.out));
                }
            }
            TagEnd::TableHead | TagEnd::TableRow => {
                let (page, cells) = self.row.take().unwrap_or_default();
                self.out = page;
                self.out.row(cells);
            }
            TagEnd::List(_) => drop(self.lists.pop()),
            TagEnd::HtmlBlock => {
                let block = std::mem::take(&mut self.html).replace([BOLD, HIGHLIGHT], "");
                html::write_fragment(&block, &mut self.out);
            }
            _ => {}
        }
        if matches!(
            tag,
            TagEnd::Heading(_)
                | TagEnd::Paragraph
                | TagEnd::CodeBlock
                | TagEnd::Item
                | TagEnd::HtmlBlock
                | TagEnd::TableCell
        ) {
            // What a block leaves open ends with it.
            (self.hidden, self.script, self.is_bold) = (0, None, false);
            while self.out.is_open(Style::Emphasis) {
                self.out.close(Style::Emphasis);
            }
            self.out.begin(Kind::Paragraph);
        }
    }

    fn inline_tag(&mut self, tag: &str) {
        match tag[1..].split(['>', ' ']).next().unwrap_or_default().trim_end_matches('/').to_ascii_lowercase().as_str()
        {
            "br" => self.out.break_line(),
            "img" => html::write_fragment(tag, &mut self.out),
            "rt" | "rp" | "del" | "s" => self.hidden = 1,
            "/rt" | "/rp" | "/ruby" | "/del" | "/s" => self.hidden = 0,
            "sup" => self.script = Some(Writer::superscript),
            "sub" => self.script = Some(Writer::subscript),
            "/sup" | "/sub" => self.script = None,
            "b" | "strong" | "em" | "i" | "mark" | "dfn" => self.out.open(Style::Emphasis),
            "/b" | "/strong" | "/em" | "/i" | "/mark" | "/dfn" => self.out.close(Style::Emphasis),
            _ => {}
        }
    }

    fn prose(&mut self, text: &str) {
        if let Some(write) = self.script {
            return write(&mut self.out, text);
        }
        // A callout opens with its kind: [!note].
        let callout = text.strip_prefix("[!").and_then(|rest| rest.split_once(']')).filter(|(kind, _)| kind.len() < 20);
        let text = callout.map_or(text, |(_, title)| title.trim_start_matches(['+', '-']));
        for (at, part) in text.split([BOLD, HIGHLIGHT]).enumerate() {
            self.is_bold ^= at > 0;
            if self.is_bold {
                self.out.styled(Style::Emphasis, part);
            } else {
                push_with_italics(&mut self.out, part);
            }
        }
    }
}

/// CommonMark refuses `*术语*` beside Chinese punctuation too.
fn push_with_italics(out: &mut Writer, text: &str) {
    let parts: Vec<&str> = text.split('*').collect();
    let emphasis = |part: &&str| part.contains(is_wide) && part.trim() == *part;
    if parts.len().is_multiple_of(2) || !parts.iter().skip(1).step_by(2).all(emphasis) {
        return out.push(text);
    }
    for pair in parts.chunks(2) {
        out.push(pair[0]);
        if let Some(part) = pair.get(1) {
            out.styled(Style::Emphasis, part);
        }
    }
}

/// A break inside a paragraph is nothing in Chinese and a space in English, unless the lines are separate entries.
fn soft_break(before: &str, next: &str) -> &'static str {
    let line: Vec<char> = before.chars().rev().take(SHORTEST_WRAPPED).take_while(|&c| c != '\n').collect();
    let head = next.chars().take(16).find(|c| "：:，。".contains(*c));
    let opens_entry = matches!(head, Some('：' | ':'))
        || opens_entry(before, next)
        || next.starts_with(|c: char| "（(第".contains(c) || c.is_numeric());
    match line.first() {
        Some('，' | '、') => "",
        Some(_) if opens_entry || line.len() < SHORTEST_WRAPPED => "\n",
        Some(last) if last.is_ascii() => " ",
        _ => "",
    }
}
