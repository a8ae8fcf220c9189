"""Better coordinates for columns that are redundant, nearly so, or far from zero."""

from dataclasses import replace

import numpy as np

from ..arrays import Array
from .design import Design, Point, Whitening

# Inverting the Hessian loses about this factor of the 1e-16 that doubles hold.
_WORST_INFLATION = 1e7
# A column is redundant when the earlier ones explain all but this share of its spread.
_REDUNDANT = 1e-10


def is_well_conditioned(point: Point) -> bool:
    return point.inflation < _WORST_INFLATION


def conditioned(design: Design, always: bool = False) -> tuple[Design, Point]:
    """The design, whitened if it needs to be, and its origin."""
    origin = design.origin()
    if is_well_conditioned(origin) and not always:
        return design, origin
    design = replace(design, whitening=_whitening(design))
    return design, design.origin()


def _whitening(design: Design) -> Whitening:
    lowest, highest = design.X.min(axis=0).astype(float), design.X.max(axis=0).astype(float)
    # Clipping makes a constant column's mean exact, so that it centres to zero.
    centre = np.clip(design.X.mean(axis=0, dtype=float), lowest, highest)
    reach = np.where(highest > lowest, highest - lowest, 1)
    n = len(centre)
    # QR never squares the condition number, as the Hessian does.
    triangle: Array = np.zeros((0, n + 1))
    if design.penalty is not None:
        triangle = np.diag(np.concatenate([[0], np.sqrt(design.penalty) / reach]))
    for rows, _ in design.blocks():
        block = np.column_stack([np.ones(len(rows)), (rows - centre) / reach])
        triangle = np.asarray(np.linalg.qr(np.vstack([triangle, block]), mode="r"))
    triangle = triangle[1:, 1:]
    # Values far from zero were rounded more coarsely, relative to their spread.
    rounding = 4 * np.finfo(float).eps * np.abs(centre) / reach * np.sqrt(len(design.y))
    kept = _independent_columns(triangle, rounding)
    basis = np.linalg.inv(np.linalg.qr(triangle[:, kept], mode="r")) if len(kept) else np.eye(0)
    return Whitening(kept, centre[kept], basis / reach[kept, None])


def _independent_columns(columns: Array, rounding: Array) -> Array:
    """Go from left to right and keep each column that adds something, as R does."""
    spanned = np.zeros((min(columns.shape), len(columns)))
    kept: list[int] = []
    for index, column in enumerate(columns.T):
        rest, known = column, spanned[: len(kept)]
        for _ in range(2):  # the second round removes the first one's rounding error
            rest = rest - (known @ rest) @ known
        length = np.linalg.norm(rest)
        if length > _REDUNDANT * np.linalg.norm(column) + rounding[index]:
            spanned[len(kept)] = rest / length
            kept.append(index)
    return np.array(kept, dtype=int)
