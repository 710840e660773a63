//! Runs the reader's model, which training/export.py writes.

use rten_onnx::onnx::ModelProto;
use rustc_hash::FxHashMap;
use shuyu_network::{Input, Network, Output};

use super::graph::Graph;
use super::interface::Interface;
use super::{Passage, Piece, Said, TARGETS, Target};

/// The place of the unknown piece in the vocabulary.
const UNKNOWN: i32 = 1;
/// A target that is less likely is not kept.
const LEAST_POINTED: f32 = 0.04;

#[derive(Debug, thiserror::Error)]
#[error("the reader's model is damaged, or not one of Shuyu's ({0})")]
pub struct ReaderError(String);

pub(super) fn failed(cause: impl ToString) -> ReaderError {
    ReaderError(cause.to_string())
}

enum Model {
    Network(Box<Network>),
    Graph(Box<Graph>),
}

pub struct Reader {
    model: Model,
    vocabulary: FxHashMap<String, i32>,
    interface: Interface,
}

/// As many whole sentences as have no more than `room` pieces, or else so many pieces.
fn first_part(pieces: &[Piece], room: usize) -> &[Piece] {
    let is_boundary = |&at: &usize| at == pieces.len() || pieces[at].sentence != pieces[at - 1].sentence;
    let most = room.clamp(1, pieces.len());
    &pieces[..(1..=most).rfind(is_boundary).unwrap_or(most)]
}

/// `place` turns a place among the chances into one in the passage.
fn likeliest(chances: &[f32], place: impl Fn(usize) -> usize) -> [Target; TARGETS] {
    let likely = chances.iter().enumerate().filter(|(_, chance)| **chance >= LEAST_POINTED);
    // Steps of a fiftieth hide the last bits, in which processors differ.
    let target = |(at, chance): (usize, &f32)| Target { piece: place(at) as u16, chance: (chance * 51.0) as u8 * 5 };
    let mut targets: Vec<Target> = likely.map(target).collect();
    targets.sort_by_key(|target| std::cmp::Reverse(target.chance));
    std::array::from_fn(|at| targets.get(at).copied().unwrap_or_default())
}

impl Reader {
    pub fn new(onnx: Vec<u8>) -> Result<Self, ReaderError> {
        let file = ModelProto::parse_buf(&onnx).map_err(failed)?;
        let property = |name| file.metadata_props.iter().find(|it| it.key.as_deref() == Some(name))?.value.as_deref();
        let pieces: Vec<String> = serde_json::from_str(property("vocabulary").unwrap_or_default()).map_err(failed)?;
        let interface = Interface::new(property("interface")).map_err(failed)?;
        let model = match file.graph.as_ref().and_then(Network::new) {
            Some(network) => Model::Network(network.into()),
            None => Model::Graph(Graph::new(onnx)?.into()),
        };
        Ok(Self { vocabulary: pieces.into_iter().zip(0..).collect(), interface, model })
    }

    /// Runs the model once.
    fn output(&self, pieces: &[&Piece]) -> Result<Output, ReaderError> {
        let ids: Vec<i32> =
            pieces.iter().map(|it| self.vocabulary.get(&*it.text).copied().unwrap_or(UNKNOWN)).collect();
        let traits: Vec<i32> = pieces.iter().flat_map(|piece| self.interface.numbered_traits(piece)).collect();
        let by_sentence = pieces.chunk_by(|a, b| a.sentence == b.sentence).zip(0..);
        let sentences: Vec<i32> = by_sentence.flat_map(|(pieces, number)| pieces.iter().map(move |_| number)).collect();
        let input = Input { ids, traits, sentences };
        match &self.model {
            Model::Network(network) => network.run(&input).map_err(failed),
            Model::Graph(graph) => graph.run(&input),
        }
    }

    /// Of the pieces of a part that starts at the place `start` in its passage.
    fn read_part(&self, outline: &[Piece], part: &[Piece], start: usize) -> Result<Vec<Said>, ReaderError> {
        let pieces: Vec<&Piece> = outline.iter().chain(part).collect();
        let (Output { marks, pointers }, length) = (self.output(&pieces)?, pieces.len());
        let place = |at: usize| if at < outline.len() { at } else { start + at - outline.len() };
        let said = |at: usize| {
            let row = marks.chunks((marks.len() / length).max(1)).nth(at).unwrap_or_default();
            let odds = |mark: Option<usize>| Some(Said::in_steps(*row.get(mark?)?));
            let chances = |pointer: Option<usize>| pointers.chunks(length).nth(pointer? * length + at);
            Said {
                odds: self.interface.marks.map(|mark| odds(mark).unwrap_or(Said::NO_MARK)),
                pointers: self.interface.pointers.map(|it| likeliest(chances(it).unwrap_or_default(), place)),
            }
        };
        Ok((outline.len()..length).map(said).collect())
    }

    /// What it says of each piece. A passage that is too long for the model is read in parts.
    pub fn read(&self, passage: &Passage) -> Result<Vec<Said>, ReaderError> {
        let outline = if self.interface.takes_outline { &passage.outline[..] } else { &[] };
        let mut said = Vec::with_capacity(passage.pieces.len());
        while said.len() < passage.pieces.len() {
            let part = first_part(&passage.pieces[said.len()..], self.interface.longest.saturating_sub(outline.len()));
            said.extend(self.read_part(outline, part, passage.outline.len() + said.len())?);
        }
        Ok(said)
    }

    /// Reads on every core that there is.
    pub fn read_all(&self, passages: &[Passage]) -> Result<Vec<Vec<Said>>, ReaderError> {
        // In the runtime's own pool. A thread of another would take up passage after passage while it waited.
        rten::thread_pool()
            .run(|| crate::learn::parallel_map(passages, |passage| self.read(passage)).into_iter().collect())
    }
}
