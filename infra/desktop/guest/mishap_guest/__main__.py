"""Serves on the listening socket that the host passes as file descriptor 3."""

import os
import socket
from pathlib import Path

from .own_processes import rename_process
from .routes import build_routes
from .server import serve

LISTENER_DESCRIPTOR = 3
TOKEN_HASH = Path("/run/guest-token.sha256")


def main() -> None:
    listener = socket.socket(fileno=LISTENER_DESCRIPTOR)
    listener.set_inheritable(False)
    listener.setblocking(True)
    # Only the host can reach a Unix socket.
    token_hash = None if listener.family == socket.AF_UNIX else TOKEN_HASH.read_text()
    rename_process("mishap-guest")
    serve(listener, build_routes(headless="DISPLAY" not in os.environ), token_hash)


main()
