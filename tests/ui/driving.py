"""Run pages through AppTest, and read what they draw."""

import base64
import json
from pathlib import Path

import numpy as np
from streamlit.testing.v1 import AppTest

import app
from logreg_ui.links import to_query
from logreg_ui.scene import Scene

PAGES = Path(app.__file__).parent / "pages"
VIEWS = [
    ("home", {}),
    *(("hypothesis", {"hypothesis_view": v}) for v in ["line", "by-hand", "probability"]),
    *(
        ("cost", {"cost_view": v})
        for v in ["landscapes", "example", "chord", "basins", "likelihood"]
    ),
    ("cost", {"cost_view": "landscapes", "cost_3d": True}),
    *(
        ("gradient-descent", {"descent_view": view, "descent_features": count})
        for view in ["run", "step", "race", "predict", "homework"]
        for count in (1, 2)
    ),
    *(
        ("decision-boundary", {"boundary_view": v})
        for v in ["fit", "typed", "overfitting", "classes"]
    ),
    ("data", {}),
    *(("model", {"model_view": v}) for v in ["coefficients", "quality", "predict"]),
]


def scene_with(**settings):
    scene = Scene()
    scene.update(**settings)
    return scene


def open_page(page, query=None, **settings):
    at = AppTest.from_file(Path(__file__).with_name("entry.py"), default_timeout=60)
    at.query_params.update(query or to_query(scene_with(**settings)))
    return go(at.run(), page)


def go(at, page, **settings):
    at.session_state["visit"].scene.update(**settings)
    at.switch_page(str(PAGES / f"{page.replace('-', '_')}.py")).run()
    assert not at.exception
    assert not [error.value for error in at.error if "went wrong" in error.value], (page, settings)
    return at


def upload(at, data, name="mine.csv"):
    go(at, "data").file_uploader[0].set_value((name, data, "text/csv")).run()
    return at


def _decoded(value):
    if "bdata" not in value:
        return value
    array = np.frombuffer(base64.b64decode(value["bdata"]), value["dtype"])
    return array.reshape([int(size) for size in value["shape"].split(",")])


def panels(at):
    specs = [
        json.loads(each.proto.bytes, object_hook=_decoded) for each in at.get("bidi_component")
    ]
    return [panel for spec in specs for panel in spec.get("panels", [])]


def trace(at, name, panel=0):
    return next(each for each in panels(at)[panel]["figure"]["data"] if each.get("name") == name)


def markdown(at):
    """Everything on the page that the browser renders as Markdown."""
    blocks = [*at.markdown, *at.caption, *at.error, *at.warning, *at.info, *at.success, *at.latex]
    labelled = [*at.selectbox, *at.number_input, *at.button, *at.metric]
    return "\n".join([each.value for each in blocks] + [each.label for each in labelled])


def click(at, label):
    return next(button for button in at.button if button.label.startswith(label)).click().run()
