"""Passes a line to a program that listens on an abstract socket, without starting a process for it."""

import socket
from contextlib import suppress

from .commands import TIME_LIMIT_SECONDS
from .messages import Reply, Request, json_reply


def relay(request: Request) -> Reply:
    fields = request.fields()
    answer = b""
    with socket.socket(socket.AF_UNIX) as peer:
        peer.settimeout(TIME_LIMIT_SECONDS)
        if peer.connect_ex(f"\0{fields.get('socket')}"):
            return json_reply({"answer": None})
        with suppress(OSError):
            peer.sendall(f"{fields.get('line')}\n".encode())
            answer = peer.makefile("rb").read()
    return json_reply({"answer": answer.decode(errors="replace")})
