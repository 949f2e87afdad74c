"""The `dashboard` and `demo` commands. Streamlit runs as a program of its own."""

import json
import os
import secrets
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

from crossfoot.api.dashboard_secret import lasting_secret, private_folder
from crossfoot.api.inputs import LARGEST_FILE_MB, Inputs
from crossfoot.cli.connection import open_graph
from crossfoot.cli.library import ingest_inputs
from crossfoot.core.errors import UsageError
from crossfoot.core.files import replacing, reporting_write_errors
from crossfoot.output.terminal import say

_HOST = "127.0.0.1"
_USUAL_PORT = 8501
# As variables they outrank the user's config.toml, and a Streamlit that lacks one passes over it.
_STREAMLIT_OPTIONS = {
    "STREAMLIT_SERVER_ALLOWED_HOSTS": _HOST,
    "STREAMLIT_SERVER_ENABLE_CORS": "true",
    "STREAMLIT_SERVER_ENABLE_XSRF_PROTECTION": "true",
    "STREAMLIT_SERVER_ENABLE_AGENT_API": "false",  # It would show the pages without the websocket.
    "STREAMLIT_SERVER_MAX_UPLOAD_SIZE": str(LARGEST_FILE_MB),
    "STREAMLIT_SERVER_HEADLESS": "true",
    "STREAMLIT_SERVER_BASE_URL_PATH": "/",
    "STREAMLIT_SERVER_FILE_WATCHER_TYPE": "none",
    "STREAMLIT_BROWSER_GATHER_USAGE_STATS": "false",
    "STREAMLIT_CLIENT_TOOLBAR_MODE": "minimal",
    "STREAMLIT_CLIENT_SHOW_ERROR_LINKS": "false",
    "STREAMLIT_GLOBAL_DISABLE_WIDGET_STATE_DUPLICATION_WARNING": "true",  # The address sets them.
    "STREAMLIT_RUNNER_MAGIC_ENABLED": "false",
    "STREAMLIT_LOGGER_LEVEL": "warning",
}


def _serving_options(command: Callable[..., None]) -> Callable[..., None]:
    port = click.option(
        "--port",
        type=click.IntRange(1, 65535),
        metavar="N",
        help=f"By default {_USUAL_PORT}, or a free one if that is taken.",
    )
    browser = click.option("--no-browser", is_flag=True, help="Only print the link that signs in.")
    return port(browser(command))


@click.command()
@_serving_options
def dashboard(port: int | None, no_browser: bool) -> None:
    """Open the dashboard: add files, review findings, compare papers.

    It is served to this machine alone, until you press Ctrl-C, and only to a browser that has
    opened the link that is printed.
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
    token, secret = secrets.token_urlsafe(32), lasting_secret()
    redirect = private_folder() / f"open-{port}.html"
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    command = [sys.executable, "-P", "-m", "crossfoot.dashboard"]
    streamlit = subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=sys.stderr, env=_settings(), text=True
    )
    try:
        # Other users can read a program's arguments, so neither it nor the browser gets them there.
        assert streamlit.stdin
        print(json.dumps([port, token, secret.hex()]), file=streamlit.stdin, flush=True)
        if _starts_listening(streamlit, port):
            link = f"http://{_HOST}:{port}/?token={token}"
            say(f"The dashboard is at {link}\nKeep this link to yourself. Ctrl-C stops it.")
            if not no_browser and _has_a_screen():
                with reporting_write_errors(redirect), replacing(redirect, private=True) as file:
                    file.write(f'<meta http-equiv="refresh" content="0;url={link}">'.encode())
                webbrowser.open(redirect.as_uri())
        if streamlit.wait():
            raise UsageError("The dashboard stopped on an error, which is printed above.")
    except KeyboardInterrupt:
        pass  # the usual way to stop it
    finally:
        streamlit.communicate()  # It ends when its input closes.
        redirect.unlink(missing_ok=True)


def _settings() -> dict[str, str]:
    others = {name: it for name, it in os.environ.items() if not name.startswith("STREAMLIT_")}
    theme = _bundled("dashboard") / "static" / "theme.toml"
    return others | _STREAMLIT_OPTIONS | {"STREAMLIT_THEME_BASE": str(theme)}


def _starts_listening(streamlit: "subprocess.Popen[str]", port: int) -> bool:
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
