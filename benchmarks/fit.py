"""`fit` beside scikit-learn, statsmodels and glum: python -m benchmarks.fit [seed]"""

import sys
import time
import tracemalloc
import warnings
from collections.abc import Callable
from functools import partial

import numpy as np
import statsmodels.api as sm
from glum import GeneralizedLinearRegressor
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from logreg_core.arrays import Array
from logreg_core.costs import cost
from logreg_core.fitting import fit
from logreg_core.scaling import Scaling

from .common import correlated_data, print_row, seconds

SHAPES = [(100, 2), (10_000, 20), (200_000, 50), (1_000_000, 20)]


def lbfgs(X: Array, y: Array, tolerance: float) -> Array:
    scaler = StandardScaler()
    model = LogisticRegression(C=np.inf, tol=tolerance, max_iter=1000)
    model.fit(scaler.fit_transform(X), y)
    theta = np.append(model.intercept_, model.coef_)
    return Scaling(scaler.mean_, scaler.scale_).to_data_units(theta)


def newton_cholesky(X: Array, y: Array, tolerance: float) -> Array:
    model = LogisticRegression(C=np.inf, tol=tolerance, solver="newton-cholesky").fit(X, y)
    return np.append(model.intercept_, model.coef_)


def statsmodels(X: Array, y: Array, tolerance: float) -> Array:
    model = sm.Logit(y, np.column_stack([np.ones(len(y)), X]), check_rank=False)
    return np.asarray(model.fit(disp=False, tol=tolerance, skip_hessian=True).params)


def glum(X: Array, y: Array, tolerance: float) -> Array:
    model = GeneralizedLinearRegressor(family="binomial", alpha=0, gradient_tol=tolerance)
    model.fit(X, y)
    return np.append(model.intercept_, model.coef_)


def peer_seconds(peer: Callable[[Array, Array, float], Array], X: Array, y: Array) -> float:
    """The time at the loosest tolerance that brings J within 1e-8 of the optimum."""
    best = cost(fit(X, y).theta, X, y)
    promised = 1e-3**2 / 2 / len(y)  # the rise in J a thousandth of a standard error away
    for tolerance in 10.0 ** np.arange(1, -11, -1):
        gap = cost(peer(X, y, tolerance), X, y) - best
        assert gap > -promised, "a peer found a lower cost than fit"
        if gap < 1e-8:
            return seconds(partial(peer, X, y, tolerance))
    return np.inf


def main(seed: int) -> None:
    warnings.simplefilter("ignore")
    peers = [lbfgs, newton_cholesky, statsmodels, glum]
    print_row("Shape", "fit", *(peer.__name__ for peer in peers), "Ratio", "Extra memory / X")
    for m, n in SHAPES:
        X, y = correlated_data(m, n, seed)
        theirs = [peer_seconds(peer, X, y) for peer in peers]
        time.sleep(0.5)  # the peers' worker threads spin for a while
        ours = seconds(partial(fit, X, y))
        tracemalloc.start()
        fit(X, y)
        extra = tracemalloc.get_traced_memory()[1] / X.nbytes
        tracemalloc.stop()
        times = (f"{1000 * each:,.2f} ms" for each in [ours, *theirs])
        print_row(f"{m:,}×{n}", *times, f"{min(theirs) / ours:.1f}×", f"{extra:.2f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 0)
