"""What the reader should say of each piece, from a chapter's labelled entries or a passage's chains of mentions."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray
from quotations import Letters

LONGEST_NAME = 24
NONE = -1


class Mark(IntEnum):
    """A chance that the reader gives each piece. `Marks` in src/analysis/reading says what each means."""

    BEGINS = 0
    ENDS = 1
    INSIDE = 2
    TAUGHT = 3
    DEFINED = 4
    TOLD_OF = 5
    RENAMES = 6
    IN_DEFINITION = 7
    IN_CORE = 8
    IN_WORDING = 9
    OPENS_WORDING = 10
    CLOSES_WORDING = 11
    OPENS_MENTION = 12
    CLOSES_MENTION = 13
    IN_MENTION = 14


class Pointer(IntEnum):
    """What a piece points at: the last piece of a name or a mention, or itself if the passage has none."""

    # From the words of a definition to the name that it defines.
    OWNER = 0
    # From a mention to an earlier one of the same thing.
    ANTECEDENT = 1


GLOSSARY_MARKS = slice(Mark.BEGINS, Mark.IN_CORE)
WORDING_MARKS = slice(Mark.IN_CORE, Mark.OPENS_MENTION)
MENTION_MARKS = slice(Mark.OPENS_MENTION, None)


@dataclass
class Targets:
    """A row for each piece. Entries and chains go by their numbers."""

    marks: NDArray[np.bool_]
    # Which of the marks the labels say anything of.
    known: NDArray[np.bool_]
    # By pointer: the entry or chain that the piece should point at, and the one whose name or mention it ends.
    seeks: NDArray[np.int16]
    stands_for: NDArray[np.int16]

    @staticmethod
    def blank(pieces: int) -> "Targets":
        """Nothing is known."""
        marks, pointers = np.zeros((pieces, len(Mark)), bool), np.full((pieces, len(Pointer)), NONE, np.int16)
        return Targets(marks, marks.copy(), pointers, pointers.copy())

    def rows(self, rows: NDArray[np.int64]) -> "Targets":
        """A copy of these rows."""
        return Targets(self.marks[rows], self.known[rows], self.seeks[rows], self.stands_for[rows])


def body(passages: list[dict[str, Any]], column: str) -> list[Any]:
    """One column of the whole chapter, without the outlines."""
    return [value for passage in passages for value in passage[column][passage["outline"] :]]


def by_passage(passages: list[dict[str, Any]], whole: Targets) -> list[Targets]:
    """Cuts up a chapter's targets. A piece of an outline can be pointed at, and has nothing to learn itself."""
    row_at = {offset: row for row, offset in enumerate(body(passages, "offsets"))}
    cut, start = [], 0
    for passage in passages:
        outline, end = passage["outline"], start + len(passage["texts"]) - passage["outline"]
        above = [row_at.get(offset, row_at[-1]) for offset in passage["offsets"][:outline]]
        targets = whole.rows(np.array([*above, *range(start, end)]))
        targets.known[:outline], targets.seeks[:outline] = False, NONE
        cut.append(targets)
        start = end
    return cut


def name_spans(texts: list[str], names: dict[str, int]) -> Iterator[tuple[int, int, int]]:
    """The longest names that do not overlap, as their first piece, the piece after, and their entry."""
    beginnings = {name[:length] for name in names for length in range(1, len(name) + 1)}
    found = []
    for start in range(len(texts)):
        joined = ""
        for end in range(start + 1, min(len(texts), start + LONGEST_NAME) + 1):
            joined += texts[end - 1]
            if joined not in beginnings:
                break
            if joined in names:
                found.append((start, end, names[joined]))
    taken: set[int] = set()
    for start, end, entry in sorted(found, key=lambda span: span[0] - span[1]):
        if taken.isdisjoint(range(start, end)):
            taken.update(range(start, end))
            yield start, end, entry


