//! PDF. The interpreter draws glyphs, and lines, tables, columns and paragraphs are rebuilt from where they land.

mod bookmarks;
mod damage;
mod figures;
mod fonts;
mod furniture;
mod glyphs;
mod ink;
mod labelled;
mod lines;
mod order;
mod paragraphs;
mod pictured;
mod recognised;
mod tables;
mod unpacking;

use hayro_interpret::hayro_syntax::{DecryptionError, LoadPdfError, Pdf};
use hayro_interpret::kurbo::{Affine, Rect};
use hayro_interpret::{Context, InterpreterCache, InterpreterSettings, interpret_page};

use super::scan::{self, Picture, RecognisedPages};
use super::{InputError, MAX_TEXT_BYTES, Pages, Source, Warning, contents};
use lines::Line;

/// A whole file says that it ends within so many bytes of its end.
const TRAILER_BYTES: usize = 4096;
/// In points, on a page that was typeset.
const DRIFT: f64 = 3.0;

#[derive(Default)]
struct Page {
    lines: Vec<Line>,
    /// No sentence runs from one slide to the next.
    is_slide: bool,
    /// How far a running head may be from its height on other pages, in points.
    drift: f64,
}

/// The pages with their own text, and the numbers of those that lack some.
#[derive(Default)]
struct Drawing {
    pages: Vec<Page>,
    scanned: Vec<u32>,
    garbled: Vec<u32>,
    damaged: Vec<u32>,
    figures: Vec<figures::Found>,
}

pub struct File {
    pdf: Pdf,
    is_cut_short: bool,
}

pub fn read(name: &str, bytes: Vec<u8>) -> Result<Source, InputError> {
    File::open(bytes)?.source(name, &RecognisedPages::new())
}

/// The text of `count` pictures, of which these have been read.
pub fn of_pictures(name: &str, count: u32, recognised: &RecognisedPages) -> Result<Source, InputError> {
    let page = |number| recognised.get(&number).map(|page| recognised::page(page, None)).unwrap_or_default();
    let unread = (1..=count).filter(|number| !recognised.contains_key(number)).collect();
    let source = set((1..=count).map(page).collect(), recognised, vec![(Warning::Scanned, unread)]);
    match source.text.is_empty() {
        true => Err(InputError::NothingRecognised),
        false => Source { name: name.to_owned(), ..source }.checked(),
    }
}

/// A kind of warning, and the pages that it holds for.
type Trouble = (fn(Pages) -> Warning, Vec<u32>);

fn set(mut pages: Vec<Page>, recognised: &RecognisedPages, mut troubles: Vec<Trouble>) -> Source {
    furniture::remove(&mut pages);
    for page in &mut pages {
        page.lines = order::reading_order(std::mem::take(&mut page.lines));
    }
    let source = paragraphs::assemble(&pages);
    troubles.push((Warning::Recognised, recognised.keys().copied().collect()));
    let warnings = troubles.into_iter().filter(|(_, pages)| !pages.is_empty()).map(|(warn, pages)| warn(Pages(pages)));
    Source { warnings: warnings.collect(), strips: scan::strips::find(&source, recognised), ..source }
}

impl File {
    pub fn open(bytes: Vec<u8>) -> Result<Self, InputError> {
        unpacking::check(&bytes)?;
        let is_cut_short = !bytes.trim_ascii_end().windows(5).rev().take(TRAILER_BYTES).any(|end| end == b"%%EOF");
        let pdf = Pdf::new(bytes).map_err(|error| match error {
            LoadPdfError::Decryption(DecryptionError::PasswordProtected | DecryptionError::UnsupportedAlgorithm) => {
                InputError::Encrypted
            }
            _ if is_cut_short => InputError::damaged("it is cut short"),
            error => InputError::damaged(error),
        })?;
        Ok(Self { pdf, is_cut_short })
    }

