//! Word documents (Office Open XML): the body and its notes, with tracked changes accepted.

use std::io::{BufReader, Cursor, Read};

use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashSet;
use zip::ZipArchive;
use zip::result::ZipError;

use super::writer::{Style, Writer};
use super::{InputError, MAX_TEXT_BYTES, MAX_UNPACKED_BYTES, Source};

const BODY: &str = "word/document.xml";
/// Elements whose text a reader does not see: old formatting, second copies of text boxes, moved text, ruby.
const HIDDEN: &[&str] = &["pPrChange", "rPrChange", "Fallback", "moveFrom", "rt"];

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

fn damaged(error: impl std::fmt::Display) -> InputError {
    InputError::Damaged(error.to_string())
}

pub(super) fn read(bytes: &[u8]) -> Result<Source, InputError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.index_for_name(BODY).is_none() {
        return Err(InputError::Binary);
    }
    let mut body = Body { heading_styles: heading_styles(&mut archive)?, ..Body::default() };
    body.out.start_page();
    for part in [BODY, "word/footnotes.xml", "word/endnotes.xml"] {
        each_event(&mut archive, part, |event| {
            body.take(event);
            if body.out.source.text.len() > MAX_TEXT_BYTES { Err(InputError::TooMuchText) } else { Ok(()) }
        })?;
    }
    // Only Word records where it broke the pages. Without that, a page number would be a guess.
    if !body.paginated {
        body.out.source.pages.clear();
    }
    Ok(body.out.source)
}

fn each_event(
    archive: &mut Archive,
    part: &str,
    mut take: impl FnMut(Event) -> Result<(), InputError>,
) -> Result<(), InputError> {
    let file = match archive.by_name(part) {
        Err(ZipError::FileNotFound) => return Ok(()),
        found => found.map_err(damaged)?,
    };
    let size = file.size();
    if size > MAX_UNPACKED_BYTES as u64 {
        return Err(InputError::UnpacksTooLarge);
    }
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(BufReader::new(file.take(size))), Vec::new());
    reader.config_mut().expand_empty_elements = true;
    loop {
        match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Eof => return Ok(()),
            event => take(event)?,
        }
        buffer.clear();
    }
}

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    let found = element.attributes().flatten().find(|attribute| attribute.key.local_name().as_ref() == name);
    found.map(|attribute| attribute.value.into_owned())
}

/// Chinese Word numbers its style ids, so headings are known by their styles' names.
fn heading_styles(archive: &mut Archive) -> Result<FxHashSet<String>, InputError> {
    let (mut styles, mut id) = (FxHashSet::default(), None);
    each_event(archive, "word/styles.xml", |event| {
        if let Event::Start(element) = event {
            let value = attribute(&element, "val").unwrap_or_default().to_lowercase();
            match element.local_name().as_ref() {
                "style" => id = attribute(&element, "styleId"),
                "name" if value.starts_with("heading") || value == "title" => styles.extend(id.take()),
                _ => {}
            }
        }
        Ok(())
    })?;
    Ok(styles)
}

#[derive(Default)]
struct Body {
    out: Writer,
    heading_styles: FxHashSet<String>,
    hidden: usize,
    cells: usize,
    in_run: bool,
    in_text: bool,
    bold: bool,
    paginated: bool,
}

impl Body {
    fn take(&mut self, event: Event) {
        match event {
            Event::Start(element) if HIDDEN.contains(&element.local_name().as_ref()) => self.hidden += 1,
            Event::End(element) if HIDDEN.contains(&element.local_name().as_ref()) => self.hidden -= 1,
            _ if self.hidden > 0 => {}
            Event::Start(element) => self.start(&element),
            Event::End(element) => self.end(element.local_name().as_ref()),
            Event::Text(text) => self.text(&text.xml10_content()),
            Event::GeneralRef(name) => match name.resolve_char_ref() {
                Ok(Some(c)) => self.text(c.encode_utf8(&mut [0; 4])),
                _ => self.text(quick_xml::escape::resolve_xml_entity(&name.xml10_content()).unwrap_or_default()),
            },
            _ => {}
        }
    }

    fn text(&mut self, text: &str) {
        match (self.in_text, self.bold) {
            (true, true) => self.out.styled(Style::Emphasis, text),
            (true, false) => self.out.push(text),
            _ => {}
        }
    }

    fn start(&mut self, element: &BytesStart) {
        let value = || attribute(element, "val").unwrap_or_default();
        match element.local_name().as_ref() {
            "r" => (self.in_run, self.bold) = (true, false),
            "t" => self.in_text = true,
            "b" | "i" if self.in_run => self.bold |= !matches!(value().as_str(), "0" | "false"),
            "tab" if self.in_run => self.out.push("\t"),
            "noBreakHyphen" => self.out.push("-"),
            "br" | "cr" => self.out.end_line(),
            "lastRenderedPageBreak" => {
                self.paginated = true;
                self.out.start_page();
            }
            "pStyle" if self.heading_styles.contains(&value()) => self.out.open(Style::Heading),
            "numId" if value() != "0" && !self.out.is_open(Style::Heading) => self.out.push("• "),
            "oMath" => self.out.open(Style::Code),
            "tc" => self.cells += 1,
            _ => {}
        }
    }

    fn end(&mut self, name: &str) {
        match name {
            "r" => self.in_run = false,
            "t" => self.in_text = false,
            "oMath" => self.out.close(Style::Code),
            "p" => {
                self.out.close(Style::Heading);
                if self.cells > 0 { self.out.push("\t") } else { self.out.end_paragraph() }
            }
            "tc" => self.cells -= 1,
            "tr" => self.out.end_line(),
            _ => {}
        }
    }
}
