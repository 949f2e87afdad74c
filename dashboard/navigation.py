"""The script that Streamlit runs for each view."""

import streamlit as st

from crossfoot.dashboard import (
    concepts_page,
    conflicts_page,
    cypher_page,
    findings_page,
    leaderboard_page,
    library_page,
    shell,
    tables_page,
)

shell.run(
    [
        st.Page(library_page.page, title="Library", default=True),
        st.Page(tables_page.page, title="Tables", url_path="tables"),
        st.Page(findings_page.page, title="Findings", url_path="findings"),
        st.Page(leaderboard_page.page, title="State of the art", url_path="leaderboards"),
        st.Page(conflicts_page.page, title="Conflicts", url_path="conflicts"),
        st.Page(concepts_page.page, title="Concepts", url_path="concepts"),
        st.Page(cypher_page.page, title="Cypher", url_path="cypher"),
    ]
)
