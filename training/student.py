"""Distil the teacher into the reader that Shuyu ships.

python training/student.py CHAPTERS WORK models/reader.onnx

It learns from all the lessons in WORK, and goes on from its last checkpoint there. Its marks of the test chapters go to
WORK/student-marks, to be set beside those of `shuyu train marks`.
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from itertools import count, islice
from pathlib import Path

import lesson
import numpy as np
import torch
from batching import batches, numbered_traits, padded
from bert import MODEL, Teacher
from fitting import fit
from heads import POINTER_WEIGHTS, Said, label_loss, mark_loss
from lesson import SHARD, Lesson
from network import Network
from passages import Passage, read, read_labelled, trait_names
from processor import HAS_BFLOAT16
from restore import restore
from targets import WORDING_MARKS, Mark, Pointer
from teacher import halves

from export import export

BATCH_PIECES = 4000
EMBEDDING_SIZE = 320
# A piece that is no character of BERT's is known if the labelled passages have it so often.
LEAST_USES = 25
# How much the labels count beside the teacher's opinion of the same passage, and how much its states do.
LABEL_WEIGHT = 0.7
STATE_WEIGHT = 1.5
# Wordings and owners matter in definitions. Elsewhere they count for this much.
OUTSIDE_DEFINITIONS = 0.12


def vocabulary(passages: Sequence[Passage], teacher: Teacher) -> tuple[list[str], torch.Tensor]:
    """Padding, the unknown piece, every character that BERT knows and common other pieces, with their embeddings."""
    counts = Counter(text for passage in passages for text in passage.texts)
    characters = {piece for piece in teacher.tokenizer.get_vocab() if len(piece) == 1}
    pieces = ["[PAD]", "[UNK]", *sorted(characters | {text for text, uses in counts.items() if uses >= LEAST_USES})]
    table = teacher.embeddings.word_embeddings.weight
    rows = torch.nn.functional.layer_norm(table[[teacher.id_of(piece) for piece in pieces]], table.shape[1:])
    common = rows[[at for at, piece in enumerate(pieces) if counts[piece] >= 5]]
    axes = torch.linalg.eigh(torch.cov(common.T))[1][:, -EMBEDDING_SIZE:]
    return pieces, (rows - common.mean(0)) @ axes


def read_lessons(labelled: list[Passage], chapters: Path, work: Path) -> tuple[list[Passage], list[Lesson]]:
    """The passages that the teacher has marked, and what it made of each."""
    passages, lessons = [], []
    for half, its_passages in enumerate(halves(labelled)):
        passages += its_passages
        lessons += lesson.load(lesson.of_labelled(work, half), its_passages)
    unlabelled = read(chapters / "unlabelled")
    for path in (lesson.of_unlabelled(work, number) for number in count()):
        if not path.exists():
            break
        shard = list(islice(unlabelled, SHARD))
        passages += shard
        lessons += lesson.load(path, shard)
    return passages, lessons


class Student:
    """The network, and the numbers by which it knows pieces."""

    def __init__(self, network: Network, pieces: list[str]) -> None:
        self.network, self.numbers = network, {piece: at for at, piece in enumerate(pieces)}

    def read(self, passages: Sequence[Passage]) -> tuple[Said, torch.Tensor]:
        """What it says of each piece, and its guess at the teacher's state."""
        ids = padded([np.array([self.numbers.get(text, 1) for text in passage.texts]) for passage in passages])
        with torch.autocast("cpu", torch.bfloat16, enabled=self.network.training and HAS_BFLOAT16):
            said, states = self.network(ids, numbered_traits(passages), padded([it.sentences for it in passages]))
        return said, states.float()

    def loss(self, passages: Sequence[Passage], lessons: Sequence[Lesson]) -> torch.Tensor:
        """How far it is from the teacher's marks, pointers and states, and from any labels."""
        (said, guessed), (odds, targets, chances, states) = self.read(passages), lesson.parts(padded(lessons))
        is_marked = padded([np.arange(len(passage.texts)) >= passage.outline for passage in passages])[:, :, None]
        marks = odds.sigmoid()
        in_definition = marks[:, :, Mark.IN_DEFINITION].clamp_min(OUTSIDE_DEFINITIONS)
        known = is_marked * torch.ones_like(marks)
        known[:, :, WORDING_MARKS] *= in_definition[:, :, None]
        matters = {Pointer.OWNER: in_definition, Pointer.ANTECEDENT: marks[:, :, Mark.IN_MENTION]}
        weights = is_marked * torch.stack([matters[pointer] for pointer in Pointer], 2) * POINTER_WEIGHTS
        # A piece with few possible targets fills its row with places of no chance, which may lie past this batch.
        targets = targets * (chances > 0)
        surprise = -(said.pointers.log_softmax(3).transpose(1, 2).gather(3, targets) * chances).sum(3)
        state_loss = (is_marked * (guessed - states).square()).mean(2).sum()
        of_teacher = mark_loss(said.marks, marks, known) + (weights * surprise).sum() + STATE_WEIGHT * state_loss
        return (of_teacher + LABEL_WEIGHT * label_loss(said, passages)) / (8 * BATCH_PIECES)

    def train(self, passages: Sequence[Passage], lessons: Sequence[Lesson], pieces: int, checkpoint: Path) -> None:
        """Go over the passages, again and again, until so many pieces have been seen."""
        network, steps = self.network, pieces // BATCH_PIECES
        plan = list(islice((batch for seed in count() for batch in batches(passages, BATCH_PIECES, seed)), steps))
        matrices = [part.weight for part in network.layers.modules() if isinstance(part, torch.nn.Linear)]
        others = [it for it in network.parameters() if all(it is not known for known in (*matrices, network.pairs))]
        optimisers = [
            torch.optim.Muon(matrices, lr=2e-3, weight_decay=0.05, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW([{"params": others}, {"params": [network.pairs], "lr": 1e-2}], lr=3e-3, fused=True),
        ]

        def loss(chosen: list[int]) -> torch.Tensor:
            return self.loss([passages[at] for at in chosen], [lessons[at] for at in chosen])

        fit(network, optimisers, plan, loss, checkpoint)

    @torch.no_grad()
    def lessons(self, passages: Sequence[Passage]) -> list[Lesson]:
        """What it says of each, in the form of the teacher's."""
        return [lesson.rows(*self.read([passage]))[0, : len(passage.texts)].numpy() for passage in passages]


def main() -> None:
    """Run the command line."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("chapters", "work", "model"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--pieces", type=int, default=40_000_000, help="how many to learn from, counting each pass")
    parser.add_argument("--width", type=int, default=256)
    parser.add_argument("--layers", type=int, default=7)
    parser.add_argument("--start", type=Path, help="a reader to go on from, which keeps its size")
    parser.add_argument("--bert", default=MODEL, help="the pretrained model's name or folder")
    args = parser.parse_args()
    torch.manual_seed(1)
    labelled, traits = read_labelled(args.chapters), trait_names(args.chapters)
    if args.start:
        network, pieces = restore(args.start, traits)
    else:
        taught = [passage for passage in labelled if passage.use == "teach"]
        pieces, embeddings = vocabulary(taught, Teacher(args.bert, len(traits)))
        network = Network(embeddings, len(traits), args.width, args.layers)
    student, size = Student(network, pieces), f"{len(network.layers)}x{network.embedded.out_features}"
    checkpoint = args.work / f"student-{size}-{args.pieces}.pt"
    student.train(*read_lessons(labelled, args.chapters, args.work), args.pieces, checkpoint)
    export(network.eval(), pieces, traits, args.model)
    tested = [passage for passage in labelled if passage.use == "test"]
    said = student.lessons(tested)
    lesson.write_marks(tested, said, args.work / "student-marks")
    lesson.report("student", tested, said)


if __name__ == "__main__":
    main()
