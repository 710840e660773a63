"""A linear layer that multiplies in eight bits, forwards and backwards: twice as fast on a processor as bfloat16."""

from typing import Any

import torch
from processor import HAS_BYTES


def in_bytes(values: torch.Tensor, dim: int) -> tuple[torch.Tensor, torch.Tensor]:
    """Whole numbers, and the scales that give the values back. All along `dim` share a scale."""
    values = values.float()
    scales = values.abs().amax(dim, keepdim=True).clamp_min(1e-30) / 127
    return (values * scales.reciprocal()).round().to(torch.int8), scales


def product(left: torch.Tensor, right: torch.Tensor) -> torch.Tensor:
    """Of two matrices of bytes."""
    return torch._int_mm(left, right).float()  # noqa: SLF001 (PyTorch has no other name for it)


class Product(torch.autograd.Function):
    """Rows of inputs times the transposed weights."""

    @staticmethod
    def forward(ctx: Any, inputs: torch.Tensor, weights: torch.Tensor) -> torch.Tensor:  # noqa: ANN401
        """The bytes are kept for the way back."""
        (inputs, input_scales), (weights, weight_scales) = in_bytes(inputs, 1), in_bytes(weights, 1)
        ctx.save_for_backward(inputs, input_scales, weights, weight_scales)
        return product(inputs, weights.T) * input_scales * weight_scales.T

    @staticmethod
    def backward(ctx: Any, slopes: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:  # noqa: ANN401
        """The other factor's scales go into the slopes before those are rounded."""
        inputs, input_scales, weights, weight_scales = ctx.saved_tensors
        by_row, row_scales = in_bytes(slopes * weight_scales.T, 1)
        by_column, column_scales = in_bytes(slopes * input_scales, 0)
        return product(by_row, weights) * row_scales, product(by_column.T, inputs) * column_scales.T


def linear(layer: torch.nn.Linear, inputs: torch.Tensor) -> torch.Tensor:
    """What the layer would give, but for the rounding."""
    if not HAS_BYTES:
        return torch.nn.functional.linear(inputs, layer.weight, layer.bias)
    outputs: torch.Tensor = Product.apply(inputs.flatten(0, -2), layer.weight)
    return (outputs + layer.bias).unflatten(0, inputs.shape[:-1])
