"""Logistic Regression Lab: `streamlit run app.py`."""

from pathlib import Path

import streamlit as st

from logreg_core import DataError
from logreg_ui import assets, server
from logreg_ui.frame import PAGES, page_file
from logreg_ui.sharing import new_visit, update_address_bar
from logreg_ui.visit import visit
from logreg_ui.words import message

STYLE = f"<style>{(assets.FRONTEND / 'style.css').read_text(encoding='utf-8')}</style>"


def main() -> None:
    if "visit" not in st.session_state:
        st.session_state["visit"] = new_visit()
        visit().pages_folder = Path(__file__).resolve().parent / "pages"
    pages = [
        st.Page(page_file(name), title=title, url_path=name, default=name == "home")
        for name, title in PAGES.items()
    ]
    page = st.navigation(pages, position="hidden" if st.context.is_embedded else "top")
    visit().page = page.url_path or "home"
    st.set_page_config(f"{page.title} · Logistic Regression Lab", "📈", layout="wide")
    st.html(STYLE)
    try:
        page.run()
    except DataError as error:
        st.error(message(str(error)))
    except Exception as error:
        server.log_without_data(error)
        st.error("Something went wrong on this page. Your data are safe; try other settings.")
    update_address_bar()


server.keep_private()
app = st.App(main, routes=[assets.ROUTE], lifespan=server.lifespan)
