"""The passages that `shuyu train passages` prints, as arrays."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from sys import intern
from typing import Any

import numpy as np
from numpy.typing import NDArray
from targets import Targets, of_chains, of_entries

FILE = "passages.jsonl"
# Each trait is below this.
TRAIT_VALUES = 32


@dataclass
class Passage:
    """What the reader takes in at once. Its first `outline` pieces only stand above it, and are not marked."""

    chapter: str
    book: str
    use: str
    outline: int
    texts: list[str]
    # They are counted from 0 in each passage.
    sentences: NDArray[np.int16]
    traits: NDArray[np.uint8]
    targets: Targets | None


def trait_names(folder: Path) -> list[str]:
    """What the columns of `traits` stand for."""
    with (folder / FILE).open(encoding="utf-8") as lines:
        return list(json.loads(next(lines))["traits"])


def of_chapter(folder: Path, chapter: dict[str, Any]) -> Iterator[Passage]:
    """Its passages, with their targets if it has entries or chains."""
    labels = json.loads((folder / f"{chapter['name']}.json").read_text("utf-8"))
    columns = chapter["passages"]
    targets: list[Targets] | list[None] = [None] * len(columns)
    if columns and "chains" in labels:
        targets = of_chains(columns, labels["chains"], (folder / labels["file"]).read_text("utf-8"))
    elif columns and (chapter["entries"] or "use" in labels):
        targets = of_entries(columns, chapter["entries"])
    for passage, its_targets in zip(columns, targets, strict=True):
        texts = [intern(text) for text in passage["texts"]]
        traits = np.frombuffer(passage["traits"].encode(), np.uint8).reshape(len(texts), -1) - np.uint8(ord("0"))
        book, use = labels.get("book", ""), labels.get("use", "")
        sentences = np.unique(passage["sentences"], return_inverse=True)[1].astype(np.int16)
        yield Passage(chapter["name"], book, use, passage["outline"], texts, sentences, traits, its_targets)


def read(folder: Path) -> Iterator[Passage]:
    """Every passage of a folder of chapters, in order."""
    with (folder / FILE).open(encoding="utf-8") as lines:
        next(lines)
        for line in lines:
            yield from of_chapter(folder, json.loads(line))


def read_labelled(chapters: Path) -> list[Passage]:
    """Those with glossaries, and then those with chains of mentions."""
    return [*read(chapters), *read(chapters / "coreference")]
