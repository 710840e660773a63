"""Keeps what is trained on apart from what is scored: by source, as models/labels/split.tsv says, and by wording."""

import csv
import json
import re
from pathlib import Path

from corpus import simplification

MANIFEST = Path(__file__).parent.parent / "models/labels/split.tsv"
# Texts share wording if they have so many runs of this many Chinese characters in common: a long sentence's worth.
SHINGLE = 14
SCORED_FOLDERS = ("glossaries", "glossaries-unseen")
TEXT_SUFFIXES = (".md", ".html", ".txt")


class Split:
    """Says what each text may be used for."""

    def __init__(self, data: Path, manifest: Path = MANIFEST) -> None:
        with manifest.open(encoding="utf-8") as lines:
            self.rows = list(csv.DictReader(lines, delimiter="\t"))
        self.uses = {row["source"]: row["use"] for row in self.rows}
        self.simplified = simplification(data)
        self.scored_wording: set[str] = set()
        for folder in SCORED_FOLDERS:
            for file in data.glob(f"{folder}/*"):
                if file.suffix in TEXT_SUFFIXES:
                    self.keep_out(file.read_text("utf-8"))
        for file in data.glob("*/zh-dev.jsonl"):
            self.keep_out("".join(json.loads(line)["text"] for line in file.read_text("utf-8").splitlines()))

    def shingles(self, text: str) -> set[str]:
        """Every run of a few Chinese characters, in one script."""
        characters = "".join(re.findall("[\u4e00-\u9fff]", text.translate(self.simplified)))
        return {characters[at : at + SHINGLE] for at in range(len(characters) - SHINGLE + 1)}

    def keep_out(self, scored: str) -> None:
        """From now on, no text that shares wording with this one is trained on."""
        self.scored_wording |= self.shingles(scored)

    def taught_books(self) -> list[str]:
        """Those that may be trained on. Of GCDT there are only the labelled passages."""
        return [source for source, use in self.uses.items() if use == "teach" and source != "gcdt"]

    def indexed_books(self) -> list[str]:
        """Those that the index and the word vectors are made from, besides Wikipedia."""
        return [row["source"] for row in self.rows if row["relatedness"] == "index" and row["source"] != "wikipedia"]

    def use_of_source(self, book: str, path: str) -> str:
        """One of "teach", "test" and "unused". Each article is a source of its own."""
        is_scored_article = book == "wikipedia" and f"wikipedia/{path.translate(self.simplified)}" in self.uses
        return "unused" if is_scored_article else self.uses[book]

    def may_train_on(self, book: str, path: str, text: str) -> bool:
        """Whether neither its source nor its wording is scored."""
        return self.use_of_source(book, path) == "teach" and len(self.shingles(text) & self.scored_wording) < SHINGLE
