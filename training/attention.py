"""The teacher's attention, laid out so that a processor never has to transpose a matrix by itself."""

from typing import Any

import torch
from processor import QUICKEST_FLOAT


class Scores(torch.autograd.Function):
    """Queries times the transposed keys. PyTorch's own way back gives the keys' slopes transposed, which is slow."""

    @staticmethod
    def forward(ctx: Any, queries: torch.Tensor, keys: torch.Tensor) -> torch.Tensor:  # noqa: ANN401
        """By passage, head, piece and the piece that it attends to."""
        ctx.save_for_backward(queries, keys)
        return queries @ keys.transpose(2, 3)

    @staticmethod
    def backward(ctx: Any, slopes: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:  # noqa: ANN401
        """Both are by piece, as the queries and keys are."""
        queries, keys = ctx.saved_tensors
        return slopes @ keys, slopes.transpose(2, 3) @ queries


def attend(projected: torch.Tensor, heads: int, bias: torch.Tensor) -> torch.Tensor:
    """What each piece hears. `projected` holds its query, key and value. `bias` is added to the scores."""
    by_head = projected.to(QUICKEST_FLOAT).unflatten(2, (3, heads, -1))
    queries, keys, values = by_head.permute(2, 0, 3, 1, 4).contiguous()
    scores = Scores.apply(queries, keys).float() * queries.shape[3] ** -0.5 + bias
    heard: torch.Tensor = scores.softmax(-1).to(QUICKEST_FLOAT) @ values
    return heard.transpose(1, 2).flatten(2)