def mark_wordings(targets: Targets, letters: Letters, entries: list[dict[str, Any]]) -> list[tuple[int, list[int]]]:
    """Marks are known only in sentences that have a wording. Gives the pieces of each core, with its entry."""
    cores = []
    for at, entry in enumerate(entries):
        for wording in entry["wordings"]:
            full = letters.pieces_of(wording["full"])
            if not full:
                continue
            core = letters.pieces_of(wording["core"], near=full[0])
            targets.marks[full, Mark.IN_WORDING] = targets.marks[core, Mark.IN_CORE] = True
            targets.marks[full[0], Mark.OPENS_WORDING] = targets.marks[full[-1], Mark.CLOSES_WORDING] = True
            targets.known[np.isin(letters.sentence_of, letters.sentence_of[full]), WORDING_MARKS] = True
            cores.append((at, core))
    return cores


def of_entries(passages: list[dict[str, Any]], entries: list[dict[str, Any]]) -> list[Targets]:
    """The targets of each passage of a chapter. A headword is defined by the sentence after it."""
    texts, sentence_of = body(passages, "texts"), np.array(body(passages, "sentences"))
    letters, targets = Letters(texts, sentence_of), Targets.blank(len(texts))
    marks, owners = targets.marks, targets.seeks[:, Pointer.OWNER]
    targets.known[:, GLOSSARY_MARKS] = True
    defining = [letters.sentences_with(entry["defined_by"]) for entry in entries]
    telling = [its | letters.sentences_with(entry["partly_by"]) for its, entry in zip(defining, entries, strict=True)]
    marks[np.isin(sentence_of, list(set().union(*defining))), Mark.IN_DEFINITION] = True

    # A sentence that tells of one entry is all its own. In one that tells of several, each owns its core.
    entries_in = Counter(sentence for sentences in telling for sentence in sentences)
    for at, sentences in enumerate(telling):
        owners[np.isin(sentence_of, [sentence for sentence in sentences if entries_in[sentence] == 1])] = at
    for at, core in sorted(mark_wordings(targets, letters, entries), key=lambda it: -len(it[1])):
        owners[core] = at

    names = {name.replace(" ", ""): at for at, entry in enumerate(entries) for name in entry["names"]}
    spans = sorted(name_spans(texts, names))
    named_in = {(entry, sentence_of[start]) for start, _, entry in spans}
    first_names: dict[tuple[int, int], list[str]] = {}
    for start, end, entry in spans:
        here = sentence_of[start]
        reach = {here} if (entry, here + 1) in named_in else {here, here + 1}
        marks[start, Mark.BEGINS] = marks[end - 1, Mark.ENDS] = marks[start:end, Mark.INSIDE] = True
        marks[start:end, Mark.TAUGHT] = entries[entry]["need"] == "must"
        marks[start:end, Mark.DEFINED] = bool(reach & defining[entry])
        marks[start:end, Mark.TOLD_OF] = bool(reach & telling[entry])
        marks[start:end, Mark.RENAMES] = first_names.setdefault((entry, here), texts[start:end]) != texts[start:end]
        targets.stands_for[end - 1, Pointer.OWNER] = entry
        owners[start:end][owners[start:end] == entry] = NONE
    return by_passage(passages, targets)


def of_chains(passages: list[dict[str, Any]], chains: list[list[list[int]]], text: str) -> list[Targets]:
    """The targets of each passage of a text whose mentions are labelled by their characters."""
    offsets = np.array(body(passages, "offsets"))
    targets = Targets.blank(len(offsets))
    targets.known[:, MENTION_MARKS] = True
    mentions: dict[int, list[tuple[int, NDArray[np.int64]]]] = defaultdict(list)
    for at, chain in enumerate(chains):
        for mention in chain:
            start, end = (len(text[:place].encode()) for place in mention)
            rows = np.flatnonzero((start <= offsets) & (offsets < end))
            mentions[len(rows)].append((at, rows))
    # The longest first, so that a mention inside another keeps its own chain.
    for length in sorted(set(mentions) - {0}, reverse=True):
        for at, rows in mentions[length]:
            targets.marks[rows[0], Mark.OPENS_MENTION] = targets.marks[rows[-1], Mark.CLOSES_MENTION] = True
            targets.marks[rows, Mark.IN_MENTION] = True
            targets.seeks[rows, Pointer.ANTECEDENT] = targets.stands_for[rows[-1], Pointer.ANTECEDENT] = at
    return by_passage(passages, targets)
