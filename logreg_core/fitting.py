"""`fit`: the exact minimum of the cost, with no penalty unless one is asked for."""

from dataclasses import dataclass

import numpy as np

from .arrays import Array
from .errors import DataError
from .solver.design import Design, require_finite
from .solver.newton import Status, solve


@dataclass(frozen=True)
class Fit:
    """If `status` is "separated" there is no minimum, and θ is a point on the way to infinity."""

    theta: Array
    cost: float
    status: Status


def fit(X: Array, y: Array, l2: float = 0) -> Fit:
    """Minimise `cost`. A column that the earlier ones determine gets θ = 0."""
    X, y = checked(X, y, l2)
    with np.errstate(all="ignore"):  # the solver rejects any trial step that overflows
        solution = solve(Design(X, y, np.full(X.shape[1], float(l2)) if l2 else None))
        theta = solution.design.to_data_units @ solution.theta
    return Fit(theta, float(solution.loss) / len(y), solution.status)


def checked(X: Array, y: Array, l2: float, finite: bool = False) -> tuple[Array, Array]:
    """X and y as numeric arrays of matching shapes, with both classes present.

    The solver notices a NaN without a pass of its own, so that check is optional.
    """
    try:
        X, y = np.asarray(X), np.asarray(y, dtype=float)
        X = X if X.dtype.kind in "fiub" else X.astype(float)
    except (TypeError, ValueError):
        raise DataError("X and y must hold numbers. For text columns, use fit_table.") from None
    if X.ndim != 2 or y.shape != (len(X),):
        raise DataError(f"X must have shape (m, n) and y (m,), not {X.shape} and {y.shape}.")
    if finite:
        require_finite(X)
    positives = np.count_nonzero(y == 1)
    if positives != np.count_nonzero(y):
        raise DataError("Every label in y must be 0 or 1.")
    if not 0 < positives < len(y):
        raise DataError("A fit needs examples of both classes, and these are all of one.")
    if not 0 <= l2 < np.inf:
        raise DataError("The penalty λ must be zero or a positive number.")
    return X, y
