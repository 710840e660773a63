//! The concept map: terms clustered by their relations, and placed so that no two labels overlap.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Entry, Hierarchy, Relation};
use crate::analysis::concepts::Tie;
use crate::text::{Key, is_wide};

/// More labels than this cannot be read at once.
pub const MOST_TERMS: usize = 70;
const ROUNDS: usize = 300;
const EDGES_EACH: usize = 3;
const MARGIN: f32 = 24.0;
/// Room between two nodes for an arrow and its label.
const GAP: f32 = 38.0;
/// Light fills, on which dark text can be read in either theme.
const COLOURS: [&str; 12] = [
    "#cfe5df", "#f6dcc3", "#d5def2", "#efd6e4", "#e3e8bf", "#f3e6b4", "#d9d3ee", "#c9e6f0", "#f2d0cb", "#c6e6c0",
    "#e6cdb0", "#b9d2e8",
];
const GREY: &str = "#ececec";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    pub key: Key,
    pub term: String,
    /// Numbered from the cluster of the best term.
    pub cluster: usize,
    pub centre: [f32; 2],
    pub size: [f32; 2],
    pub font_size: f32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Map {
    pub nodes: Vec<Node>,
    /// Two nodes and the strength of their relation.
    pub edges: Vec<(usize, usize, f32)>,
    /// The named relations, each from the narrower node.
    pub arrows: Vec<(usize, usize, Tie)>,
    /// The nodes lie between the origin and this.
    pub size: [f32; 2],
}

impl Map {
    /// `relations` goes with `entries`, one list each.
    pub fn new(entries: &[Arc<Entry>], relations: &[Vec<Relation>]) -> Self {
        let mut edges = Vec::new();
        for (from, relations) in relations.iter().enumerate() {
            let placed = |relation: &Relation| {
                Some((entries.iter().position(|entry| entry.key == relation.key)?, relation.score as f32))
            };
            let best = relations.iter().filter(|relation| relation.shown).filter_map(placed).take(EDGES_EACH);
            edges.extend(best.map(|(to, score)| (from.min(to), from.max(to), score)));
        }
        let named = Hierarchy::new(entries).edges.into_iter().filter(|edge| edge.link.tie != Tie::SeeAlso);
        let arrows: Vec<_> = named.map(|edge| (edge.from, edge.to, edge.link.tie)).collect();
        edges.splice(0..0, arrows.iter().map(|&(from, to, _)| (from.min(to), from.max(to), 0.8)));
        edges.sort_by_key(|edge| (edge.0, edge.1));
        edges.dedup_by_key(|edge| (edge.0, edge.1));
        let most = entries.iter().map(|entry| entry.occurrences.len()).max().unwrap_or(1).max(2) as f32;
        let node = |(at, (entry, cluster)): (usize, (&Arc<Entry>, usize))| {
            let font_size = 14.0 + 7.0 * libm::logf(entry.occurrences.len().max(1) as f32) / libm::logf(most);
            let ems: f32 = entry.term.chars().map(|c| if is_wide(c) { 1.0 } else { 0.62 }).sum();
            // Clusters start on a sunflower spiral, with their members around them.
            let spiral = |step: usize, gap: f32| {
                [libm::cosf, libm::sinf].map(|axis| gap * (step as f32).sqrt() * axis(2.4 * step as f32))
            };
            let (home, offset) = (spiral(cluster, 160.0), spiral(at + 1, 4.0));
            let (centre, size) =
                ([home[0] + offset[0], home[1] + offset[1]], [(ems + 1.3) * font_size, 1.8 * font_size]);
            Node { key: entry.key.clone(), term: entry.term.clone(), cluster, centre, size, font_size }
        };
        let nodes = entries.iter().zip(clusters(entries.len(), &edges)).enumerate().map(node).collect();
        let mut map = Self { nodes, edges, arrows, size: [0.0; 2] };
        for round in 0..ROUNDS {
            map.relax(1.0 - round as f32 / ROUNDS as f32);
        }
        while map.separate() {}
        map.frame();
        map
    }

