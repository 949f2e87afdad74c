"""One `crossfoot demo`, as a user runs it, and one Chromium for all tests of the dashboard."""

import re
import shutil
import socket
import subprocess
import sys
import threading
from importlib import resources
from pathlib import Path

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


def pytest_collection_modifyitems(items):
    """Last, and by whole files too, since processes share the tests out by file.

    Playwright keeps an event loop running on this thread to the end, and the demo keeps the graph.
    """
    items.sort(
        key=lambda it: (Path(__file__).parent in it.path.parents, "browser" in it.fixturenames)
    )


@pytest.fixture(scope="session")
def demo(address):
    """The dashboard's address, and its process."""
    with Database(address) as database:
        run_cypher(database, "MATCH (node) DETACH DELETE node")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "crossfoot", "demo", "--no-browser", f"--port={port}"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        # A full pipe would stop the server.
        relay = threading.Thread(target=shutil.copyfileobj, args=(process.stderr, sys.__stderr__))
        try:
            found = (re.search(r"http://[\d.:]+", line) for line in process.stderr)
            url = next(filter(None, found))[0]
            relay.start()
            children = psutil.Process(process.pid).children()  # an idle worker may be among them
            (streamlit,) = (it for it in children if "crossfoot.dashboard" in it.cmdline())
            yield url, streamlit
        finally:
            process.terminate()
        relay.join()
    assert not streamlit.is_running()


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
    """Shared, so that Streamlit's scripts are fetched and compiled once."""
    window = browser.new_context(base_url=demo[0], viewport={"width": 1400, "height": 1200})
    window.set_default_timeout(PATIENCE)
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
    assert [url for url in requested if not url.removeprefix("blob:").startswith(demo[0])] == []
