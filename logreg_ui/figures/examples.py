"""Figures over the features: the examples, and what a model makes of them."""

import base64
import io
from collections.abc import Sequence

import numpy as np
from PIL import Image

from logreg_core.arrays import Array

from ..shown import Shown
from .base import (
    BLUE,
    GREY,
    INK,
    ORANGE,
    PALETTE,
    SYMBOLS,
    Figure,
    Trace,
    axis,
    figure,
    guide,
    handles,
    line,
    markers,
    plain,
    rgb,
    translucent,
    xy,
)

LABEL_LIMITS = (-0.25, 1.25)
_MOST_LABELLED_POINTS = 30
_TINT = 68  # of 255


def _marker_size(count: int) -> int:
    return 12 if count <= 40 else 9 if count <= 200 else 7


def class_points(shown: Shown) -> list[Trace]:
    """With one feature the height is the label; with two it is the second feature."""
    heights = shown.X[:, 1] if len(shown.features) == 2 else shown.y
    traces = []
    for label, name in enumerate(shown.class_names):
        mine = shown.y == label
        style = PALETTE[label], SYMBOLS[label], _marker_size(len(shown.y))
        legend = plain(name) if name == str(label) else f"{plain(name)} ({label})"
        traces.append(
            markers(shown.X[mine, 0], heights[mine], legend, *style, **handles(shown.rows[mine]))
        )
    return traces


def over_features(
    shown: Shown,
    below: Sequence[Trace] = (),
    above: Sequence[Trace] = (),
    limits: Sequence[float] | None = None,
    title: str = "",
    gestures: bool = False,
) -> Figure:
    """The examples between two layers of other traces."""
    if len(shown.features) == 2:
        up = axis(plain(shown.names[1]), shown.limits[1])
    else:
        up = axis(f"P({plain(shown.class_names[1])})", LABEL_LIMITS, tickvals=[0, 0.5, 1])
    across = axis(plain(shown.names[0]), limits or shown.limits[0])
    return figure([*below, *class_points(shown), *above], across, up, title, gestures)


def cut_line(at: float | None, colour: str) -> Trace:
    return guide([np.nan if at is None else at] * 2, LABEL_LIMITS, colour=colour)


def crosshair(x: float, y: float, left: float, bottom: float, name: str = "") -> list[Trace]:
    """A marked point, with lines to both axes."""
    return [guide([x, x, left], [bottom, y, y]), markers([x], [y], name, INK, "star", 17)]


def loss_marks(shown: Shown, h: Array, losses: Array) -> list[Trace]:
    """A stem from each example to the curve, and a disc whose area is the example's loss."""
    x, gaps = shown.X[:, 0], np.full(len(h), np.nan)
    size = _marker_size(len(h)) * 3.2 * np.sqrt(np.minimum(losses, 8))
    discs = markers(
        x, shown.y, "loss (area)", hovertemplate="loss %{customdata:.3f}<extra></extra>"
    )
    discs |= {
        "marker": {"color": translucent(GREY, 0.3), "size": size, "line": {"width": 0}},
        "customdata": losses,
    }
    if len(h) > _MOST_LABELLED_POINTS:
        return [discs]
    stems = guide(np.repeat(x, 3), np.column_stack([shown.y, h, gaps]).ravel())
    labels = markers(
        x,
        shown.y * 1.32 - 0.16,
        mode="text",
        text=[f"{loss:.2f}" for loss in losses],
        hoverinfo="skip",
    )
    return [discs, stems, labels]


def _picture(across: Array, up: Array, pixels: Array) -> Trace:
    """A layout image with one RGBA pixel centred on each node of the grid."""
    rows = pixels.reshape(len(up), len(across), 4)[::-1].round().astype(np.uint8)
    file = io.BytesIO()
    Image.fromarray(rows).save(file, "PNG", compress_level=1)
    width, height = across[1] - across[0], up[1] - up[0]
    return {
        "source": "data:image/png;base64," + base64.b64encode(file.getvalue()).decode(),
        "x": across[0] - width / 2,
        "y": up[-1] + height / 2,
        "sizex": width * len(across),
        "sizey": height * len(up),
        "xref": "x",
        "yref": "y",
        "sizing": "stretch",
        "layer": "below",
    }


def shading(across: Array, up: Array, h: Array) -> Trace:
    """Blue where h is near 0, clear at 0.5, orange near 1."""
    colours = np.where(h[:, None] < 0.5, rgb(BLUE), rgb(ORANGE))
    return _picture(across, up, np.column_stack([colours, _TINT * np.abs(2 * h - 1)]))


def regions(across: Array, up: Array, winner: Array, colours: Sequence[str]) -> Trace:
    """Each node's cell in the colour that its number picks."""
    return _picture(across, up, np.array([[*rgb(each), _TINT] for each in colours])[winner])


def boundary_line(curve: Array) -> Trace:
    return line(*xy(curve), "boundary", hoverinfo="skip")


def many_classes(
    shown: Shown, across: Array, up: Array, winner: Array, curves: Sequence[Array]
) -> Figure:
    labels = shown.data.labels[shown.rows]
    present = np.unique(labels)
    colours = [PALETTE[k % len(PALETTE)] for k in range(len(present))]
    heights = shown.X[:, 1] if len(shown.features) == 2 else np.searchsorted(present, labels)
    traces = [regions(across, up, winner, colours)]
    for k, (label, curve) in enumerate(zip(present, curves, strict=True)):
        mine, style = (
            labels == label,
            (colours[k], SYMBOLS[k % len(SYMBOLS)], _marker_size(len(labels))),
        )
        traces.append(line(*xy(curve), "", colours[k], "dash", 1.5, hoverinfo="skip"))
        traces.append(
            markers(shown.X[mine, 0], heights[mine], plain(shown.data.classes[label]), *style)
        )
    up_title = plain(shown.names[1]) if len(shown.features) == 2 else "class"
    return figure(
        traces,
        axis(plain(shown.names[0]), across[[0, -1]].tolist()),
        axis(up_title, up[[0, -1]].tolist()),
    )
