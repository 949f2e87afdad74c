"""Servers of the tests' own, on loopback."""

import select
import socket
import socketserver
import ssl
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def serving(files, lengths=(), moved=(), logins=None):
    """Gives its URL and the list of the paths requested. `files` maps paths to bytes.

    `lengths` maps paths to the sizes that are announced, for an answer that breaks off. `moved`
    maps paths to where they redirect. The list `logins` gains each request's `Authorization`.
    """
    requested = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requested.append(self.path)
            if logins is not None:
                logins.append(self.headers["Authorization"])
            if self.path in moved:
                self.send_response(302)
                self.send_header("Location", moved[self.path])
            else:
                self.send_response(200 if self.path in files else 404)
            if self.path in lengths:
                self.send_header("Content-Length", lengths[self.path])
            self.end_headers()
            self.wfile.write(files.get(self.path, b""))

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", requested
        finally:
            server.shutdown()


@contextmanager
def speaking_tls(certificate, key):
    """Gives a port that hangs up after the handshake, or on a client that makes none."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            with suppress(OSError):
                context.wrap_socket(self.request, server_side=True).close()

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


@contextmanager
def relaying(port, is_cut):
    """Gives a port that leads to `port`. `is_cut` sees what a client sends, and can hang up."""

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as server:
                other = {self.request: server, server: self.request}
                while True:
                    for side in select.select(other, [], [])[0]:
                        sent = side.recv(1 << 16)
                        if not sent or (side is self.request and is_cut(sent)):
                            return
                        other[side].sendall(sent)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as relay:
        relay.daemon_threads = True
        threading.Thread(target=relay.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield relay.server_address[1]
        finally:
            relay.shutdown()
