"""Write the labelled chapters, and unlabelled text to distil over, as one folder for `shuyu train`.

python training/excerpts.py DATA CHAPTERS
"""

import argparse
import json
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from corpus import chapters
from split import Split

LABELS = Path(__file__).parent.parent / "models/labels"
UNLABELLED_BOOKS = {
    "biology-cell-physiology": 70,
    "physics-encyclopedia": 60,
    "taiwan-regulations": 25,
    "statistics-for-psychology": 10,
    "quantecon": 10,
    "plurality": 8,
    "algebra-2": 6,
    "wikipedia": 330,
}
UNLABELLED_LENGTH = 3000
CUES = re.compile("称为|稱為|是指|：指|叫做|又称|又稱|定义为|定義為|称作|稱作|是一种|是一種|指的是")
DATES = re.compile(r"\d{3,4}年")
# The target of a link, a tag and an entity. Wordings quote the text without them.
MARKUP = re.compile(r"\]\([^)\n]*\)|</?[a-zA-Z][^<>\n]*>|&\w+;|\{#[^}]*\}")


@dataclass
class Excerpt:
    """A stretch of a book, with its entries in the form of the data's own glossaries."""

    name: str
    book: str
    path: str
    text: str
    entries: list[dict[str, Any]] = field(default_factory=list)

    def write(self, folder: Path, use: str) -> None:
        """Write its text and its labels."""
        is_article = self.book == "wikipedia"
        file = self.name + (".txt" if is_article else ".md")
        (folder / file).write_text(self.text, "utf-8")
        labels = {"file": file, "book": self.name if is_article else self.book, "use": use, "entries": self.entries}
        (folder / f"{self.name}.json").write_text(json.dumps(labels, ensure_ascii=False), "utf-8")

    def quoted(self, spans: list[list[int]]) -> str:
        """These stretches of its text, with … where words are left out."""
        return "…".join(MARKUP.sub("", self.text[start:end]) for start, end in spans)

    def add_wordings(self, by_name: dict[str, list[list[list[list[int]]]]]) -> None:
        """Give its entries their wordings, which are labelled as the spans of a core and of a full wording."""
        for entry in self.entries:
            for name in set(entry["names"]) & set(by_name):
                wordings = by_name[name]
                entry["wordings"] = [{"core": self.quoted(core), "full": self.quoted(full)} for core, full in wordings]


def json_lines(path: Path) -> list[Any]:
    """Each line of a JSON lines file."""
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def labelled(data: Path, labels: Path) -> Iterator[Excerpt]:
    """The data's labelled excerpts, and then the project's own."""
    for file in sorted(data.glob("glossaries-train/*.json")):
        given = json.loads(file.read_text("utf-8"))
        book, path = given["from"].split(": ", 1)
        yield Excerpt(file.stem, book, path, (file.parent / given["file"]).read_text("utf-8"), given["entries"])
    for number, own in enumerate(json_lines(labels / "glossaries.jsonl")):
        text = chapters(data, own["book"])[own["path"]][slice(*own["span"])]
        excerpt = Excerpt(f"{own['book']}-own-{number}", own["book"], own["path"], text)
        excerpt.entries = [
            {
                "names": names.split("|"),
                "need": need,
                "defined_by": [excerpt.quoted([span]) for spans in sentences[:1] for span in spans],
                "partly_by": [excerpt.quoted([span]) for spans in sentences[1:] for span in spans],
            }
            for need in ("must", "may")
            for names, *sentences in own[need]
        ]
        yield excerpt


def unlabelled(data: Path, book: str, split: Split) -> list[Excerpt]:
    """The stretches of a book that define most, among those that may be trained on."""
    chance = random.Random(1)
    stretches = []
    for path, text in chapters(data, book).items():
        starts = [0] if book == "wikipedia" else range(0, len(text), UNLABELLED_LENGTH)
        stretches += [(path, text[start : start + UNLABELLED_LENGTH]) for start in starts]
    stretches.sort(key=lambda it: len(DATES.findall(it[1])) - len(CUES.findall(it[1])) - 3 * chance.random())
    wanted = UNLABELLED_BOOKS[book]
    allowed = [(path, text) for path, text in stretches[: 5 * wanted] if split.may_train_on(book, path, text)]
    return [Excerpt(f"{book}-unlabelled-{at}", book, path, text) for at, (path, text) in enumerate(allowed[:wanted])]


def write_labelled(data: Path, labels: Path, split: Split, folder: Path) -> None:
    """Write the excerpts that are scored, and those that may be trained on."""
    excerpts = list(labelled(data, labels))
    wordings = {line["excerpt"]: line["wordings"] for line in json_lines(labels / "wordings.jsonl")}
    for excerpt in excerpts:
        excerpt.add_wordings(wordings.get(excerpt.name, {}))
        if split.use_of_source(excerpt.book, excerpt.path) == "test":
            excerpt.write(folder, "test")
            split.keep_out(excerpt.text)
    trained = [excerpt for excerpt in excerpts if split.may_train_on(excerpt.book, excerpt.path, excerpt.text)]
    for excerpt in trained:
        excerpt.write(folder, split.use_of_source(excerpt.book, excerpt.path))
    # The reader must not meet, without their labels, the excerpts on which its word is weighed.
    for excerpt in trained:
        split.keep_out(excerpt.text)


def main() -> None:
    """Run the command line."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("chapters", type=Path)
    args = parser.parse_args()
    args.chapters.mkdir(parents=True, exist_ok=True)
    split = Split(args.data)
    write_labelled(args.data, LABELS, split, args.chapters)
    for book in UNLABELLED_BOOKS:
        for excerpt in unlabelled(args.data, book, split):
            excerpt.write(args.chapters, "distil")


if __name__ == "__main__":
    main()
