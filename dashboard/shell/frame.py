"""What surrounds every page: the look, the script, and errors as plain messages."""

import gc
from collections.abc import Sequence

import streamlit as st
from streamlit.navigation.page import Page

from crossfoot.core.display.table_html import TABLE_CSS
from crossfoot.core.errors import CrossfootError, DatabaseError
from crossfoot.dashboard.components import addresses, deciding, widgets
from crossfoot.dashboard.components.markup import as_label


@st.cache_resource(show_spinner=False)
def _freeze_the_libraries() -> None:
    """Streamlit collects all garbage after every click, and would search them each time."""
    gc.freeze()


def run(pages: Sequence[Page]) -> None:
    _freeze_the_libraries()
    st.session_state[addresses.PAGES_KEY] = {page.url_path: page for page in pages}
    page = st.navigation(list(pages), position="top")
    icon = widgets.read_static("icon.svg")
    st.set_page_config(f"{page.title} · crossfoot", icon, layout="wide")
    st.logo(icon)
    sheets = sorted(it.name for it in widgets.STATIC.iterdir() if it.name.endswith(".css"))
    st.html(f"<style>{TABLE_CSS}{''.join(map(widgets.read_static, sheets))}</style>")
    widgets.script("shell")
    if message := st.session_state.pop(widgets.DONE_KEY, None):
        st.toast(as_label(message), icon=":material/check:")
    addresses.arrive(page.url_path)
    gone = st.session_state[widgets.GONE_KEY] = dict[str, str]()
    above = st.empty()
    try:
        deciding.show_unsaved()
        page.run()
    except CrossfootError as error:
        if isinstance(error, DatabaseError):
            widgets.graph.clear()  # The next view connects anew, and may start the server.
        widgets.note(str(error), "warning")
    with above:
        widgets.note("\n".join(gone.values()), "warning")
