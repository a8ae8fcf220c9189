"""Standardising features, and carrying θ between scaled units and the data's own."""

from dataclasses import dataclass

import numpy as np

from .arrays import Array


@dataclass(frozen=True)
class Scaling:
    centre: Array
    spread: Array

    def apply(self, X: Array) -> Array:
        """(x − mean) / standard deviation"""
        return (X - self.centre) / self.spread

    def to_data_units(self, theta: Array) -> Array:
        """The θ that gives the same logits on the unscaled X. Takes one θ or one a row."""
        slopes = theta[..., 1:] / self.spread
        return np.concatenate([theta[..., :1] - (slopes @ self.centre)[..., None], slopes], -1)

    def to_scaled_units(self, theta: Array) -> Array:
        slopes = theta[..., 1:]
        intercept = theta[..., :1] + (slopes @ self.centre)[..., None]
        return np.concatenate([intercept, slopes * self.spread], -1)


def scaling_for(X: Array, standardise: bool = True) -> Scaling:
    """The scaling to mean 0 and standard deviation 1, or else the one that changes nothing."""
    if not standardise:
        return Scaling(np.zeros(X.shape[1]), np.ones(X.shape[1]))
    varies = X.max(axis=0) > X.min(axis=0)
    return Scaling(X.mean(axis=0), np.where(varies, X.std(axis=0), 1.0))
