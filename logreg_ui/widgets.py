"""Streamlit's widgets, made to show the scene and to write to it. The scene is the only state."""

import hashlib
import weakref
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from logreg_core.limits import limit

from .component import mount
from .server import take_bytes
from .visit import scene, visit

Apply = Callable[[Any], None]


def bound(key: str, value: object, apply: Apply) -> dict[str, Any]:
    """Arguments that make a widget show this value and hand any new one to `apply`."""

    def changed() -> None:
        visit().mid_gesture = False
        with suppress(ValueError):  # out of the scene's range, so the widget springs back
            apply(st.session_state[key])

    st.session_state[key] = value
    return {"key": key, "on_change": changed}


def to_setting(name: str) -> dict[str, Any]:
    return bound(name, getattr(scene(), name), lambda value: scene().update(**{name: value}))


def to_entry(name: str, entry: str) -> Apply:
    """Write to one entry of a setting that is a dict."""
    return lambda value: scene().update(**{name: getattr(scene(), name) | {entry: value}})


def key_for(kind: str, name: str) -> str:
    """Keys become CSS classes and appear in Streamlit's logs, so a column's name stays out."""
    return f"{kind}-{hashlib.sha256(name.encode()).hexdigest()[:16]}"


def toggle(label: str, name: str) -> bool:
    return st.toggle(label, **to_setting(name))


def select(
    label: str, key: str, options: Mapping[Any, str], value: object, apply: Apply, **style: Any
) -> None:
    """A select box shows its options literally, so they may be the visitor's text."""
    # Options are positions, because a select box takes None to mean that nothing is chosen.
    values, labels = list(options), list(options.values())
    st.selectbox(
        label,
        range(len(values)),
        format_func=labels.__getitem__,
        **bound(key, values.index(value), lambda position: apply(values[position])),
        **style,
    )


def select_name(
    label: str, key: str, names: list[str], value: str, apply: Apply, **style: Any
) -> None:
    select(label, key, {name: name for name in names}, value, apply, **style)


def views(name: str, labels: Mapping[str, str]) -> tuple[str, DeltaGenerator]:
    """A row of tabs. Returns the open view, the only one to compute, and the place for it.

    Streamlit's own tabs would add 25 ms of browser work to every step of a drag.
    """
    keys, current = list(labels), getattr(scene(), name)
    spec = {
        "kind": "tabs",
        "height": 35,
        "labels": list(labels.values()),
        "open": keys.index(current),
    }
    mount(name, spec, lambda gesture: scene().update(**{name: keys[gesture["tab"]]}))
    return current, st.container()


def button(label: str, action: Callable[[], object], **style: Any) -> None:
    def clicked() -> None:
        visit().mid_gesture = False
        action()

    st.button(label, on_click=clicked, **style)


def upload(label: str, key: str) -> tuple[str, bytes] | None:
    """A new file's name and bytes, given once. The box is empty again on the next run."""
    file = st.file_uploader(
        label, key=f"{key}-{visit().uploads}", max_upload_size=limit("MEGABYTES")
    )
    if file is None:
        return None
    visit().uploads += 1
    return file.name, take_bytes(file)


def download(label: str, make: Callable[[], bytes | str], file_name: str) -> None:
    """A file that is made only when asked for.

    Streamlit keeps the callable server-wide, where it would keep the visitor's data alive for ever.
    """
    slot, owner = f"download {file_name}", weakref.ref(visit())
    visit().results[slot] = None, make

    def content() -> bytes | str:
        if (visitor := owner()) is None:
            raise LookupError("The visitor has left.")
        return visitor.results[slot][1]()

    st.download_button(label, content, file_name, on_click="ignore", icon=":material/download:")
