//! Reads one line. The network gives the chance of each character at each step along it.

use hayro_interpret::kurbo::{Affine, Vec2};

use super::detection::Found;
use super::network::{ModelError, Network, failed};
use super::pictures::{Picture, warped};
use crate::input::pdf::median;
use crate::text::{is_han, is_wide};

const SCALING: [(f32, f32); 3] = [(0.5, 0.5); 3];
/// In pixels, as the network sees a line.
const HEIGHT: u32 = 48;
const WIDTHS: (f64, f64) = (16.0, 4800.0);
/// The first class says that no character starts at a step.
const BLANK: usize = 0;

pub(super) struct Character {
    pub text: char,
    pub chance: f32,
    /// How far along its line it stands, in pixels of the picture.
    place: f64,
}

pub(super) struct LineReader {
    network: Network,
    /// By class.
    alphabet: Vec<char>,
}

impl LineReader {
    pub fn new(onnx: Vec<u8>, settings: &[u8]) -> Result<Self, ModelError> {
        let network = Network::new(onnx, SCALING)?;
        let listed = match network.model.metadata().get("character") {
            Some(own) => own.split_terminator('\n').map(str::to_owned).collect(),
            None => super::alphabet(&String::from_utf8_lossy(settings)),
        };
        if listed.is_empty() {
            return Err(failed("its inference.yml, which lists its characters, is missing"));
        }
        let characters = listed.iter().map(|text: &String| text.chars().next().unwrap_or(' '));
        Ok(Self { network, alphabet: [' '].into_iter().chain(characters).chain([' ']).collect() })
    }

    pub fn read(&self, picture: &Picture, line: &Found) -> Result<Vec<Character>, ModelError> {
        let width = (f64::from(HEIGHT) * line.length / line.thickness).clamp(WIDTHS.0, WIDTHS.1) as u32;
        let to_picture = Affine::translate(line.centre.to_vec2())
            * Affine::rotate(line.angle)
            * Affine::translate(Vec2::new(line.length, line.thickness) / -2.0)
            * Affine::scale_non_uniform(line.length / f64::from(width), line.thickness / f64::from(HEIGHT));
        let ([_, steps, classes], chances) = self.network.run::<3>(&warped(picture, to_picture, width, HEIGHT))?;
        if classes != self.alphabet.len() {
            return Err(failed("its list of characters is another model's"));
        }
        let (mut characters, mut before) = (Vec::<Character>::new(), BLANK);
        for (step, row) in chances.chunks(classes).enumerate() {
            let chance = row.iter().copied().fold(0.0, f32::max);
            let class = row.iter().position(|&it| it == chance).unwrap_or(BLANK);
            // A character may last for several steps.
            match characters.last_mut() {
                _ if class == BLANK => {}
                Some(last) if class == before => last.chance = last.chance.max(chance),
                _ => {
                    let place = line.length * step as f64 / steps as f64;
                    characters.push(Character { text: self.alphabet[class], chance, place });
                }
            }
            before = class;
        }
        Ok(as_typeset(characters))
    }
}

/// A narrow and a wide mark look alike, and a Chinese sentence has the wide one.
fn widen_marks(characters: &mut [Character], texts: &[char]) {
    let is_beside_chinese = |at: usize| texts[..at].last().into_iter().chain(texts.get(at + 1)).any(|&c| is_han(c));
    let (mut widened, mut open) = (Vec::new(), Vec::new());
    for (at, &c) in texts.iter().enumerate() {
        let is_chinese = is_beside_chinese(at) || is_wide(c);
        match c {
            '(' | '（' => open.push((at, is_chinese)),
            ')' | '）' => match open.pop() {
                Some((start, was_chinese)) if was_chinese || is_chinese => widened.extend([start, at]),
                _ => widened.extend(is_chinese.then_some(at)),
            },
            ',' | ';' | ':' | '?' | '!' if is_chinese => widened.push(at),
            _ => {}
        }
    }
    widened.extend(open.into_iter().filter(|(_, is_chinese)| *is_chinese).map(|(at, _)| at));
    for at in widened.into_iter().filter(|&at| texts[at].is_ascii()) {
        characters[at].text = char::from_u32(texts[at] as u32 + 0xfee0).unwrap_or(texts[at]);
    }
}

/// A dot that opens a line is a bullet. A loosely set line has no spaces, though one or two may set a term off.
fn as_typeset(mut characters: Vec<Character>) -> Vec<Character> {
    let texts: Vec<char> = characters.iter().map(|character| character.text).collect();
    widen_marks(&mut characters, &texts);
    if let ['·', _, ..] | ['.', ' ' | '\u{4e00}'..='\u{9fff}', ..] = texts[..] {
        characters[0].text = '•';
    }
    let is_between_wide = |at: usize| at > 0 && is_wide(texts[at - 1]) && texts.get(at + 1).is_none_or(|&c| is_wide(c));
    let is_loose = (0..texts.len()).filter(|&at| texts[at] == ' ' && is_between_wide(at)).count() > 2;
    let is_kept = |at: usize| texts[at] != ' ' || (at > 0 && !(is_loose && is_between_wide(at)));
    characters.into_iter().enumerate().filter(|(at, _)| is_kept(*at)).map(|(_, character)| character).collect()
}

/// How far apart Chinese characters stand, which is the size of their type. `None` if there are too few to tell.
pub(super) fn pitch(characters: &[Character]) -> Option<f64> {
    let pairs = characters.windows(2).filter(|pair| pair.iter().all(|character| is_han(character.text)));
    let mut gaps: Vec<f64> = pairs.map(|pair| pair[1].place - pair[0].place).collect();
    let usual = median(gaps.iter().copied()).filter(|_| gaps.len() > 2)?;
    gaps.retain(|&gap| gap < 1.5 * usual);
    Some(gaps.iter().sum::<f64>() / gaps.len() as f64)
}
