"""Finds the labels' quotations among a chapter's pieces. Only letters and digits are compared."""

import re
from collections import defaultdict
from difflib import SequenceMatcher

import numpy as np
from numpy.typing import NDArray

# Formulas and code are one piece each, with no letters.
UNREAD = re.compile(r"\$+[^$]*\$+|`[^`]*`")
# A quotation is looked for where a run of so many of its letters stands.
ANCHOR = 5


def letters(text: str) -> str:
    """Only the letters and digits."""
    return "".join(c for c in text if c.isalnum())


class Letters:
    """A chapter's letters, and the piece that each is in."""

    def __init__(self, texts: list[str], sentence_of: NDArray[np.int64]) -> None:
        of_pieces = [letters(text) for text in texts]
        self.text, self.sentence_of = "".join(of_pieces), sentence_of
        self.piece_of = np.repeat(np.arange(len(texts)), [len(text) for text in of_pieces])
        self.sentences: dict[int, str] = defaultdict(str)
        for sentence, text in zip(sentence_of.tolist(), of_pieces, strict=True):
            self.sentences[sentence] += text

    def sentences_with(self, quotations: list[str]) -> set[int]:
        """The sentences that hold one of these."""
        sought = [found for found in map(letters, quotations) if found]
        return {at for at, sentence in self.sentences.items() if any(quotation in sentence for quotation in sought)}

    def place_of(self, part: str, near: int) -> range:
        """The letters that match, allowing for a list's numbers, and the nearest to the letter `near` of equals."""
        anchors = [(0, part), *((at, part[at : at + ANCHOR]) for at in range(0, len(part), ANCHOR))]
        best, best_matched = range(0), len(part) // 2
        for shift, anchor in anchors:
            starts = [found.start() - shift for found in re.finditer(re.escape(anchor), self.text)]
            for start in sorted(starts, key=lambda start: abs(start - near))[:3]:
                if anchor == part:
                    return range(start, start + len(part))
                start = max(start - ANCHOR, 0)
                matcher = SequenceMatcher(None, self.text[start : start + len(part) + 3 * ANCHOR], part, autojunk=False)
                blocks = [block for block in matcher.get_matching_blocks() if block.size > 1]
                if sum(block.size for block in blocks) > best_matched:
                    best = range(start + blocks[0].a, start + blocks[-1].a + blocks[-1].size)
                    best_matched = sum(block.size for block in blocks)
        return best

    def pieces_of(self, parts: list[str], near: int | None = None) -> list[int]:
        """The pieces of a quotation that is given in parts. It is looked for near a piece, or by its longest part."""
        sought = [found for part in parts if (found := letters(UNREAD.sub("", part)))]
        if not sought:
            return []
        longest = self.place_of(max(sought, key=len), int(np.searchsorted(self.piece_of, near or 0)))
        places = [place for part in sought if longest and (place := self.place_of(part, longest.start))]
        return sorted({at for place in places for at in range(self.piece_of[place[0]], self.piece_of[place[-1]] + 1)})
