"""The parts that pages have in common: the heading row, the layout of a view, and the footer."""

import inspect
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from logreg_core.errors import counted

from .files import CREDITS
from .scene import OF_FEATURES
from .sharing import share_button
from .shown import Shown, shown_features
from .sources import choose_source, current_source, source_labels, upload_is_absent
from .visit import scene, visit
from .widgets import select, select_name
from .words import literal, message, subscripted

PAGES = {
    "home": "Home",
    "hypothesis": "1 Hypothesis",
    "cost": "2 Cost function",
    "gradient-descent": "3 Gradient descent",
    "decision-boundary": "4 Decision boundary",
    "data": "Data",
    "model": "Model",
}
SEPARATED = (
    "These classes are separated: no example needs to be on the wrong side. J then has no "
    "minimum, since a steeper curve is always better."
)


def page_file(page: str) -> Path:
    return visit().pages_folder / f"{page.replace('-', '_')}.py"


def page_link(page: str, label: str, icon: str = ":material/arrow_forward:") -> None:
    if not st.context.is_embedded:
        st.page_link(page_file(page), label=label, icon=icon)


def data_switcher(label: str, **style: int) -> None:
    source = "auto" if upload_is_absent() else scene().source
    select(label, "source", source_labels(), source, choose_source, **style)


def heading(title: str, switcher: bool = True) -> DeltaGenerator:
    """The title, the data switcher and Share. Returns the place for more pickers."""
    with st.container(horizontal=True, vertical_alignment="bottom", key="heading"):
        st.title(title, anchor=False, width="stretch")
        if switcher:
            data_switcher("Data", width=240)
        pickers = st.container(horizontal=True, vertical_alignment="bottom", width="content")
        if not st.context.is_embedded:
            share_button()
    notices = st.container()
    if visit().link_notice:
        notices.warning(message(visit().link_notice))
    if upload_is_absent():
        notices.warning(
            "This scene was made on an uploaded file that the link does not carry. You are seeing "
            "its settings on **example data**. Upload the file on the Data page to use it."
        )
    return pickers


def open_lesson(title: str, features: int, second_is_optional: bool = False) -> Shown:
    with heading(title):
        shown = shown_features(features)
        names = list(shown.data.names)
        if len(names) > 1:
            select_name("Feature x₁", "x_feature", names, shown.names[0], _choose_first, width=170)
        others: dict[str | None, str] = {name: name for name in names if name != shown.names[0]}
        if others and (features == 2 or second_is_optional):
            options = ({None: "(none)"} if second_is_optional else {}) | others
            second = shown.names[1] if features == 2 else None
            apply = _choose_optional_second if second_is_optional else _choose_second
            select("Feature x₂", "y_feature", options, second, apply, width=170)
    return shown


def _choose_first(name: str) -> None:
    scene().reset(*OF_FEATURES)
    scene().update(x_feature=name)


def _choose_second(name: str | None) -> None:
    scene().reset("descent_start", "new_example")
    scene().update(y_feature=name)


def _choose_optional_second(name: str | None) -> None:
    _choose_second(name)
    scene().update(descent_features=1 if name is None else 2)


def chart_and_controls(lead: str) -> Sequence[DeltaGenerator]:
    st.markdown(lead)
    return st.columns([3, 1], gap="medium")


def explain(text: str, formula: str, *things_to_try: str) -> None:
    words, tries = st.columns([3, 2], gap="large")
    words.markdown(f"{inspect.cleandoc(text)}\n\n$$\n{formula}\n$$")
    tries.info("**Try this**\n\n" + "\n".join(f"- {each}" for each in things_to_try))


def describe_model(shown: Shown) -> str:
    """Which model is drawn, and on which rows."""
    data = shown.data
    inputs = " and ".join(
        subscripted("x{} = ", j + 1) + literal(name) if name != subscripted("x{}", j + 1) else name
        for j, name in enumerate(shown.names)
    )
    parts = [
        f"This model predicts y = 1 ({literal(data.target)} is {literal(data.class_names[1])}) "
        f"from {inputs}{' alone' * (len(data.names) > len(shown.names))}, "
        f"on m = {len(shown.y):,} examples."
    ]
    if data.sampled_from:
        parts.append(
            f"They are a seeded sample of {data.sampled_from:,} rows that keeps the classes' "
            "shares (and at least ten of each); the Model page fits every row."
        )
    if left_out := len(data.labels) - len(shown.y):
        parts.append(f"Left out as missing or removed: {counted(left_out, 'row')}.")
    if scene().edits.get(current_source()):
        parts.append("Your edits are included, on a copy of the data.")
    return " ".join([*parts, CREDITS.get(current_source(), "")])


def needs_both_classes() -> None:
    st.info(
        "This needs examples of both classes. Add points by clicking on the first chart of lesson "
        "1 or lesson 4, or choose other data or features above."
    )


def close_lesson(
    shown: Shown | None, functions: Sequence[Callable[..., object]], next_page: str
) -> None:
    if shown:
        st.caption(describe_model(shown))
    source = st.expander("The code that this page runs", key="source-code", on_change="rerun")
    if source.open:
        source.code("\n\n".join(map(_source_of, functions)), language="python")
    label = (
        "Next: fit all your columns"
        if next_page == "model"
        else f"Next: lesson {PAGES[next_page].replace(' ', ', ', 1)}"
    )
    page_link(next_page, label)


@lru_cache(maxsize=64)
def _source_of(function: Callable[..., object]) -> str:
    return f"# {function.__module__.replace('.', '/')}.py\n{inspect.getsource(function)}"
