//! The concept map, with panning and zooming.

use yew::prelude::*;

use super::analysing::Work;
use super::remote::Remote;
use super::widgets::{button, decimal, group, icon, text};
use super::{App, View, browser};
use crate::app::protocol::{Indexed, Query};
use crate::export::{self, CLUSTER_COLOURS};
use crate::glossary::map::{Map, Node};

/// A pointer that moves fewer pixels than this has clicked, not dragged.
const CLICK_SLOP: f32 = 5.0;
/// The share of the view that is left after one step of zoom.
const ZOOM_STEP: f32 = 0.8;
const NARROW_PIXELS: i32 = 700;

pub struct MapView {
    map: Remote<Indexed<Map>>,
    /// Steps of zoom, and the middle's offset in the map's units.
    zoom: f32,
    pan: [f32; 2],
    /// Where each pointer that is down last was, by its number, and how far they have travelled.
    held: Vec<(i32, [f32; 2])>,
    travelled: f32,
}

/// On a phone the whole map is too small to read, so it starts closer.
impl Default for MapView {
    fn default() -> Self {
        let narrow = browser::document().document_element().is_some_and(|root| root.client_width() < NARROW_PIXELS);
        Self {
            map: Remote::default(),
            zoom: if narrow { 4.0 } else { 0.0 },
            pan: [0.0; 2],
            held: Vec::new(),
            travelled: 0.0,
        }
    }
}

impl MapView {
    fn extent(&self) -> [f32; 2] {
        self.map
            .value()
            .map_or([1.0; 2], |map| map.value.size)
            .map(|side| side.max(420.0) * libm::powf(ZOOM_STEP, self.zoom))
    }

    fn zoom_by(&mut self, steps: f32) {
        self.zoom = (self.zoom + steps).clamp(-3.0, 9.0);
    }

    fn pan_by(&mut self, pixels: [f32; 2]) {
        let Some(frame) = browser::find("#map").map(|svg| svg.get_bounding_client_rect()) else { return };
        let [width, height] = self.extent();
        let scale = (width / frame.width() as f32).max(height / frame.height() as f32);
        self.pan = [0, 1].map(|axis| self.pan[axis] - pixels[axis] * scale);
    }
}

pub fn want(app: &mut App) {
    app.ask(|app| &mut app.map.map, app.query(Query::Map));
}

fn point(event: &PointerEvent) -> [f32; 2] {
    [event.client_x() as f32, event.client_y() as f32]
}

fn touched(app: &mut App, event: PointerEvent) {
    if event.is_primary() {
        (app.map.held, app.map.travelled) = (Vec::new(), 0.0);
    }
    app.map.held.push((event.pointer_id(), point(&event)));
}

/// One pointer pans, and two pinch.
fn dragged(app: &mut App, event: PointerEvent) {
    let (map, now) = (&mut app.map, point(&event));
    let Some(held) = map.held.iter_mut().find(|held| held.0 == event.pointer_id()) else { return };
    let last = std::mem::replace(&mut held.1, now);
    let apart = |a: [f32; 2], b: [f32; 2]| libm::hypotf(a[0] - b[0], a[1] - b[1]);
    map.travelled += apart(now, last);
    map.pan_by([0, 1].map(|axis| (now[axis] - last[axis]) / map.held.len() as f32));
    if let Some(&(_, other)) = map.held.iter().find(|held| held.0 != event.pointer_id()) {
        map.zoom_by(libm::logf(apart(last, other).max(1.0) / apart(now, other).max(1.0)) / libm::logf(ZOOM_STEP));
    }
}

fn pressed(app: &mut App, event: KeyboardEvent) {
    match event.key().as_str() {
        "ArrowLeft" => app.map.pan_by([60.0, 0.0]),
        "ArrowRight" => app.map.pan_by([-60.0, 0.0]),
        "ArrowUp" => app.map.pan_by([0.0, 60.0]),
        "ArrowDown" => app.map.pan_by([0.0, -60.0]),
        "+" | "=" => app.map.zoom_by(1.0),
        "-" => app.map.zoom_by(-1.0),
        _ => {}
    }
}

