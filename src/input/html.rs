//! HTML.

use html5gum::{DefaultEmitter, Token, Tokenizer};

use super::Source;
use super::writer::{Style, Writer};

const HIDDEN: &str = "script style title template noscript svg nav select textarea iframe rt rp annotation";
const BLOCKS: &str =
    "p div section article aside header footer main blockquote figure figcaption table caption ul ol dl";

pub(super) fn read(html: &str) -> Source {
    let mut out = Writer::default();
    write(html, &mut out);
    out.source
}

fn listed(list: &str, name: &[u8]) -> bool {
    list.split(' ').any(|listed| listed.as_bytes() == name)
}

fn style(name: &[u8]) -> Option<Style> {
    match name {
        [b'h', b'1'..=b'6'] => Some(Style::Heading),
        b"b" | b"strong" | b"em" | b"i" | b"dfn" | b"dt" => Some(Style::Emphasis),
        b"pre" | b"code" | b"math" => Some(Style::Code),
        _ => None,
    }
}

pub(super) fn write(html: &str, out: &mut Writer) {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let (mut hidden, mut in_cell) = (0usize, false);
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        match token {
            Token::StartTag(tag) if listed(HIDDEN, &tag.name) => hidden += usize::from(!tag.self_closing),
            Token::EndTag(tag) if listed(HIDDEN, &tag.name) => hidden = hidden.saturating_sub(1),
            _ if hidden > 0 => {}
            Token::StartTag(tag) => {
                match &tag.name[..] {
                    b"td" | b"th" => {
                        in_cell = true;
                        out.push(if out.at_line_start() { "" } else { "\t" });
                    }
                    b"br" | b"tr" | b"dt" | b"pre" | b"hr" => out.end_line(),
                    b"dd" if !out.at_line_start() && !out.source.text.ends_with(['：', ':']) => out.push("："),
                    b"li" => {
                        out.end_line();
                        out.push("• ");
                    }
                    name => end_block(name, in_cell, out),
                }
                style(&tag.name).into_iter().for_each(|style| out.open(style));
            }
            Token::EndTag(tag) => {
                style(&tag.name).into_iter().for_each(|style| out.close(style));
                in_cell &= !listed("td th tr table", &tag.name);
                end_block(&tag.name, in_cell, out);
            }
            Token::String(text) if out.is_open(Style::Code) => out.push(&String::from_utf8_lossy(&text)),
            Token::String(text) => push_collapsed(&String::from_utf8_lossy(&text), out),
            _ => {}
        }
    }
}

fn end_block(name: &[u8], in_cell: bool, out: &mut Writer) {
    let block = listed(BLOCKS, name) || name == b"pre" || style(name) == Some(Style::Heading);
    if block && !in_cell && !out.source.text.ends_with("• ") {
        out.end_paragraph();
    }
}

/// White space collapses to one space, and to none between Chinese characters.
fn push_collapsed(text: &str, out: &mut Writer) {
    for (at, word) in text.split(|c: char| c.is_ascii_whitespace()).enumerate() {
        if at > 0 && out.source.text.ends_with(|c: char| c.is_ascii_graphic()) {
            out.push(" ");
        }
        out.push(word);
    }
}
