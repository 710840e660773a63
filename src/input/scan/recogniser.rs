//! Reads a whole page, whichever way up it is.

use std::f64::consts::{FRAC_PI_2, PI};

use hayro_interpret::kurbo::{Affine, Rect};

use super::detection::{self, Found};
use super::network::{ModelError, Network};
use super::pictures::{Picture, jpeg, warped};
use super::recognition::{Character, LineReader, pitch};
use super::{Area, Models, PageId, RecognisedLine, RecognisedPage, rules};
use crate::input::pdf::median;

/// So many lines, of so many characters, are tried each way up, unless they read this well the first way.
const TRIED_LINES: usize = 3;
const TRIED_LENGTH: f64 = 12.0;
const PLAINLY_UPRIGHT: f32 = 0.97;
/// A line whose characters have a lower mean chance is a part of a figure. A character of a lower chance is doubtful.
const LEAST_LINE: f32 = 0.6;
const DOUBTFUL: f32 = 0.9;
/// The upright picture has so many pixels at most.
const KEPT_PIXELS: f64 = 2.2e6;
const LONGEST_SIDE: f64 = 30_000.0;
/// Type within this share of the page's usual size is of that size. A line's thickness tells less than its pitch.
const SAME_PITCH: f64 = 0.1;
const SAME_THICKNESS: f64 = 0.3;
/// The size of type for the thickness of its line, on a page that has no Chinese to tell by.
const SIZE_OF_THICKNESS: f64 = 0.75;

pub struct Recogniser {
    detector: Network,
    reader: LineReader,
}

fn mean_chance<'a>(characters: impl Iterator<Item = &'a Character> + Clone) -> f32 {
    characters.clone().map(|character| character.chance).sum::<f32>() / characters.count().max(1) as f32
}

/// The angle that most of the text runs along, or against: about level, or about upright.
fn axis(lines: &[Found]) -> f64 {
    let long = || lines.iter().filter(|line| line.is_long());
    let upright: f64 = long().map(|line| if line.is_across(0.0) { line.length } else { -line.length }).sum();
    let square = if upright > 0.0 { FRAC_PI_2 } else { 0.0 };
    let longest = long().filter(|line| !line.is_across(square)).map(|line| line.length).fold(0.0, f64::max);
    let telling = long().filter(|line| !line.is_across(square) && 2.0 * line.length > longest);
    square + median(telling.map(|line| line.bend_from(square))).unwrap_or(0.0)
}

/// The size of each line's type, in pixels of the picture.
fn sizes(lines: &[(Found, Vec<Character>)]) -> Vec<f64> {
    let pitches: Vec<Option<f64>> = lines.iter().map(|(_, characters)| pitch(characters)).collect();
    let ratios = lines.iter().zip(&pitches).filter_map(|((line, _), pitch)| Some((*pitch)? / line.thickness));
    let ratio = median(ratios).unwrap_or(SIZE_OF_THICKNESS);
    // A title may be spaced out.
    let measured =
        |((line, _), pitch): (&(Found, _), &Option<f64>)| match pitch.filter(|&it| it < 1.4 * ratio * line.thickness) {
            Some(pitch) => (pitch, SAME_PITCH),
            None => (ratio * line.thickness, SAME_THICKNESS),
        };
    let measured: Vec<(f64, f64)> = lines.iter().zip(&pitches).map(measured).collect();
    let by_character = lines.iter().zip(&measured).flat_map(|((_, characters), size)| vec![size.0; characters.len()]);
    let usual = median(by_character).unwrap_or(1.0);
    measured.into_iter().map(|(size, slack)| if (size / usual - 1.0).abs() < slack { usual } else { size }).collect()
}

