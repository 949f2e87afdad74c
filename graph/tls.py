"""Telling whether a connection failed over TLS. The driver's errors don't show that."""

import socket
import ssl
from urllib.parse import urlsplit

_BOLT_PORT = 7687


def tls_mismatch(uri: str, seconds: float) -> str | None:
    """What a handshake with the server shows to be wrong with `uri`. It sends no password."""
    try:
        parts = urlsplit(uri)
        connection = socket.create_connection((parts.hostname, parts.port or _BOLT_PORT), seconds)
    except (OSError, ValueError):
        return None
    scheme, _, security = parts.scheme.partition("+")
    try:
        with connection:
            context = ssl.create_default_context()
            context.wrap_socket(connection, server_hostname=parts.hostname).close()
    except ssl.SSLCertVerificationError as error:
        if security == "ssc":
            return None
        return (
            f"uses TLS with a certificate that isn't trusted ({error.verify_message.rstrip('.')}): "
            f"use {scheme}+s:// with the name on the certificate and its authority in "
            f"SSL_CERT_FILE, or {scheme}+ssc:// to accept any certificate"
        )
    except (TimeoutError, ValueError):
        return None
    except OSError:
        advice = f"turn TLS on there, or use {scheme}:// to connect unencrypted"
        return f"answers, but not with TLS: {advice}" if security else None
    return None if security else f"uses TLS: begin its address with {scheme}+s://"
