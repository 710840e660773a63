//! The concept map, with panning and zooming.

use yew::prelude::*;

use super::browser;
use super::context::{Page, Shared, State, use_page, use_view_state};
use super::reply::use_reply;
use super::route::View;
use super::scope::ScopeControls;
use super::widgets::{button, decimal, group, icon, text};
use crate::analysis::concepts::Tie;
use crate::messages::msg;

use crate::app::protocol::DrawMap;
use crate::export;
use crate::input::Corpus;
use crate::work::glossary::map::{Map, Node};
use crate::work::glossary::{Glossary, Hierarchy, Listing};
use crate::workspace::Action;

/// A pointer that moves fewer pixels than this has clicked, not dragged.
const CLICK_SLOP: f32 = 5.0;
/// The share of the view that is left after one step of zoom.
const ZOOM_STEP: f32 = 0.8;

struct Camera {
    /// Of the whole map.
    size: [f32; 2],
    /// Steps of zoom, and the middle's offset in the map's units.
    zoom: f32,
    pan: [f32; 2],
    /// Where each pointer that is down last was, by its number, and how far they have travelled.
    held: Vec<(i32, [f32; 2])>,
    travelled: f32,
}

/// On a phone the whole map is too small to read, so it starts closer.
impl Default for Camera {
    fn default() -> Self {
        Self {
            size: [1.0; 2],
            zoom: if browser::is_narrow() { 4.0 } else { 0.0 },
            pan: [0.0; 2],
            held: Vec::new(),
            travelled: 0.0,
        }
    }
}

