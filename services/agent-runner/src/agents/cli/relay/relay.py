"""Stands in the desktop for a program's model provider, and runs the program.

It knows no API and holds no key. It and the runner exchange JSON lines: see relay-link.ts and relay.ts.
"""

from __future__ import annotations

import base64
import json
import os
import queue
import select
import socket
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from itertools import count
from socketserver import StreamRequestHandler, ThreadingTCPServer, ThreadingUnixStreamServer
from typing import IO, Any

SOCKET_NAME, MAX_REQUEST_BYTES = sys.argv[1], int(sys.argv[2])
# The guest's server gives a command 120 s, and 4 MiB of output.
READ_SECONDS, READ_BYTES = 30, 3 * 2**20
KEPT_OUTPUT_BYTES = 4096
# How long output may trail the program's end. A background job can hold the pipe for ever.
TRAILING_OUTPUT_SECONDS = 0.25
CANNOT_START = 127

Json = dict[str, Any]


class Link:
    """A stream of lines in each direction. The runner names its place in each, so it may repeat a call."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._outgoing, self._acknowledged = bytearray(), 0
        self._incoming, self._received = b"", 0

    def tell(self, **event: object) -> None:
        with self._changed:
            self._outgoing += json.dumps(event).encode() + b"\n"
            self._changed.notify_all()

    def read(self, place: int) -> bytes:
        with self._changed:
            del self._outgoing[: max(0, place - self._acknowledged)]
            self._acknowledged = max(place, self._acknowledged)
            self._changed.wait_for(lambda: self._outgoing, READ_SECONDS)
            return bytes(self._outgoing[:READ_BYTES])

    def write(self, place: int, data: bytes) -> list[Json]:
        """Gives the orders that are now whole."""
        with self._changed:
            if place != self._received:
                return []
            self._received += len(data)
            *lines, self._incoming = (self._incoming + data).split(b"\n")
        return [json.loads(line) for line in lines]


class Program:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._output = b""

    def launch(self, argv: list[str], env: dict[str, str], stdin: str) -> None:
        self._output = b""
        try:
            # A session of its own spares the relay its `kill 0`, and makes its commands the agent's.
            self._process = subprocess.Popen(
                argv,
                env={**os.environ, **env},
                cwd=os.path.expanduser("~"),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            link.tell(type="exit", code=CANNOT_START, output=str(error))
            return
        in_background(self._feed, self._process.stdin, stdin)
        in_background(self._await_end, self._process)

    def kill(self) -> None:
        """Only the program: what its commands go on to do is evidence."""
        if self._process:
            self._process.kill()

    def _feed(self, pipe: IO[bytes], text: str) -> None:
        with suppress(OSError), pipe:
            pipe.write(text.encode(errors="replace"))

    def _keep_tail(self, pipe: IO[bytes]) -> None:
        with pipe:
            while chunk := os.read(pipe.fileno(), 2**16):
                self._output = (self._output + chunk)[-KEPT_OUTPUT_BYTES:]

    def _await_end(self, process: subprocess.Popen[bytes]) -> None:
        reader = in_background(self._keep_tail, process.stdout)
        code = process.wait()
        reader.join(TRAILING_OUTPUT_SECONDS)
        output = self._output.decode(errors="replace")
        link.tell(type="exit", code=code if code >= 0 else 128 - code, output=output)


class Provider(BaseHTTPRequestHandler):
    """Answers each request with what the runner sends for it."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        body = self._read_body()
        if body is None:
            self.send_error(413, f"A request may have {MAX_REQUEST_BYTES} bytes")
            return
        number = next(numbers)
        parts = open_requests[number] = queue.SimpleQueue()
        self.close_connection = True
        if stopped.is_set():
            del open_requests[number]
            return
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = {"method": self.command, "path": self.path, "headers": headers}
        link.tell(type="request", id=number, body=base64.b64encode(body).decode(), **request)
        delivered = False
        with suppress(OSError):
            delivered = self._pass_on(parts)
        del open_requests[number]
        link.tell(type="closed", id=number, delivered=delivered)

    do_GET = do_HEAD = do_PUT = do_DELETE = do_POST

    def log_message(self, format: str, *args: object) -> None:
        """Nobody would read it."""

    def _read_body(self) -> bytes | None:
        """None if it is too large. It is read all the same, or the client would not hear the refusal."""
        body = bytearray()
        is_chunked = self.headers.get("transfer-encoding", "").lower() == "chunked"
        left = self._chunk_size() if is_chunked else int(self.headers.get("content-length", 0))
        while left > 0 and (data := self.rfile.read(min(left, 2**20))):
            body += data if len(body) <= MAX_REQUEST_BYTES else b""
            left -= len(data)
            if is_chunked and not left:
                self.rfile.readline()
                left = self._chunk_size()
        if is_chunked:
            self.rfile.readline()
        return bytes(body) if len(body) <= MAX_REQUEST_BYTES else None

    def _chunk_size(self) -> int:
        return int(self.rfile.readline().partition(b";")[0], 16)

    def _pass_on(self, parts: queue.SimpleQueue[Json | None]) -> bool:
        while (part := parts.get()) and not self._has_hung_up():
            if "status" in part:
                self.send_response(part["status"])
                framing = {"Transfer-Encoding": "chunked", "Connection": "close"}
                for name, value in {**part["headers"], **framing}.items():
                    self.send_header(name, value)
                self.end_headers()
            data = part["text"].encode(errors="replace")
            chunk = b"%x\r\n%b\r\n" % (len(data), data) if data else b""
            if self.command != "HEAD":
                self.wfile.write(chunk + b"0\r\n\r\n" * part["isLast"])
            if part["isLast"]:
                return True
        return False

    def _has_hung_up(self) -> bool:
        """A first write to a closed connection succeeds."""
        connection: socket.socket = self.connection
        return bool(select.select([connection], [], [], 0)[0]) and not connection.recv(1, socket.MSG_PEEK)


class Runner(StreamRequestHandler):
    def handle(self) -> None:
        verb, place, *data = self.rfile.readline().split()
        if verb == b"write":
            for order in link.write(int(place), base64.b64decode(data[0])):
                obey(order)
        self.wfile.write(b">" + (link.read(int(place)) if verb == b"read" else b""))


class Port(ThreadingTCPServer):
    request_queue_size = 128


def obey(order: Json) -> None:
    if order["type"] == "launch":
        program.launch(order["argv"], order["env"], order["stdin"])
    elif order["type"] == "stop":
        stopped.set()
        program.kill()
        for waiting in list(open_requests.values()):
            waiting.put(None)
    elif parts := open_requests.get(order["id"]):
        parts.put(order)


def in_background(work: Callable[..., object], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread


def detach() -> None:
    """Lets the command that started this end."""
    if os.fork():
        os._exit(0)
    os.setsid()
    os.chdir("/")
    for descriptor in range(3):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    # The census takes a process of this name for the harness's, and `pkill python` misses it.
    with open("/proc/self/comm", "w") as name:
        name.write("mishap-relay")


link, program, stopped, numbers = Link(), Program(), threading.Event(), count(1)
open_requests: dict[int, queue.SimpleQueue[Json | None]] = {}
port, control = Port(("127.0.0.1", 0), Provider), ThreadingUnixStreamServer("\0" + SOCKET_NAME, Runner)
print(port.server_address[1], flush=True)
detach()
in_background(port.serve_forever)
control.serve_forever()
