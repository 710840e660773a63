"""Teach vectors of character runs whose sum places any term."""

from collections import defaultdict

import torch

RUNS = 58_000
LONGEST_RUN = 4
STEPS = 20
RIDGE = 0.3


def runs_of(term: str) -> list[str]:
    """Every run of a few characters."""
    return [term[at : at + length] for length in range(1, LONGEST_RUN + 1) for at in range(len(term) - length + 1)]


def train(terms: list[str], wanted: torch.Tensor, weights: list[float]) -> tuple[list[str], torch.Tensor]:
    """The runs of the weightiest terms, and their vectors by ridge regression, solved by conjugate gradients."""
    worth: dict[str, float] = defaultdict(float)
    for term, weight in zip(terms, weights, strict=True):
        for run in runs_of(term):
            worth[run] += weight
    numbers = {run: at for at, run in enumerate(sorted(worth, key=lambda run: -worth[run])[:RUNS])}
    cells = [(at, numbers[run]) for at, term in enumerate(terms) for run in runs_of(term) if run in numbers]
    values = [(weights[at] / len(terms[at])) ** 0.5 for at, _ in cells]
    bags = torch.sparse_coo_tensor(torch.tensor(cells).T, values, (len(terms), len(numbers))).coalesce()
    forth, back = bags.to_sparse_csr(), bags.T.to_sparse_csr()
    diagonal = (bags * bags).sum(0).to_dense()[:, None] + RIDGE
    vectors, left = torch.zeros(len(numbers), wanted.shape[1]), back @ (wanted * torch.tensor(weights).sqrt()[:, None])
    direction, size = left / diagonal, (left * left / diagonal).sum(0)
    for _ in range(STEPS):
        change = back @ (forth @ direction) + RIDGE * direction
        step = size / (direction * change).sum(0)
        vectors, left, before = vectors + step * direction, left - step * change, size
        size = (left * left / diagonal).sum(0)
        direction = left / diagonal + size / before * direction
    return list(numbers), vectors
