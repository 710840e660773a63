"""The training loop of the teacher and the student."""

import multiprocessing
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import TypeVar

import torch

Batch = TypeVar("Batch")
SAVE_EVERY = 100


def schedule(steps: int) -> Callable[[int], float]:
    """A short warm-up, and then a straight fall to nothing."""
    return lambda step: min((step + 1) / (0.04 * steps), (steps - step) / (0.96 * steps), 1.0)


def save(contents: object, path: Path) -> None:
    """Whole or not at all, so that a run can be stopped at any time."""
    torch.save(contents, path.with_suffix(".part"))
    path.with_suffix(".part").replace(path)


def fit(
    model: torch.nn.Module,
    optimisers: Sequence[torch.optim.Optimizer],
    plan: Sequence[Batch],
    loss_of: Callable[[Batch], torch.Tensor],
    checkpoint: Path,
) -> None:
    """Take a step for each batch of the plan, going on from the checkpoint if there is one."""
    schedulers = [torch.optim.lr_scheduler.LambdaLR(optimiser, schedule(len(plan))) for optimiser in optimisers]
    parts = (model, *optimisers, *schedulers)
    if checkpoint.exists():
        for part, state in zip(parts, torch.load(checkpoint), strict=True):
            part.load_state_dict(state)
    losses = []
    for step in range(schedulers[0].last_epoch, len(plan)):
        loss = loss_of(plan[step])
        losses.append(loss.item())
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        for optimiser, scheduler in zip(optimisers, schedulers, strict=True):
            optimiser.step()
            optimiser.zero_grad()
            scheduler.step()
        if (step + 1) % SAVE_EVERY == 0 or step + 1 == len(plan):
            mean = sum(losses) / len(losses)
            print(time.strftime("%X"), checkpoint.stem, f"step {step + 1} of {len(plan)}, loss {mean:.4f}", flush=True)
            losses.clear()
            save([part.state_dict() for part in parts], checkpoint)


def mean_of(checkpoints: Sequence[Path]) -> dict[str, torch.Tensor]:
    """The mean weights of models that started alike."""
    models = [torch.load(checkpoint, mmap=True)[0] for checkpoint in checkpoints]
    return {name: torch.stack([model[name] for model in models]).mean(0) for name in models[0]}


def alone_on_a_core(work: Callable[[int], None], at: int) -> None:
    """The start of each process."""
    torch.set_num_threads(1)
    torch.manual_seed(1)
    work(at)


def side_by_side(work: Callable[[int], None]) -> None:
    """Run `work(0)` and `work(1)` at once. Processes with a core each do more than threads that share a step."""
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        list(pool.map(alone_on_a_core, [work, work], [0, 1]))