impl Camera {
    fn extent(&self) -> [f32; 2] {
        self.size.map(|side| side.max(420.0) * libm::powf(ZOOM_STEP, self.zoom))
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

fn point(event: &PointerEvent) -> [f32; 2] {
    [event.client_x() as f32, event.client_y() as f32]
}

fn touched(camera: &mut Camera, event: PointerEvent) {
    if event.is_primary() {
        (camera.held, camera.travelled) = (Vec::new(), 0.0);
    }
    camera.held.push((event.pointer_id(), point(&event)));
}

/// One pointer pans, and two pinch.
fn dragged(camera: &mut Camera, event: PointerEvent) {
    let now = point(&event);
    let Some(held) = camera.held.iter_mut().find(|held| held.0 == event.pointer_id()) else { return };
    let last = std::mem::replace(&mut held.1, now);
    let apart = |a: [f32; 2], b: [f32; 2]| libm::hypotf(a[0] - b[0], a[1] - b[1]);
    camera.travelled += apart(now, last);
    camera.pan_by([0, 1].map(|axis| (now[axis] - last[axis]) / camera.held.len() as f32));
    if let Some(&(_, other)) = camera.held.iter().find(|held| held.0 != event.pointer_id()) {
        camera.zoom_by(libm::logf(apart(last, other).max(1.0) / apart(now, other).max(1.0)) / libm::logf(ZOOM_STEP));
    }
}

fn pressed(camera: &mut Camera, event: KeyboardEvent) {
    match event.key().as_str() {
        "ArrowLeft" => camera.pan_by([60.0, 0.0]),
        "ArrowRight" => camera.pan_by([-60.0, 0.0]),
        "ArrowUp" => camera.pan_by([0.0, 60.0]),
        "ArrowDown" => camera.pan_by([0.0, -60.0]),
        "+" | "=" => camera.zoom_by(1.0),
        "-" => camera.zoom_by(-1.0),
        _ => {}
    }
}

fn drawing(page: &Page, camera: &State<Camera>, map: &Map) -> Html {
    camera.adjust(|camera| camera.size = map.size);
    let number = |value: f32| decimal(value, 0);
    let (extent, pan) = (camera.get().extent(), camera.get().pan);
    let corner = [0, 1].map(|axis| (map.size[axis] - extent[axis]) / 2.0 + pan[axis]);
    let edge = |&(from, to, score): &(usize, usize, f32)| {
        let ends = [from, to].map(|node| map.nodes[node].centre.map(number).join(" "));
        html! { <path d={format!("M{}L{}", ends[0], ends[1])} stroke-width={decimal(2.0 * score, 1)} /> }
    };
    let arrow = |&(from, to, tie): &(usize, usize, Tie)| {
        let (path, [x, y]) = map.arrow(from, to);
        html! { <><path class="arrow" d={path} /><text class="tie" x={number(x)} y={number(y)}>{page.say(tie.label())}</text></> }
    };
    let node = |node: &Node| {
        let (key, [x, y], [width, height]) = (node.key.clone(), node.centre, node.size);
        let open = page.on(move |page, ()| {
            page.act(Action::Point(key.clone()));
            View::Glossary.go();
        });
        let (by_key, camera) = (open.clone(), camera.clone());
        html! {
            <g role="link" tabindex="0" onclick={move |_| if camera.get().travelled < CLICK_SLOP { open.emit(()) }}
                onkeydown={move |event: KeyboardEvent| if event.key() == "Enter" { by_key.emit(()) }}>
                <rect x={number(x - width / 2.0)} y={number(y - height / 2.0)} width={number(width)} height={number(height)} rx="8"
                    fill={map.colour(node)} />
                <text x={number(x)} y={number(y)} dy=".35em" font-size={number(node.font_size)}>{&node.term}</text>
            </g>
        }
    };
    let while_held = camera.on(dragged);
    html! {
        <svg id="map" lang="zh" role="group" tabindex="0" aria-label={page.say(msg::CONCEPT_MAP)}
            viewBox={[corner, extent].as_flattened().iter().map(|&value| number(value)).collect::<Vec<_>>().join(" ")}
            onpointerdown={camera.on(touched)} onpointerup={camera.on(|camera, event: PointerEvent| camera.held.retain(|held| held.0 != event.pointer_id()))}
            onpointermove={move |event: PointerEvent| if event.buttons() == 1 { while_held.emit(event) }}
            onwheel={camera.on(|camera, event: WheelEvent| camera.zoom_by((-event.delta_y() as f32 / 100.0).clamp(-1.0, 1.0)))} onkeydown={camera.on(pressed)}>
            {for map.plain_edges().map(edge)}
            {for map.arrows.iter().map(arrow)}
            {for map.nodes.iter().map(node)}
        </svg>
    }
}

/// The named relations as an outline.
fn tree(page: &Page, listing: &Listing) -> Html {
    let row = |(at, depth, tie): (usize, usize, Option<Tie>)| {
        let key = listing.entries[at].key.clone();
        let open = page.on(move |page, _| {
            page.act(Action::Point(key.clone()));
            View::Glossary.go();
        });
        let tie = text(
            "small",
            "muted",
            tie.map_or("", |tie| if tie == Tie::KindOf { page.say(msg::A_KIND) } else { page.say(msg::PART) }),
        );
        html! { <li style={format!("padding-left:{}em", depth.min(8))}>{button("link", &listing.entries[at].term, open)}{tie}</li> }
    };
    let rows: Vec<Html> = Hierarchy::new(&listing.entries).tree().into_iter().map(row).collect();
    let none = msg::NO_HIERARCHY;
    let body = if rows.is_empty() { text("p", "muted", page.say(none)) } else { group("ul", "", rows) };
    html! { <aside id="tree" tabindex="0">{text("h2", "", page.say(msg::KINDS_AND_PARTS))}{body}</aside> }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub corpus: Shared<Corpus>,
    pub glossary: Shared<Glossary>,
    pub title: String,
}

#[function_component]
pub fn ConceptMap(Props { corpus, glossary, title }: &Props) -> Html {
    let (page, camera) = (use_page(), use_view_state::<Camera>());
    let listing = Listing::new(corpus, glossary);
    let tree = tree(&page, &listing);
    let reply = use_reply(Some(DrawMap { listing }));
    let (drawn, name) = (reply.current.clone(), format!("{title}.svg"));
    let save = page.on(move |page, _| {
        let Some(Ok(map)) = &drawn else { return };
        page.download(&name, "image/svg+xml", export::svg(&map.value, page.locale).as_bytes());
    });
    let toolbar = vec![
        text("span", "muted grow", page.say(msg::MAP_NOTE)),
        ScopeControls { page: &page, corpus, coverage: &glossary.coverage }.view(),
        icon("−", page.say(msg::ZOOM_OUT), Some(camera.click(|camera| camera.zoom_by(-1.0)))),
        icon("+", page.say(msg::ZOOM_IN), Some(camera.click(|camera| camera.zoom_by(1.0)))),
        button("", page.say(msg::FIT), camera.click(|camera| (camera.zoom, camera.pan) = Default::default())),
        button("", page.say(msg::EXPORT_SVG), save),
    ];
    let map = reply.draw(&page, |map| drawing(&page, &camera, &map.value));
    group(
        "section",
        "pane map",
        vec![group("div", "toolbar", toolbar), reply.lack(&page), group("div", "beside", vec![map, tree])],
    )
}
