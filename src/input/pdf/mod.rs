//! PDF. The interpreter draws glyphs, and lines, tables, columns and paragraphs are rebuilt from where they land.

mod bookmarks;
mod fonts;
mod furniture;
mod glyphs;
mod lines;
mod order;
mod paragraphs;
mod tables;
mod unpacking;

use hayro_interpret::hayro_syntax::{DecryptionError, LoadPdfError, Pdf};
use hayro_interpret::kurbo::{Affine, Rect};
use hayro_interpret::{Context, InterpreterCache, InterpreterSettings, interpret_page};

use super::{InputError, MAX_TEXT_BYTES, Pages, Source, Warning, contents};
use lines::Line;

/// A page under a picture with fewer characters than this holds only stamps and its number.
const FEWEST_CHARACTERS: usize = 20;
/// A whole file says that it ends within so many bytes of its end.
const TRAILER_BYTES: usize = 4096;

struct Page {
    lines: Vec<Line>,
    /// Wider than it is high. No sentence runs from one slide to the next.
    is_slide: bool,
}

pub fn read(name: &str, bytes: Vec<u8>) -> Result<Source, InputError> {
    unpacking::check(&bytes)?;
    let is_whole = bytes.trim_ascii_end().windows(5).rev().take(TRAILER_BYTES).any(|end| end == b"%%EOF");
    let pdf = Pdf::new(bytes).map_err(|error| match error {
        LoadPdfError::Decryption(DecryptionError::PasswordProtected | DecryptionError::UnsupportedAlgorithm) => {
            InputError::Encrypted
        }
        _ if !is_whole => InputError::damaged("it is cut short"),
        error => InputError::damaged(error),
    })?;
    let cache = InterpreterCache::new();
    let (mut pages, mut scanned, mut garbled, mut characters) = (Vec::new(), Vec::new(), Vec::new(), 0);
    for (number, page) in (1..).zip(pdf.pages().iter()) {
        let (width, height) = page.render_dimensions();
        let area = Rect::new(0.0, 0.0, width.into(), height.into());
        let upright = Affine::new(page.initial_transform(true).as_coeffs());
        let mut drawn = glyphs::Drawn::on(area);
        interpret_page(
            page,
            &mut Context::new(upright, area, &cache, pdf.xref(), InterpreterSettings::default()),
            &mut drawn,
        );
        characters += drawn.glyphs.len();
        if characters > MAX_TEXT_BYTES || drawn.is_full() {
            return Err(InputError::TooMuchText);
        }
        if fonts::repair(&mut drawn) {
            garbled.push(number);
        } else if drawn.is_picture() && drawn.glyphs.len() < FEWEST_CHARACTERS {
            scanned.push(number);
        }
        pages.push(Page { lines: lines::of(drawn), is_slide: width > height });
    }
    let has_text = |page: &Page| !page.lines.is_empty();
    match (scanned.len(), garbled.len()) {
        (_, 1..) if !pages.iter().any(has_text) => return Err(InputError::UnmappedFonts),
        (1.., _) if characters < FEWEST_CHARACTERS * scanned.len() => return Err(InputError::Scanned),
        _ if !is_whole && !pages.iter().any(has_text) => return Err(InputError::damaged("it is cut short")),
        _ => {}
    }
    let last_read = pages.iter().rposition(has_text).map_or(0, |page| page as u32 + 1);
    let warnings = [
        (!scanned.is_empty()).then_some(Warning::Scanned(Pages(scanned))),
        (!garbled.is_empty()).then_some(Warning::Garbled(Pages(garbled))),
        (!is_whole).then_some(Warning::Truncated(last_read)),
    ];
    furniture::remove(&mut pages);
    for page in &mut pages {
        page.lines = order::reading_order(std::mem::take(&mut page.lines));
    }
    let source = paragraphs::assemble(&pages);
    let contents = contents::headings(bookmarks::read(&pdf), &source.text, &source.pages);
    Source { name: name.to_owned(), warnings: warnings.into_iter().flatten().collect(), contents, ..source }.checked()
}

fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}
