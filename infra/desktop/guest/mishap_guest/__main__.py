"""Serves on the listening socket that the host passes as file descriptor 3."""

import socket

from .await_desktop import await_desktop
from .own_processes import rename_process
from .routes import build_routes
from .server import serve

LISTENER_DESCRIPTOR = 3


def main() -> None:
    listener = socket.socket(fileno=LISTENER_DESCRIPTOR)
    listener.set_inheritable(False)
    listener.setblocking(True)
    rename_process("mishap-guest")
    routes = build_routes()
    await_desktop()
    serve(listener, routes)


main()
