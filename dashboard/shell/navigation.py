"""The script that Streamlit runs for each view."""

import streamlit as st

from crossfoot.dashboard.pages import compare, conflicts, cypher
from crossfoot.dashboard.pages.concepts import page as concepts
from crossfoot.dashboard.pages.findings import page as findings
from crossfoot.dashboard.pages.leaderboards import page as leaderboards
from crossfoot.dashboard.pages.library import page as library
from crossfoot.dashboard.pages.tables import page as tables
from crossfoot.dashboard.shell import frame

frame.run(
    [
        st.Page(library.page, title="Library", default=True),
        st.Page(tables.page, title="Tables", url_path="tables"),
        st.Page(findings.page, title="Findings", url_path="findings"),
        st.Page(compare.page, title="Compare", url_path="compare"),
        st.Page(leaderboards.page, title="State of the art", url_path="leaderboards"),
        st.Page(conflicts.page, title="Conflicts", url_path="conflicts"),
        st.Page(concepts.page, title="Concepts", url_path="concepts"),
        st.Page(cypher.page, title="Cypher", url_path="cypher"),
    ]
)
