//! HTML, XHTML and saved web archives.

mod body;
mod furniture;
mod looks;
mod mathml;

use std::borrow::Cow;

use ego_tree::NodeId;
use mail_parser::MessageParser;
use rustc_hash::FxHashSet;
use scraper::{ElementRef, Html};

pub(super) use looks::Looks;

use super::writer::Writer;
use super::{InputError, Source, decode};
use crate::text::layout::Kind;

/// How far into a file its format and encoding are declared.
const HEAD_BYTES: usize = 4096;
const VOID: &[&str] = &["br", "hr", "img", "meta", "link", "input", "col", "area", "source", "wbr"];

fn head(bytes: &[u8]) -> String {
    String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD_BYTES)])
        .trim_start_matches('\u{feff}')
        .trim_start()
        .to_ascii_lowercase()
}

pub(super) fn is_page(text: &str) -> bool {
    let head = head(text.as_bytes());
    head.starts_with('<') && ["<!doctype html", "<html", "<head", "<body", "</p>"].iter().any(|tag| head.contains(tag))
}

pub(super) fn is_web_archive(bytes: &[u8]) -> bool {
    let head = head(bytes);
    let mut headers = head.lines().take_while(|line| !line.is_empty());
    headers.any(|line| line.starts_with("mime-version:"))
}

/// The `charset` of a page's `<meta>`, or the `encoding` of its XML declaration.
pub(super) fn declared_encoding(bytes: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    let head = head(bytes);
    let label = head
        .strip_prefix('<')?
        .split_once(if head.starts_with("<?xml") && head.contains("encoding=") { "encoding=" } else { "charset=" })?
        .1
        .split(['"', '\'', '>', ' ', '/'])
        .find(|part| !part.is_empty())?;
    encoding_rs::Encoding::for_label(label.as_bytes())
}

/// The page that a web archive or a Word file holds.
pub(super) fn embedded(bytes: &[u8]) -> Result<String, InputError> {
    if infer::archive::is_zip(bytes) || infer::archive::is_rtf(bytes) {
        return Err(InputError::Embedded);
    } else if !is_web_archive(bytes) {
        return decode(bytes);
    }
    let message = MessageParser::default().parse(bytes);
    let part = message.as_ref().and_then(|message| message.parts.iter().find(|part| part.is_text_html()));
    let (Some(part), Some(message)) = (part, &message) else { return Err(InputError::damaged("it holds no page")) };
    // Browsers name the encoding in the page and not in the part's header, so the part is taken as bytes.
    let raw = &message.raw_message[part.offset_body as usize..part.offset_end as usize];
    let unpacked = match part.encoding {
        mail_parser::Encoding::QuotedPrintable => mail_parser::decoders::quoted_printable::quoted_printable_decode(raw),
        mail_parser::Encoding::Base64 => mail_parser::decoders::base64::base64_decode(raw),
        mail_parser::Encoding::None => Some(raw.to_vec()),
    };
    decode(unpacked.as_deref().unwrap_or(part.contents()))
}

pub(super) fn read(html: &str) -> Source {
    let mut out = Writer::default();
    write_page(html, &mut out);
    out.finish()
}

/// `looks` are those of the style sheets that are not in the page.
fn write(
    html: &str,
    path: &str,
    mut looks: Cow<Looks>,
    furniture: fn(ElementRef, &furniture::Sizes) -> FxHashSet<NodeId>,
    out: &mut Writer,
) {
    let page = Html::parse_document(&with_end_tags(html));
    let root = page.root_element();
    for sheet in root.descendent_elements().filter(|element| element.value().name() == "style") {
        looks.to_mut().add(&sheet.text().collect::<String>());
    }
    let sizes = furniture::sizes(root);
    let (furniture, holders) = (furniture(root, &sizes), furniture::holders(root, &sizes));
    body::write(root, &body::Setting { looks: &looks, furniture, holders, path }, out);
    out.begin(Kind::Paragraph);
}

/// A whole page, less its menus and other furniture.
pub(super) fn write_page(html: &str, out: &mut Writer) {
    write(html, "", Cow::default(), furniture::of_site, out);
}

pub(super) fn write_chapter(html: &str, path: &str, looks: &Looks, out: &mut Writer) {
    write(html, path, Cow::Borrowed(looks), furniture::of_book, out);
}

/// A piece of HTML inside another format.
pub(super) fn write_fragment(html: &str, out: &mut Writer) {
    let setting = body::Setting {
        looks: &Looks::default(),
        furniture: FxHashSet::default(),
        holders: FxHashSet::default(),
        path: "",
    };
    body::write(Html::parse_fragment(html).root_element(), &setting, out);
}

/// XHTML may write `<script/>`, which an HTML parser takes for the start of a script that never ends.
fn with_end_tags(html: &str) -> Cow<'_, str> {
    let head = head(html.as_bytes());
    if !head.starts_with("<?xml") && !head.contains("1999/xhtml") && !html.contains(":math") {
        return html.into();
    }
    let mut closed = String::new();
    for piece in html.split_inclusive("/>") {
        let tag = piece.strip_suffix("/>").and_then(|open| open.rsplit_once('<')).filter(|(_, tag)| !tag.contains('>'));
        match tag.and_then(|(_, tag)| tag.split_whitespace().next()).filter(|name| !VOID.contains(name)) {
            Some(name) => closed.extend([&piece[..piece.len() - 2], "></", name, ">"]),
            None => closed.push_str(piece),
        }
    }
    closed.into()
}
