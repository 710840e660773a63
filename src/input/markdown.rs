//! Markdown.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, TextMergeStream};

use super::Source;
use super::writer::{Style, Writer};

/// A shorter line that stops with no comma is taken for a list entry or a title, not for wrapped prose.
const SHORTEST_WRAPPED: usize = 10;

pub(super) fn read(markdown: &str) -> Source {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_MATH
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let mut events = TextMergeStream::new(Parser::new_ext(markdown, options)).peekable();
    let (mut out, mut hidden, mut html, mut numbers) = (Writer::default(), 0, String::new(), Vec::new());
    while let Some(event) = events.next() {
        match event {
            Event::Start(Tag::Image { .. } | Tag::MetadataBlock(_)) => hidden += 1,
            Event::End(TagEnd::Image | TagEnd::MetadataBlock(_)) => hidden -= 1,
            _ if hidden > 0 => {}
            Event::Start(Tag::Heading { .. }) => out.open(Style::Heading),
            Event::Start(Tag::Emphasis | Tag::Strong) => out.open(Style::Emphasis),
            Event::End(TagEnd::Emphasis | TagEnd::Strong) => out.close(Style::Emphasis),
            Event::Start(Tag::List(first)) => numbers.push(first),
            Event::Start(Tag::Item) => {
                out.end_line();
                match numbers.last_mut() {
                    Some(Some(number)) => out.push(&format!("{}. ", std::mem::replace(number, *number + 1))),
                    _ => out.push("• "),
                }
            }
            Event::End(TagEnd::List(_)) => {
                numbers.pop();
                out.end_paragraph();
            }
            Event::Start(Tag::CodeBlock(kind)) => {
                out.end_line();
                // Chinese prose is often indented by spaces, which Markdown takes for code.
                let prose = matches!(events.peek(), Some(Event::Text(text)) if text.contains(['。', '，']));
                if kind.is_fenced() || !prose {
                    out.open(Style::Code);
                }
            }
            Event::End(TagEnd::Heading(_) | TagEnd::CodeBlock | TagEnd::Paragraph | TagEnd::Table) => {
                out.close(Style::Heading);
                out.close(Style::Code);
                out.end_paragraph();
            }
            Event::End(TagEnd::TableCell) => out.push("\t"),
            Event::End(TagEnd::TableRow | TagEnd::TableHead) | Event::HardBreak => out.end_line(),
            Event::Text(text) if out.is_open(Style::Code) => out.push(&text),
            Event::Text(text) => push_prose(&mut out, &text),
            Event::Code(code) => out.styled(Style::Code, &code),
            Event::InlineMath(tex) | Event::DisplayMath(tex) => out.styled(Style::Code, &format!("${}$", tex.trim())),
            Event::Html(block) => html.push_str(&block),
            Event::End(TagEnd::HtmlBlock) => {
                super::html::write(&std::mem::take(&mut html), &mut out);
                out.end_paragraph();
            }
            Event::SoftBreak => {
                let next = if let Some(Event::Text(text)) = events.peek() { text } else { "" };
                out.push(soft_break(&out.source.text, next));
            }
            _ => {}
        }
    }
    out.source
}

/// CommonMark refuses `*术语*` beside Chinese punctuation, though its writers mean emphasis.
fn push_prose(out: &mut Writer, text: &str) {
    let marker = if text.contains("**") { "**" } else { "*" };
    let parts: Vec<&str> = text.split(marker).collect();
    let emphasis = |part: &&str| !part.is_ascii() && part.trim() == *part;
    if parts.len().is_multiple_of(2) || !parts.iter().skip(1).step_by(2).all(emphasis) {
        return out.push(text);
    }
    for pair in parts.chunks(2) {
        out.push(pair[0]);
        pair.get(1).into_iter().for_each(|part| out.styled(Style::Emphasis, part));
    }
}

/// A break inside a paragraph is nothing in Chinese and a space in English, unless the lines are separate entries.
fn soft_break(before: &str, next: &str) -> &'static str {
    let line: Vec<char> = before.chars().rev().take(SHORTEST_WRAPPED).take_while(|&c| c != '\n').collect();
    let head = next.chars().take(16).find(|c| "：:，。".contains(*c));
    let opens_entry =
        matches!(head, Some('：' | ':')) || next.starts_with(|c: char| "（(第".contains(c) || c.is_numeric());
    match line.first() {
        Some('，' | '、') => "",
        Some(_) if opens_entry || line.len() < SHORTEST_WRAPPED => "\n",
        Some(last) if last.is_ascii() => " ",
        _ => "",
    }
}
