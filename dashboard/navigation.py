"""The script that Streamlit runs for each view."""

import streamlit as st

from crossfoot.dashboard import evidence_pages, library_pages, shell, table_page

shell.run(
    [
        st.Page(library_pages.documents, title="Documents", default=True),
        st.Page(table_page.tables, title="Tables", url_path="tables"),
        st.Page(library_pages.findings, title="Findings", url_path="findings"),
        st.Page(evidence_pages.leaderboards, title="Leaderboards", url_path="leaderboards"),
        st.Page(evidence_pages.conflicts, title="Conflicts", url_path="conflicts"),
    ]
)