/// What turns a picture so that its lines run to the right, and reduces it, with the size that it then has.
fn uprighting(picture: &Picture, angle: f64) -> (Affine, u16, u16) {
    let whole = Rect::new(0.0, 0.0, picture.width().into(), picture.height().into());
    let turned = Affine::rotate(-angle).transform_rect_bbox(whole);
    let scale = (KEPT_PIXELS / whole.area()).sqrt().min(LONGEST_SIDE / turned.size().max_side()).min(1.0);
    let [width, height] = [turned.width(), turned.height()].map(|side| (side * scale).max(1.0) as u16);
    (Affine::rotate(-angle).then_translate(-turned.origin().to_vec2()).then_scale(scale), width, height)
}

impl Recogniser {
    pub fn new(Models { detection, recognition, settings }: Models) -> Result<Self, ModelError> {
        let detector = Network::new(detection.into_vec(), detection::SCALING)?;
        Ok(Self { detector, reader: LineReader::new(recognition.into_vec(), &settings)? })
    }

    /// The angle that the lines are read along. Vertical Chinese reads as a page that lies on its side does.
    fn direction(&self, picture: &Picture, lines: &[Found]) -> Result<f64, ModelError> {
        let axis = axis(lines);
        let mut tried: Vec<Found> = lines.iter().copied().filter(|line| !line.is_across(axis)).collect();
        tried.sort_by(|a, b| b.length.total_cmp(&a.length));
        tried.truncate(TRIED_LINES);
        let read = |angle: f64| -> Result<Vec<Character>, ModelError> {
            let middle = |line: Found| Found { length: line.length.min(TRIED_LENGTH * line.thickness), ..line };
            let each = tried.iter().map(|line| self.reader.read(picture, &middle(line.along(angle))));
            Ok(each.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
        };
        let first = read(axis)?;
        if axis.abs() < 1.0 && mean_chance(first.iter()) >= PLAINLY_UPRIGHT {
            return Ok(axis);
        }
        let sure = |characters: &[Character]| characters.iter().map(|it| it.chance.powi(4)).sum::<f32>();
        Ok(if sure(&read(axis + PI)?) > sure(&first) { axis + PI } else { axis })
    }

    /// Its lines, and its upright picture as a JPEG file.
    pub fn read(&self, id: PageId, picture: &Picture) -> Result<(RecognisedPage, Vec<u8>), ModelError> {
        let found = detection::lines(&self.detector, picture)?;
        let (angle, mut read) = (self.direction(picture, &found)?, Vec::new());
        for line in found.into_iter().map(|line| line.along(angle)) {
            let characters = self.reader.read(picture, &line)?;
            if mean_chance(characters.iter().filter(|it| it.text != ' ')) >= LEAST_LINE {
                read.push((line, characters));
            }
        }
        let (to_upright, width, height) = uprighting(picture, angle);
        let scale = to_upright.determinant().sqrt();
        let recognised = |((line, characters), size): (&(Found, Vec<Character>), f64)| {
            let (is_turned, mut text, mut doubts) = (line.is_across(angle), String::new(), Vec::new());
            for character in characters {
                doubts.extend(
                    (character.chance < DOUBTFUL && character.text.is_alphanumeric()).then_some(text.len() as u32),
                );
                text.push(character.text);
            }
            let sides = if is_turned { (line.thickness, line.length) } else { (line.length, line.thickness) };
            let area = Rect::from_center_size(to_upright * line.centre, (scale * sides.0, scale * sides.1));
            let area = [area.x0, area.y0, area.x1, area.y1].map(|edge| edge.round() as u16);
            RecognisedLine { text: text.trim_end().to_owned(), area, size: (scale * size) as f32, is_turned, doubts }
        };
        let mut lines: Vec<RecognisedLine> = read.iter().zip(sizes(&read)).map(recognised).collect();
        let upright = warped(picture, to_upright.inverse(), width.into(), height.into());
        let areas: Vec<Area> = lines.iter().map(|line| line.area).collect();
        let size = median(lines.iter().map(|line| line.size.into()));
        let rules = size.map_or(Vec::new(), |size| rules::find(&upright, size as f32, &areas));
        super::margins::drop_numbers(&mut lines);
        Ok((RecognisedPage { id, width, height, lines, rules }, jpeg(&upright)))
    }
}
