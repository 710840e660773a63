//! Where a page draws anything but its text.

use hayro_interpret::kurbo::{Affine, BezPath, PathSeg, Rect};

/// In points. Strokes that are drawn one after another, this close, are one patch.
const TOUCHING: f64 = 4.0;
/// Of one page. Further strokes join the last patch.
pub(super) const MOST_PATCHES: usize = 400;
/// What covers more of a page is its background.
const BACKGROUND: f64 = 0.8;
/// In points: the least that the sides of a picture may be, so that it is no icon, bullet or border.
const SMALLEST_PICTURE: [f64; 2] = [9.0, 36.0];

pub(super) struct Patch {
    pub area: Rect,
    /// Whether it has a stroke that is neither level nor upright.
    pub is_curved: bool,
}

#[derive(Default)]
pub(super) struct Ink {
    pub patches: Vec<Patch>,
    /// With what each is known by.
    pub pictures: Vec<(Rect, u128)>,
}

impl Ink {
    fn add(&mut self, area: Rect, is_curved: bool, page: Rect) {
        let is_full = self.patches.len() == MOST_PATCHES;
        match self.patches.last_mut() {
            _ if !area.is_finite() || area.area() > BACKGROUND * page.area() => {}
            Some(last) if is_full || last.area.inflate(TOUCHING, TOUCHING).overlaps(area) => {
                *last = Patch { area: last.area.union(area), is_curved: last.is_curved || is_curved };
            }
            _ => self.patches.push(Patch { area, is_curved }),
        }
    }

    pub fn add_path(&mut self, path: &BezPath, transform: Affine, in_sight: Rect, page: Rect) {
        let is_straight = |segment| matches!(segment, PathSeg::Line(it) if it.p0.x == it.p1.x || it.p0.y == it.p1.y);
        let area = transform.transform_rect_bbox(path.control_box());
        if area.overlaps(in_sight) {
            self.add(area.intersect(in_sight), !path.segments().all(is_straight), page);
        }
    }

    pub fn add_picture(&mut self, area: Rect, key: u128, page: Rect) {
        self.add(area, false, page);
        let is_large = area.size().min_side() >= SMALLEST_PICTURE[0] && area.size().max_side() >= SMALLEST_PICTURE[1];
        if is_large && area.area() <= BACKGROUND * page.area() && self.pictures.len() < MOST_PATCHES {
            self.pictures.push((area, key));
        }
    }
}
