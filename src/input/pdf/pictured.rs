//! Which pages are pictures of text, and the picture of a page or of a part of one.

use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::vello_cpu::{Pixmap, RasterizerSettings, RenderContext, Resources, TargetInit};
use hayro::{PixmapSettings, RenderCache, RenderSettings};
use hayro_interpret::InterpreterSettings;
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::kurbo::Affine;
use image::RgbaImage;
use rustc_hash::FxHashMap;

use super::glyphs::Drawn;
use crate::input::scan::Picture;

/// A page under a picture with fewer characters than the first holds only its number. A library's or a scanner's stamp
/// has fewer than the second, or, if it is on other pages too, than the third.
const FEWEST_CHARACTERS: usize = 20;
const LONGEST_STAMP: usize = 80;
const LONGEST_REPEATED_STAMP: usize = 400;
/// Of a page. A scan covers more than the second.
const LARGE_PICTURE: f64 = 1.0 / 3.0;
const WHOLE_PAGE: f64 = 0.85;
/// A page is drawn with so many pixels, which is A4 at 220 dpi.
const PIXELS: f32 = 4.7e6;
const LONGEST_SIDE: f32 = 16_000.0;
/// A figure is drawn with so many pixels to the point, or with fewer if its longer side would have more than these.
const FIGURE_SCALE: f32 = 2.6;
const LONGEST_FIGURE_SIDE: f32 = 1400.0;
/// A figure is shown with so many CSS pixels to the point, which makes its labels about as large as the page's text.
const SHOWN_SCALE: f32 = 1.6;

/// What tells whether a page is a scan.
pub(super) struct Signs {
    covered: f64,
    largest_picture: u128,
    characters: usize,
    /// Without numbers, which a stamp may change from page to page. Empty if it is long.
    words: String,
    is_wide: bool,
}

impl Signs {
    pub fn of(page: &Drawn) -> Self {
        let short = page.glyphs.iter().filter(|_| page.glyphs.len() < LONGEST_REPEATED_STAMP);
        Self {
            covered: page.pictured / page.area.area(),
            largest_picture: page.largest_picture.1,
            characters: page.glyphs.len(),
            words: short.flat_map(|glyph| glyph.text.chars()).filter(|c| c.is_alphabetic()).collect(),
            is_wide: page.area.width() > page.area.height(),
        }
    }
}

/// Their numbers, from 1.
pub(super) fn scanned_pages(pages: &[Signs]) -> Vec<u32> {
    let (mut first_seen, mut most_characters) =
        (FxHashMap::<&str, (u128, bool)>::default(), FxHashMap::<u128, usize>::default());
    for page in pages {
        let (picture, is_on_others) = first_seen.entry(&page.words).or_insert((page.largest_picture, false));
        *is_on_others |= *picture != page.largest_picture;
        let most = most_characters.entry(page.largest_picture).or_default();
        *most = page.characters.max(*most);
    }
    let is_scanned = |page: &Signs| {
        // Slides share a backdrop, and those with few words are no scans for that.
        let is_backdrop = most_characters[&page.largest_picture] > page.characters.max(FEWEST_CHARACTERS);
        let is_repeated = !page.words.is_empty() && first_seen[page.words.as_str()].1;
        let is_stamp = is_repeated || (page.characters < LONGEST_STAMP && !page.is_wide);
        let is_bare = page.covered > LARGE_PICTURE && page.characters < FEWEST_CHARACTERS;
        !is_backdrop && (is_bare || (page.covered > WHOLE_PAGE && is_stamp))
    };
    (1..).zip(pages).filter(|(_, page)| is_scanned(page)).map(|(number, _)| number).collect()
}

pub(super) fn picture(page: &Page<'_>) -> Option<Picture> {
    let (width, height) = page.render_dimensions();
    let scale = (PIXELS / (width * height)).sqrt().min(LONGEST_SIDE / width.max(height));
    let settings = RenderSettings { force_image_interpolation: true, ..RenderSettings::default() };
    let size = PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE };
    let drawn = hayro::render(page, &RenderCache::new(), &InterpreterSettings::default(), &settings, &size);
    let grey = drawn.data().iter().map(|it| ((3 * u16::from(it.r) + 6 * u16::from(it.g) + u16::from(it.b)) / 10) as u8);
    Picture::from_raw(drawn.width().into(), drawn.height().into(), grey.collect()).filter(|picture| !picture.is_empty())
}

/// With how many of its pixels make one of CSS.
pub(super) fn area(page: &Page<'_>, area: [u16; 4]) -> Option<(RgbaImage, f32)> {
    let [left, top, right, bottom] = area.map(f32::from);
    let scale = FIGURE_SCALE.min(LONGEST_FIGURE_SIDE / (right - left).max(bottom - top));
    let [width, height] = [right - left, bottom - top].map(|side| (side * scale).max(1.0) as u16);
    let upright = Affine::new(page.initial_transform(true).as_coeffs());
    let transform = upright.then_translate((-f64::from(left), -f64::from(top)).into()).then_scale(scale.into());
    let (mut context, mut drawn) = (RenderContext::new(width, height), Pixmap::new(width, height));
    let settings = RenderSettings { force_image_interpolation: true, ..RenderSettings::default() };
    hayro::render_into(page, &RenderCache::new(), &InterpreterSettings::default(), &settings, &mut context, transform);
    context.flush();
    let on_white = RasterizerSettings { target_init: TargetInit::Clear(WHITE), ..RasterizerSettings::default() };
    context.render_with(&mut drawn, &mut Resources::default(), on_white);
    let pixels = drawn.data().iter().flat_map(|it| [it.r, it.g, it.b, it.a]).collect();
    Some((RgbaImage::from_raw(width.into(), height.into(), pixels)?, scale / SHOWN_SCALE))
}
