//! A diagram on screen, with what can be done by tapping and dragging in it.

use std::rc::Rc;

use yew::prelude::*;

use super::Viewing;
use crate::analysis::concepts::Tie;
use crate::app::page::context::{Page, State};
use crate::app::page::widgets::decimal;
use crate::messages::msg;
use crate::work::glossary::map::{Bond, Diagram, FONT_SIZE, KNOB, Node, TAG_SIZE};
use crate::work::glossary::{Change, Listing};
use crate::workspace::Edit;

pub struct Drawing<'a> {
    pub page: &'a Page,
    pub state: &'a State<Viewing>,
    pub diagram: &'a Rc<Diagram>,
    pub listing: &'a Rc<Listing>,
}

fn number(value: f32) -> String {
    decimal(value, 0)
}

/// What dropping one node on another does. `None` if the second is the first, its parent, or one of its own branches.
fn moving(diagram: &Diagram, listing: &Listing, carried: u64, target: &Node) -> Option<Change> {
    let carried = diagram.nodes.iter().find(|node| node.id == carried)?;
    let mut upward = std::iter::successors(Some(target), |node| Some(&diagram.nodes[node.parent?]));
    let key = |node: &Node| Some(listing.entries[node.entry?].key.clone());
    let (from, to) = (key(&diagram.nodes[carried.parent?]), key(target));
    let tie = if carried.bond == Some(Bond::Part) { Tie::PartOf } else { Tie::KindOf };
    let is_move = from != to && upward.all(|node| node.entry != carried.entry);
    is_move.then_some(Change::Move { term: key(carried)?, tie, from, to })
}

/// As a button does.
fn on_key(act: Callback<()>) -> Callback<KeyboardEvent> {
    Callback::from(move |event: KeyboardEvent| {
        if matches!(&*event.key(), "Enter" | " ") {
            event.prevent_default();
            act.emit(());
        }
    })
}

impl Drawing<'_> {
    fn knob(&self, node: &Node, is_folded: bool) -> Html {
        let (id, centre, [x, y]) = (node.id, node.centre, node.knob().map(number));
        let toggle = self.state.on(move |viewing, ()| viewing.toggle(id, centre));
        let name = self.page.fill(if is_folded { msg::UNFOLD_BRANCH } else { msg::FOLD_BRANCH }, &[&node.label]);
        html! {
            <g class="knob" role="button" tabindex="0" aria-label={name} onclick={toggle.reform(drop)} onkeydown={on_key(toggle)}>
                <circle cx={x.clone()} cy={y.clone()} r={number(KNOB)} />
                <text {x} {y} dy=".35em">{if is_folded { "+" } else { "−" }}</text>
            </g>
        }
    }

    fn node(&self, node: &Node) -> Html {
        let key = node.entry.map(|at| self.listing.entries[at].key.clone());
        let (viewing, id, is_term) = (self.state.get(), node.id, key.is_some());
        let is_carried = viewing.carried == Some(id) && viewing.camera.has_dragged();
        let class = classes!(
            if is_term { "topic" } else { "topic title" },
            (is_term && viewing.chosen == key).then_some("picked"),
            is_carried.then_some("carried"),
        );
        let choose = self.state.on(move |viewing, ()| viewing.chosen = key.clone());
        let (state, by_pointer) = (self.state.clone(), choose.clone());
        let onclick = move |_| {
            let has_dragged = state.get().camera.has_dragged();
            if !has_dragged {
                by_pointer.emit(());
            }
        };
        // A finger pans instead.
        let take_up = self.state.on(move |viewing, event: PointerEvent| {
            viewing.carried = (is_term && viewing.around.is_none() && event.pointer_type() == "mouse").then_some(id);
        });
        let (state, diagram, listing, target) =
            (self.state.clone(), self.diagram.clone(), self.listing.clone(), node.clone());
        let put_down = self.page.on(move |page, _: PointerEvent| {
            let carried = state.get().carried;
            if let Some(change) = carried.and_then(|carried| moving(&diagram, &listing, carried, &target)) {
                state.adjust(|viewing| viewing.unfold(&target));
                page.edit(Edit::Entries(change));
            }
        });
        let ([x, y], [width, height]) = (node.centre, node.size);
        let tag = node.bond.and_then(Bond::tag);
        let tag =
            tag.map(|tag| html! { <tspan class="tag" font-size={number(TAG_SIZE)}>{self.page.say(tag)}{" "}</tspan> });
        html! {
            <>
                <g {class} role={is_term.then_some("button")} tabindex={is_term.then_some("0")} {onclick} onkeydown={on_key(choose)}
                    onpointerdown={take_up} onpointerup={put_down}>
                    <rect x={number(x - width / 2.0)} y={number(y - height / 2.0)} width={number(width)} height={number(height)} rx="8"
                        fill={node.colour} />
                    <text x={number(x)} y={number(y)} dy=".35em">{tag}<tspan>{&node.label}</tspan></text>
                </g>
                {node.is_folded.map(|is_folded| self.knob(node, is_folded))}
            </>
        }
    }

    pub fn view(&self) -> Html {
        let Self { state, diagram, .. } = self;
        let (transform, is_carrying) = {
            let Viewing { camera, carried, .. } = &*state.get();
            let [x, y] = camera.middle.map(|offset| number(-offset));
            (
                format!("scale({}) translate({x} {y})", decimal(camera.scale, 3)),
                carried.is_some() && camera.has_dragged(),
            )
        };
        let lines: String = diagram.nodes.iter().filter_map(|node| diagram.path_to(node)).collect();
        let follow = state.on(|viewing, event: PointerEvent| viewing.camera.follow(&event, viewing.carried.is_some()));
        let let_go = state.on(|viewing, event: PointerEvent| {
            viewing.camera.release(&event);
            viewing.carried = None;
        });
        let zoom = |viewing: &mut Viewing, event: WheelEvent| {
            viewing.camera.zoom_by((-event.delta_y() as f32 / 100.0).clamp(-1.0, 1.0))
        };
        html! {
            <svg id="map" class={is_carrying.then_some("carrying")} lang="zh" role="group" tabindex="0" aria-label={self.page.say(msg::CONCEPT_MAP)}
                font-size={number(FONT_SIZE)} onpointerdown={state.on(|viewing, event| viewing.camera.touch(&event))}
                onpointerup={let_go.clone()} onpointerleave={let_go}
                onpointermove={move |event: PointerEvent| if event.buttons() == 1 { follow.emit(event) }}
                onwheel={state.on(zoom)} onkeydown={state.on(|viewing, event: KeyboardEvent| viewing.camera.press(&event.key()))}>
                <svg x="50%" y="50%" overflow="visible">
                    <g id="map-contents" {transform}><path d={lines} />{for diagram.nodes.iter().map(|node| self.node(node))}</g>
                </svg>
            </svg>
        }
    }
}