    fn draw(&self) -> Result<Drawing, InputError> {
        let (cache, mut drawing, mut signs, mut characters) =
            (InterpreterCache::new(), Drawing::default(), Vec::new(), 0);
        for (number, page) in (1..).zip(self.pdf.pages().iter()) {
            let (width, height) = page.render_dimensions();
            let area = Rect::new(0.0, 0.0, width.into(), height.into());
            let upright = Affine::new(page.initial_transform(true).as_coeffs());
            let mut drawn = glyphs::Drawn::on(area);
            let mut context = Context::new(upright, area, &cache, self.pdf.xref(), InterpreterSettings::default());
            interpret_page(page, &mut context, &mut drawn);
            characters += drawn.glyphs.len();
            if characters > MAX_TEXT_BYTES || drawn.is_full() {
                return Err(InputError::TooMuchText);
            }
            drawing.garbled.extend(fonts::repair(&mut drawn).then_some(number));
            drawing.damaged.extend((!damage::is_whole(page)).then_some(number));
            signs.push(pictured::Signs::of(&drawn));
            let ink = std::mem::take(&mut drawn.ink);
            let lines = lines::of(drawn);
            drawing.figures.extend(figures::on_page(number, &lines, &ink));
            drawing.pages.push(Page { lines, is_slide: width > height, drift: DRIFT });
        }
        drawing.scanned = pictured::scanned_pages(&signs);
        drawing.scanned.retain(|number| drawing.garbled.binary_search(number).is_err());
        Ok(drawing)
    }

    /// The numbers of the pages whose text is only in their pictures.
    pub fn unread_pages(&self) -> Result<Vec<u32>, InputError> {
        let Drawing { pages, mut scanned, garbled, .. } = self.draw()?;
        scanned.extend(garbled.into_iter().filter(|&number| pages[number as usize - 1].lines.is_empty()));
        scanned.sort_unstable();
        Ok(scanned)
    }

    /// Of the page with this number, from 1.
    pub fn picture(&self, number: u32) -> Result<Picture, InputError> {
        let page = self.pdf.pages().get((number as usize).wrapping_sub(1));
        page.and_then(pictured::picture).ok_or_else(|| InputError::damaged(format!("page {number} cannot be drawn")))
    }

    /// A part of a page in colour, and how many of its pixels make one of CSS.
    pub(super) fn area(&self, number: u32, area: [u16; 4]) -> Option<(image::RgbaImage, f32)> {
        pictured::area(self.pdf.pages().get((number as usize).wrapping_sub(1))?, area)
    }

    /// With the `recognised` pages in place of their pictures.
    pub fn source(&self, name: &str, recognised: &RecognisedPages) -> Result<Source, InputError> {
        let Drawing { mut pages, mut scanned, mut garbled, damaged, mut figures } = self.draw()?;
        figures.retain(|figure| !recognised.contains_key(&figure.page));
        for ((number, page), drawn) in (1..).zip(&mut pages).zip(self.pdf.pages().iter()) {
            if let Some(read) = recognised.get(&number) {
                let (width, height) = drawn.render_dimensions();
                *page = recognised::page(read, Some(width.max(height).into()));
            }
        }
        for unread in [&mut scanned, &mut garbled] {
            unread.retain(|number| !recognised.contains_key(number));
        }
        let has_text =
            |&number: &u32| !pages[number as usize - 1].lines.is_empty() && scanned.binary_search(&number).is_err();
        let Some(last_read) = (1..=pages.len() as u32).rfind(has_text) else {
            return Err(match () {
                _ if !recognised.is_empty() => InputError::NothingRecognised,
                _ if !garbled.is_empty() => InputError::UnmappedFonts,
                _ if !scanned.is_empty() => InputError::Scanned,
                _ if self.is_cut_short => InputError::damaged("it is cut short"),
                _ if !damaged.is_empty() => InputError::damaged("its pages cannot be unpacked"),
                _ => InputError::Empty,
            });
        };
        let mut source = set(pages, recognised, vec![(Warning::Scanned, scanned), (Warning::Garbled, garbled)]);
        source.layout.figures = figures::placed(&figures, &source);
        if self.is_cut_short {
            source.warnings.push(Warning::Truncated(last_read));
        } else if damage::lacks_pages(&self.pdf) {
            source.warnings.push(Warning::Damaged(Pages(Vec::new())));
        } else if !damaged.is_empty() {
            source.warnings.push(Warning::Damaged(Pages(damaged)));
        }
        let contents = contents::headings(bookmarks::read(&self.pdf), &source.text, &source.pages);
        Source { name: name.to_owned(), contents, ..source }.checked()
    }
}

pub(super) fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}
