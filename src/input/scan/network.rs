//! Runs one of PaddleOCR's networks on a grey picture.

use rten::{Model, ModelOptions, ValueView, op_registry};

use super::Picture;

#[derive(Debug, thiserror::Error)]
#[error("a model for OCR is damaged, or is not PP-OCR's ({0})")]
pub struct ModelError(String);

pub(super) fn failed(cause: impl ToString) -> ModelError {
    ModelError(cause.to_string())
}

pub(super) struct Network {
    pub model: Model,
    /// For each of its three colours, what is taken from a brightness of 0 to 1, and what that is divided by.
    scaling: [(f32, f32); 3],
}

impl Network {
    pub fn new(onnx: Vec<u8>, scaling: [(f32, f32); 3]) -> Result<Self, ModelError> {
        // Naming the operators leaves all the others out of the program. Exports of one network differ a little.
        #[rustfmt::skip]
        let operators = op_registry!(
            Add, AveragePool, BatchNormalization, Cast, Clip, Concat, ConstantOfShape, Conv, ConvTranspose, Div, Erf,
            Expand, Flatten, Gather, Gelu, Gemm, GlobalAveragePool, HardSigmoid, HardSwish, Identity,
            LayerNormalization, MatMul, MaxPool, Mul, Pad, Pow, ReduceMean, Relu, Reshape, Resize, Shape, Sigmoid,
            Slice, Softmax, Split, Sqrt, Squeeze, Sub, Transpose, Unsqueeze
        );
        Ok(Self { model: ModelOptions::with_ops(operators).prepack_weights(true).load(onnx).map_err(failed)?, scaling })
    }

    /// Its output, which has `N` dimensions, with their sizes.
    pub fn run<const N: usize>(&self, picture: &Picture) -> Result<([usize; N], Vec<f32>), ModelError> {
        let scaled =
            |(mean, spread): (f32, f32)| picture.iter().map(move |&grey| (f32::from(grey) / 255.0 - mean) / spread);
        let values: Vec<f32> = self.scaling.into_iter().flat_map(scaled).collect();
        let shape = [1, 3, picture.height() as usize, picture.width() as usize];
        let input = ValueView::from_shape(&shape[..], &values[..]).map_err(failed)?;
        self.model.run_one(input.into(), None).map_err(failed)?.into_shape_vec::<f32, N>().map_err(failed)
    }
}
