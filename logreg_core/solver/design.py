"""A fitting problem, read in cache-sized blocks so that X is never copied."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from math import log

import numpy as np

from ..arrays import Array
from ..errors import DataError
from ..model import hypothesis, log_odds, logits

_BLOCK_CELLS = 200_000
_FEWEST_BLOCK_ROWS = 1_024
# Past this logit a row's weight underflows, so the row no longer shapes the fit.
_WEIGHTLESS_LOGIT = 700
# Keeps a numerically singular Hessian invertible; `inflation` then reports it.
_DAMPING = 1e-14
_NO_HESSIAN = np.zeros(())


@dataclass(slots=True)
class Point:
    """The summed loss at θ and its gradient; if asked for, also the Hessian's inverse."""

    theta: Array
    loss: float
    gradient: Array
    inverse: Array
    inflation: float  # the largest variance inflation factor: how ill-conditioned it is


@dataclass(frozen=True)
class Whitening:
    """A change of coordinates to uncorrelated columns: (X[:, kept] − centre) @ basis."""

    kept: Array
    centre: Array
    basis: Array


@dataclass
class Design:
    """Minimise Σ log loss + ½ Σ penalty[j] θⱼ₊₁². Here θ is in the blocks' coordinates."""

    X: Array
    y: Array
    penalty: Array | None = None
    whitening: Whitening | None = None

    def __post_init__(self) -> None:
        self.share = float(np.add.reduce(self.y)) / len(self.y)  # of positive examples
        self._block_rows = max(_BLOCK_CELLS // (self.X.shape[1] + 1), _FEWEST_BLOCK_ROWS)

    @property
    def width(self) -> int:
        return self.X.shape[1] if self.whitening is None else len(self.whitening.kept)

    @property
    def to_data_units(self) -> Array:
        """The matrix that takes θ from the blocks' coordinates to X's."""
        if self.whitening is None:
            return _identity(self.width + 1)
        matrix = np.zeros((self.X.shape[1] + 1, self.width + 1))
        matrix[0] = np.concatenate([[1], -self.whitening.centre @ self.whitening.basis])
        matrix[self.whitening.kept + 1, 1:] = self.whitening.basis
        return matrix

    def blocks(self) -> Iterator[tuple[Array, Array]]:
        """Successive rows with their flips: +1 where y = 0 and −1 where y = 1.

        flip · z is then the logit of being wrong.
        """
        return map(self._block, range(0, len(self.y), self._block_rows))

    def _block(self, start: int) -> tuple[Array, Array]:
        rows = self.X[start : start + self._block_rows].astype(float, copy=False)
        if self.whitening is not None:
            rows = (rows[:, self.whitening.kept] - self.whitening.centre) @ self.whitening.basis
        return rows, 1 - 2 * self.y[start : start + self._block_rows]

    def subset(self, rows: Array) -> "Design":
        """The same problem on some rows, with the penalty in proportion."""
        share = len(rows) / len(self.y)
        penalty = None if self.penalty is None else self.penalty * share
        return replace(self, X=_take(self.X, rows), y=self.y[rows], penalty=penalty)

    def origin(self) -> Point:
        """The best model that ignores every feature."""
        theta = np.zeros(self.width + 1)
        theta[0] = log_odds(self.share)
        point = self.evaluate(theta)
        self.require_finite(point)
        return point

    def require_finite(self, point: Point) -> None:
        """A NaN in X always reaches the gradient, so X needs no pass of its own."""
        if not np.isfinite(point.gradient).all():
            require_finite(self.X)

    def evaluate(self, theta: Array, inverse: Array | None = None) -> Point:
        """One pass over the rows. Passing an approximate inverse saves building the Hessian."""
        blocks = self.blocks()
        loss, gradient, hessian = _sums(theta, *next(blocks), inverse is None)
        for block in blocks:
            more = _sums(theta, *block, inverse is None)
            loss, gradient, hessian = loss + more[0], gradient + more[1], hessian + more[2]
        if self.penalty is not None:
            to_slopes = self.to_data_units[1:]
            slopes = to_slopes @ theta
            pull = self.penalty * slopes
            loss, gradient = loss + pull @ slopes / 2, gradient + pull @ to_slopes
            if inverse is None:
                hessian = hessian + (to_slopes.T * self.penalty) @ to_slopes
        if inverse is None:
            return Point(theta, loss, gradient, *invert(hessian))
        return Point(theta, loss, gradient, inverse, np.nan)

    def leverages(self, theta: Array, inverse: Array) -> Iterator[tuple[Array, Array, Array]]:
        """Each block's rows, their probabilities, and each row's share in its own prediction."""
        for rows, _ in self.blocks():
            h = hypothesis(theta, rows)
            weighted = weigh(rows, np.sqrt(h * (1 - h))).T
            yield rows, h, np.einsum("ij,ij->i", weighted @ inverse, weighted)

    def largest_shift(self, theta: Array, step: Array) -> float:
        """The most that the step changes the logit of any row that still has weight."""
        largest = 0.0
        for rows, flip in self.blocks():
            counts = flip * logits(theta, rows) > -_WEIGHTLESS_LOGIT
            largest = max(largest, np.abs(logits(step, rows) * counts).max())
        return largest


def require_finite(X: Array) -> None:
    if not np.isfinite(X).all():
        raise DataError("X has missing or infinite values. Remove those rows or fill them in.")


def _take(X: Array, rows: Array) -> Array:
    """X[rows], gathered along whichever axis is contiguous, which is several times faster."""
    if X.flags.c_contiguous:
        return X.take(rows, axis=0)
    return X.T.take(rows, axis=1).T if X.flags.f_contiguous else X[rows]


def _sums(theta: Array, rows: Array, flip: Array, with_hessian: bool) -> tuple[float, Array, Array]:
    """One block's log loss, gradient and Hessian, all from a single exponential a row."""
    u = rows @ theta[1:]
    u += theta[0]
    u *= flip
    small = np.exp(-np.abs(u))
    total = small + 1
    # Σ log(1 + eᵘ) = Σ max(u, 0) + log Π (1 + e^−|u|); 1,000 factors below 2 cannot overflow.
    products = np.multiply.reduceat(total, np.arange(0, len(total), 1000))
    is_wrong = (u > 0).astype(float)
    loss = u.dot(is_wrong) + sum(map(log, products.tolist()))
    error = np.maximum(small, is_wrong, out=is_wrong)
    error /= total
    error *= flip
    gradient = np.empty(len(theta))
    gradient[0] = np.add.reduce(error)
    gradient[1:] = error @ rows
    if not with_hessian:
        return loss, gradient, _NO_HESSIAN
    weighted = weigh(rows, np.sqrt(small) / total)
    return loss, gradient, weighted.dot(weighted.T)


def weigh(rows: Array, roots: Array) -> Array:
    """√w · (1, x), one example a column; times its own transpose, that is the Hessian."""
    (m, n), transpose = rows.shape, rows.shape[1] < 8 or rows.strides[0] < rows.strides[1]
    weighted = np.empty((n + 1, m)) if transpose else np.empty((m, n + 1)).T
    weighted[0] = roots
    np.multiply(rows.T, roots, out=weighted[1:])
    return weighted


def invert(hessian: Array) -> tuple[Array, float]:
    """The inverse and the largest variance inflation factor, whatever the columns' scales."""
    # NumPy, not SciPy: SciPy has a BLAS of its own, and the two thread pools fight for cores.
    root = np.sqrt(hessian.diagonal()) + 1e-150
    scale = root[:, None] * root
    try:
        inverse = np.linalg.inv(hessian / scale + _DAMPING * _identity(len(root)))
    except np.linalg.LinAlgError:
        return np.full_like(hessian, np.nan), np.inf
    return inverse / scale, max(map(abs, inverse.diagonal().tolist()))


@lru_cache(maxsize=4)
def _identity(size: int) -> Array:
    return np.eye(size)
