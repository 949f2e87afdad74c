"""The script that Streamlit runs for each view."""

from importlib import resources

import streamlit as st

from crossfoot.core.errors import CrossfootError, DatabaseError
from crossfoot.dashboard import evidence_pages, library_pages, table_page, widgets

st.set_page_config(page_title="crossfoot", page_icon="🧮", layout="wide")
style = resources.files("crossfoot.dashboard").joinpath("style.css").read_text("utf-8")
st.html(f"<style>{style}</style>")
page = st.navigation(
    [
        st.Page(library_pages.documents, title="Documents", default=True),
        st.Page(table_page.tables, title="Tables", url_path="tables"),
        st.Page(library_pages.findings, title="Findings", url_path="findings"),
        st.Page(evidence_pages.leaderboards, title="Leaderboards", url_path="leaderboards"),
        st.Page(evidence_pages.conflicts, title="Conflicts", url_path="conflicts"),
    ],
    position="top",
)
try:
    page.run()
except CrossfootError as error:
    if isinstance(error, DatabaseError):
        widgets.database.clear()  # The next view connects anew, and starts the server if it must.
    widgets.note(str(error), "warning")
