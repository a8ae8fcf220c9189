"""Figures of a cost against one quantity: h, the iteration, a chord, the degree or λ."""

from collections.abc import Mapping, Sequence

import numpy as np

from logreg_core.arrays import Array

from ..shown import Shown
from .base import (
    BLUE,
    DASHES,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PALETTE,
    PINK,
    Figure,
    axis,
    figure,
    guide,
    line,
    markers,
    plain,
    translucent,
)


def example_costs(
    h: Array, log: Array, squared: Array, at: tuple[float, float], label: int
) -> Figure:
    traces = [
        line(h, log, "log loss", PALETTE[label]),
        line(h, squared, "squared error", GREY, "dash"),
        markers([at[0]], [min(at[1], 5)], "", INK, "star", 17),
    ]
    return figure(
        traces, axis("prediction h", (-0.02, 1.02)), axis("cost", (-0.15, 5.2)), f"If y = {label}"
    )


def chord(share: Array, costs: Array, straight: Array, title: str) -> Figure:
    traces = [
        line(share, straight, "chord", GREY, "dash", 2),
        line(
            share,
            np.maximum(costs, straight),
            width=0,
            fill="tonexty",
            fillcolor=translucent(PINK, 0.6),
            hoverinfo="skip",
        ),
        line(share, costs, "J"),
    ]
    return figure(
        traces, axis("along the segment", tickvals=[0, 1], ticktext=["A", "B"]), axis("J"), title
    )


def likelihoods(shown: Shown, each: Array) -> Figure:
    order = np.argsort(shown.X[:, 0], kind="stable")
    traces = [
        {
            "type": "bar",
            "x": 1.0 + np.flatnonzero(shown.y[order] == label),
            "y": each[order][shown.y[order] == label],
            "name": f"{plain(name)}: {'h' if label else '1 − h'}",
            "marker": {
                "color": PALETTE[label],
                "line": {"width": 0},
                "pattern": {"shape": "/" * label},
            },
        }
        for label, name in enumerate(shown.class_names)
    ]
    across = axis("examples, from low x₁ to high")
    return figure(
        traces,
        across,
        axis("probability of its own label", (0, 1.03)),
        "Likelihood",
        barmode="overlay",
    )


def cost_curve(costs: Array, lowest: float | None) -> Figure:
    """The first two traces are the player's trail and its current point."""
    steps = np.arange(len(costs))
    traces = [line(steps, costs, width=2), markers(steps, costs)]
    if lowest is not None:
        traces.append(line(steps[[0, -1]], [lowest] * 2, "minimum", GREEN, "dash", 1.5))
    span = max(len(costs) - 1, 1)
    across = axis("iteration", (-0.04 * span, 1.04 * span))
    return figure(traces, across, axis("J", (0, 1.08 * costs.max() or 1)), "Cost")


def theta_curves(thetas: Array, best: Array | None) -> Figure:
    """θ₀, θ₁ and θ₂ in bands of their own, since their scales differ. Trails come first."""
    steps, span = np.arange(len(thetas)), max(len(thetas) - 1, 1)
    traces = [line(steps, values, width=2, yaxis=f"y{j + 1}") for j, values in enumerate(thetas.T)]
    axes = []
    for j, values in enumerate(thetas.T):
        if best is not None:
            name = "optimum" if j == 0 else ""
            traces.append(
                line(steps[[0, -1]], [best[j]] * 2, name, GREEN, "dash", 1.5, yaxis=f"y{j + 1}")
            )
            values = np.append(values, best[j])
        margin = 0.12 * (np.ptp(values) or 1)
        limits = values.min() - margin, values.max() + margin
        axes.append(axis(f"θ{'₀₁₂'[j]}", limits, domain=[0.7 - 0.35 * j, 1 - 0.35 * j], nticks=4))
    axes[2]["domain"][0] = 0
    across = axis("iteration", (-0.04 * span, 1.04 * span), anchor="y3")
    return figure(traces, across, axes[0], "Parameters", yaxis2=axes[1], yaxis3=axes[2])


def race(curves: Mapping[str, Array], up_title: str) -> Figure:
    traces = [
        line(np.arange(len(values)), values, name, PALETTE[k], DASHES[k])
        for k, (name, values) in enumerate(curves.items())
    ]
    return figure(traces, axis("passes over the data"), axis(up_title, type="log", minexponent=3))


def overfitting(choices: Sequence[float], losses: Array, current: float, name: str) -> Figure:
    """Choices stand at equal spaces, which is a log scale for λ."""
    places, at = np.arange(len(choices)), np.interp(current, choices, range(len(choices)))
    top = 1.1 * min(np.nanmax(losses, initial=0.1), 2)
    beyond = np.isnan(losses[:, 1])
    traces = [
        guide([at, at], [0, top], "your choice", INK),
        line(places, losses[:, 0], "training", BLUE, mode="lines+markers"),
        line(
            places,
            losses[:, 1],
            "held out",
            ORANGE,
            "dash",
            mode="lines+markers",
            marker={"symbol": "triangle-up", "size": 9},
        ),
        markers(places[beyond], np.full(beyond.sum(), 0.96 * top), "no optimum", GREY, "x", 10),
    ]
    across = axis(
        name,
        (-0.4, len(choices) - 0.6),
        tickvals=places,
        ticktext=[f"{each:g}" for each in choices],
    )
    return figure(traces, across, axis("log loss", (0, top)), f"Over {name}")
