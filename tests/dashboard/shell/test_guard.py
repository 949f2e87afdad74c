"""Who gets in. Every request goes to a dashboard or a neighbour that these tests started."""

import http.client
import os
import stat
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect
from streamlit import config

from crossfoot.cli.dashboard import _STREAMLIT_OPTIONS

STREAM = "/_stcore/stream"
ROUTES = ["/", "/findings", "/index.html", "/_stcore/health", "/_stcore/metrics", "/media/a.csv"]
CONNECTS = """address => new Promise(resolve => Object.assign(
    new WebSocket(address), {onopen: () => resolve(true), onerror: () => resolve(false)}))"""
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "MDEyMzQ1Njc4OWFiY2RlZg==",
}


def ask(dashboard, path, headers=(), method="GET"):
    connection = http.client.HTTPConnection(urlsplit(dashboard.url).netloc, timeout=60)
    try:
        connection.request(method, path, headers=dict(headers))
        response = connection.getresponse()
        return response.status, response.headers, response.read().decode(errors="replace")
    finally:
        connection.close()


@pytest.fixture
def cookie(window):
    return {"Cookie": "; ".join(f"{it['name']}={it['value']}" for it in window.cookies())}


@pytest.fixture
def key(window):
    (origin,) = window.storage_state()["origins"]
    return next(it["value"] for it in origin["localStorage"] if it["name"] == "crossfoot key")


def test_only_documented_options_of_streamlit_are_set():
    options = config.get_config_options().values()
    assert set(_STREAMLIT_OPTIONS) <= {it.env_var for it in options if it.visibility == "visible"}


def test_a_stranger_is_refused_on_every_route(demo):
    for path in [*ROUTES, "/?token=", "/?token=wr%C3%B6ng"]:
        status, headers, body = ask(demo, path)
        assert (status, headers["Set-Cookie"]) == (403, None)
        assert "isn't signed in" in body
    assert ask(demo, "/_stcore/upload_file/a/b", method="PUT")[0] == 403
    assert ask(demo, STREAM, UPGRADE)[0] == 403


def test_only_its_own_origin_and_host_are_answered(demo, cookie, key):
    stream, port = f"{STREAM}?key={key}", urlsplit(demo.url).port
    assert ask(demo, stream, cookie | UPGRADE | {"Origin": demo.url})[0] == 101
    origins = ["http://127.0.0.1:1", f"http://localhost:{port}", "http://example.invalid", "null"]
    foreign = [{"Origin": it} for it in origins]
    foreign += [{"Host": f"example.invalid:{port}"}, {"Sec-Fetch-Site": "same-site"}]
    for headers in foreign:
        assert {ask(demo, it, cookie | headers)[0] for it in ROUTES} == {403}
        assert ask(demo, stream, cookie | UPGRADE | headers)[0] == 403
    status, headers, _ = ask(demo, "/findings?show=queries", {"Host": f"localhost:{port}"})
    assert (status, headers["Location"]) == (307, f"{demo.url}/findings?show=queries")


def test_the_cookie_alone_opens_nothing_but_the_empty_page(demo, cookie, key):
    status, headers, body = ask(demo, "/", cookie)
    assert (status, headers["Content-Security-Policy"]) == (200, "frame-ancestors 'none'")
    assert key not in body + cookie["Cookie"]
    assert ask(demo, STREAM, cookie | UPGRADE | {"Origin": demo.url})[0] == 403
    assert ask(demo, "/_stcore/agent/interact", cookie, "POST")[0] in (403, 404)


def test_a_page_on_another_port_gets_no_download_and_no_frame(page, demo, cookie):
    class Neighbour(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(f'<iframe src="{demo.url}"></iframe><a href="{demo.url}">Go'.encode())

    page.goto("/")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as CSV").click()
    path = download.value.url.removeprefix(demo.url)
    assert [ask(demo, path, it)[0] for it in (cookie, {})] == [200, 403]
    with ThreadingHTTPServer(("127.0.0.1", 0), Neighbour) as server, page.context.new_page() as tab:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        tab.goto(f"http://127.0.0.1:{server.server_port}")
        server.shutdown()
        assert tab.frames[1].url.startswith("chrome-error:")
        reading = "url => fetch(url, {credentials: 'include'}).then(() => 'read', () => 'refused')"
        assert tab.evaluate(reading, demo.url + path) == "refused"
        tab.get_by_role("link").click()
        expect(tab.locator("h1")).to_have_text("Library")


@pytest.mark.skipif(sys.platform == "win32", reason="The stand-in for a browser is a shell script.")
def test_the_browser_is_signed_in_privately_and_stays_so(browser, store, serve, tmp_path):
    opener, opened = tmp_path / "browser", tmp_path / "opened"
    opener.write_text(f'#!/bin/sh\necho "$@" > "{opened}"\n')
    opener.chmod(0o700)
    os.mkfifo(opened)
    with browser.new_context() as window:
        window.route("**/static/**", lambda route: route.abort())  # Drawing a page takes seconds.
        page = window.new_page()
        with serve("dashboard", BROWSER=str(opener)) as first:
            address = subprocess.check_output(["cat", opened], text=True, timeout=120).strip()
            token = first.link.partition("=")[2]
            file = Path(url2pathname(urlsplit(address).path))
            assert [stat.S_IMODE(it.stat().st_mode) for it in (file, file.parent)] == [0o600, 0o700]
            assert token not in " ".join([address, *first.process.cmdline()])
            page.goto(address, wait_until="commit")
            expect(page).to_have_url(f"{first.url}/")
        assert not file.exists()
        with serve("dashboard", "--no-browser") as second:
            assert ask(second, f"/?token={token}")[0] == 403
            assert page.goto(f"{first.url}/cypher").ok
            assert page.evaluate(CONNECTS, f"ws{first.url.removeprefix('http')}{STREAM}")
            page.evaluate("localStorage.clear()")
            page.reload(wait_until="commit")
            expect(page.locator("h1")).to_have_text("This browser isn't signed in")