    /// A cluster's colour is its own. A term alone, or in a cluster for which none is left, is grey.
    pub fn colour(&self, node: &Node) -> &'static str {
        let is_shared = |cluster: &usize| self.nodes.iter().filter(|other| other.cluster == *cluster).count() > 1;
        let colour = COLOURS.get((0..node.cluster).filter(is_shared).count());
        colour.filter(|_| is_shared(&node.cluster)).unwrap_or(&GREY)
    }

    /// The edges that no arrow lies over.
    pub fn plain_edges(&self) -> impl Iterator<Item = &(usize, usize, f32)> {
        self.edges.iter().filter(|edge| {
            self.arrows.iter().all(|arrow| (arrow.0.min(arrow.1), arrow.0.max(arrow.1)) != (edge.0, edge.1))
        })
    }

    /// An arrow between the borders of two nodes, as an SVG path, and where its label goes.
    pub fn arrow(&self, from: usize, to: usize) -> (String, [f32; 2]) {
        let (from, to) = (&self.nodes[from], &self.nodes[to]);
        let [x, y] = [0, 1].map(|axis| to.centre[axis] - from.centre[axis]);
        let border = |node: &Node, way: f32| {
            let share = way * (node.size[0] / x.abs()).min(node.size[1] / y.abs()) / 2.0;
            [node.centre[0] + share * x, node.centre[1] + share * y]
        };
        let (tail, tip, step) = (border(from, 1.0), border(to, -1.0), 9.0 / libm::hypotf(x, y));
        let barb = |side: f32| [tip[0] - step * (x + side * y), tip[1] - step * (y - side * x)];
        let [tail_at, tip_at, left, right] =
            [tail, tip, barb(0.45), barb(-0.45)].map(|[x, y]| format!("{} {}", x as i32, y as i32));
        (format!("M{tail_at}L{tip_at}M{left}L{tip_at}L{right}"), [0, 1].map(|axis| tail[axis].midpoint(tip[axis])))
    }

    /// One step of a spring layout: all nodes repel, related ones attract, and the middle holds them together.
    fn relax(&mut self, heat: f32) {
        let mut forces: Vec<[f32; 2]> =
            self.nodes.iter().map(|node| [-0.06 * node.centre[0], -0.12 * node.centre[1]]).collect();
        let between = |a: usize, b: usize| [0, 1].map(|axis| self.nodes[b].centre[axis] - self.nodes[a].centre[axis]);
        let mut pull = |a: usize, b: usize, strength: f32| {
            for (axis, distance) in between(a, b).into_iter().enumerate() {
                forces[a][axis] += strength * distance;
                forces[b][axis] -= strength * distance;
            }
        };
        for (a, b) in (0..self.nodes.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let [x, y] = between(a, b);
            let kinship = if self.nodes[a].cluster == self.nodes[b].cluster { 0.02 } else { 0.0 };
            pull(a, b, kinship - 380.0 / (x * x + y * y + 100.0));
        }
        for &(a, b, score) in &self.edges {
            pull(a, b, 0.12 * score);
        }
        for (node, force) in self.nodes.iter_mut().zip(forces) {
            for (place, push) in node.centre.iter_mut().zip(force) {
                *place += push.clamp(-30.0, 30.0) * heat;
            }
        }
        self.separate();
    }

    /// Pushes overlapping labels apart along their shorter way out. Says whether any overlapped.
    fn separate(&mut self) -> bool {
        let mut moved = false;
        for (a, b) in (0..self.nodes.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let (first, second) = (&self.nodes[a], &self.nodes[b]);
            let depth = [0, 1].map(|axis| {
                (first.size[axis] + second.size[axis]) / 2.0 + GAP - (first.centre[axis] - second.centre[axis]).abs()
            });
            if depth[0] > 0.0 && depth[1] > 0.0 {
                let axis = usize::from(depth[1] < depth[0]);
                let push = (depth[axis] / 2.0 + 1.0).copysign(first.centre[axis] - second.centre[axis]);
                self.nodes[a].centre[axis] += push;
                self.nodes[b].centre[axis] -= push;
                moved = true;
            }
        }
        moved
    }

    fn frame(&mut self) {
        for axis in 0..2 {
            let low = self.nodes.iter().map(|node| node.centre[axis] - node.size[axis] / 2.0).fold(0.0, f32::min);
            for node in &mut self.nodes {
                node.centre[axis] += MARGIN - low;
            }
            self.size[axis] =
                self.nodes.iter().map(|node| node.centre[axis] + node.size[axis] / 2.0).fold(0.0, f32::max) + MARGIN;
        }
    }
}

/// Greedy modularity: joins the two clusters whose union gains most, until none gains.
fn clusters(count: usize, edges: &[(usize, usize, f32)]) -> Vec<usize> {
    let mut cluster: Vec<usize> = (0..count).collect();
    let total: f32 = edges.iter().map(|edge| 2.0 * edge.2).sum();
    loop {
        let (mut degree, mut between) = (vec![0.0; count], std::collections::BTreeMap::<(usize, usize), f32>::new());
        for &(a, b, weight) in edges {
            let (a, b) = (cluster[a].min(cluster[b]), cluster[a].max(cluster[b]));
            degree[a] += weight;
            degree[b] += weight;
            *between.entry((a, b)).or_default() += weight;
        }
        let gains = between
            .into_iter()
            .filter(|((a, b), _)| a != b)
            .map(|((a, b), weight)| (a, b, weight - degree[a] * degree[b] / total));
        let Some((kept, joined, _)) = gains.filter(|gain| gain.2 > 0.0).max_by(|x, y| x.2.total_cmp(&y.2)) else {
            break;
        };
        for member in cluster.iter_mut().filter(|member| **member == joined) {
            *member = kept;
        }
    }
    cluster.iter().map(|&first| (0..first).filter(|&earlier| cluster[earlier] == earlier).count()).collect()
}
