"""The scenes that Home offers, as ordinary share links."""

from functools import lru_cache

from .links import address, to_query
from .scene import Scene

READY_SCENES: dict[str, tuple[str, dict[str, object]]] = {
    "One far-off tumour drags a straight line": ("hypothesis", {"source": "twelve-tumours"}),
    "Squared error stuck in a dip, in 3D": (
        "cost",
        {"source": "seventeen-points", "cost_3d": True},
    ),
    "A learning rate that is too large": (
        "gradient-descent",
        {"source": "exams", "alpha": 50, "iterations": 40},
    ),
    "Unscaled features make descent crawl": (
        "gradient-descent",
        {"source": "exams", "descent_standardise": False, "alpha": 0.001, "iterations": 1000},
    ),
    "Separable data have no minimum": (
        "gradient-descent",
        {"source": "separable", "descent_features": 2},
    ),
    "Degree 8 overfits": (
        "decision-boundary",
        {"source": "moons", "noise": 0.5, "degree": 8, "l2": 0.001},
    ),
}


@lru_cache(maxsize=len(READY_SCENES))
def ready_link(title: str) -> str:
    page, changes = READY_SCENES[title]
    scene = Scene()
    scene.update(**changes)
    return address(page, to_query(scene))
