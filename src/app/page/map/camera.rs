//! Panning and zooming.

use yew::prelude::*;

use crate::app::page::browser;

/// A pointer that moves fewer pixels than this has clicked, not dragged.
const CLICK_SLOP: f32 = 5.0;
/// What one step of zoom multiplies the scale by.
const ZOOM_STEP: f32 = 1.25;
const SCALES: [f32; 2] = [0.05, 5.0];
/// In pixels, for an arrow key.
const STRIDE: f32 = 60.0;
/// In pixels, between what is brought into view and the frame. A knob fits in it.
const EDGE: f32 = 30.0;

pub struct Camera {
    pub scale: f32,
    /// The place in the map that is in the middle of the frame.
    pub middle: [f32; 2],
    /// Where each pointer that is down last was, by its number, and how far they have travelled.
    held: Vec<(i32, [f32; 2])>,
    travelled: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self { scale: 1.0, middle: [0.0; 2], held: Vec::new(), travelled: 0.0 }
    }
}

fn point(event: &PointerEvent) -> [f32; 2] {
    [event.client_x() as f32, event.client_y() as f32]
}

fn apart(a: [f32; 2], b: [f32; 2]) -> f32 {
    libm::hypotf(a[0] - b[0], a[1] - b[1])
}

impl Camera {
    fn magnify(&mut self, factor: f32) {
        self.scale = (self.scale * factor).clamp(SCALES[0], SCALES[1]);
    }

    pub fn zoom_by(&mut self, steps: f32) {
        self.magnify(libm::powf(ZOOM_STEP, steps));
    }

    fn pan_by(&mut self, pixels: [f32; 2]) {
        self.middle = [0, 1].map(|axis| self.middle[axis] - pixels[axis] / self.scale);
    }

    /// Shows all of a diagram's frame.
    pub fn fit(&mut self, [corner, size]: [[f32; 2]; 2]) {
        let Some(room) = browser::find("#map").map(|svg| svg.get_bounding_client_rect()) else { return };
        self.middle = [0, 1].map(|axis| corner[axis] + size[axis] / 2.0);
        self.magnify((room.width() as f32 / size[0]).min(room.height() as f32 / size[1]).min(1.5) / self.scale);
    }

    /// Pans sideways as little as brings a stretch of the map into view.
    pub fn reveal(&mut self, [left, right]: [f32; 2]) {
        let Some(room) = browser::find("#map").map(|svg| svg.get_bounding_client_rect()) else { return };
        let reach = (room.width() as f32 / 2.0 - EDGE) / self.scale;
        self.middle[0] = self.middle[0].max(right - reach).min(left + reach);
    }

    pub fn has_dragged(&self) -> bool {
        self.travelled >= CLICK_SLOP
    }

    pub fn touch(&mut self, event: &PointerEvent) {
        if event.is_primary() {
            (self.held, self.travelled) = (Vec::new(), 0.0);
        }
        self.held.push((event.pointer_id(), point(event)));
    }

    pub fn release(&mut self, event: &PointerEvent) {
        self.held.retain(|held| held.0 != event.pointer_id());
    }

    /// One pointer pans, unless it `carries` a term, and two pinch.
    pub fn follow(&mut self, event: &PointerEvent, carries: bool) {
        let now = point(event);
        let Some(held) = self.held.iter_mut().find(|held| held.0 == event.pointer_id()) else { return };
        let last = std::mem::replace(&mut held.1, now);
        self.travelled += apart(now, last);
        if !carries {
            self.pan_by([0, 1].map(|axis| (now[axis] - last[axis]) / self.held.len() as f32));
        }
        if let Some(&(_, other)) = self.held.iter().find(|held| held.0 != event.pointer_id()) {
            self.magnify(apart(now, other).max(1.0) / apart(last, other).max(1.0));
        }
    }

    pub fn press(&mut self, key: &str) {
        match key {
            "ArrowLeft" => self.pan_by([STRIDE, 0.0]),
            "ArrowRight" => self.pan_by([-STRIDE, 0.0]),
            "ArrowUp" => self.pan_by([0.0, STRIDE]),
            "ArrowDown" => self.pan_by([0.0, -STRIDE]),
            "+" | "=" => self.zoom_by(1.0),
            "-" => self.zoom_by(-1.0),
            _ => {}
        }
    }
}