fn drawing(app: &App, map: &Map) -> Html {
    let number = |value: f32| decimal(value, 0);
    let extent = app.map.extent();
    let corner = [0, 1].map(|axis| (map.size[axis] - extent[axis]) / 2.0 + app.map.pan[axis]);
    let edge = |&(from, to, score): &(usize, usize, f32)| {
        let ends = [from, to].map(|node| map.nodes[node].centre.map(number).join(" "));
        html! { <path d={format!("M{}L{}", ends[0], ends[1])} stroke-width={decimal(2.0 * score, 1)} /> }
    };
    let node = |node: &Node| {
        let (key, [x, y], [width, height]) = (node.key.clone(), node.centre, node.size);
        let open = move |app: &mut App| {
            app.go(View::Glossary);
            app.select(&key);
        };
        let by_key = open.clone();
        html! {
            <g role="link" tabindex="0" onclick={app.click(move |app| if app.map.travelled < CLICK_SLOP { open(app) })}
                onkeydown={app.on(move |app, event: KeyboardEvent| if event.key() == "Enter" { by_key(app) })}>
                <rect x={number(x - width / 2.0)} y={number(y - height / 2.0)} width={number(width)} height={number(height)} rx="8"
                    fill={CLUSTER_COLOURS[node.cluster % CLUSTER_COLOURS.len()]} />
                <text x={number(x)} y={number(y)} dy=".35em" font-size={number(node.font_size)}>{&node.term}</text>
            </g>
        }
    };
    let while_held = app.on(dragged);
    html! {
        <svg id="map" lang="zh" role="group" tabindex="0" aria-label={app.t("概念图", "Concept map")}
            viewBox={[corner, extent].as_flattened().iter().map(|&value| number(value)).collect::<Vec<_>>().join(" ")}
            onpointerdown={app.on(touched)} onpointerup={app.on(|app, event: PointerEvent| app.map.held.retain(|held| held.0 != event.pointer_id()))}
            onpointermove={move |event: PointerEvent| if event.buttons() == 1 { while_held.emit(event) }}
            onwheel={app.on(|app, event: WheelEvent| app.map.zoom_by((-event.delta_y() as f32 / 100.0).clamp(-1.0, 1.0)))} onkeydown={app.on(pressed)}>
            {for map.edges.iter().map(edge)}
            {for map.nodes.iter().map(node)}
        </svg>
    }
}

pub fn view(app: &App, _: &Work) -> Html {
    let save = |app: &mut App| {
        let svg = app.map.map.value().map(|map| export::svg(&map.value));
        svg.iter().for_each(|svg| app.offer((".svg", "image/svg+xml"), svg.as_bytes()));
    };
    let toolbar = vec![
        text("span", "muted grow", app.t("最重要的术语，相关的靠在一起、颜色相同。拖动可平移，点术语可查看。", "The main terms, with related ones close together in one colour. Drag to pan, and click a term to open it.")),
        icon("−", app.t("缩小", "Zoom out"), Some(app.click(|app| app.map.zoom_by(-1.0)))),
        icon("+", app.t("放大", "Zoom in"), Some(app.click(|app| app.map.zoom_by(1.0)))),
        button("", app.t("复位", "Fit"), app.click(|app| (app.map.zoom, app.map.pan) = Default::default())),
        button("", app.t("导出 SVG", "Export SVG"), app.click(save)),
    ];
    let partial = app.map.map.value().and(app.map.map.trouble()).map(|failure| app.trouble(&failure));
    group(
        "section",
        "pane map",
        vec![
            group("div", "toolbar", toolbar),
            partial.unwrap_or_default(),
            app.awaited(&app.map.map, |map| drawing(app, &map.value)),
        ],
    )
}
