"""Puts passages of like length together."""

import random
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from passages import TRAIT_VALUES, Passage

# The matrix library prepares a kernel for each shape, so lengths are rounded up to a multiple of this.
ROUND_LENGTH = 16


def batches(passages: Sequence[Passage], pieces: int, seed: int) -> list[list[int]]:
    """Shuffled batches, each of about so many pieces, as places in `passages`."""
    chance = random.Random(seed)
    made: list[list[int]] = [[]]
    lengths = [-(-len(passage.texts) // ROUND_LENGTH) * ROUND_LENGTH for passage in passages]
    for at in sorted(range(len(passages)), key=lambda at: lengths[at] + chance.random()):
        if made[-1] and (len(made[-1]) + 1) * lengths[at] > pieces:
            made.append([])
        made[-1].append(at)
    chance.shuffle(made)
    return made


def padded(arrays: Sequence[NDArray[Any]], filling: int = 0) -> torch.Tensor:
    """One tensor, filled to a round length."""
    length = -(-max(map(len, arrays)) // ROUND_LENGTH) * ROUND_LENGTH
    filled = np.full((len(arrays), length, *arrays[0].shape[1:]), filling, arrays[0].dtype)
    for row, array in zip(filled, arrays, strict=True):
        row[: len(array)] = array
    return torch.from_numpy(filled)


def numbered_traits(passages: Sequence[Passage]) -> torch.Tensor:
    """Each value of each trait has a number of its own."""
    traits = padded([passage.traits for passage in passages]).long()
    return traits + TRAIT_VALUES * torch.arange(traits.shape[2])
