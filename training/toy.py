"""Train a toy teacher, reader, linker and judges from end to end, and check that they learn.

python training/toy.py SHUYU

It takes no download and no data: the teacher starts as a tiny BERT with random weights.
"""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
import torch
from lesson import MARKED_TARGETS, STEPS, write_marks
from numpy.typing import NDArray
from passages import read, trait_names
from restore import restore
from student import Student
from targets import Mark, Pointer
from teacher import some_chapters
from transformers import BertConfig, BertModel, BertTokenizer

HERE = Path(__file__).parent
NOTES = (HERE.parent / "tests/fixtures/kiln-notes.md").read_text("utf-8")
# The bundled models list many more of its terms, and print these meanings whole.
MEANINGS = {"氧化焰": "氧气充足时完全燃烧所形成的火焰", "还原焰": "氧气不足时不完全燃烧所形成的火焰"}
STORY = "匣钵是一种窑具。它把坯体与火焰隔开。垫饼放在器物下面，它可以防止粘连。"
CHAINS = [[[0, 2], [8, 9]], [[18, 20], [27, 28]]]
BOOKS = 40


def write_chapter(folder: Path, name: str, text: str, **labels: object) -> None:
    """Each is a book of its own."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.md").write_text(text, "utf-8")
    chapter = {"file": f"{name}.md", "book": name, "entries": [], **labels}
    (folder / f"{name}.json").write_text(json.dumps(chapter), "utf-8")


def write_chapters(folder: Path) -> None:
    """Copies of one chapter and one passage. The test chapter is so long that a passage stands under an outline."""
    entries = [
        {"names": [name], "need": "must", "defined_by": [it], "partly_by": [], "wordings": [{"core": it, "full": it}]}
        for name, it in MEANINGS.items()
    ]
    for book in range(BOOKS):
        write_chapter(folder, f"notes-{book}", NOTES, use="teach", entries=entries)
        write_chapter(folder / "coreference", f"story-{book}", STORY, use="teach", chains=CHAINS)
    write_chapter(folder, "tested", NOTES + 9 * f"\n{STORY}\n", use="test", entries=entries)
    write_chapter(folder / "unlabelled", "both", f"{NOTES}\n{STORY}")


def write_bert(folder: Path) -> None:
    """It knows the characters of the chapters."""
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "[unused1]", *sorted(set(NOTES + STORY) - set(" \n"))]
    torch.manual_seed(1)
    sizes = {"hidden_size": 96, "intermediate_size": 96, "num_hidden_layers": 3, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=len(pieces), **sizes)).save_pretrained(folder)
    BertTokenizer(vocab={piece: at for at, piece in enumerate(pieces)}).save_pretrained(folder)


class FromEndToEnd(unittest.TestCase):
    """The steps of docs/training.md."""

    program: Path
    folder: Path

    @classmethod
    def output_of(cls, *command: str | Path) -> str:
        """Compiling the layers would take longer than training them."""
        settings = {**os.environ, "TORCHDYNAMO_DISABLE": "1"}
        return subprocess.run(command, cwd=cls.folder, env=settings, check=True, stdout=subprocess.PIPE).stdout.decode()

    @classmethod
    def shuyu(cls, arguments: str) -> str:
        """What it prints."""
        return cls.output_of(cls.program, *arguments.split())

    @classmethod
    def script(cls, name: str, arguments: str) -> None:
        """Run one of this folder's."""
        print(cls.output_of(sys.executable, HERE / name, *arguments.split(), "--bert", "bert"), end="")

    @classmethod
    def setUpClass(cls) -> None:
        """Train them all."""
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        write_chapters(cls.folder / "chapters")
        write_bert(cls.folder / "bert")
        for chapters in ("chapters", "chapters/coreference", "chapters/unlabelled"):
            passages = cls.shuyu(f"train passages --chapters {chapters}")
            (cls.folder / chapters / "passages.jsonl").write_text(passages, "utf-8")
        (cls.folder / "mine").mkdir()
        cls.script("teacher.py", "chapters work --passes 2")
        cls.script("marking.py", "labelled chapters work")
        cls.script("marking.py", "unlabelled chapters work --passes 2")
        cls.script("student.py", "chapters work mine/reader.onnx --pieces 400000 --width 64 --layers 2")
        cls.shuyu("--models mine train marks --chapters chapters -o marks")
        cls.shuyu("--models mine train marks --chapters chapters/coreference -o marks")
        for part in ("linker", "wording", "concepts"):
            cls.shuyu(f"--models mine train {part} --chapters chapters --marks marks -o mine")

    def marks(self, path: str) -> NDArray[np.int16]:
        """A row for each piece."""
        return np.fromfile(self.folder / path, "<i2").reshape(-1, len(Mark) + 2 * MARKED_TARGETS * len(Pointer))

    def test_the_program_reads_as_pytorch_does(self) -> None:
        """Only the rounding of the weights to bytes sets them apart."""
        theirs, ours = self.marks("work/student-marks/tested.marks"), self.marks("marks/tested.marks")
        self.assertGreater(len(ours), 400)
        self.assertLess(np.abs(theirs - ours)[:, : len(Mark)].max() / STEPS, 0.5)
        for pointer in Pointer:
            target = len(Mark) + 2 * MARKED_TARGETS * pointer
            is_sure = theirs[:, target + 1] > 150
            self.assertTrue(is_sure.any())
            self.assertEqual(theirs[is_sure, target].tolist(), ours[is_sure, target].tolist())

    def test_training_goes_on_from_a_readers_file(self) -> None:
        """The network that is read back says what the one that was written did."""
        chapters = self.folder / "chapters"
        network, pieces = restore(self.folder / "mine/reader.onnx", trait_names(chapters))
        tested = [passage for passage in read(chapters) if passage.use == "test"]
        write_marks(tested, Student(network.eval(), pieces).lessons(tested), self.folder / "restored")
        written, restored = self.marks("work/student-marks/tested.marks"), self.marks("restored/tested.marks")
        self.assertLess(np.abs(written - restored)[:, : len(Mark)].max() / STEPS, 0.5)

    def test_the_teachers_marks_are_taken_for_the_readers(self) -> None:
        """They are of the same pieces."""
        self.assertEqual(self.marks("work/marks/notes-0.marks").shape, self.marks("marks/notes-0.marks").shape)
        self.shuyu("train linker --chapters chapters --marks work/marks -o other")

    def test_a_learning_curve_adds_whole_chapters(self) -> None:
        """Each share holds the one before it, and the last is everything."""
        passages = list(read(self.folder / "chapters"))
        quarter, half, whole = ({it.chapter for it in some_chapters(passages, share)} for share in (0.25, 0.5, 1))
        self.assertTrue(set() < quarter < half < whole)
        self.assertEqual(whole, {passage.chapter for passage in passages})

    def test_the_reader_finds_the_labelled_names(self) -> None:
        """Each has three pieces, and stands once."""
        is_inside = self.marks("marks/notes-0.marks")[:, Mark.INSIDE] > -STEPS
        self.assertEqual(is_inside.sum(), 3 * len(MEANINGS))

    def test_the_glossary_and_the_chains_are_those_of_the_labels(self) -> None:
        """The bundled models give others."""
        glossary = self.shuyu("--models mine analyze chapters/notes-0.md")
        self.assertTrue(all(meaning in glossary for meaning in MEANINGS.values()), glossary)
        self.assertNotIn("素烧", glossary)
        chains = json.loads(self.shuyu("--models mine analyze chapters/coreference/story-0.md --format json"))["chains"]
        self.assertEqual([[[it["start"], it["end"]] for it in chain] for chain in chains], CHAINS)


if __name__ == "__main__":
    FromEndToEnd.program = Path(sys.argv.pop(1)).resolve()
    unittest.main()
