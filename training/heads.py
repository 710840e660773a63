"""The last step of the teacher and of the student: marks and pointers, and how far they are from the labels."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from batching import padded
from passages import Passage
from targets import NONE, Mark, Pointer, Targets

# No passage has more pieces, with its outline.
LONGEST = 512
POINTER_SIZE = 32
RULED_OUT = -1e4
# The rare marks, which the glossary rests on, count for more.
MARK_WEIGHTS = torch.tensor([1.0, 1.0, 0.7, 1.2, 2.5, 1.5, 2.0, 1.0, 0.7, 0.7, 2.0, 2.0, 1.5, 1.5, 0.7])
POINTER_WEIGHTS = torch.tensor([0.3, 1.2])
ONLY_BACK = torch.tensor([float(pointer == Pointer.ANTECEDENT) for pointer in Pointer])[:, None, None]


class Said(NamedTuple):
    """Log odds: of the marks by passage, piece and mark; of the pointers by passage, pointer, piece and target."""

    marks: torch.Tensor
    pointers: torch.Tensor


class Heads(torch.nn.Module):
    """A piece points by a query against each other's key, and says itself how much nearness and "none" count."""

    places: torch.Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.register_buffer("places", torch.arange(LONGEST, dtype=torch.float32))
        self.marks = torch.nn.Linear(width, len(Mark))
        torch.nn.init.constant_(self.marks.bias, -2.0)
        self.pointers = torch.nn.Linear(width, len(Pointer) * (2 * POINTER_SIZE + 3))

    def ahead(self, length: int) -> torch.Tensor:
        """For each piece, how far each other is ahead of it."""
        return self.places[None, :length] - self.places[:length, None]

    def forward(self, states: torch.Tensor, is_padding: torch.Tensor) -> Said:
        """`is_padding` is 1 where there is no piece."""
        count, length = states.shape[:2]
        parts = self.pointers(states).float().reshape(count, length, len(Pointer), -1).transpose(1, 2)
        query, key, nearness, lateness, none = parts.split([POINTER_SIZE, POINTER_SIZE, 1, 1, 1], dim=3)
        ahead = self.ahead(length)
        is_later, is_itself = ahead.clamp(0, 1), 1 - ahead.abs().clamp(0, 1)
        scores = (query @ key.transpose(2, 3)).float() * POINTER_SIZE**-0.5
        scores = scores - (1 + nearness) * (1 + ahead.abs()).log() + lateness * is_later + none * is_itself
        return Said(self.marks(states).float(), scores + RULED_OUT * (ONLY_BACK * is_later + is_padding[:, None, None]))


def mark_loss(logits: torch.Tensor, marks: torch.Tensor, known: torch.Tensor) -> torch.Tensor:
    """Cross-entropy, summed over what is known."""
    return torch.nn.functional.binary_cross_entropy_with_logits(logits, marks, known * MARK_WEIGHTS, reduction="sum")


def label_loss(said: Said, passages: Sequence[Passage]) -> torch.Tensor:
    """Summed over the pieces. A pointer is right if it finds any name of its entry, or any mention of its chain."""
    targets = [passage.targets or Targets.blank(len(passage.texts)) for passage in passages]
    marks, known = padded([it.marks for it in targets]), padded([it.known for it in targets])
    seeks = padded([it.seeks for it in targets], NONE).transpose(1, 2)
    stands_for = padded([it.stands_for for it in targets], NONE).transpose(1, 2)
    passage, pointer, piece = torch.nonzero(seeks != NONE, as_tuple=True)
    scores = said.pointers[passage, pointer, piece]
    is_right = (stands_for[passage, pointer] == seeks[passage, pointer, piece, None]) & (scores > RULED_OUT / 2)
    rows = torch.arange(len(piece))
    is_right[rows, piece] = False
    is_right[rows, piece] = ~is_right.any(1)
    surprise = scores.logsumexp(1) - scores.masked_fill(~is_right, RULED_OUT).logsumexp(1)
    return mark_loss(said.marks, marks.float(), known) + (surprise * POINTER_WEIGHTS[pointer]).sum()
