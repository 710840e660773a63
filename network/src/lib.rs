//! Runs the network of training/network.py from the weights in its file. docs/reader.md says why its graph is not run.
//!
//! It is a crate of its own so that it is always built for speed. Built for size, as the workers are, it takes three
//! times as long.

mod attention;
mod layer;
mod matrix;
mod products;
mod weights;

use rten_onnx::onnx::GraphProto;
use wide::bytemuck::cast_slice_mut;

use crate::attention::{HEAD_SIZE, Places, Pointers};
use crate::layer::{Layer, Norm};
use crate::matrix::Matrix;
use crate::weights::{Linear, Table, Weights};

/// Spreads the pairs of neighbouring pieces over their embeddings.
const PAIR_FACTOR: usize = 7_919;

/// One passage, by piece.
pub struct Input {
    pub ids: Vec<i32>,
    /// By piece and by trait.
    pub traits: Vec<i32>,
    pub sentences: Vec<i32>,
}

pub struct Output {
    /// By piece and by mark: log odds.
    pub marks: Vec<f32>,
    /// By pointer, by piece and by target: chances.
    pub pointers: Vec<f32>,
}

pub struct Network {
    /// The embeddings of pieces, of their pairs, and of the values of their traits.
    pieces: Table,
    pairs: Table,
    traits: Table,
    embedded: Linear,
    layers: Vec<Layer>,
    norm: Norm,
    marks: Linear,
    pointers: Pointers,
}

impl Network {
    /// `None` if the file is of another network.
    pub fn new(graph: &GraphProto) -> Option<Self> {
        let weights = Weights::new(graph);
        let (pieces, pairs, traits) = (weights.table("embeddings")?, weights.table("pairs")?, weights.table("traits")?);
        let width = Some(traits.width()).filter(|width| width.is_multiple_of(HEAD_SIZE))?;
        let names = (0..).map(|at| format!("layers.{at}"));
        let names = names.take_while(|name| weights.floats(&format!("{name}.neighbours")).is_some());
        Some(Self {
            embedded: weights.linear("embedded", pieces.width() + pairs.width()).filter(|it| it.outputs == width)?,
            layers: names.map(|name| Layer::new(&weights, &name, width)).collect::<Option<_>>()?,
            norm: Norm::new(&weights, "norm", width)?,
            marks: weights.linear("heads.marks", width)?,
            pointers: Pointers::new(&weights, width)?,
            pieces,
            pairs,
            traits,
        })
    }

    /// `None` if a piece or a trait has no embedding.
    fn embed(&self, Input { ids, traits, .. }: &Input) -> Option<Matrix> {
        let row_in = |table: &Table, id: i32| Some(id as usize).filter(|&at| at < table.height());
        let mut joined = Matrix::zeros(ids.len(), self.pieces.width() + self.pairs.width());
        for (at, row) in joined.rows_mut().enumerate() {
            let (of_piece, of_pair) = cast_slice_mut(row).split_at_mut(self.pieces.width());
            let (before, own) = (ids[at.saturating_sub(1)] as usize, row_in(&self.pieces, ids[at])?);
            self.pieces.add_row(own, of_piece);
            self.pairs.add_row((before * PAIR_FACTOR + own) % self.pairs.height(), of_pair);
        }
        let mut states = self.embedded.apply(&joined);
        for (row, traits) in states.rows_mut().zip(traits.chunks((traits.len() / ids.len()).max(1))) {
            for &value in traits {
                self.traits.add_row(row_in(&self.traits, value)?, cast_slice_mut(row));
            }
        }
        Some(states)
    }

    /// There is at least one piece.
    pub fn run(&self, input: &Input) -> Result<Output, String> {
        let mut states = self.embed(input).ok_or("it names pieces or traits that it has no weights for")?;
        let places = Places::new(&input.sentences);
        for layer in &self.layers {
            layer.apply(&mut states, &places);
        }
        let states = self.norm.apply(&states);
        Ok(Output {
            marks: self.marks.apply(&states).columns(0, self.marks.outputs).concat(),
            pointers: self.pointers.chances(&states, &places),
        })
    }
}
