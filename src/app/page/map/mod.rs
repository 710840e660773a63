//! The mind map of the scope, and the network around one term.

mod camera;
mod drawing;
mod picture;

use std::rc::Rc;

use rustc_hash::FxHashSet;
use yew::prelude::*;

use self::camera::Camera;
use self::drawing::Drawing;
use super::context::{Page, Shared, State, use_page, use_view_state};
use super::meaning::meaning;
use super::reply::use_reply;
use super::route::View;
use super::scope::ScopeControls;
use super::task::{Tasks, use_tasks};
use super::widgets::{button, group, icon, quoted, slots, text, toggle};
use super::{browser, undo};
use crate::app::describe;
use crate::app::protocol::DrawNetwork;
use crate::export;
use crate::input::Corpus;
use crate::messages::msg;
use crate::text::Key;
use crate::work::glossary::map::{Diagram, Node, Shape, Topic, headings, mind_map};
use crate::work::glossary::{Entry, Glossary, Listing};
use crate::workspace::{Action, Failure, Side};

/// As many levels open as fit the window's width, and make no more rows than these, on one side and on two.
const OPENING_ROWS: [usize; 2] = [16, 34];

#[derive(Default)]
struct Viewing {
    camera: Camera,
    /// The term in the middle of the network. `None` for the mind map.
    around: Option<Key>,
    /// The one whose definition shows.
    chosen: Option<Key>,
    /// Of the node that the mouse has taken up.
    carried: Option<u64>,
    toggled: FxHashSet<u64>,
    /// How many levels opened. `None` until this map has been drawn.
    depth: Option<usize>,
    /// The node that was last folded or unfolded, and where it was. It moves only to bring its branches into view.
    anchor: Option<(u64, [f32; 2])>,
    /// Which chapters it was drawn for, and whether only accepted entries.
    scope: (Vec<bool>, bool),
}

impl Viewing {
    fn show(&mut self, around: Option<Key>) {
        *self = Self { around, chosen: self.chosen.take(), scope: std::mem::take(&mut self.scope), ..Self::default() };
    }

    fn toggle(&mut self, id: u64, centre: [f32; 2]) {
        if !self.toggled.remove(&id) {
            self.toggled.insert(id);
        }
        self.anchor = Some((id, centre));
    }

    fn unfold(&mut self, node: &Node) {
        if node.is_folded == Some(true) {
            self.toggle(node.id, node.centre);
        }
    }

    fn lay_out(&mut self, root: &Topic, page: &Page) -> Diagram {
        let (has_two_sides, is_new) = (!browser::is_narrow(), self.depth.is_none());
        let at_depth =
            |depth| Diagram::new(root, &Shape { depth, toggled: &self.toggled, has_two_sides, locale: page.locale });
        let depth = *self.depth.get_or_insert_with(|| {
            let room = browser::window().inner_width().ok().and_then(|width| width.as_f64()).unwrap_or(f64::MAX);
            let deepest = root.depth_for(OPENING_ROWS[usize::from(has_two_sides)]);
            (1..=deepest).rfind(|&depth| f64::from(at_depth(depth).frame()[1][0]) <= room).unwrap_or(1)
        });
        let diagram = at_depth(depth);
        if is_new {
            let [[left, _], [width, _]] = diagram.frame();
            self.camera.middle = [left + width / 2.0, 0.0];
        }
        let moved = self.anchor.take().and_then(|(id, was)| Some((diagram.nodes.iter().find(|it| it.id == id)?, was)));
        if let Some((node, was)) = moved {
            self.camera.middle[1] += node.centre[1] - was[1];
            let is_branch = |other: &&Node| other.parent.is_some_and(|parent| diagram.nodes[parent].id == node.id);
            for Node { centre, size, .. } in diagram.nodes.iter().filter(is_branch) {
                self.camera.reveal([-0.5, 0.5].map(|way| centre[0] + way * size[0]));
            }
        }
        diagram
    }
}

fn definition(page: &Page, state: &State<Viewing>, entry: &Entry) -> Html {
    let (edited, centred) = (entry.key.clone(), entry.key.clone());
    let edit = page.on(move |page, _| {
        page.act(Action::Point(edited.clone()));
        View::Glossary.go();
    });
    let name = vec![
        quoted("strong", "", &entry.term),
        text("span", "muted grow", entry.gloss.as_deref().unwrap_or_default()),
        button("link", page.say(msg::SHOW_NETWORK), state.click(move |viewing| viewing.show(Some(centred.clone())))),
        button("link", page.say(msg::EDIT_ENTRY), edit),
        icon("×", page.say(msg::CLOSE), Some(state.click(|viewing| viewing.chosen = None))),
    ];
    let words = entry.definition.as_ref().map_or(page.say(msg::NOT_DEFINED_HERE), |wording| &wording.text);
    html! { <div id="map-definition" class="card" role="status">{group("div", "row", name)}{meaning("", words)}</div> }
}

