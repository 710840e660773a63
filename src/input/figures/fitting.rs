//! Makes a picture small enough for a phone. It is written anew, so that it has neither what its author cropped away nor
//! what a camera noted.

use std::io::Cursor;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageFormat, Rgb, RgbImage};

use super::Picture;
use crate::input::scan::upright;

const LONGEST_SIDE: u32 = 1400;
const JPEG_QUALITY: u8 = 78;
/// In bytes. A drawing is sharper as a PNG file, and one that would be larger than this is a photograph.
const LARGEST_PNG: usize = 120_000;
/// In bytes, of a GIF or an SVG file, which is used as it is.
const LARGEST_UNCHANGED: usize = 2 << 20;

fn url(media_type: &str, file: &[u8]) -> String {
    format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(file))
}

fn on_white(picture: DynamicImage) -> RgbImage {
    let picture = picture.into_rgba8();
    RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let [red, green, blue, opacity] = picture.get_pixel(x, y).0.map(u16::from);
        Rgb([red, green, blue].map(|colour| (255 - (255 - colour) * opacity / 255) as u8))
    })
}

/// `density` is how many of its pixels make one of CSS.
pub(super) fn of_pixels(picture: DynamicImage, density: f32) -> Option<Picture> {
    let is_large = picture.width().max(picture.height()) > LONGEST_SIDE;
    let picture = on_white(if is_large { picture.thumbnail(LONGEST_SIDE, LONGEST_SIDE) } else { picture });
    let (mut png, mut jpeg) = (Vec::new(), Vec::new());
    picture.write_to(&mut Cursor::new(&mut png), ImageFormat::Png).ok()?;
    if png.len() > LARGEST_PNG {
        JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY).encode_image(&picture).ok()?;
    }
    let url = if (1..png.len()).contains(&jpeg.len()) { url("image/jpeg", &jpeg) } else { url("image/png", &png) };
    Some(Picture { url, size: Some([picture.width(), picture.height()].map(|side| (side as f32 / density) as u32)) })
}

/// `None` for a format that browsers do not show, such as Windows' metafiles.
pub(super) fn of_file(file: &[u8], crop: [u16; 4]) -> Option<Picture> {
    let is_svg = file.trim_ascii_start().starts_with(b"<") && file.windows(4).take(1000).any(|tag| tag == b"<svg");
    if is_svg || infer::image::is_gif(file) {
        let media_type = if is_svg { "image/svg+xml" } else { "image/gif" };
        let is_usable = file.len() <= LARGEST_UNCHANGED && crop == [0; 4];
        return is_usable.then(|| Picture { url: url(media_type, file), size: None });
    }
    let picture = upright(file).ok()?;
    let (width, height) = (picture.width(), picture.height());
    let cut = |edge: usize, side: u32| (u64::from(crop[edge]) * u64::from(side) / 1000) as u32;
    let (left, top) = (cut(0, width), cut(1, height));
    let [width, height] = [width.saturating_sub(left + cut(2, width)), height.saturating_sub(top + cut(3, height))];
    if width == 0 || height == 0 {
        return None;
    }
    of_pixels(picture.crop_imm(left, top, width, height), 1.0)
}
