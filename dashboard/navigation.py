"""The script that Streamlit runs for each view."""

import streamlit as st

from crossfoot.dashboard import evidence_pages, findings_page, library_page, shell, tables_page

shell.run(
    [
        st.Page(library_page.page, title="Library", default=True),
        st.Page(tables_page.page, title="Tables", url_path="tables"),
        st.Page(findings_page.page, title="Findings", url_path="findings"),
        st.Page(evidence_pages.leaderboards, title="Leaderboards", url_path="leaderboards"),
        st.Page(evidence_pages.conflicts, title="Conflicts", url_path="conflicts"),
    ]
)
