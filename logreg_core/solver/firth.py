"""Firth's estimate, which stays finite on separated data.

It minimises the log loss minus half the log-determinant of the Fisher information.
"""

from collections import deque

import numpy as np

from ..arrays import Array
from ..model import logits
from .conditioning import conditioned
from .design import Design, Point
from .newton import Solution, Status, bfgs_update, is_no_worse, newton_step

_MOST_STEPS = 500
_CLOSE, _CLOSE_ENOUGH = 1e-7, 1e-4
_REMEMBERED_STEPS = 8
# A row this far on its own side adds less than rounding error to any sum.
_IDLE_LOGIT = 50
_WORTH_NARROWING = 2_000


def firth(design: Design, start: Point) -> Solution:
    """Fisher scoring, with recent steps supplying the penalty's curvature that it lacks."""
    point = _penalised(design, start)
    history: deque[tuple[Array, Array]] = deque(maxlen=_REMEMBERED_STEPS)
    for _ in range(_MOST_STEPS):
        distance = newton_step(point)[1]
        if distance < _CLOSE:
            break
        if solution := _solve_near_the_boundary(design, point.theta):
            return solution
        inverse = point.inverse
        for earlier in history:
            inverse = bfgs_update(inverse, *earlier)
        following = _line_search(design, point, -inverse @ point.gradient)
        if following is None and not history:
            break
        if following is None or distance > 1:  # far away, the curvature changes too fast to learn
            history.clear()
        else:
            history.append((following.theta - point.theta, following.gradient - point.gradient))
        stalled = following and following.loss >= point.loss and distance < _CLOSE_ENOUGH / 10
        point = following or point
        if stalled:
            break
    status: Status = "converged" if newton_step(point)[1] < _CLOSE_ENOUGH else "stopped"
    return Solution(design, point.theta, point.loss, status, point.inverse)


def _margins(design: Design, theta: Array) -> Array:
    return np.concatenate([-flip * logits(theta, rows) for rows, flip in design.blocks()])


def _solve_near_the_boundary(design: Design, theta: Array) -> Solution | None:
    """Under complete separation most rows soon fall idle. Solve without them, then check."""
    if len(design.y) < _WORTH_NARROWING:
        return None
    active = _margins(design, theta) < _IDLE_LOGIT
    if active.mean() > 0.5 or len(np.unique(design.y[active])) < 2:
        return None
    near = design.subset(np.flatnonzero(active))
    near, _ = conditioned(
        Design(np.vstack([rows for rows, _ in near.blocks()]), near.y), always=True
    )
    if near.width < design.width:
        return None
    found = firth(near, near.evaluate(np.linalg.solve(near.to_data_units, theta)))
    theta = near.to_data_units @ found.theta
    if _margins(design, theta)[~active].min() < 0.8 * _IDLE_LOGIT:
        return None
    inverse = near.to_data_units @ found.inverse @ near.to_data_units.T
    return Solution(design, theta, found.loss, found.status, inverse)


def _penalised(design: Design, plain: Point) -> Point:
    gradient = plain.gradient.copy()
    for rows, h, leverage in design.leverages(plain.theta, plain.inverse):
        pull = leverage * (h - 0.5)
        gradient += np.append(pull.sum(), pull @ rows)
    sign, log_determinant = np.linalg.slogdet(plain.inverse)
    loss = plain.loss + log_determinant / 2 if sign > 0 else np.inf
    return Point(plain.theta, loss, gradient, plain.inverse, plain.inflation)


def _line_search(design: Design, point: Point, step: Array) -> Point | None:
    for _ in range(20):
        following = _penalised(design, design.evaluate(point.theta + step))
        if is_no_worse(following, point):
            return following
        step = step / 2
    return None
