"""Runs in a guest, and keeps a connection to one of its ports between commands.

Takes a function's name, the connection's name, and that function's argument. Data is in base64.
"""

import base64
import os
import select
import socket
import sys
from contextlib import suppress

IDLE_SECONDS = 300
RECEIVE_SECONDS = 5
RECEIVE_BYTES = 2**20
ENDED = 3


def hold(name: str, port: str) -> None:
    """Leaves a process behind, which lends the connection to each later command."""
    try:
        connection = socket.create_connection(("127.0.0.1", int(port)))
    except ConnectionRefusedError:
        sys.exit(ENDED)
    listener = socket.create_server(f"\0{name}", family=socket.AF_UNIX)
    if os.fork():
        return
    os.closerange(0, 3)
    watched = select.poll()
    watched.register(listener, select.POLLIN)
    while watched.poll(IDLE_SECONDS * 1000):
        with listener.accept()[0] as borrower, suppress(OSError):
            if borrower.recv(1) == b"c":
                return
            socket.send_fds(borrower, [b"."], [connection.fileno()])


def ask_holder(name: str, wish: bytes) -> list[int]:
    with socket.socket(socket.AF_UNIX) as holder:
        holder.connect(f"\0{name}")
        holder.send(wish)
        return socket.recv_fds(holder, 1, 1)[1]


def borrow(name: str) -> socket.socket:
    return socket.socket(fileno=ask_holder(name, b"b")[0])


def send(name: str, data: str) -> None:
    borrow(name).sendall(base64.b64decode(data))


def receive(name: str) -> None:
    connection = borrow(name)
    if select.select([connection], [], [], RECEIVE_SECONDS)[0]:
        print(base64.b64encode(connection.recv(RECEIVE_BYTES) or sys.exit(ENDED)).decode())


def close(name: str) -> None:
    with suppress(OSError):
        borrow(name).shutdown(socket.SHUT_RDWR)
    ask_holder(name, b"c")


globals()[sys.argv[1]](*sys.argv[2:])
