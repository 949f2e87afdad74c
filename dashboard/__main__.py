"""Runs Streamlit on the dashboard, with the options that `crossfoot dashboard` passes."""

import sys
from pathlib import Path

from streamlit import net_util
from streamlit.web.cli import main

if __name__ == "__main__":
    # To judge a foreign Origin header, Streamlit would ask a public service for our address.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
    main(["run", str(Path(__file__).with_name("navigation.py")), *sys.argv[1:]])
