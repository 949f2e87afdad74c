"""Serves the dashboard, as `crossfoot dashboard` asks on standard input."""

import json
import os
import threading
from pathlib import Path

import streamlit as st
import uvicorn

from crossfoot.dashboard.shell.guard import HOST, Guard


def _end_with_the_command(lifeline: int) -> None:
    """The command holds our input open, so however it ends, no server is left behind."""
    os.read(lifeline, 1)
    os._exit(0)


if __name__ == "__main__":
    port, token, secret = json.loads(input())
    # On Windows, a read that waits on standard input itself blocks imports and child processes.
    threading.Thread(target=_end_with_the_command, args=(os.dup(0),), daemon=True).start()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    pages = st.App(Path(__file__).parent / "shell" / "navigation.py")
    uvicorn.run(
        Guard(pages, port, token, bytes.fromhex(secret)),
        host=HOST,
        port=port,
        workers=1,  # whatever WEB_CONCURRENCY says
        log_level="warning",  # Below that it logs addresses, which may hold a secret.
        proxy_headers=False,
        ws_per_message_deflate=False,
    )
