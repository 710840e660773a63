//! Places a tree around its root, in CSS pixels. Each branch has a band of rows to itself, and its lines run in the gap
//! between a topic and its children, so nothing is covered.

use rustc_hash::FxHashSet;

use super::{Bond, Topic};
use crate::messages::Locale;
use crate::text::{hash, is_wide};

pub const FONT_SIZE: f32 = 16.0;
/// Of the word that says how a term is bound to its parent.
pub const TAG_SIZE: f32 = 14.0;
/// The radius of the knob that folds a branch.
pub const KNOB: f32 = 11.0;
/// In characters.
const LONGEST_TITLE: usize = 20;
const ROW: f32 = 36.0;
const HEIGHT: f32 = 28.0;
const PADDING: f32 = 9.0;
const GAP: f32 = 52.0;
const MARGIN: f32 = 16.0;
/// By branch of the root. They are light, so that dark text can be read on them in either theme.
const COLOURS: [&str; 8] = ["#cfe5df", "#f6dcc3", "#d5def2", "#efd6e4", "#e3e8bf", "#f3e6b4", "#d9d3ee", "#c9e6f0"];
const ROOT_COLOUR: &str = "#a9d3c9";

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    /// Of the labels from the root down to it, so it holds while others come and go.
    pub id: u64,
    pub label: String,
    pub entry: Option<usize>,
    pub bond: Option<Bond>,
    /// A place in the diagram's nodes.
    pub parent: Option<usize>,
    pub centre: [f32; 2],
    pub size: [f32; 2],
    pub colour: &'static str,
    /// 1 on the right of the root, and -1 on its left.
    pub side: f32,
    /// `None` if it has no branches to fold.
    pub is_folded: Option<bool>,
}

/// How a tree is to be laid out.
pub struct Shape<'a> {
    /// Topics at this level and below are folded, and those above are open, unless they are among the `toggled`.
    pub depth: usize,
    pub toggled: &'a FxHashSet<u64>,
    pub has_two_sides: bool,
    pub locale: Locale,
}

/// The root comes first, and is at the origin.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Diagram {
    pub nodes: Vec<Node>,
}

/// A long title is cut short, and a term never.
fn label_of(topic: &Topic) -> String {
    let cut = topic.label.char_indices().nth(LONGEST_TITLE).filter(|_| topic.entry.is_none());
    cut.map_or(topic.label.clone(), |(end, _)| format!("{}…", &topic.label[..end]))
}

/// At the most, in ems: fonts differ.
fn ems(text: &str) -> f32 {
    let width = |c: char| match c {
        _ if is_wide(c) || "MWm…".contains(c) => 1.0,
        _ if c.is_uppercase() => 0.76,
        _ => 0.62,
    };
    text.chars().map(width).sum()
}

impl Node {
    fn new(topic: &Topic, parent: Option<(usize, &Node)>, shape: &Shape) -> Self {
        let tag = topic.bond.and_then(Bond::tag).map_or(0.0, |tag| (ems(shape.locale.say(tag)) + 0.5) * TAG_SIZE);
        Self {
            id: parent.map_or(0, |(_, parent)| hash(&format!("{} {}", parent.id, topic.label))),
            label: label_of(topic),
            entry: topic.entry,
            bond: topic.bond,
            parent: parent.map(|(at, _)| at),
            centre: [0.0; 2],
            size: [tag + ems(&label_of(topic)) * FONT_SIZE + 2.0 * PADDING, HEIGHT],
            colour: ROOT_COLOUR,
            side: 1.0,
            is_folded: None,
        }
    }

    /// Across, of its side that is further along in this direction.
    fn edge(&self, direction: f32) -> f32 {
        self.centre[0] + direction * self.size[0] / 2.0
    }

    pub fn knob(&self) -> [f32; 2] {
        [self.edge(self.side) + self.side * (KNOB + 2.0), self.centre[1]]
    }
}

