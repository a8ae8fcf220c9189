"""Firth's estimate, which stays finite on separated data.

It minimises the log loss minus half the log-determinant of the Fisher information.
"""

from collections import deque

import numpy as np

from ..arrays import Array
from .design import Design, Point
from .newton import Solution, Status, bfgs_update, is_no_worse, newton_step

_MOST_STEPS = 500
_CLOSE = 1e-7
_REMEMBERED_STEPS = 8


def firth(design: Design, origin: Point) -> Solution:
    """Fisher scoring, with recent steps supplying the penalty's curvature that it lacks."""
    point = _penalised(design, origin)
    history: deque[tuple[Array, Array]] = deque(maxlen=_REMEMBERED_STEPS)
    for _ in range(_MOST_STEPS):
        distance = newton_step(point)[1]
        if distance < _CLOSE:
            break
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
        point = following or point
    status: Status = "converged" if newton_step(point)[1] < 1e-4 else "stopped"
    loss = design.evaluate(point.theta, point.inverse).loss
    return Solution(design, point.theta, loss, status, point.inverse)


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
