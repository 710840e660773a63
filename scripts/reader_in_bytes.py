"""Quantise the reader as ONNX Runtime does for int8, to be timed beside ours.

python scripts/reader_in_bytes.py models/reader.onnx OUT
"""

import argparse
from pathlib import Path

import numpy as np
import onnx
from onnx import numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic


def with_float_weights(model: onnx.ModelProto) -> onnx.ModelProto:
    """The model with each stored weight multiplied by its scale, since the quantiser passes over all others."""
    graph = model.graph
    stored = {tensor.name: tensor for tensor in graph.initializer}
    scalings = [node for node in graph.node if node.op_type == "DequantizeLinear" and node.input[0] in stored]
    for node in scalings:
        weights, scales = (numpy_helper.to_array(stored[name]).astype(np.float32) for name in node.input[:2])
        axis = next((attribute.i for attribute in node.attribute if attribute.name == "axis"), 1)
        shape = [-1 if at == axis % weights.ndim else 1 for at in range(weights.ndim)]
        graph.initializer.append(numpy_helper.from_array(weights * scales.reshape(shape), node.output[0]))
        graph.initializer.remove(stored[node.input[0]])
        graph.node.remove(node)
    return model


def main() -> None:
    """Run the command line."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("reader", type=Path)
    parser.add_argument("out", type=Path)
    args = parser.parse_args()
    onnx.save(with_float_weights(onnx.load(args.reader)), args.out)
    quantize_dynamic(args.out, args.out, op_types_to_quantize=["MatMul"], weight_type=QuantType.QInt8)


if __name__ == "__main__":
    main()
