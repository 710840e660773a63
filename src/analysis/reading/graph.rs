//! Runs the graph in a reader's file. A reader of version 2 needs that, as does any that is not of our network.

use rten::{Model, ModelOptions, ValueView, op_registry};
use shuyu_network::{Input, Output};

use super::reader::{ReaderError, failed};

pub(super) struct Graph(Model);

impl Graph {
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
        ModelOptions::with_ops(operators).prepack_weights(true).load(onnx).map(Self).map_err(failed)
    }

    pub fn run(&self, Input { ids, traits, sentences }: &Input) -> Result<Output, ReaderError> {
        let (model, length) = (&self.0, ids.len());
        let given: [(&str, &[usize], &[i32]); 3] = [
            ("ids", &[1, length], ids),
            ("traits", &[1, length, traits.len() / length], traits),
            ("sentences", &[1, length], sentences),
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
}

#[cfg(test)]
mod tests {
    use rten_onnx::onnx::ModelProto;
    use shuyu_network::Network;

    use super::*;
    use crate::analysis::reading::TRAITS;
    use crate::learn::Random;

    fn widest_gap(one: &[f32], other: &[f32]) -> f32 {
        assert!(!one.is_empty() && one.len() == other.len());
        one.iter().zip(other).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
    }

    #[test]
    fn our_network_says_what_the_graph_in_the_bundled_file_says() {
        let onnx = include_bytes!("../../../models/reader.onnx");
        let network = Network::new(&ModelProto::parse_buf(onnx).unwrap().graph.unwrap()).unwrap();
        let (graph, mut random) = (Graph::new(onnx.to_vec()).unwrap(), Random::new(1));
        for length in [1, 2, 7, 33, 130] {
            let mut numbers = |count, bound| (0..count).map(|_| random.below(bound) as i32).collect();
            let (ids, traits) = (numbers(length, 3000), numbers(length * TRAITS.len(), 40));
            let input = Input { ids, traits, sentences: (0..length as i32).map(|at| at / 12).collect() };
            let (ours, theirs) = (network.run(&input).unwrap(), graph.run(&input).unwrap());
            assert!(widest_gap(&ours.marks, &theirs.marks) < 0.02, "{length}");
            assert!(widest_gap(&ours.pointers, &theirs.pointers) < 0.005, "{length}");
        }
    }
}
