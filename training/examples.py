"""The passages that `shuyu train passages` prints, as arrays, with what each piece should be tagged."""

import json
import random
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

TRAITS = 7
TRAIT_VALUES = 32


class Mark(IntEnum):
    """What the reader says of each piece. The order is that of `Marks` in src/analysis/reading."""

    BEGINS = 0
    ENDS = 1
    INSIDE = 2
    TAUGHT = 3
    DEFINED = 4
    TOLD_OF = 5
    RENAMES = 6
    IN_DEFINITION = 7


@dataclass
class Example:
    """One passage."""

    use: str
    texts: list[str]
    traits: NDArray[np.int64]
    marks: NDArray[np.float32]


def letters(text: str) -> str:
    """Only the letters and digits, by which names and quotations are matched."""
    return "".join(c for c in text if c.isalnum())


def name_spans(texts: list[str], names: dict[str, int]) -> Iterator[tuple[int, int, int]]:
    """The longest names that do not overlap, as their first piece, the piece after, and their entry."""
    found = []
    for start in range(len(texts)):
        joined = ""
        for end in range(start + 1, min(len(texts), start + 24) + 1):
            joined += texts[end - 1]
            if joined in names:
                found.append((start, end, names[joined]))
    taken: set[int] = set()
    for start, end, entry in sorted(found, key=lambda span: span[0] - span[1]):
        if taken.isdisjoint(range(start, end)):
            taken.update(range(start, end))
            yield start, end, entry


def marks_of(pieces: list[dict[str, Any]], entries: list[dict[str, Any]]) -> NDArray[np.float32]:
    """The right marks of a passage. A headword is defined by the sentence after it."""
    marks = np.zeros((len(pieces), len(Mark)), np.float32)
    texts, sentence_of = [piece["text"] for piece in pieces], np.array([piece["sentence"] for piece in pieces])
    sentences = {int(at): letters("".join(np.array(texts)[sentence_of == at])) for at in set(sentence_of)}

    def quoted(entry: dict[str, Any], field: str) -> set[int]:
        quotations = [letters(quotation) for quotation in entry[field] if letters(quotation)]
        return {at for at, sentence in sentences.items() if any(quotation in sentence for quotation in quotations)}

    defining = [quoted(entry, "defined_by") for entry in entries]
    marks[np.isin(sentence_of, list(set().union(*defining))), Mark.IN_DEFINITION] = 1
    names = {name.replace(" ", ""): at for at, entry in enumerate(entries) for name in entry["names"]}
    spans = sorted(name_spans(texts, names))
    named_in = {(entry, sentence_of[start]) for start, _, entry in spans}
    first_names: dict[tuple[int, int], list[str]] = {}
    for start, end, entry in spans:
        here = sentence_of[start]
        reach = {here} if (entry, here + 1) in named_in else {here, here + 1}
        marks[start, Mark.BEGINS] = marks[end - 1, Mark.ENDS] = marks[start:end, Mark.INSIDE] = 1
        marks[start:end, Mark.TAUGHT] = entries[entry]["need"] == "must"
        marks[start:end, Mark.DEFINED] = bool(reach & defining[entry])
        marks[start:end, Mark.TOLD_OF] = bool(reach & (defining[entry] | quoted(entries[entry], "partly_by")))
        marks[start:end, Mark.RENAMES] = first_names.setdefault((entry, here), texts[start:end]) != texts[start:end]
    return marks


def read(path: Path) -> list[Example]:
    """Every passage of the file, in order."""
    examples = []
    with path.open(encoding="utf-8") as lines:
        for chapter in map(json.loads, lines):
            for pieces in (passage["pieces"] for passage in chapter["passages"]):
                traits = np.array([piece["traits"] for piece in pieces]) + TRAIT_VALUES * np.arange(TRAITS)
                texts = [piece["text"] for piece in pieces]
                examples.append(Example(chapter["use"], texts, traits, marks_of(pieces, chapter["entries"])))
    return examples


def batches(lengths: dict[int, int], pieces: int, seed: int) -> list[list[int]]:
    """Shuffled batches of passages of like length, each of about so many pieces."""
    chance = random.Random(seed)
    made: list[list[int]] = [[]]
    for at in sorted(lengths, key=lambda at: lengths[at] + chance.random()):
        if (len(made[-1]) + 1) * lengths[at] > pieces:
            made.append([])
        made[-1].append(at)
    chance.shuffle(made)
    return made


def padded(arrays: list[NDArray[Any]]) -> torch.Tensor:
    """One tensor, filled with zeros to a round length: the matrix library prepares a kernel for each shape."""
    length = -(-max(map(len, arrays)) // 8) * 8
    filled = np.zeros((len(arrays), length, *arrays[0].shape[1:]), arrays[0].dtype)
    for row, array in zip(filled, arrays, strict=True):
        row[: len(array)] = array
    return torch.from_numpy(filled)


def mark_loss(logits: torch.Tensor, marks: torch.Tensor) -> torch.Tensor:
    """Cross-entropy, in which the rare marks that the glossary rests on count for more."""
    weights = torch.tensor([1.0, 1.0, 0.7, 1.2, 2.5, 1.5, 2.0, 1.0])
    return torch.nn.functional.binary_cross_entropy_with_logits(logits.float(), marks, weights)


def report(name: str, logits: NDArray[np.float32], marks: NDArray[np.float32]) -> None:
    """Print the average precision of each mark."""
    ranked = np.take_along_axis(marks, np.argsort(-logits, axis=0), axis=0)
    precision = ranked.cumsum(axis=0) / np.arange(1, len(ranked) + 1)[:, None]
    averages = (precision * ranked).sum(axis=0) / ranked.sum(axis=0)
    print(name, *(f"{mark.name.lower()} {averages[mark]:.3f}" for mark in Mark), flush=True)
