//! Runs the reader's model, which training/student.py writes.

use rten::{Model, ModelOptions, ValueView, op_registry};
use rustc_hash::FxHashMap;

use super::passages::TRAITS;
use super::{Marks, Passage};
use crate::learn::sigmoid;

/// The place of the unknown piece in the vocabulary.
const UNKNOWN: i32 = 1;
const TRAIT_VALUES: i32 = 32;

#[derive(Debug, thiserror::Error)]
#[error("the reader's model is damaged, or not one of Shuyu's ({0})")]
pub struct ReaderError(String);

fn failed(cause: impl ToString) -> ReaderError {
    ReaderError(cause.to_string())
}

pub struct Reader {
    model: Model,
    vocabulary: FxHashMap<String, i32>,
}

impl Reader {
    pub fn new(onnx: Vec<u8>) -> Result<Self, ReaderError> {
        // Naming the operators leaves all the others out of the program.
        let operators = op_registry!(
            Add,
            Cast,
            Concat,
            Conv,
            DequantizeLinear,
            Equal,
            Gather,
            LayerNormalization,
            MatMul,
            Mul,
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
        Ok(Self { vocabulary: pieces.into_iter().zip(0..).collect(), model })
    }

    /// The marks of each piece.
    pub fn read(&self, passage: &Passage) -> Result<Vec<Marks>, ReaderError> {
        let (pieces, length) = (&passage.pieces, passage.pieces.len());
        let ids: Vec<i32> =
            pieces.iter().map(|piece| self.vocabulary.get(&*piece.text).copied().unwrap_or(UNKNOWN)).collect();
        let numbered = pieces.iter().flat_map(|piece| (0..).zip(piece.traits));
        let traits: Vec<i32> = numbered.map(|(at, value)| at * TRAIT_VALUES + i32::from(value)).collect();
        let node = |name: &str| self.model.node_id(name).map_err(failed);
        let inputs = vec![
            (node("ids")?, ValueView::from_shape([1, length], &ids).map_err(failed)?.into()),
            (node("traits")?, ValueView::from_shape([1, length, TRAITS], &traits).map_err(failed)?.into()),
        ];
        let [lesson] = self.model.run_n(inputs, [node("lesson")?], None).map_err(failed)?;
        let ([_, _, width], odds) = lesson.into_shape_vec::<f32, 3>().map_err(failed)?;
        let marks = |row: &[f32]| {
            // Rounding hides the last bits, in which processors differ.
            let [begins, ends, inside, taught, defined, told_of, renames, in_definition] =
                row.first_chunk()?.map(|odds| sigmoid((odds * 16.0).round() / 16.0));
            Some(Marks { begins, ends, inside, taught, defined, told_of, renames, in_definition })
        };
        odds.chunks(width.max(1)).map(marks).collect::<Option<_>>().ok_or_else(|| failed("too few marks"))
    }

    /// Reads on every core that there is.
    pub fn read_all(&self, passages: &[Passage]) -> Result<Vec<Vec<Marks>>, ReaderError> {
        // In the runtime's own pool. A thread of another would take up passage after passage while it waited.
        rten::thread_pool()
            .run(|| crate::learn::parallel_map(passages, |passage| self.read(passage)).into_iter().collect())
    }
}
