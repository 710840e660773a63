"""Nothing that is trained on shares a source or wording with anything that is scored."""

import bz2
import csv
import gzip
import json
import tempfile
import unittest
from pathlib import Path

from excerpts import LABELS, json_lines, write_labelled
from split import MANIFEST, Split

SCORED = "坯体第一次入窑烧制的工序称为素烧，它的温度通常比施釉以后的那一次烧制要低得多。"
IN_TRADITIONAL = SCORED.replace("体", "體").replace("烧", "燒")
KEPT_APART = "机翼弦线与迎面气流之间的夹角叫做迎角，它超过某个限度以后升力就会突然下降。"
OTHER = "覆盖在坯体表面的一层玻璃质叫做釉，它使器物不再吸水，也比较容易清洗。"


def book_of(data: Path, name: str, texts: dict[str, str], key: str = "path") -> list[dict[str, object]]:
    """Write a book, and give a line of labels for each of its texts."""
    file = data / ("wikipedia/articles-core.jsonl.bz2" if name == "wikipedia" else f"books/{name}.jsonl.bz2")
    file.parent.mkdir(exist_ok=True)
    lines = (json.dumps({key: path, "text": text}) + "\n" for path, text in texts.items())
    file.write_bytes(bz2.compress("".join(lines).encode()))
    return [{"book": name, "path": path, "span": [0, 99], "must": [["釉", [[0, 4]]]], "may": []} for path in texts]


class TheManifest(unittest.TestCase):
    """The project's own split."""

    def setUp(self) -> None:
        """Read it."""
        with MANIFEST.open(encoding="utf-8") as lines:
            self.rows = list(csv.DictReader(lines, delimiter="\t"))

    def test_every_labelled_book_has_one_use(self) -> None:
        """A book that it did not name could be on both sides."""
        sources = [row["source"] for row in self.rows]
        self.assertEqual(len(sources), len(set(sources)))
        self.assertLessEqual({line["book"] for line in json_lines(LABELS / "glossaries.jsonl")}, set(sources))
        self.assertEqual({row["use"] for row in self.rows}, {"teach", "test", "unused"})

    def test_no_repository_of_the_unseen_chapters_is_trained_on(self) -> None:
        """They lead the figures, so they are kept further apart than a book is."""
        unseen = {row["repository"] for row in self.rows if row["source"].startswith("unseen/")}
        trained = {row["repository"] for row in self.rows if row["use"] == "teach"}
        self.assertTrue(unseen and trained and unseen.isdisjoint(trained))


class WritingExcerpts(unittest.TestCase):
    """A small data folder, with one excerpt for each way of leaking."""

    def test_only_texts_of_other_sources_and_other_wording_are_trained_on(self) -> None:
        """Another script or another book does not hide a scored text."""
        data = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for folder in ("lexicons", "glossaries-unseen", "written"):
            (data / folder).mkdir()
        dictionary = "體 体 [ti3] /body/\n燒 烧 [shao1] /burn/\n窯 窑 [yao2] /kiln/\n"
        (data / "lexicons/cc-cedict.txt.gz").write_bytes(gzip.compress(dictionary.encode()))
        (data / "glossaries-unseen/chapter.md").write_text(SCORED, "utf-8")
        (data / "split.tsv").write_text("source\tuse\npottery\tteach\nflight\ttest\nwikipedia/窑\ttest\n", "utf-8")
        labels = [
            *book_of(data, "pottery", {"own": OTHER, "copied": IN_TRADITIONAL, "borrowed": KEPT_APART}),
            *book_of(data, "flight", {"own": KEPT_APART}),
            *book_of(data, "wikipedia", {"窯": OTHER}, key="title"),
        ]
        (data / "glossaries.jsonl").write_text("".join(json.dumps(line) + "\n" for line in labels), "utf-8")
        wordings = {"excerpt": "pottery-own-0", "wordings": {"釉": [[[[0, 2], [3, 5]], [[0, 7]]]]}}
        (data / "wordings.jsonl").write_text(json.dumps(wordings), "utf-8")

        write_labelled(data, data, Split(data, data / "split.tsv"), data / "written")

        written = {file.stem: json.loads(file.read_text("utf-8")) for file in data.glob("written/*.json")}
        uses = {name: chapter["use"] for name, chapter in written.items()}
        self.assertEqual(uses, {"pottery-own-0": "teach", "flight-own-3": "test"})
        self.assertEqual(written["pottery-own-0"]["entries"][0]["wordings"], [{"core": "覆盖…坯体", "full": OTHER[:7]}])