/// The buttons that save the map.
fn exports(
    page: &Page,
    tasks: &Tasks,
    title: &str,
    root: &Topic,
    diagram: &Rc<Diagram>,
    listing: &Rc<Listing>,
) -> [Html; 3] {
    let (drawn, name) = (diagram.clone(), format!("{title}.svg"));
    let svg =
        page.on(move |page, _| page.download(&name, "image/svg+xml", export::svg(&drawn, page.locale).as_bytes()));
    let (drawn, name, tasks) = (diagram.clone(), format!("{title}.png"), tasks.clone());
    let png = page.on(move |page, _| {
        let (page, name, svg) = (page.clone(), name.clone(), export::svg(&drawn, page.locale));
        tasks.start(name.clone(), async move || {
            let file = picture::png(&svg).await.map_err(|error| Failure::Crashed(describe(&error)))?;
            page.download(&name, "image/png", &file);
            Ok(())
        });
    });
    let (root, listing, name) = (root.clone(), listing.clone(), format!("{title}.opml"));
    let outline =
        page.on(move |page, _| page.download(&name, "text/x-opml", export::opml(&root, &listing.entries).as_bytes()));
    [(msg::EXPORT_SVG, svg), (msg::EXPORT_PNG, png), (msg::EXPORT_OUTLINE, outline)]
        .map(|(label, save)| button("", page.say(label), save))
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub corpus: Shared<Corpus>,
    pub glossary: Shared<Glossary>,
    pub title: String,
    pub steps: undo::Steps,
}

#[function_component]
pub fn ConceptMap(Props { corpus, glossary, title, steps }: &Props) -> Html {
    let (page, state, tasks, coverage) = (use_page(), use_view_state::<Viewing>(), use_tasks(), &glossary.coverage);
    let listing = use_memo(glossary.clone(), |glossary| Listing::new(corpus, glossary));
    let headings = use_memo(coverage.clone(), |coverage| headings(corpus, coverage));
    let outline = use_memo((glossary.clone(), page.locale), |_| mind_map(&listing, &headings, title, page.locale));
    let place = |key: &Option<Key>| listing.entries.iter().position(|entry| Some(&entry.key) == key.as_ref());
    let scope = (coverage.is_chosen.clone(), coverage.accepted_only);
    state.adjust(|viewing| {
        if viewing.scope != scope || (viewing.around.is_some() && place(&viewing.around).is_none()) {
            viewing.scope = scope;
            viewing.show(None);
        }
    });
    let (middle, chosen) = (place(&state.get().around), place(&state.get().chosen));
    let reply = use_reply(middle.map(|middle| DrawNetwork { listing: (*listing).clone(), middle }));
    let root = if middle.is_some() { reply.value().map(|network| &network.value) } else { Some(&*outline) };
    let drawn = root.filter(|_| !listing.entries.is_empty());
    let drawn = drawn.map(|root| (root, Rc::new(state.adjust(|viewing| viewing.lay_out(root, &page)))));

    let most_used =
        || listing.entries.iter().rev().max_by_key(|entry| (entry.definition.is_some(), entry.occurrences.len()));
    let first = chosen.map(|at| &listing.entries[at]).or_else(most_used).map(|entry| entry.key.clone());
    let views = vec![
        toggle("", page.say(msg::MIND_MAP), None, middle.is_none(), state.click(|viewing| viewing.show(None))),
        toggle("", page.say(msg::NETWORK), None, middle.is_some(), state.click(move |it| it.show(first.clone()))),
    ];
    let frame = drawn.as_ref().map(|(_, diagram)| diagram.frame());
    let toolbar = vec![
        group("div", "segments", views),
        ScopeControls { page: &page, corpus, coverage }.view(),
        undo::buttons(&page, Side::Glossary, steps),
        icon("−", page.say(msg::ZOOM_OUT), Some(state.click(|viewing| viewing.camera.zoom_by(-1.0)))),
        icon("+", page.say(msg::ZOOM_IN), Some(state.click(|viewing| viewing.camera.zoom_by(1.0)))),
        frame
            .map(|frame| button("", page.say(msg::FIT), state.click(move |it| it.camera.fit(frame))))
            .unwrap_or_default(),
    ];
    let mut footer =
        vec![text("span", "muted grow", page.say(if middle.is_some() { msg::NETWORK_NOTE } else { msg::MAP_NOTE }))];
    footer.extend(drawn.iter().flat_map(|(root, diagram)| exports(&page, &tasks, title, root, diagram, &listing)));
    let map = match &drawn {
        Some((_, diagram)) => Drawing { page: &page, state: &state, diagram, listing: &listing }.view(),
        None if listing.entries.is_empty() => text("p", "muted hint", page.say(msg::NOTHING_TO_MAP)),
        None => reply.draw(&page, |_| Html::default()),
    };
    let card = chosen.map(|at| definition(&page, &state, &listing.entries[at]));
    let parts = vec![
        group("div", "toolbar", toolbar),
        reply.lack(&page),
        tasks.view(&page),
        group("div", "beside", vec![slots([Some(map), card])]),
        group("div", "toolbar saving", footer),
    ];
    group("section", "pane map", parts)
}
