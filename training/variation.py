"""Varies a real passage, so that the teacher learns how a text defines and not which names it has met."""

import random
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from passages import Passage
from targets import NONE, Mark, Targets

# The chances that a passage loses its emphasis, its list markers or its headings, or has its terms swapped.
NO_EMPHASIS = 0.25
NO_MARKERS = 0.15
NO_HEADINGS = 0.08
SWAPPED = 0.3
MOST_PIECES = 448
ITEM, HEADING = 1, 2
# The traits that go with a name wherever it stands.
OF_THE_NAME = ("tag", "place_in_word", "spread", "title")
OPENING_MARKS = [Mark.BEGINS, Mark.OPENS_WORDING]
CLOSING_MARKS = [Mark.ENDS, Mark.CLOSES_WORDING]


def names(targets: Targets) -> Iterator[slice]:
    """The pieces of each name."""
    start = None
    for at in np.flatnonzero(targets.marks[:, Mark.INSIDE]).tolist():
        start = at if targets.marks[at, Mark.BEGINS] else start
        if start is not None and targets.marks[at, Mark.ENDS]:
            yield slice(start, at + 1)
            start = None


def is_chinese_name(texts: list[str]) -> bool:
    """Only those are swapped, so that a name's English stays English."""
    return len(texts) > 1 and all("\u4e00" <= text <= "\u9fff" for text in texts)


class Variation:
    """Draws on the names that some passages define."""

    def __init__(self, passages: list[Passage], traits: list[str], seed: int) -> None:
        self.chance, self.column = random.Random(seed), traits.index
        self.donors: list[tuple[list[str], NDArray[np.uint8]]] = [
            (passage.texts[name], passage.traits[name])
            for passage in passages
            if passage.targets
            for name in names(passage.targets)
            if passage.targets.marks[name.start, Mark.DEFINED] and is_chinese_name(passage.texts[name])
        ]

    def with_other_terms(self, passage: Passage, targets: Targets) -> Passage:
        """Each name that the passage defines gives way, in all its uses, to one from elsewhere."""
        spans = [name for name in names(targets) if is_chinese_name(passage.texts[name])]
        defined = sorted({"".join(passage.texts[name]) for name in spans if targets.marks[name.start, Mark.DEFINED]})
        donors = {name: self.chance.choice(self.donors) for name in defined}
        columns = [self.column(name) for name in OF_THE_NAME]
        rows, texts, outline = np.arange(len(passage.texts)), list(passage.texts), passage.outline
        traits, opens, closes = passage.traits, np.ones(len(rows), bool), np.ones(len(rows), bool)
        for name in reversed(spans):
            if (donor := donors.get("".join(passage.texts[name]))) is None:
                continue
            length = len(donor[0])
            its_rows = np.array([name.start] * (length - 1) + [name.stop - 1])
            its_traits = passage.traits[its_rows]
            its_traits[:, columns] = donor[1][:, columns]
            texts[name] = donor[0]
            rows = np.concatenate([rows[: name.start], its_rows, rows[name.stop :]])
            traits = np.concatenate([traits[: name.start], its_traits, traits[name.stop :]])
            opens = np.concatenate([opens[: name.start], np.arange(length) == 0, opens[name.stop :]])
            closes = np.concatenate([closes[: name.start], np.arange(length) == length - 1, closes[name.stop :]])
            outline += (length - (name.stop - name.start)) * (name.start < passage.outline)
        swapped = targets.rows(rows)
        swapped.marks[:, OPENING_MARKS] &= opens[:, None]
        swapped.marks[:, CLOSING_MARKS] &= closes[:, None]
        swapped.stands_for[~closes] = NONE
        sentences = passage.sentences[rows]
        return replace(passage, outline=outline, texts=texts, sentences=sentences, traits=traits, targets=swapped)

    def of(self, passage: Passage) -> Passage:
        """The passage as it is, or as another author might have set it."""
        traits = passage.traits.copy()
        if self.chance.random() < NO_EMPHASIS:
            traits[:, self.column("emphasis")] = 0
        for role, chance in ((ITEM, NO_MARKERS), (HEADING, NO_HEADINGS)):
            if self.chance.random() < chance:
                traits[np.ix_(traits[:, self.column("role")] == role, [self.column("role"), self.column("block")])] = 0
        varied = replace(passage, traits=traits)
        if passage.targets and self.chance.random() < SWAPPED:
            swapped = self.with_other_terms(varied, passage.targets)
            return swapped if len(swapped.texts) <= MOST_PIECES else varied
        return varied
