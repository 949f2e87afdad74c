"""Lets only a signed-in browser, on the dashboard's own origin, reach any of Streamlit's routes.

The link that the command prints holds a token, which is good until the dashboard stops. It gives
the browser two lasting things: a cookie, which every request needs, and a key, which the websocket
needs too. A cookie alone wouldn't do, since browsers send it to every port of a host, where another
user may listen. The key lies in local storage, which belongs to one port. All that is read or
changed passes through the websocket, or under a name that can't be guessed and is told only there.
"""

import hmac
import json
import re
from importlib import resources

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

HOST = "127.0.0.1"
_STATIC = resources.files("crossfoot.dashboard") / "static"
_SIGNED_OUT = "/signed-out"
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
_ON_EVERY_RESPONSE = {
    "Content-Security-Policy": "frame-ancestors 'none'",
    "X-Frame-Options": "DENY",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, app: ASGIApp, port: int, token: str, secret: bytes) -> None:
        self._app = app
        self._token = token
        self._cookie, self._key = (
            hmac.new(secret, f"{use} {port}".encode(), "sha256").hexdigest()
            for use in ("cookie", "key")
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_ON_EVERY_RESPONSE)
            await send(message)

        if scope["type"] == "lifespan":
            answer = self._app
        elif scope["type"] == "websocket":
            answer = self._app if self._may_connect(HTTPConnection(scope)) else WebSocketClose()
        else:
            answer = await self._answer(HTTPConnection(scope), receive)
        await answer(scope, receive, send_with_headers)

    def _may_connect(self, request: HTTPConnection) -> bool:
        has_key = _same(request.query_params.get("key"), self._key)
        return _host(request) == HOST and _is_own(request) and self._has_cookie(request) and has_key

    async def _answer(self, request: HTTPConnection, receive: Receive) -> ASGIApp:
        is_page = _is_page(request)
        if is_page and _host(request) == "localhost":  # Browsers sign in to one origin only.
            return RedirectResponse(request.url.replace(hostname=HOST))
        # A link from elsewhere may open a page, which shows the other site nothing.
        followed = is_page and request.headers.get("sec-fetch-dest") == "document"
        if _host(request) != HOST or not (followed or _is_own(request)):
            return PlainTextResponse("The dashboard answers only its own pages.", 403)
        signs_in = is_page and _same(request.query_params.get("token"), self._token)
        if not (signs_in or self._has_cookie(request)) or request.scope["path"] == _SIGNED_OUT:
            return HTMLResponse((_STATIC / "signed_out.html").read_bytes(), 403)
        return await self._page(request, receive, signs_in) if is_page else self._app

    def _has_cookie(self, request: HTTPConnection) -> bool:
        return _same(request.cookies.get(_cookie_name(request)), self._cookie)

    async def _page(self, request: HTTPConnection, receive: Receive, signs_in: bool) -> Response:
        """Streamlit's page, with a script at its head that keeps the key and shows it."""
        messages: list[Message] = []

        async def keep(message: Message) -> None:
            messages.append(message)

        # Without the browser's headers it comes whole and uncompressed.
        plain = [(b"host", request.headers["host"].encode())]
        await self._app({**request.scope, "headers": plain}, receive, keep)
        body = b"".join(it.get("body", b"") for it in messages)
        kind = Headers(raw=messages[0]["headers"]).get("content-type")
        arguments = json.dumps([self._key if signs_in else None, _SIGNED_OUT])
        script = f"{{{(_STATIC / 'sign_in.js').read_text('utf-8')}signIn(...{arguments});}}"
        body = body.replace(b"</title>", f"</title><script>{script}</script>".encode(), 1)
        response = Response(body, messages[0]["status"], {"Cache-Control": "no-store"}, kind)
        response.set_cookie(_cookie_name(request), self._cookie, _COOKIE_SECONDS, httponly=True)
        return response


def _host(request: HTTPConnection) -> str | None:
    """Its port may be another than ours: that of a tunnel."""
    match = re.fullmatch(r"([^:]+)(:[0-9]+)?", request.headers.get("host", ""))
    return match[1] if match else None


def _is_own(request: HTTPConnection) -> bool:
    """Whether no page of another origin has sent it. Pictures and scripts come with no `Origin`."""
    own = f"http://{request.headers['host']}"
    sender = request.headers.get("sec-fetch-site", "none")
    return request.headers.get("origin", own) == own and sender in ("same-origin", "none")


def _is_page(request: HTTPConnection) -> bool:
    scope = request.scope
    return scope["method"] == "GET" and bool(re.fullmatch(r"/[\w-]*", scope["path"]))


def _cookie_name(request: HTTPConnection) -> str:
    return f"crossfoot-{request.headers['host'].partition(':')[2]}"


def _same(given: str | None, secret: str) -> bool:
    return hmac.compare_digest((given or "").encode(), secret.encode())
