"""The lessons as they are, but with every figure drawn by st.plotly_chart."""

from typing import Any

import streamlit as st

import app as lab
from logreg_ui import assets, component
from logreg_ui.figures.base import Figure


def stock_chart(key: str, *panels: tuple[Figure, str], height: int = 420, **ignored: Any) -> None:
    for k, (column, (figure, _)) in enumerate(zip(st.columns(len(panels)), panels, strict=True)):
        column.plotly_chart(figure, key=f"{key}-{k}", height=height)


component.chart = stock_chart
app = st.App(lab.main, routes=[assets.ROUTE])
