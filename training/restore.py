"""Read a reader's ONNX file back into a network, so that training can go on from it."""

import json
from pathlib import Path

import onnx
import torch
from network import Network
from onnx import numpy_helper


def weights_of(graph: onnx.GraphProto) -> dict[str, torch.Tensor]:
    """By their names in the network."""
    stored = {it.name: torch.tensor(numpy_helper.to_array(it)) for it in graph.initializer}
    for node in graph.node:
        if node.op_type == "DequantizeLinear":
            stored[node.output[0]] = stored[node.input[0]] * stored[node.input[1]][:, None]
    weights = {name.removeprefix("network."): it for name, it in stored.items() if name.startswith("network.")}
    # A linear layer's matrix is stored transposed and without its name, which is that of its node: /network/embedded.
    for node in graph.node:
        if node.op_type == "MatMul" and node.input[1] in stored:
            weights[".".join([*node.name.split("/")[2:-1], "weight"])] = stored[node.input[1]].T
    return weights


def restore(path: Path, traits: list[str]) -> tuple[Network, list[str]]:
    """The network and its pieces. The file lacks the guess at the teacher's state, which starts anew."""
    model = onnx.load(path)
    properties = {it.key: json.loads(it.value) for it in model.metadata_props}
    if [name for name, _ in properties.get("interface", {}).get("traits", [])] != traits:
        raise SystemExit(f"{path} reads other traits than these passages have")
    weights = weights_of(model.graph)
    layers = sum(name.endswith(".neighbours") for name in weights)
    network = Network(weights["embeddings"], len(traits), len(weights["norm.weight"]), layers)
    with torch.no_grad():
        for name, parameter in network.named_parameters():
            if not name.startswith("guess."):
                parameter.copy_(weights[name])
    return network, properties["vocabulary"]
