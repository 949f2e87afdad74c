"""One `crossfoot demo`, as a user runs it, and one Chromium for all tests of the dashboard."""

import os
import re
import shutil
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from importlib import resources
from pathlib import Path
from typing import NamedTuple

import psutil
import pytest
from graph_reading import run_cypher
from playwright.sync_api import expect, sync_playwright

import crossfoot
from crossfoot.graph.database import Database

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
PATIENCE = 120_000
EXAMPLES = resources.files("crossfoot.examples") / "documents"
USERS_SETTINGS = """
[server]
address = "127.0.0.2"
allowedHosts = ["example.invalid"]
baseUrlPath = "elsewhere"
corsAllowedOrigins = ["http://example.invalid"]
enableAgentApi = true
enableXsrfProtection = false
"""


def pytest_collection_modifyitems(items):
    """Last, and by whole files too, since processes share the tests out by file.

    Playwright keeps an event loop running on this thread to the end, and the demo keeps the graph.
    """
    items.sort(
        key=lambda it: (Path(__file__).parent in it.path.parents, "browser" in it.fixturenames)
    )


class Dashboard(NamedTuple):
    url: str
    process: psutil.Process
    link: str  # It signs in.


@contextmanager
def serving(*arguments, folder=None, **variables):
    command = [sys.executable, "-m", "crossfoot", *arguments]
    settings = {"cwd": folder, "env": os.environ | variables}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **settings) as process:
        # A full pipe would stop the server.
        relay = threading.Thread(target=shutil.copyfileobj, args=(process.stderr, sys.__stderr__))
        try:
            found = (re.search(r"(http://[\d.:]+)\S+", line) for line in process.stderr)
            link = next(filter(None, found))
            relay.start()
            children = psutil.Process(process.pid).children()  # an idle worker may be among them
            (streamlit,) = (it for it in children if "crossfoot.dashboard" in it.cmdline())
            yield Dashboard(link[1], streamlit, link[0])
        finally:
            process.terminate()
        relay.join()
    assert not streamlit.is_running()


@pytest.fixture(scope="session")
def serve():
    """Starts another dashboard, each time on the same port."""
    port = free_port()
    return lambda *arguments, **settings: serving(*arguments, f"--port={port}", **settings)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@pytest.fixture(scope="session")
def demo(address, tmp_path_factory):
    """Started among Streamlit settings that would expose or break it, if they counted."""
    with Database(address) as database:
        run_cypher(database, "MATCH (node) DETACH DELETE node")
    folder = tmp_path_factory.mktemp("project")
    (folder / ".streamlit").mkdir()
    (folder / ".streamlit" / "config.toml").write_text(USERS_SETTINGS)
    arguments = ("demo", "--no-browser", f"--port={free_port()}")
    with serving(*arguments, folder=folder, STREAMLIT_SERVER_ENABLE_CORS="false") as dashboard:
        yield dashboard


@pytest.fixture
def store(demo):
    """The graph behind the dashboard, with the examples and no other document."""
    examples = {it.name for it in EXAMPLES.iterdir()}
    with crossfoot.connect() as opened:
        documents = opened.documents()
        for source, document_id in zip(documents["source"], documents["id"], strict=True):
            if source not in examples:
                opened.remove(document_id)
        if examples - set(documents["source"]):
            opened.ingest(EXAMPLES)
        yield opened


@pytest.fixture(scope="session")
def browser():
    if CHROMIUM is None:
        pytest.skip("Chromium is not installed")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(
            executable_path=CHROMIUM, args=[*QUIET, ONLY_LOOPBACK]
        )
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def window(browser, demo):
    """Signed in. It is shared, so that Streamlit's scripts are fetched and compiled once."""
    window = browser.new_context(base_url=demo.url, viewport={"width": 1400, "height": 1200})
    window.set_default_timeout(PATIENCE)
    with window.new_page() as first:
        first.goto(demo.link)
    return window


@pytest.fixture
def page(window, demo, store):
    page = window.new_page()
    requested, faults = [], []
    page.on("request", lambda request: requested.append(request.url))
    page.on("pageerror", lambda error: faults.append(error))
    yield page
    faults += page.get_by_test_id("stException").all_inner_texts()
    page.close()
    assert faults == []
    assert [url for url in requested if not url.removeprefix("blob:").startswith(demo.url)] == []
