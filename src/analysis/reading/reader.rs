//! Runs the reader's model, which training/export.py writes.

use rten::{Model, ModelOptions, ValueView, op_registry};
use rustc_hash::FxHashMap;

use super::interface::Interface;
use super::{Passage, Piece, Said, TARGETS, Target};

/// The place of the unknown piece in the vocabulary.
const UNKNOWN: i32 = 1;
/// A target that is less likely is not kept.
const LEAST_POINTED: f32 = 0.04;

#[derive(Debug, thiserror::Error)]
#[error("the reader's model is damaged, or not one of Shuyu's ({0})")]
pub struct ReaderError(String);

fn failed(cause: impl ToString) -> ReaderError {
    ReaderError(cause.to_string())
}

pub struct Reader {
    model: Model,
    vocabulary: FxHashMap<String, i32>,
    interface: Interface,
}

/// The model's output for some pieces, without rounding.
struct Output {
    /// By piece and by the model's own marks: log odds.
    marks: Vec<f32>,
    /// By the model's own pointers, by piece and by target: chances.
    pointers: Vec<f32>,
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
        // Naming the operators leaves all the others out of the program.
        let operators = op_registry!(
            Abs,
            Add,
            Cast,
            Clip,
            Concat,
            Conv,
            DequantizeLinear,
            Equal,
            Gather,
            Identity,
            LayerNormalization,
            Log,
            MatMul,
            Mod,
            Mul,
            Neg,
            ReduceSum,
            Relu,
            Reshape,
            Shape,
            Slice,
            Softmax,
            Split,
            Sub,
            Transpose,
            Unsqueeze
        );
        let model = ModelOptions::with_ops(operators).prepack_weights(true).load(onnx).map_err(failed)?;
        let pieces = model.metadata().get("vocabulary").unwrap_or_default();
        let pieces: Vec<String> = serde_json::from_str(pieces).map_err(failed)?;
        let interface = Interface::new(model.metadata().get("interface")).map_err(failed)?;
        Ok(Self { vocabulary: pieces.into_iter().zip(0..).collect(), interface, model })
    }

    /// Runs the model once.
    fn output(&self, pieces: &[&Piece]) -> Result<Output, ReaderError> {
        let (model, length) = (&self.model, pieces.len());
        let ids: Vec<i32> =
            pieces.iter().map(|it| self.vocabulary.get(&*it.text).copied().unwrap_or(UNKNOWN)).collect();
        let traits: Vec<i32> = pieces.iter().flat_map(|piece| self.interface.numbered_traits(piece)).collect();
        let by_sentence = pieces.chunk_by(|a, b| a.sentence == b.sentence).zip(0..);
        let sentences: Vec<i32> = by_sentence.flat_map(|(pieces, number)| pieces.iter().map(move |_| number)).collect();
        let given: [(&str, &[usize], &[i32]); 3] = [
            ("ids", &[1, length], &ids),
            ("traits", &[1, length, self.interface.trait_count()], &traits),
            ("sentences", &[1, length], &sentences),
        ];
        let mut inputs = Vec::new();
        for (name, shape, values) in given {
            if let Some(node) = model.find_node(name) {
                inputs.push((node, ValueView::from_shape(shape, values).map_err(failed)?.into()));
            }
        }
        let mut outputs = model.run(inputs, model.output_ids(), None).map_err(failed)?.into_iter();
        let marks = outputs.next().ok_or_else(|| failed("no marks"))?.into_shape_vec::<f32, 3>().map_err(failed)?.1;
        let pointers = outputs.next().map(|it| it.into_shape_vec::<f32, 4>()).transpose().map_err(failed)?;
        Ok(Output { marks, pointers: pointers.map(|(_, chances)| chances).unwrap_or_default() })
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
