"""Write the labelled chapters as one folder for `shuyu train`, with the passages of coreference in a folder inside.

python training/excerpts.py DATA CHAPTERS
"""

import argparse
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from corpus import chapters
from split import Split

LABELS = Path(__file__).parent.parent / "models/labels"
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

    def write(self, folder: Path, **labels: object) -> None:
        """Write its text, and its entries with these other labels. Each article counts as a book."""
        is_article = self.book == "wikipedia"
        file = self.name + (".txt" if is_article or "chains" in labels else ".md")
        folder.mkdir(parents=True, exist_ok=True)
        (folder / file).write_text(self.text, "utf-8")
        labels |= {"file": file, "book": self.path if is_article else self.book, "entries": self.entries}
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


def with_chains(data: Path, labels: Path) -> Iterator[tuple[Excerpt, list[Any]]]:
    """The passages whose mentions are labelled, each with its chains."""
    for number, given in enumerate(json_lines(data / "coreference/zh-train.jsonl")):
        book, path = given["doc"].split("/", 1)
        book = {"wiki": "wikipedia", "gcdt": "gcdt"}.get(book, "documents")
        yield Excerpt(f"given-{number}", book, path, given["text"]), given["chains"]
    for number, own in enumerate(json_lines(labels / "coreference.jsonl")):
        # The others point into the documents of zh-dev.
        if text := chapters(data, "wikipedia").get(own["from"]):
            yield Excerpt(f"own-{number}", "wikipedia", own["from"], text[slice(*own["span"])]), own["labels"]


def write_labelled(data: Path, labels: Path, split: Split, folder: Path) -> None:
    """Write the excerpts that are scored, and those that may be trained on."""
    excerpts = list(labelled(data, labels))
    wordings = {line["excerpt"]: line["wordings"] for line in json_lines(labels / "wordings.jsonl")}
    for excerpt in excerpts:
        excerpt.add_wordings(wordings.get(excerpt.name, {}))
        if split.use_of_source(excerpt.book, excerpt.path) == "test":
            excerpt.write(folder, use="test")
            split.keep_out(excerpt.text)
    for excerpt in excerpts:
        if split.may_train_on(excerpt.book, excerpt.path, excerpt.text):
            excerpt.write(folder, use="teach")


def main() -> None:
    """Run the command line."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("chapters", type=Path)
    args = parser.parse_args()
    split = Split(args.data)
    write_labelled(args.data, LABELS, split, args.chapters)
    for excerpt, chains in with_chains(args.data, LABELS):
        if split.may_train_on(excerpt.book, excerpt.path, excerpt.text):
            excerpt.write(args.chapters / "coreference", use="teach", chains=chains)


if __name__ == "__main__":
    main()
