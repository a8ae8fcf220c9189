"""Decide whether some θ puts no example on the wrong side, so that no optimum exists."""

import numpy as np

from ..arrays import Array
from ..model import with_ones
from .design import Design

_TIE = 1e-9
_CLEAR_MARGIN = 1e-6


def is_separated(design: Design) -> bool:
    """Maximise the summed margins, none negative; the best is 0 unless the data separate.

    Only a few rows ever bind, so the programme starts without any and adds those that it violates.
    """
    from scipy.optimize import linprog  # slow to import and seldom needed

    centre, spread = _robust_scale(next(design.blocks())[0], _TIE if design.whitening else 0)

    def signed(rows: Array, flip: Array) -> Array:
        unit = with_ones((rows - centre) / spread)
        return unit * (-flip / np.abs(unit).max(axis=1))[:, None]

    total = np.sum([signed(*block).sum(axis=0) for block in design.blocks()], axis=0)
    binding = np.zeros((0, len(total)))
    batch = 5 * len(total) + 100
    while True:
        best = linprog(
            -total,
            A_ub=-binding,
            b_ub=np.zeros(len(binding)),
            bounds=(-1, 1),
            options={"primal_feasibility_tolerance": _TIE / 10},
        )
        if best.x is None or total @ best.x < _CLEAR_MARGIN:
            return False
        violated, widest = binding[:0], 0.0
        for block in design.blocks():
            rows = signed(*block)
            margins = rows @ best.x
            widest = max(widest, margins.max())
            violated = np.vstack([violated, rows[margins < -_TIE]])
            violated = violated[np.argsort(violated @ best.x)[:batch]]
        if len(violated) == 0:
            return widest > _CLEAR_MARGIN
        grown = np.unique(np.vstack([binding, violated]), axis=0)
        if len(grown) == len(binding):  # the solver cannot meet its own constraints
            return False
        binding = grown


def _robust_scale(rows: Array, noise: float) -> tuple[Array, Array]:
    """Medians, so that one outlier cannot make all the other rows look tied.

    Whitening blurs exact ties, so gaps under `noise` times the largest value do not count.
    """
    centre = np.median(rows, axis=0)
    floor = noise * np.abs(rows).max(initial=0)
    gaps = [gap[gap > floor] for gap in np.abs(rows - centre).T]
    return centre, np.array([np.median(gap) if len(gap) else floor / _TIE or 1.0 for gap in gaps])
