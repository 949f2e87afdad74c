"""Runs Streamlit on the dashboard, with the options that `crossfoot dashboard` passes."""

import os
import sys
import threading
from pathlib import Path

from streamlit import net_util
from streamlit.web.cli import main


def _end_with_the_command(lifeline: int) -> None:
    """The command holds our input open, so however it ends, no server is left behind."""
    os.read(lifeline, 1)
    os._exit(0)


if __name__ == "__main__":
    # On Windows, a read that waits on standard input itself blocks imports and child processes.
    threading.Thread(target=_end_with_the_command, args=(os.dup(0),), daemon=True).start()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    # To judge a foreign Origin header, Streamlit would ask a public service for our address.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
    main(["run", str(Path(__file__).parent / "shell" / "navigation.py"), *sys.argv[1:]])
