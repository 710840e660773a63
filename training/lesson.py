"""What the teacher made of a piece, as one row of numbers."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from heads import Said
from numpy.typing import NDArray
from passages import Passage
from targets import Mark, Pointer

# Of each pointer, the likeliest targets are kept. Of the teacher's last states, the main axes are.
KEPT_TARGETS = 4
STATE_SIZE = 96
SIZES = [len(Mark), len(Pointer) * KEPT_TARGETS, len(Pointer) * KEPT_TARGETS, STATE_SIZE]
# A file of lessons on unlabelled text holds so many passages.
SHARD = 1000
# A file of marks keeps fewer targets, and counts log odds in sixteenths, as src/analysis/reading does.
MARKED_TARGETS = 2
STEPS = 16

Lesson = NDArray[np.float16]


def rows(said: Said, states: torch.Tensor) -> torch.Tensor:
    """By passage and piece: the marks' log odds, the pointers' targets, the chances of those, and the state."""
    chances, targets = said.pointers.softmax(3).transpose(1, 2).topk(KEPT_TARGETS)
    return torch.cat([said.marks, targets.flatten(2), chances.flatten(2), states], 2).half()


def parts(lessons: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor, torch.Tensor]:
    """The same four things again. Targets and chances are by pointer."""
    marks, targets, chances, states = lessons.float().split(SIZES, -1)
    by_pointer = (len(Pointer), KEPT_TARGETS)
    return marks, targets.long().unflatten(-1, by_pointer), chances.unflatten(-1, by_pointer), states


def of_labelled(work: Path, half: int) -> Path:
    """The file for one half of the labelled passages."""
    return work / f"lessons/labelled-{half}.npy"


def of_unlabelled(work: Path, shard: int) -> Path:
    """The file for one shard of the others."""
    return work / f"lessons/unlabelled-{shard}.npy"


def save(lessons: Sequence[Lesson], path: Path) -> None:
    """One after another, whole or not at all."""
    path.parent.mkdir(exist_ok=True)
    np.save(path.with_suffix(".part.npy"), np.concatenate(lessons))
    path.with_suffix(".part.npy").replace(path)


def load(path: Path, passages: Sequence[Passage]) -> list[Lesson]:
    """Those of each passage. They stay on disk until they are used."""
    lessons, ends = np.load(path, mmap_mode="r"), np.cumsum([len(passage.texts) for passage in passages])
    if len(lessons) != ends[-1]:
        raise SystemExit(f"{path} was made from other passages")
    return np.split(lessons, ends[:-1])


def write_marks(passages: Sequence[Passage], lessons: Sequence[Lesson], folder: Path) -> None:
    """A file for each chapter, which src/bin/shuyu/marks.rs describes."""
    by_chapter: dict[str, list[torch.Tensor]] = {}
    for passage, lesson in zip(passages, lessons, strict=True):
        marks, targets, chances, _ = parts(torch.tensor(lesson[passage.outline :]))
        pointers = torch.stack([targets, 255 * chances], -1)[:, :, :MARKED_TARGETS].flatten(1)
        by_chapter.setdefault(passage.chapter, []).append(torch.cat([(STEPS * marks).clamp(-127, 127), pointers], 1))
    folder.mkdir(exist_ok=True)
    for chapter, numbers in by_chapter.items():
        torch.cat(numbers).round().numpy().astype("<i2").tofile(folder / f"{chapter}.marks")


def report(name: str, passages: Sequence[Passage], lessons: Sequence[Lesson]) -> None:
    """Print the average precision of each mark, and how often each pointer is right."""
    marks, targets, _, _ = (part.numpy() for part in parts(torch.tensor(np.concatenate(lessons))))
    labels = [passage.targets for passage in passages if passage.targets]
    right, known = np.concatenate([it.marks for it in labels]), np.concatenate([it.known for it in labels])
    figures = {}
    for mark in (mark for mark in Mark if right[known[:, mark], mark].any()):
        ranked = right[known[:, mark], mark][np.argsort(-marks[known[:, mark], mark])]
        figures[mark.name] = (ranked.cumsum() / np.arange(1, len(ranked) + 1))[ranked].mean()
    seeks, stands_for = np.concatenate([it.seeks for it in labels]), np.concatenate([it.stands_for for it in labels])
    lengths = [len(it.marks) for it in labels]
    starts = np.repeat(np.cumsum([0, *lengths[:-1]]), lengths)
    for pointer in Pointer:
        found = starts + targets[:, pointer, 0]
        is_asked = (seeks[:, pointer] >= 0) & (found != np.arange(len(found)))
        if is_asked.any():
            figures[pointer.name] = (stands_for[found, pointer] == seeks[:, pointer])[is_asked].mean()
    print(f"{name}:", ", ".join(f"{label.lower()} {value:.3f}" for label, value in figures.items()), flush=True)
