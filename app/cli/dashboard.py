"""The `dashboard` and `demo` commands. Streamlit runs as a program of its own."""

import os
import signal
import socket
import subprocess
import sys
import time
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from importlib import resources
from pathlib import Path

import click

from crossfoot.api.inputs import LARGEST_FILE_MB, Inputs
from crossfoot.cli.connection import open_graph
from crossfoot.cli.library import ingest_inputs
from crossfoot.core.errors import UsageError
from crossfoot.output.terminal import say

_HOST = "127.0.0.1"
_USUAL_PORT = 8501
_STREAMLIT_OPTIONS = (
    f"--server.address={_HOST}",
    f"--server.allowedHosts={_HOST}",  # against DNS rebinding
    "--server.allowedHosts=localhost",
    # Whatever the user's own Streamlit settings say, no other site may drive the pages.
    "--server.enableCORS=true",
    "--server.enableXsrfProtection=true",
    "--server.enableAgentApi=false",
    f"--server.maxUploadSize={LARGEST_FILE_MB}",
    "--server.headless=true",
    "--server.baseUrlPath=",
    "--server.fileWatcherType=none",
    "--browser.gatherUsageStats=false",
    "--client.toolbarMode=minimal",
    "--client.showErrorLinks=false",
    "--global.disableWidgetStateDuplicationWarning=true",  # the address sets the widgets
    "--runner.magicEnabled=false",
    "--runner.postScriptGC=false",  # a full collection after every click
    "--logger.hideWelcomeMessage=true",
    "--logger.level=warning",
)


def _serving_options(command: Callable[..., None]) -> Callable[..., None]:
    port = click.option(
        "--port",
        type=click.IntRange(1, 65535),
        metavar="N",
        help=f"By default {_USUAL_PORT}, or a free one if that is taken.",
    )
    browser = click.option("--no-browser", is_flag=True, help="Only print the address.")
    return port(browser(command))


@click.command()
@_serving_options
def dashboard(port: int | None, no_browser: bool) -> None:
    """Open the dashboard: add files, review findings, compare papers.

    It is served to this machine alone, until you press Ctrl-C.
    """
    port = _choose_port(port)
    open_graph().close()
    _serve(port, no_browser)


@click.command()
@_serving_options
def demo(port: int | None, no_browser: bool) -> None:
    """Ingest the invented examples, and open the dashboard."""
    port = _choose_port(port)
    ingest_inputs(Inputs(_bundled("examples") / "documents"), "table")
    _serve(port, no_browser)


def _bundled(package: str) -> Path:
    return Path(str(resources.files(f"crossfoot.{package}")))


def _choose_port(wanted: int | None) -> int:
    for port in [wanted] if wanted else [_USUAL_PORT, 0]:
        try:
            with socket.create_server((_HOST, port)) as probe:
                return int(probe.getsockname()[1])
        except OSError:
            continue
    raise UsageError(f"Port {wanted} is taken or not allowed; choose another with --port.")


def _serve(port: int, no_browser: bool) -> None:
    command = [sys.executable, "-P", "-m", "crossfoot.dashboard", f"--server.port={port}"]
    command += [*_STREAMLIT_OPTIONS, f"--theme.base={_bundled('dashboard') / 'static/theme.toml'}"]
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    streamlit = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=sys.stderr)
    try:
        if _starts_listening(streamlit, port):
            url = f"http://{_HOST}:{port}"
            say(f"The dashboard is at {url}; Ctrl-C stops it.")
            if not no_browser and _has_a_screen():
                webbrowser.open(url)
        if streamlit.wait():
            raise UsageError("The dashboard stopped on an error, which is printed above.")
    except KeyboardInterrupt:
        pass  # the usual way to stop it
    finally:
        streamlit.communicate()  # It ends when its input closes.


def _starts_listening(streamlit: "subprocess.Popen[bytes]", port: int) -> bool:
    """Whether our own process does: another dashboard may have taken the port in the meantime."""
    import psutil

    while streamlit.poll() is None:
        with suppress(psutil.NoSuchProcess):
            ours = psutil.Process(streamlit.pid)  # On Windows it is a launcher, with a child.
            sockets = (it for one in (ours, *ours.children()) for it in one.net_connections("tcp"))
            if any(it.status == psutil.CONN_LISTEN and it.laddr.port == port for it in sockets):
                return True
        time.sleep(0.2)
    return False


def _has_a_screen() -> bool:
    """Without one, `webbrowser` would take over the terminal with a text browser."""
    named = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    return named or sys.platform != "linux"
