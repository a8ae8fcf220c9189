"""Data and timing that the benchmarks share."""

import time
from collections.abc import Callable

import numpy as np

from logreg_core.arrays import Array
from logreg_core.model import sigmoid


def correlated_data(m: int, n: int, seed: int) -> tuple[Array, Array]:
    """Neighbouring features correlate at 0.6, and their scales span four orders of magnitude."""
    rng = np.random.default_rng(seed)
    correlation = 0.6 ** np.abs(np.subtract.outer(np.arange(n), np.arange(n)))
    X = rng.standard_normal((m, n)) @ np.linalg.cholesky(correlation).T
    z = X @ rng.standard_normal(n)
    y = (rng.random(m) < sigmoid(1.5 * z / z.std() - 0.5)).astype(float)
    X += rng.uniform(-3, 3, n)
    X *= 10 ** rng.uniform(-2, 2, n)
    return X, y


def seconds(work: Callable[[], object], budget: float = 1.5, fewest: int = 3) -> float:
    """The median time of as many runs as fit in the budget."""
    times: list[float] = []
    while len(times) < fewest or sum(times) < budget:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return float(np.median(times))


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
