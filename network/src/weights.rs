//! Finds the network's weights in its ONNX file, by their names in training/network.py.

use rten_onnx::onnx::{DataType, GraphProto, NodeProto};
use rustc_hash::FxHashMap;
use wide::f32x4;

use crate::matrix::{self, LANES, Matrix, PANEL, numbers, row_of};
use crate::products::{Bytes, Floats};

/// A matrix as the file has it.
pub enum Table {
    Floats { numbers: Vec<f32>, width: usize },
    Bytes { bytes: Vec<i8>, scales: Vec<f32> },
}

impl Table {
    pub fn height(&self) -> usize {
        match self {
            Self::Floats { numbers, width } => numbers.len() / width,
            Self::Bytes { scales, .. } => scales.len(),
        }
    }

    pub fn width(&self) -> usize {
        match self {
            Self::Floats { width, .. } => *width,
            Self::Bytes { bytes, scales } => bytes.len() / scales.len(),
        }
    }

    /// Adds one of its rows to the start of `sum`.
    pub fn add_row(&self, at: usize, sum: &mut [f32]) {
        let first = at * self.width();
        match self {
            Self::Floats { numbers, width } => {
                for (sum, number) in sum.iter_mut().zip(&numbers[first..][..*width]) {
                    *sum += number;
                }
            }
            Self::Bytes { bytes, scales } => {
                let (row, scale) = (&bytes[first..][..self.width()], scales[at]);
                for (sum, &byte) in sum.iter_mut().zip(row) {
                    *sum += f32::from(byte) * scale;
                }
            }
        }
    }
}

enum Product {
    Floats(Floats),
    Bytes(Bytes),
}

pub struct Linear {
    product: Product,
    bias: Vec<f32x4>,
    pub outputs: usize,
}

impl Linear {
    pub fn apply(&self, input: &Matrix) -> Matrix {
        let mut output = match &self.product {
            Product::Floats(weights) => weights.multiply(&Vec::from_iter(input.rows().map(numbers))),
            Product::Bytes(weights) => weights.multiply(input),
        };
        for row in output.rows_mut() {
            matrix::add(row, &self.bias);
        }
        output
    }
}

/// Each answer is `None` if the file lacks that part, or has it in another shape.
pub struct Weights<'a> {
    graph: &'a GraphProto,
    /// The places of the graph's initializers.
    places: FxHashMap<&'a str, usize>,
}

impl<'a> Weights<'a> {
    pub fn new(graph: &'a GraphProto) -> Self {
        let named = graph.initializer.iter().zip(0..).filter_map(|(it, at)| Some((it.name.as_deref()?, at)));
        Self { graph, places: named.collect() }
    }

    /// With the size of its last dimension.
    fn stored<T, const N: usize>(&self, name: &str, kind: DataType, read: fn([u8; N]) -> T) -> Option<(Vec<T>, usize)> {
        let tensor = Some(&self.graph.initializer[*self.places.get(name)?]).filter(|it| it.data_type == Some(kind))?;
        let values: Vec<T> = tensor.raw_data.as_ref()?.borrow().as_chunks().0.iter().copied().map(read).collect();
        let last = usize::try_from(*tensor.dims.last()?).ok()?;
        (!values.is_empty() && values.len().is_multiple_of(last)).then_some((values, last))
    }

    fn stored_floats(&self, name: &str) -> Option<(Vec<f32>, usize)> {
        self.stored(name, DataType::FLOAT, f32::from_le_bytes)
    }

    fn stored_table(&self, name: &str) -> Option<Table> {
        if let Some((numbers, width)) = self.stored_floats(name) {
            return Some(Table::Floats { numbers, width });
        }
        let (bytes, width) = self.stored(&format!("{name}.bytes"), DataType::INT8, i8::from_le_bytes)?;
        let (scales, _) = self.stored_floats(&format!("{name}.scales"))?;
        (bytes.len() == scales.len() * width).then_some(Table::Bytes { bytes, scales })
    }

    pub fn floats(&self, name: &str) -> Option<Vec<f32>> {
        Some(self.stored_floats(&format!("network.{name}"))?.0)
    }

    pub fn row(&self, name: &str, width: usize) -> Option<Vec<f32x4>> {
        self.floats(name).filter(|numbers| numbers.len() == width).map(|numbers| row_of(&numbers, 0.0))
    }

    pub fn table(&self, name: &str) -> Option<Table> {
        self.stored_table(&format!("network.{name}"))
    }

    /// Its matrix has no name of its own. That of "layers.0.wider" belongs to the node /network/layers.0/wider/MatMul.
    pub fn linear(&self, name: &str, inputs: usize) -> Option<Linear> {
        let wanted = format!(".network.{name}.MatMul");
        let is_wanted = |node: &&NodeProto| node.name.as_ref().is_some_and(|own| own.replace('/', ".") == wanted);
        let table = self.stored_table(self.graph.node.iter().find(is_wanted)?.input.get(1)?)?;
        if table.height() != inputs || !inputs.is_multiple_of(PANEL * LANES) {
            return None;
        }
        let product = match &table {
            Table::Floats { numbers, width } => {
                Product::Floats(Floats::new(inputs, *width, |line, column| numbers[line * width + column]))
            }
            Table::Bytes { bytes, scales } => Product::Bytes(Bytes::new(bytes, scales)),
        };
        Some(Linear { product, bias: self.row(&format!("{name}.bias"), table.width())?, outputs: table.width() })
    }
}
