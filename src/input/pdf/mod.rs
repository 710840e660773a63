//! PDF. The interpreter draws glyphs; lines and paragraphs are rebuilt from where they land.

mod lines;
mod paragraphs;

use hayro_interpret::hayro_syntax::{DecryptionError, LoadPdfError, Pdf};
use hayro_interpret::kurbo::{Affine, Rect};
use hayro_interpret::{Context, InterpreterCache, InterpreterSettings, interpret_page};

use super::{InputError, MAX_TEXT_BYTES, Source};

/// Pages of pictures with fewer characters each than this hold only stamps and page numbers.
const FEWEST_CHARACTERS: usize = 20;

pub fn read(name: &str, bytes: Vec<u8>) -> Result<Source, InputError> {
    let pdf = Pdf::new(bytes).map_err(|error| match error {
        LoadPdfError::Decryption(DecryptionError::PasswordProtected | DecryptionError::UnsupportedAlgorithm) => {
            InputError::Encrypted
        }
        error => InputError::Damaged(error.to_string()),
    })?;
    let (cache, mut pages) = (InterpreterCache::new(), Vec::new());
    let mut collector = lines::Collector::default();
    for page in pdf.pages().iter() {
        let (width, height) = page.render_dimensions();
        let area = Rect::new(0.0, 0.0, width.into(), height.into());
        let upright = Affine::new(page.initial_transform(true).as_coeffs());
        let mut context = Context::new(upright, area, &cache, pdf.xref(), InterpreterSettings::default());
        interpret_page(page, &mut context, &mut collector);
        pages.push(collector.end_page());
        if collector.mapped > MAX_TEXT_BYTES {
            return Err(InputError::TooMuchText);
        }
    }
    if collector.unmapped > collector.mapped {
        return Err(InputError::UnmappedFonts);
    }
    if collector.pictures > 0 && collector.mapped < FEWEST_CHARACTERS * pages.len() {
        return Err(InputError::Scanned);
    }
    Source { name: name.to_owned(), ..paragraphs::assemble(pages) }.checked()
}
