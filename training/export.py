"""Write the reader as one ONNX file: its graph, its weights as bytes, and what its inputs and outputs mean."""

import io
import json
from pathlib import Path

import numpy as np
import onnx
import torch
from heads import LONGEST
from network import Network
from onnx import helper, numpy_helper
from passages import TRAIT_VALUES
from targets import Mark, Pointer


def quantise(graph: onnx.GraphProto) -> None:
    """Store each large matrix in eight bits, with a scale for each row. The runtime widens them as it loads."""
    for weights in list(graph.initializer):
        values = numpy_helper.to_array(weights)
        if values.ndim != 2 or values.size < 20_000:
            continue
        scales = np.maximum(np.abs(values).max(axis=1), 1e-8) / 127
        names = [f"{weights.name}.bytes", f"{weights.name}.scales"]
        arrays = [np.round(values / scales[:, None]).astype(np.int8), scales.astype(np.float32)]
        graph.node.insert(0, helper.make_node("DequantizeLinear", names, [weights.name], axis=0))
        graph.initializer.remove(weights)
        graph.initializer.extend(map(numpy_helper.from_array, arrays, names))


class Shipped(torch.nn.Module):
    """The network without its guess at the teacher's state."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, ids: torch.Tensor, traits: torch.Tensor, sentences: torch.Tensor) -> tuple[torch.Tensor, ...]:
        """The log odds of the marks, and the chances of the pointers' targets."""
        said, _ = self.network(ids, traits, sentences)
        return said.marks, said.pointers.softmax(3)


def export(network: Network, pieces: list[str], traits: list[str], path: Path) -> None:
    """docs/reader.md describes the file."""
    ones = torch.ones(1, 9, dtype=torch.int32)
    example = (ones, torch.ones(1, 9, len(traits), dtype=torch.int32), ones.clone())
    inputs, outputs = ["ids", "traits", "sentences"], ["marks", "pointers"]
    lengths = {name: {1: "pieces"} for name in (*inputs, "marks")} | {"pointers": {2: "pieces", 3: "pieces"}}
    traced = io.BytesIO()
    names = {"input_names": inputs, "output_names": outputs, "dynamic_axes": lengths}
    torch.onnx.export(Shipped(network).eval(), example, traced, dynamo=False, opset_version=17, **names)
    model = onnx.load_from_string(traced.getvalue())
    quantise(model.graph)
    interface = {
        "traits": [[name, TRAIT_VALUES] for name in traits],
        "marks": [mark.name.lower() for mark in Mark],
        "pointers": [pointer.name.lower() for pointer in Pointer],
        "longest": LONGEST,
    }
    properties = {"vocabulary": json.dumps(pieces, ensure_ascii=False), "interface": json.dumps(interface)}
    helper.set_model_props(model, properties)
    onnx.save(model, path)
