"""The teacher's model: the lower layers of a pretrained BERT, with the pieces' traits and the reader's heads."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import torch
from attention import attend
from batching import numbered_traits, padded
from heads import RULED_OUT, Heads, Said
from integers import linear
from passages import TRAIT_VALUES, Passage
from transformers import AutoModel, AutoTokenizer

MODEL = "google-bert/bert-base-chinese"
# Its last third serves mostly its own pretraining, and its first needs no change. Leaving both out saves half.
KEPT_SHARE = 2 / 3
FROZEN_SHARE = 1 / 3
STAND_INS = {"\n": "[unused1]", "\t": "[unused2]", "\ufffc": "[unused3]", "“": "「", "”": "」"}
# A polynomial in odd powers that follows the normal distribution, less a half, as far as GELU_REACH.
GELU_FACTORS = (0.393939036, -0.0593547972, 0.00655405921, -0.000394997759, 0.00000970776105)
GELU_REACH = 3.5


def gelu(values: torch.Tensor) -> torch.Tensor:
    """Within 0.002 of BERT's activation, in a third of the time."""
    near = values.clamp(-GELU_REACH, GELU_REACH)
    total = torch.zeros_like(near)
    for factor in reversed(GELU_FACTORS):
        total = total * near.square() + factor
    return values * (0.5 + near * total)


class Layer(torch.nn.Module):
    """One of BERT's, multiplying in eight bits."""

    def __init__(self, pretrained: Any) -> None:  # noqa: ANN401
        super().__init__()
        attention = pretrained.attention.self
        parts, width = (attention.query, attention.key, attention.value), attention.query.in_features
        self.heads, self.queries = attention.num_attention_heads, torch.nn.Linear(width, 3 * width)
        self.queries.weight.data = torch.cat([part.weight.data for part in parts])
        self.queries.bias.data = torch.cat([part.bias.data for part in parts])
        self.attended, self.first_norm = pretrained.attention.output.dense, pretrained.attention.output.LayerNorm
        self.wider, self.narrower = pretrained.intermediate.dense, pretrained.output.dense
        self.second_norm = pretrained.output.LayerNorm

    @torch.compile(dynamic=True)
    def forward(self, states: torch.Tensor, bias: torch.Tensor) -> torch.Tensor:
        """The next states. `bias` is added to the attention's scores."""
        heard = attend(linear(self.queries, states), self.heads, bias)
        states = self.first_norm(states + linear(self.attended, heard.float()))
        wider = gelu(linear(self.wider, states))
        following: torch.Tensor = self.second_norm(states + linear(self.narrower, wider))
        return following


class Teacher(torch.nn.Module):
    """The traits are added above the frozen layers."""

    def __init__(self, model: str, traits: int) -> None:
        super().__init__()
        bert = AutoModel.from_pretrained(model)
        self.tokenizer, self.id_of = AutoTokenizer.from_pretrained(model), cache(self.look_up)
        depth, width = len(bert.encoder.layer), bert.config.hidden_size
        layers = [Layer(layer) for layer in bert.encoder.layer[: round(depth * KEPT_SHARE)]]
        self.embeddings = bert.embeddings.eval().requires_grad_(False)
        self.frozen = torch.nn.ModuleList(layers[: round(depth * FROZEN_SHARE)]).requires_grad_(False)
        self.layers = torch.nn.ModuleList(layers[len(self.frozen) :])
        self.traits = torch.nn.EmbeddingBag(traits * TRAIT_VALUES, width, mode="sum")
        torch.nn.init.zeros_(self.traits.weight)
        self.heads = Heads(width)

    def look_up(self, text: str) -> int:
        """The number of one piece in BERT's vocabulary. A word of several word pieces is known by its first."""
        known = [STAND_INS[text]] if text in STAND_INS else self.tokenizer.tokenize(text) or ["[UNK]"]
        return int(self.tokenizer.convert_tokens_to_ids(known[0]))

    def forward(self, passages: Sequence[Passage]) -> tuple[Said, torch.Tensor]:
        """What it says of these passages, and its last states."""
        pieces = padded([np.array([self.id_of(text) for text in passage.texts]) for passage in passages])
        # BERT expects its two end marks.
        ids = torch.nn.functional.pad(pieces, (1, 1))
        ids[:, 0] = self.tokenizer.cls_token_id
        ids[range(len(passages)), [len(passage.texts) + 1 for passage in passages]] = self.tokenizer.sep_token_id
        bias = RULED_OUT * (ids == 0)[:, None, None, :]
        with torch.no_grad():
            states = self.embeddings(ids)
            for layer in self.frozen:
                states = layer(states, bias)
        traits = self.traits(numbered_traits(passages).flatten(0, 1)).unflatten(0, pieces.shape)
        states = states + torch.nn.functional.pad(traits, (0, 0, 1, 1))
        for layer in self.layers:
            states = layer(states, bias)
        return self.heads(states[:, 1:-1], (pieces == 0).float()), states[:, 1:-1]
