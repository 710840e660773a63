//! The builder's inputs: MediaWiki's XML export, WikiExtractor's JSON lines, and word2vec's text format.

use std::io::BufRead;

use quick_xml::events::Event;
use serde::Deserialize;

use super::wikitext::Article;
use crate::wiki::Record;

#[derive(Debug, thiserror::Error)]
#[error("{place}: {problem}")]
pub struct SourceError {
    pub place: String,
    pub problem: String,
}

fn at_line(line: usize, problem: impl ToString) -> SourceError {
    SourceError { place: format!("line {line}"), problem: problem.to_string() }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    pub title: String,
    pub body: Body,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Body {
    Wikitext(String),
    /// WikiExtractor's, with `<a href>` links if it was asked for them.
    Extracted(String),
    Redirect(String),
}

impl Page {
    /// `None` for a redirect.
    pub fn article(&self) -> Option<Article> {
        match &self.body {
            Body::Wikitext(text) => Some(Article::from_wikitext(&self.title, text)),
            Body::Extracted(text) => Some(Article::from_extracted(text)),
            Body::Redirect(_) => None,
        }
    }
}

/// Hands each page of the article namespace to `take`, until that says to stop. The first byte tells the format.
pub fn read_pages(mut input: impl BufRead, take: impl FnMut(Page) -> bool) -> Result<(), SourceError> {
    let start = input.fill_buf().map_err(|error| at_line(1, error))?;
    match start.iter().find(|byte| byte.is_ascii_graphic()) {
        Some(b'<') => read_export(input, take),
        Some(b'{') => read_json_lines(input, take),
        _ => Err(at_line(1, "this is neither a MediaWiki XML export nor JSON lines")),
    }
}

fn read_json_lines(input: impl BufRead, mut take: impl FnMut(Page) -> bool) -> Result<(), SourceError> {
    #[derive(Deserialize)]
    struct Line {
        title: String,
        text: String,
    }
    for (number, line) in (1..).zip(input.lines()) {
        let line = line.map_err(|error| at_line(number, error))?;
        let line = line.trim_start_matches('\u{feff}').trim();
        if line.is_empty() {
            continue;
        }
        let Line { title, text } = serde_json::from_str(line).map_err(|error| at_line(number, error))?;
        if !take(Page { title, body: Body::Extracted(text) }) {
            break;
        }
    }
    Ok(())
}

fn read_export(input: impl BufRead, mut take: impl FnMut(Page) -> bool) -> Result<(), SourceError> {
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(input), Vec::new());
    reader.config_mut().expand_empty_elements = true;
    let [mut content, mut title, mut namespace, mut text] = [const { String::new() }; 4];
    let mut redirect = None;
    loop {
        buffer.clear();
        let event = reader.read_event_into(&mut buffer);
        let error = |problem: &dyn std::fmt::Display| SourceError {
            place: format!("byte {} of the XML, at or after the page “{title}”", reader.buffer_position()),
            problem: problem.to_string(),
        };
        match event.map_err(|problem| error(&problem))? {
            Event::Start(element) => {
                content.clear();
                if element.local_name().as_ref() == "redirect" {
                    let target = element.try_get_attribute("title").ok().flatten();
                    redirect = Some(
                        target
                            .and_then(|t| Some(quick_xml::escape::unescape(&t.value).ok()?.into_owned()))
                            .unwrap_or_default(),
                    );
                }
            }
            Event::Text(part) => content.push_str(&part.xml10_content()),
            Event::CData(part) => content.push_str(&part.xml10_content()),
            Event::GeneralRef(name) => {
                let entity = format!("&{};", name.xml10_content());
                content.push_str(&quick_xml::escape::unescape(&entity).map_err(|problem| error(&problem))?);
            }
            Event::End(element) => match element.local_name().as_ref() {
                "title" => title.clone_from(&content),
                "ns" => namespace.clone_from(&content),
                // With several revisions, the last is the current one.
                "text" => text = std::mem::take(&mut content),
                "page" => {
                    let body = redirect.take().map_or(Body::Wikitext(std::mem::take(&mut text)), Body::Redirect);
                    if namespace == "0" && !take(Page { title: title.clone(), body }) {
                        return Ok(());
                    }
                }
                "mediawiki" => return Ok(()),
                _ => {}
            },
            Event::Eof => return Err(error(&"the dump ends before </mediawiki>, so it is cut short")),
            _ => {}
        }
    }
}

/// A word and its numbers a line, after an optional line of counts. The vectors come back quantised.
pub fn read_vectors(input: impl BufRead) -> Result<Vec<(String, Vec<u8>)>, SourceError> {
    let (mut vectors, mut width) = (Vec::new(), None);
    for (number, line) in (1..).zip(input.lines()) {
        let line = line.map_err(|error| at_line(number, error))?;
        let mut fields = line.trim_start_matches('\u{feff}').split_ascii_whitespace();
        let Some(word) = fields.next() else { continue };
        let values: Vec<f32> =
            fields.map(str::parse).collect::<Result<_, _>>().map_err(|error| at_line(number, error))?;
        if number == 1 && values.len() == 1 {
            continue;
        }
        let wanted = *width.get_or_insert(values.len());
        if values.len() != wanted || wanted == 0 {
            return Err(at_line(
                number,
                format!("{} numbers follow the word, where {} should", values.len(), wanted.max(2)),
            ));
        }
        vectors.push((super::key(word), Record::quantise(&values)));
    }
    Ok(vectors)
}
