//! Counts every sequence of adjacent words, in an FP-style prefix tree.

use rustc_hash::FxHashMap;

/// The most words in a sequence.
pub(super) const DEEPEST: usize = 6;
pub(super) const ROOT: u32 = 0;

#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    /// The sequence without its last word, and without its first.
    pub prefix: u32,
    pub suffix: u32,
    pub count: u32,
    /// The token at which it first occurs.
    pub first: u32,
    pub depth: u8,
}

pub(super) struct PrefixTree {
    pub nodes: Vec<Node>,
    /// By token: the longest sequence that starts there.
    longest: Vec<u32>,
}

impl PrefixTree {
    /// `items` gives each token's word, or `None` where the text is cut. No sequence leaves its sentence.
    pub fn new(items: &[Option<u32>], sentences: impl DoubleEndedIterator<Item = std::ops::Range<usize>>) -> Self {
        let mut tree = Self { nodes: vec![Node::default()], longest: vec![ROOT; items.len()] };
        let mut children = FxHashMap::default();
        children.reserve(items.len() / 2);
        for sentence in sentences.rev() {
            tree.add(&items[sentence.clone()], sentence.start, &mut children);
        }
        tree
    }

    /// Counts the sequences of one sentence, which starts at the token `first`.
    #[inline(never)]
    fn add(&mut self, items: &[Option<u32>], first: usize, children: &mut FxHashMap<(u32, u32), u32>) {
        // From the end, so that the path of the token after is at hand to supply the suffixes.
        let mut after = [ROOT; DEEPEST + 1];
        for start in (0..items.len()).rev() {
            let mut path = [ROOT; DEEPEST + 1];
            for (depth, word) in items[start..].iter().take(DEEPEST).map_while(|item| *item).enumerate() {
                let node = *children.entry((path[depth], word)).or_insert_with(|| {
                    self.nodes.push(Node {
                        prefix: path[depth],
                        suffix: after[depth],
                        depth: depth as u8 + 1,
                        ..Node::default()
                    });
                    self.nodes.len() as u32 - 1
                });
                self.nodes[node as usize].count += 1;
                self.nodes[node as usize].first = (first + start) as u32;
                (path[depth + 1], self.longest[first + start]) = (node, node);
            }
            after = path;
        }
    }

    /// The sequences that start at a token, longest first.
    pub fn starting_at(&self, token: usize) -> impl Iterator<Item = u32> {
        self.chain(self.longest[token], |node| node.prefix)
    }

    fn chain(&self, from: u32, step: fn(&Node) -> u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(from), move |&node| Some(step(&self.nodes[node as usize])))
            .take_while(|&node| node != ROOT)
    }

    /// The counts of the two halves at every split of a sequence in two.
    pub fn splits(&self, node: u32) -> impl Iterator<Item = (u32, u32)> {
        let count = |node: u32| self.nodes[node as usize].count;
        let mut suffixes = [0; DEEPEST];
        for s in self.chain(node, |node| node.suffix).skip(1) {
            suffixes[self.nodes[s as usize].depth as usize] = count(s);
        }
        self.chain(node, |node| node.prefix).skip(1).zip(1..).map(move |(prefix, rest)| (count(prefix), suffixes[rest]))
    }
}
