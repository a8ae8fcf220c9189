"""Data and timing that the benchmarks share."""

import time
from collections.abc import Callable
from functools import lru_cache

import numpy as np
import pandas as pd

from logreg_core.arrays import Array
from logreg_core.model import sigmoid
from logreg_core.tables.export import to_csv

# Each lesson's address, its main slider, and the part of the track to move over.
LESSON_CONTROLS = {
    "Hypothesis": ("hypothesis", "Its position", 0.5, 0.9),
    "Cost function": ("cost", "Start θ₁", 0.6, 0.9),
    "Gradient descent": ("gradient-descent", "Learning rate α", 0.45, 0.6),
    "Decision boundary": ("decision-boundary", "Penalty λ", 0.3, 0.7),
}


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


@lru_cache(maxsize=4)
def csv_bytes(m: int, numbers: int, seed: int, levels: tuple[int, ...] = (3, 4)) -> bytes:
    """A file with numeric columns x0…, categories c0… of so many levels, and a target y."""
    X, y = correlated_data(m, numbers, seed)
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(X.round(4)).add_prefix("x")
    for k, count in enumerate(levels):
        frame[f"c{k}"] = np.array([f"level{i}" for i in range(count)])[rng.integers(count, size=m)]
    return to_csv(frame.assign(y=y)).removeprefix(b"\xef\xbb\xbf")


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
