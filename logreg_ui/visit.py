"""What the server holds for one visitor. None of it is shared, and it ends with their session."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import streamlit as st

from .scene import Reading, Scene

if TYPE_CHECKING:
    from .files import Loaded, Refused

Result = TypeVar("Result")


@dataclass
class Visit:
    scene: Scene = field(default_factory=Scene)
    page: str = "home"
    pages_folder: Path = Path()
    upload: "Loaded | None" = None
    refused: "Refused | None" = None
    uploads: int = 0
    to_read: tuple[str, bytes, Reading, bool] | None = None  # the arguments of take_upload
    second_file: tuple[int, str, bytes] | None = None
    # The data-bound settings of the datasets that are not showing.
    set_aside: dict[str, dict[str, Any]] = field(default_factory=dict)
    results: dict[str, tuple[object, Any]] = field(default_factory=dict)
    link_notice: str = ""
    last_gesture: str = ""
    edit_gesture: str = ""
    form_row: int = 0
    mid_gesture: bool = False


def visit() -> Visit:
    return st.session_state["visit"]


def scene() -> Scene:
    return visit().scene


def remember(slot: str, key: object, compute: Callable[[], Result], lag: bool = False) -> Result:
    """A cache of one result for each slot, so it cannot grow.

    With `lag`, the old result stands in until the current drag ends.
    """
    results = visit().results
    if slot not in results or (results[slot][0] != key and not (lag and visit().mid_gesture)):
        results.pop(slot, None)  # it may be large
        results[slot] = key, compute()
    return results[slot][1]
