"""Fine-tune BERT to mark passages.

python training/teacher.py CHAPTERS WORK --passes 3

Two teachers each learn from half of the books. After the first pass each has not seen the other's half, and can mark
it as new text. Each later pass starts both from their mean, with the halves changed over. It goes on from the last
checkpoints in WORK.
"""

import argparse
import random
from collections import Counter
from functools import partial
from pathlib import Path

import torch
from batching import batches
from bert import MODEL, Teacher
from fitting import fit, mean_of, side_by_side
from heads import label_loss
from passages import Passage, read_labelled, trait_names
from variation import Variation

BATCH_PIECES = 1400
# By pass. The last serves for any more.
RATES = (1e-4, 8e-5, 5e-5)
NEW_WEIGHTS_PACE = 10


def halves(passages: list[Passage]) -> list[list[Passage]]:
    """Those that may be learned from, in two parts of like size that share no book."""
    taught = [passage for passage in passages if passage.use == "teach"]
    sizes: Counter[str] = Counter()
    for passage in taught:
        sizes[passage.book] += len(passage.texts)
    half_of, totals = {}, [0, 0]
    for book, size in sizes.most_common():
        half_of[book] = totals.index(min(totals))
        totals[half_of[book]] += size
    return [[passage for passage in taught if half_of[passage.book] == half] for half in (0, 1)]


def some_chapters(passages: list[Passage], share: float) -> list[Passage]:
    """The passages of this share of their chapters. A larger share holds those of a smaller one."""
    chapters = sorted({passage.chapter for passage in passages})
    random.Random(1).shuffle(chapters)
    kept = set(chapters[: round(share * len(chapters))])
    return [passage for passage in passages if passage.chapter in kept]


def checkpoints(work: Path, passes: int) -> list[Path]:
    """Those of the two teachers after so many passes."""
    return [work / f"teacher-{passes}-{half}.pt" for half in (0, 1)]


def train(teacher: Teacher, passages: list[Passage], pass_number: int, checkpoint: Path) -> None:
    """One pass over these passages."""
    rate = RATES[min(pass_number, len(RATES)) - 1]
    new = [*teacher.traits.parameters(), *teacher.heads.parameters()]
    groups = [{"params": list(teacher.layers.parameters())}, {"params": new, "lr": NEW_WEIGHTS_PACE * rate}]
    optimiser = torch.optim.AdamW(groups, lr=rate, betas=(0.9, 0.98), fused=True)

    def loss(chosen: list[int]) -> torch.Tensor:
        batch = [passages[at] for at in chosen]
        return label_loss(teacher(batch)[0], batch) / (8 * BATCH_PIECES)

    fit(teacher, [optimiser], batches(passages, BATCH_PIECES, seed=pass_number), loss, checkpoint)


def learn(args: argparse.Namespace, pass_number: int, which: int) -> None:
    """One pass of one of the two teachers."""
    half = halves(read_labelled(args.chapters))[(which + pass_number - 1) % 2]
    traits, passages = trait_names(args.chapters), some_chapters(half, args.share)
    teacher, variation = Teacher(args.bert, len(traits)), Variation(passages, traits, seed=pass_number)
    if pass_number > 1:
        teacher.load_state_dict(mean_of(checkpoints(args.work, pass_number - 1)))
    varied = [variation.of(passage) for passage in passages]
    train(teacher, varied, pass_number, checkpoints(args.work, pass_number)[which])


def main() -> None:
    """Run the command line."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("chapters", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--passes", type=int, default=3)
    parser.add_argument("--share", type=float, default=1.0, help="of the labelled chapters, for a learning curve")
    parser.add_argument("--bert", default=MODEL, help="the pretrained model's name or folder")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    for pass_number in range(1, args.passes + 1):
        side_by_side(partial(learn, args, pass_number))


if __name__ == "__main__":
    main()
