//! Finds the strokes of a table in an upright picture: dark runs that are longer than any character.

use rten_imageproc::{RetrievalMode, find_contours};
use rten_tensor::NdTensorView;

use super::{Area, Picture};

/// A stroke is this much darker than the paper so many pixels to either side of it.
const CONTRAST: i16 = 40;
const BESIDE: usize = 4;
/// In ems.
const SHORTEST: f32 = 2.2;
const MOST_RULES: usize = 500;

/// The level ones, or the upright ones, each as its middle line.
fn strokes(picture: &Picture, shortest: usize, is_level: bool) -> Vec<Area> {
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    let (length, breadth) = if is_level { (width, height) } else { (height, width) };
    let place = |along: usize, across: usize| if is_level { across * width + along } else { along * width + across };
    let grey = |along: usize, across: usize| i16::from(picture.as_raw()[place(along, across)]);
    let mut mask = vec![false; width * height];
    for across in BESIDE..breadth.saturating_sub(BESIDE) {
        // A stroke may wander by a pixel.
        let is_dark = |along: usize| {
            let darkest = (across - 1..=across + 1).map(|near| grey(along, near)).min().unwrap_or_default();
            darkest + CONTRAST < grey(along, across - BESIDE).max(grey(along, across + BESIDE))
        };
        let mut start = 0;
        for end in (0..length).filter(|&along| !is_dark(along)).chain([length]) {
            for along in (start..end).filter(|_| end >= start + shortest) {
                mask[place(along, across)] = true;
            }
            start = end + 1;
        }
    }
    let outlines = find_contours(NdTensorView::from_data([height, width], &mask[..]), RetrievalMode::External);
    let area = |outline: &[rten_imageproc::Point]| {
        let (xs, ys) = (outline.iter().map(|point| point.x as u16), outline.iter().map(|point| point.y as u16));
        let [left, top, right, bottom] = [xs.clone().min()?, ys.clone().min()?, xs.max()?, ys.max()?];
        let (middle_x, middle_y) = (left.midpoint(right), top.midpoint(bottom));
        Some(if is_level { [left, middle_y, right, middle_y] } else { [middle_x, top, middle_x, bottom] })
    };
    outlines.iter().filter_map(area).take(MOST_RULES).collect()
}

/// `size` is that of the page's type. Strokes that run through a line of text are those of its characters.
pub(super) fn find(picture: &Picture, size: f32, lines: &[Area]) -> Vec<Area> {
    let is_in_line = |&[left, top, right, bottom]: &Area| {
        lines.iter().any(|line| line[0] <= left && right <= line[2] && line[1] <= top && bottom <= line[3])
    };
    let all = [true, false].into_iter().flat_map(|is_level| strokes(picture, (SHORTEST * size) as usize, is_level));
    all.filter(|stroke| !is_in_line(stroke)).collect()
}
