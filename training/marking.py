"""Write down what the teacher makes of passages.

python training/marking.py labelled CHAPTERS WORK     each half, by the first-pass teacher that has not seen it
python training/marking.py unlabelled CHAPTERS WORK   CHAPTERS/unlabelled, by the last teacher, for the student
python training/marking.py scored CHAPTERS WORK       the test chapters, by the last teacher, to measure it

Lessons for the student go to WORK/lessons. Marks for `shuyu train --marks` go to WORK/marks, and those for
`shuyu eval --marks` to WORK/scored. What is there already is not made again.
"""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count, islice
from pathlib import Path

import lesson
import torch
from batching import batches
from bert import MODEL, Teacher
from fitting import mean_of, save, side_by_side
from lesson import SHARD, STATE_SIZE, Lesson
from passages import Passage, read, read_labelled, trait_names
from teacher import checkpoints, halves

BATCH_PIECES = 1400
SAMPLE_PASSAGES = 60


@dataclass
class Job:
    """What the command line asks for."""

    chapters: Path
    work: Path
    bert: str
    passes: int
    pieces: int

    def teacher(self, files: Sequence[Path]) -> Teacher:
        """The mean of some checkpoints."""
        teacher = Teacher(self.bert, len(trait_names(self.chapters)))
        teacher.load_state_dict(mean_of(files))
        teacher.requires_grad_(False)
        return teacher


@torch.no_grad()
def write_axes(job: Job) -> None:
    """The mean of the teacher's last states, and their main axes. All lessons share them."""
    passages, teacher = list(read(job.chapters)), job.teacher(checkpoints(job.work, 1))
    sample = passages[:: len(passages) // SAMPLE_PASSAGES + 1]
    states = []
    for chosen in batches(sample, BATCH_PIECES, seed=1):
        of_batch = teacher([sample[at] for at in chosen])[1]
        states += [its[: len(sample[at].texts)] for at, its in zip(chosen, of_batch, strict=True)]
    variances, axes = torch.linalg.eigh(torch.cov(torch.cat(states).T))
    scaled_axes = axes[:, -STATE_SIZE:] / variances[-STATE_SIZE:].mean().sqrt()
    save((torch.cat(states).mean(0), scaled_axes), job.work / "axes.pt")


@torch.no_grad()
def lessons_of(teacher: Teacher, passages: Sequence[Passage], work: Path) -> list[Lesson]:
    """One for each passage."""
    mean, axes = torch.load(work / "axes.pt")
    lessons: dict[int, Lesson] = {}
    for chosen in batches(passages, BATCH_PIECES, seed=1):
        said, states = teacher([passages[at] for at in chosen])
        for at, rows in zip(chosen, lesson.rows(said, (states - mean) @ axes), strict=True):
            lessons[at] = rows[: len(passages[at].texts)].numpy()
    return [lessons[at] for at in range(len(passages))]


def mark_labelled(job: Job, half: int) -> None:
    """One half."""
    passages, path = halves(read_labelled(job.chapters))[half], lesson.of_labelled(job.work, half)
    if not path.exists():
        lesson.save(lessons_of(job.teacher([checkpoints(job.work, 1)[1 - half]]), passages, job.work), path)
    lessons = lesson.load(path, passages)
    lesson.write_marks(passages, lessons, job.work / "marks")
    lesson.report(f"half {half}, by the other's teacher", passages, lessons)


def mark_unlabelled(job: Job, which: int) -> None:
    """Every other file of lessons, until they hold the pieces that are asked for."""
    teacher, passages, pieces = job.teacher(checkpoints(job.work, job.passes)), read(job.chapters / "unlabelled"), 0
    for number in count():
        shard, path = list(islice(passages, SHARD)), lesson.of_unlabelled(job.work, number)
        if not shard or pieces >= job.pieces:
            return
        pieces += sum(len(passage.texts) - passage.outline for passage in shard)
        if number % 2 == which and not path.exists():
            lesson.save(lessons_of(teacher, shard, job.work), path)
            print(f"{path.stem}, {pieces} pieces so far", flush=True)


def mark_scored(job: Job) -> None:
    """All in one process, since they are few."""
    passages = [passage for passage in read(job.chapters) if passage.use != "teach"]
    lessons = lessons_of(job.teacher(checkpoints(job.work, job.passes)), passages, job.work)
    lesson.write_marks(passages, lessons, job.work / "scored")
    lesson.report("teacher", passages, lessons)


def main() -> None:
    """Run the command line."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=["labelled", "unlabelled", "scored"])
    parser.add_argument("chapters", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--passes", type=int, default=3, help="those of the last teacher")
    parser.add_argument("--pieces", type=int, default=20_000_000, help="how much unlabelled text to mark")
    parser.add_argument("--bert", default=MODEL, help="the pretrained model's name or folder")
    args = parser.parse_args()
    job = Job(args.chapters, args.work, args.bert, args.passes, args.pieces)
    if not (job.work / "axes.pt").exists():
        write_axes(job)
    if args.what == "scored":
        mark_scored(job)
    else:
        side_by_side(partial(mark_labelled if args.what == "labelled" else mark_unlabelled, job))


if __name__ == "__main__":
    main()
