"""Logistic regression in NumPy. docs/python.md describes these names; arrays.py, the notation."""

from importlib import import_module
from typing import TYPE_CHECKING

from .costs import cost, gradient, squared_error, squared_error_gradient
from .descent import gradient_descent
from .errors import DataError
from .fitting import fit
from .model import hypothesis, least_squares, predict, sigmoid
from .polynomial import polynomial_features

if TYPE_CHECKING:
    from .tables import fit_table, read_table

__all__ = [
    "DataError",
    "cost",
    "fit",
    "fit_table",
    "gradient",
    "gradient_descent",
    "hypothesis",
    "least_squares",
    "polynomial_features",
    "predict",
    "read_table",
    "sigmoid",
    "squared_error",
    "squared_error_gradient",
]


def __getattr__(name: str) -> object:
    """Import pandas only for those who use tables; it takes longer than drawing a lesson."""
    if name in __all__:
        return getattr(import_module(".tables", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
