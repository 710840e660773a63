//! Finds the lines of text in a picture. The network marks the core of each, which is then widened to the whole line.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use hayro_interpret::kurbo::{Point, Vec2};
use rten_imageproc::{RetrievalMode, find_contours};
use rten_tensor::NdTensorView;

use super::network::{ModelError, Network, failed};
use super::pictures::{Picture, resized};

pub(super) const SCALING: [(f32, f32); 3] = [(0.485, 0.229), (0.456, 0.224), (0.406, 0.225)];
/// The network sees the picture's shorter side within these sizes, at so many pixels in all, in whole tiles.
const SHORTER_SIDE: (f64, f64) = (480.0, 1024.0);
const MOST_PIXELS: f64 = 4e6;
const TILE: f64 = 32.0;
/// A pixel is in a core from the first chance, and a core is a line if its mean chance reaches the second.
const IN_CORE: f32 = 0.2;
const SURE_CORE: f32 = 0.45;
/// A core grows on every side by this many times its area over its perimeter.
const GROWTH: f64 = 1.5;
const MOST_LINES: usize = 3000;
/// A line that is so many times as long as it is thick shows which way it runs.
const LONG: f64 = 2.5;

/// A line of text, in pixels of the picture.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub centre: Point,
    /// Of its length, clockwise from the right, in radians.
    pub angle: f64,
    pub length: f64,
    pub thickness: f64,
}

impl Found {
    pub fn is_long(&self) -> bool {
        self.length > LONG * self.thickness
    }

    /// How far it is from running along `angle`, either way: up to a quarter turn.
    pub fn bend_from(&self, angle: f64) -> f64 {
        (self.angle - angle + FRAC_PI_2).rem_euclid(PI) - FRAC_PI_2
    }

    pub fn is_across(&self, angle: f64) -> bool {
        self.is_long() && self.bend_from(angle).abs() > FRAC_PI_4
    }

    /// As it is read on a page whose lines run along `angle`. A long line keeps its own slant.
    pub fn along(self, angle: f64) -> Self {
        let bend = self.bend_from(angle);
        if self.is_across(angle) {
            Self { angle: angle + bend.rem_euclid(PI), ..self }
        } else if self.is_long() {
            Self { angle: angle + bend, ..self }
        } else if bend.abs() > FRAC_PI_4 {
            Self { angle, length: self.thickness, thickness: self.length, ..self }
        } else {
            Self { angle, ..self }
        }
    }
}

/// The smallest rectangle around some points that has this angle.
fn around(points: &[Vec2], angle: f64) -> Found {
    let axes = [Vec2::from_angle(angle), Vec2::from_angle(angle + FRAC_PI_2)];
    let [along, across] = axes.map(|axis| {
        let places = points.iter().map(|point| point.dot(axis));
        (places.clone().fold(f64::MAX, f64::min), places.fold(f64::MIN, f64::max))
    });
    let centre = (axes[0] * along.0.midpoint(along.1) + axes[1] * across.0.midpoint(across.1)).to_point();
    // The points are the middles of pixels.
    Found { centre, angle, length: along.1 - along.0 + 1.0, thickness: across.1 - across.0 + 1.0 }
}

/// It lies the way that its outline spreads most, if it is long enough to tell.
fn core(outline: &[rten_imageproc::Point]) -> Found {
    let points: Vec<Vec2> = outline.iter().map(|it| Vec2::new(f64::from(it.x) + 0.5, f64::from(it.y) + 0.5)).collect();
    let mean = points.iter().copied().sum::<Vec2>() / points.len() as f64;
    let doubled = |offset: Vec2| Vec2::new(offset.x * offset.x - offset.y * offset.y, 2.0 * offset.x * offset.y);
    let spread: Vec2 = points.iter().map(|&point| doubled(point - mean)).sum();
    Some(around(&points, spread.atan2() / 2.0)).filter(Found::is_long).unwrap_or_else(|| around(&points, 0.0))
}

/// The mean chance along the middle of a core.
fn sureness(core: &Found, chances: &[f32], width: usize) -> f32 {
    let place = |step: usize| core.centre + Vec2::from_angle(core.angle) * (step as f64 - core.length / 2.0);
    let chance = |Point { x, y }| chances.get(y as usize * width + x as usize).copied().unwrap_or(0.0);
    (0..core.length as usize).map(place).map(chance).sum::<f32>() / core.length as f32
}

pub(super) fn lines(network: &Network, picture: &Picture) -> Result<Vec<Found>, ModelError> {
    let sides = [picture.width(), picture.height()].map(f64::from);
    let shorter = sides[0].min(sides[1]);
    let scale = (shorter.clamp(SHORTER_SIDE.0, SHORTER_SIDE.1) / shorter).min(2.0);
    let scale = scale.min((MOST_PIXELS / (sides[0] * sides[1])).sqrt());
    let [width, height] = sides.map(|side| (side * scale).max(1.0) as u32);
    // The rest of the last tiles is as the corner is, so that a line's slant and its characters keep their shapes.
    let [tiled_width, tiled_height] = [width, height].map(|side| ((f64::from(side) / TILE).ceil() * TILE) as u32);
    let mut seen =
        Picture::from_pixel(tiled_width, tiled_height, *picture.get_pixel(picture.width() - 1, picture.height() - 1));
    image::imageops::replace(&mut seen, &resized(picture, width, height), 0, 0);

    let ([.., rows, columns], chances) = network.run::<4>(&seen)?;
    let mask: Vec<bool> = chances.iter().map(|&chance| chance > IN_CORE).collect();
    let mask = NdTensorView::try_from_data([rows, columns], &mask[..]).map_err(failed)?;
    let outlines = find_contours(mask, RetrievalMode::External);
    let cores = outlines.iter().map(core);
    let grown = |core: Found| {
        let growth = GROWTH * core.length * core.thickness / (core.length + core.thickness);
        let [length, thickness] = [core.length, core.thickness].map(|side| (side + growth) / scale);
        Found { centre: (core.centre.to_vec2() / scale).to_point(), length, thickness, ..core }
    };
    let is_line = |core: &Found| core.thickness >= 3.0 && sureness(core, &chances, columns) >= SURE_CORE;
    Ok(cores.filter(is_line).take(MOST_LINES).map(grown).collect())
}
