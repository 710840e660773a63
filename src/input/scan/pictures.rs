//! Decodes, turns and cuts pictures.

use std::io::Cursor;

use hayro_interpret::kurbo::{Affine, Point};
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, GrayImage, ImageDecoder, ImageReader, Luma, imageops};

use super::MAX_PIXELS;
use crate::input::InputError;

pub type Picture = GrayImage;

/// A larger picture is reduced to so many pixels, which is a page of A4 at 300 dpi.
const WORKING_PIXELS: f64 = 9e6;
const JPEG_QUALITY: u8 = 45;
const WHITE: u8 = 255;

/// A JPEG, PNG or WebP file, the way up that its camera says.
pub fn upright(file: &[u8]) -> Result<DynamicImage, InputError> {
    let reader = ImageReader::new(Cursor::new(file)).with_guessed_format().map_err(InputError::damaged)?;
    if reader.format().is_none_or(|format| !format.reading_enabled()) {
        return Err(InputError::OtherPicture);
    }
    let mut decoder = reader.into_decoder().map_err(InputError::damaged)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS as u64 {
        return Err(InputError::PictureTooLarge);
    }
    let orientation = decoder.orientation().map_err(InputError::damaged)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(InputError::damaged)?;
    picture.apply_orientation(orientation);
    Ok(picture)
}

/// The same in grey, at a size to be read. What is transparent is white.
pub fn decode(file: &[u8]) -> Result<Picture, InputError> {
    let grey = upright(file)?.into_luma_alpha8();
    let (width, height) = grey.dimensions();
    let on_white = |x, y| {
        let [brightness, opacity] = grey.get_pixel(x, y).0.map(u16::from);
        Luma([WHITE - ((255 - brightness) * opacity / 255) as u8])
    };
    let pixels = f64::from(width) * f64::from(height);
    Ok(scaled(Picture::from_fn(width, height, on_white), (WORKING_PIXELS / pixels).sqrt()))
}

/// It is never enlarged.
fn scaled(picture: Picture, scale: f64) -> Picture {
    let [width, height] = [picture.width(), picture.height()].map(|side| (f64::from(side) * scale).max(1.0) as u32);
    if scale < 1.0 { resized(&picture, width, height) } else { picture }
}

pub(super) fn resized(picture: &Picture, width: u32, height: u32) -> Picture {
    imageops::resize(picture, width, height, imageops::FilterType::Triangle)
}

/// Between the four nearest pixels. Outside the picture it is as its edge is.
fn brightness(picture: &Picture, Point { x, y }: Point) -> f64 {
    let (last_column, last_row) = (picture.width() - 1, picture.height() - 1);
    let (x, y) = ((x - 0.5).clamp(0.0, last_column.into()), (y - 0.5).clamp(0.0, last_row.into()));
    let (left, top) = (x as u32, y as u32);
    let at = |column: u32, row: u32| f64::from(picture.get_pixel(column.min(last_column), row.min(last_row)).0[0]);
    let across = |row: u32| at(left, row) + (x - f64::from(left)) * (at(left + 1, row) - at(left, row));
    across(top) + (y - f64::from(top)) * (across(top + 1) - across(top))
}

/// A new picture, whose places `to_old` takes to those of the old one.
pub(super) fn warped(old: &Picture, to_old: Affine, width: u32, height: u32) -> Picture {
    // Where it shrinks, a pixel is the mean of two places, so that thin strokes are not lost.
    let offsets: &[f64] = if to_old.determinant().abs() > 2.0 { &[0.25, 0.75] } else { &[0.5] };
    Picture::from_fn(width, height, |x, y| {
        let place = |offset: &f64| to_old * Point::new(f64::from(x) + offset, f64::from(y) + offset);
        let sum: f64 = offsets.iter().map(|offset| brightness(old, place(offset))).sum();
        Luma([(sum / offsets.len() as f64 + 0.5) as u8])
    })
}

pub(super) fn jpeg(picture: &Picture) -> Vec<u8> {
    let mut file = Vec::new();
    let written = JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY).encode_image(picture);
    written.expect("a page's picture is within JPEG's limits, and is written to memory");
    file
}