/// Where one branch of the root is being placed.
struct Band {
    side: f32,
    colour: &'static str,
    /// The first row that is free.
    row: f32,
}

impl Diagram {
    /// Gives the height at which it has placed the topic.
    fn place(&mut self, topic: &Topic, parent: usize, level: usize, band: &mut Band, shape: &Shape) -> f32 {
        let (at, mut node) = (self.nodes.len(), Node::new(topic, Some((parent, &self.nodes[parent])), shape));
        node.centre[0] = self.nodes[parent].edge(band.side) + band.side * (GAP + node.size[0] / 2.0);
        let is_folded = (level >= shape.depth) != shape.toggled.contains(&node.id);
        (node.side, node.colour, node.is_folded) =
            (band.side, band.colour, (!topic.children.is_empty()).then_some(is_folded));
        self.nodes.push(node);
        let open = topic.children.iter().filter(|_| !is_folded);
        let heights: Vec<f32> = open.map(|child| self.place(child, at, level + 1, band, shape)).collect();
        self.nodes[at].centre[1] = match heights.first().zip(heights.last()) {
            Some((first, last)) => first.midpoint(*last),
            None => {
                band.row += 1.0;
                (band.row - 1.0) * ROW
            }
        };
        self.nodes[at].centre[1]
    }

    pub fn new(root: &Topic, shape: &Shape) -> Self {
        let mut diagram = Self { nodes: vec![Node::new(root, None, shape)] };
        // By the rows as it opens, so that folding moves no branch to the other side.
        let rows = |topic: &Topic| topic.leaves(shape.depth - 1);
        let (all, mut sum): (usize, usize) = (root.children.iter().map(rows).sum(), 0);
        let is_right = |topic: &&Topic| {
            sum += rows(topic);
            !shape.has_two_sides || 2 * sum <= all + rows(topic)
        };
        let (right, left) = root.children.split_at(root.children.iter().take_while(is_right).count());
        let mut colours = COLOURS.into_iter().cycle();
        for (side, branches) in [(1.0, right), (-1.0, left)] {
            let (first, mut row) = (diagram.nodes.len(), 0.0);
            for (branch, colour) in branches.iter().zip(&mut colours) {
                let mut band = Band { side, colour, row };
                diagram.place(branch, 0, 1, &mut band, shape);
                row = band.row;
            }
            for node in &mut diagram.nodes[first..] {
                node.centre[1] -= (row - 1.0) * ROW / 2.0;
            }
        }
        diagram
    }

    /// The corners of the line from a node's parent to it.
    pub fn line_to(&self, node: &Node) -> Option<[[f32; 2]; 4]> {
        let parent = &self.nodes[node.parent?];
        let (from, to) = ([parent.edge(node.side), parent.centre[1]], [node.edge(-node.side), node.centre[1]]);
        let turn = to[0] - node.side * GAP / 3.0;
        Some([from, [turn, from[1]], [turn, to[1]], to])
    }

    /// The same as an SVG path.
    pub fn path_to(&self, node: &Node) -> Option<String> {
        let corners = self.line_to(node)?.map(|[x, y]| format!("{} {}", x as i32, y as i32));
        Some(format!("M{}", corners.join("L")))
    }

    /// Its left and top, and its width and height.
    pub fn frame(&self) -> [[f32; 2]; 2] {
        let reach = |axis: usize, direction: f32| {
            let beyond = |node: &Node| if axis == 0 && node.is_folded.is_some() { 2.0 * KNOB } else { 0.0 };
            let furthest = self.nodes.iter().map(|it| direction * it.centre[axis] + it.size[axis] / 2.0 + beyond(it));
            furthest.fold(0.0, f32::max) + MARGIN
        };
        [[0, 1].map(|axis| -reach(axis, -1.0)), [0, 1].map(|axis| reach(axis, -1.0) + reach(axis, 1.0))]
    }
}
