"""Opening a link, keeping the address bar current, and the Share button."""

from contextlib import suppress

import streamlit as st

from logreg_core import DataError

from .files import load
from .links import CarriedTable, address, from_query, to_query
from .scene import Scene
from .visit import Visit, scene, visit
from .words import message

_DEFAULT_SCENE = Scene()


def new_visit() -> Visit:
    """The scene of the address that the visitor arrived at."""
    if not {"v", "s"} & set(st.query_params):
        return Visit()
    try:
        linked, table = from_query(st.query_params.to_dict())
        upload = load("shared.csv", table.data, table.reading, came_in_link=True) if table else None
    except DataError as error:
        return Visit(link_notice=f"{error} You are seeing the default scene, not the sender's.")
    return Visit(linked, upload=upload)


def _carried_table() -> CarriedTable | None:
    upload = visit().upload
    return (
        CarriedTable(upload.data, upload.reading) if upload and scene().source == "upload" else None
    )


def update_address_bar() -> None:
    """So that reloading keeps the scene."""
    if visit().mid_gesture:
        return
    query, upload = {}, visit().upload
    with suppress(DataError):
        if scene() != _DEFAULT_SCENE:
            query = to_query(scene())
        if upload and upload.came_in_link:
            query = to_query(scene(), _carried_table())
    if query != st.query_params.to_dict():
        visit().link_notice = visit().link_notice if not query else ""
        st.query_params.from_dict(query)


def share_button() -> None:
    panel = st.popover("Share", icon=":material/link:", key="share", on_change="rerun")
    if not panel.open:
        return
    with panel:
        table = _carried_table()
        if table and not st.checkbox(
            "Include my whole table in the link", key=f"carry-{visit().uploads}"
        ):
            table = None
            st.caption("The link holds your settings, but no values, column names or labels.")
        elif table:
            st.caption("Anyone with this link can read every column of the table.")
        embedded = st.checkbox("Without menus, for an iframe in a course page")
        try:
            link = _root_address() + address(visit().page, to_query(scene(), table))
        except DataError as error:
            st.warning(message(str(error)))
            return
        st.code(
            link + "&embed=true" * embedded, language=None, wrap_lines=True, height=130, width=420
        )


def _root_address() -> str:
    here = (st.context.url or "").rstrip("/")
    return here.removesuffix(f"/{visit().page}") + "/"
