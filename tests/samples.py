"""Made-up data, and oracles that share no code with the core."""

import numpy as np
import pandas as pd
import statsmodels.api as sm
from scipy.optimize import linprog
from scipy.special import expit


def planted(m, n, seed=0, intercept=-0.3):
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((m, n)) + 0.7 * rng.standard_normal((m, 1))
    y = rng.random(m) < expit(intercept + X @ rng.standard_normal(n) / np.sqrt(n))
    return (X + rng.uniform(-2, 2, n)) * 10 ** rng.uniform(-2, 2, n), y.astype(float)


def glm(X, y):
    design = np.column_stack([np.ones(len(y)), X])
    return sm.GLM(y, design, family=sm.families.Binomial()).fit(tol=1e-12)


def separable(X, y):
    """Stiemke: the data overlap exactly when positive weights balance the signed rows."""
    signed = np.column_stack([np.ones(len(y)), X]) * (2 * y - 1)[:, None]
    zeros = np.zeros(signed.shape[1])
    return not linprog(np.ones(len(y)), A_eq=signed.T, b_eq=zeros, bounds=(1, None)).success


def finite_differences(function, theta, step=1e-6):
    moves = step * np.eye(len(theta))
    return np.array([(function(theta + d) - function(theta - d)) / (2 * step) for d in moves])


def clinic(m=300):
    rng = np.random.default_rng(1)
    age, stage = rng.integers(20, 81, m), rng.choice([1, 2, 10], m)
    ward = rng.choice(["north", "south", "east"], m)
    ill = rng.random(m) < expit(0.05 * (age - 50) + (ward == "north") - 0.1 * stage)
    return pd.DataFrame({"age": age, "ward": ward, "stage": stage, "ill": ill.astype(int)})
