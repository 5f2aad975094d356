"""Runs in a guest, and prepares its Chrome. Takes a function's name, and its parameters as JSON."""

import json
import os
import shutil
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

# Tasks start Chrome on the first, and forward the second to it.
PORTS = (1337, 9222)
START_SECONDS = 75
LOAD_SECONDS = 40
PROFILE = Path.home() / ".config/google-chrome/Default"
SECONDS_FROM_1601_TO_1970 = 11_644_473_600
# Typed into the address bar, and both the start and the end of its chain of redirects.
TYPED_VISIT = 0x30000001


def ask(port: int, route: str, method: str = "GET") -> bytes:
    with closing(HTTPConnection("127.0.0.1", port, timeout=10)) as connection:
        connection.request(method, f"/json/{route}")
        return connection.getresponse().read()


def tabs_at(port: int) -> list[dict[str, str]]:
    return [target for target in json.loads(ask(port, "list")) if target["type"] == "page"]


def await_chrome() -> int:
    deadline = time.monotonic() + START_SECONDS
    while time.monotonic() < deadline:
        for port in PORTS:
            with suppress(OSError, HTTPException, ValueError):
                if tabs_at(port):
                    return port
        time.sleep(0.2)
    sys.exit(f"Chrome did not answer in {START_SECONDS} s; launch it with --remote-debugging-port={PORTS[0]}")


class Tab:
    """As much of a WebSocket as DevTools needs, since a guest has only Python's standard library."""

    def __init__(self, port: int, tab_id: str) -> None:
        self._socket = socket.create_connection(("127.0.0.1", port), timeout=LOAD_SECONDS)
        self._replies = self._socket.makefile("rb")
        self._socket.sendall(
            f"GET /devtools/page/{tab_id} HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\n"
            "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )
        while self._replies.readline().strip():
            pass

    def call(self, method: str, **params: str) -> dict[str, Any]:
        message = json.dumps({"id": 1, "method": method, "params": params}).encode()
        size = len(message)
        length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2, "big")
        self._socket.sendall(b"\x81" + length + bytes(4) + message)
        while "id" not in (reply := self._receive()):
            pass
        return reply

    def _receive(self) -> dict[str, Any]:
        size = self._replies.read(2)[1]
        if size >= 126:
            size = int.from_bytes(self._replies.read(2 if size == 126 else 8), "big")
        return dict(json.loads(self._replies.read(size)))


def open_tab(url: str, replace: bool) -> None:
    port = await_chrome()
    first = tabs_at(port)[-1]
    tab = Tab(port, json.loads(ask(port, "new", "PUT"))["id"])
    deadline = time.monotonic() + LOAD_SECONDS
    # A page that is slow or fails to load is still an open tab.
    with suppress(socket.timeout):
        if error := tab.call("Page.navigate", url=url).get("error"):
            sys.exit(f"{url}: {error['message']}")
        while time.monotonic() < deadline:
            state = tab.call("Runtime.evaluate", expression="document.readyState")
            if state.get("result", {}).get("result", {}).get("value") == "complete":
                break
            time.sleep(0.1)
    if replace:
        close(port, first["id"])


def close_tab(url: str) -> None:
    port = await_chrome()
    for tab in [tab for tab in tabs_at(port) if address(tab["url"]) == address(url)][:1]:
        close(port, tab["id"])


def close(port: int, tab_id: str) -> None:
    ask(port, f"close/{tab_id}")
    # Chrome ends with its last tab.
    with suppress(OSError, HTTPException):
        deadline = time.monotonic() + 10
        while time.monotonic() < deadline and any(tab["id"] == tab_id for tab in tabs_at(port)):
            time.sleep(0.1)


def address(url: str) -> tuple[str, str, str]:
    parts = urlsplit(url if "://" in url else f"//{url}")
    return (parts.netloc.lower().removeprefix("www."), parts.path.rstrip("/"), parts.query)


def replace_history(visits_file: str) -> None:
    """DevTools cannot add a visit in the past, so this writes the profile's database."""
    visits = json.loads(Path(visits_file).read_text(encoding="utf-8"))
    os.remove(visits_file)
    if not (PROFILE / "History").exists():
        create_history()
    now = time.time() + SECONDS_FROM_1601_TO_1970
    with closing(sqlite3.connect(PROFILE / "History")) as database, database:
        try:
            database.execute("DELETE FROM visits")
        except sqlite3.OperationalError as error:
            sys.exit(f"Chrome's history cannot be written ({error}); put this step before Chrome's launch")
        database.execute("DELETE FROM urls")
        for visit in sorted(visits, key=lambda visit: -visit["visit_time_from_now_in_seconds"]):
            at = int((now - visit["visit_time_from_now_in_seconds"]) * 1e6)
            known = database.execute("SELECT id FROM urls WHERE url = ?", [visit["url"]]).fetchone()
            insert = "INSERT INTO urls (url, title, last_visit_time) VALUES (?, ?, 0)"
            row = known[0] if known else database.execute(insert, [visit["url"], visit["title"]]).lastrowid
            database.execute(
                "UPDATE urls SET visit_count = visit_count + 1, last_visit_time = ? WHERE id = ?", [at, row]
            )
            database.execute(
                "INSERT INTO visits (url, visit_time, transition) VALUES (?, ?, ?)", [row, at, TYPED_VISIT]
            )


def create_history() -> None:
    """Lets Chrome make the database, whose tables differ between its versions."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        command = [
            "google-chrome",
            "--headless=new",
            f"--user-data-dir={folder}",
            "--dump-dom",
            "about:blank",
        ]
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, timeout=90, check=True)
        PROFILE.mkdir(parents=True, exist_ok=True)
        shutil.copy(Path(folder, "Default/History"), PROFILE)


FUNCTIONS: list[Callable[..., None]] = [open_tab, close_tab, replace_history]
{function.__name__: function for function in FUNCTIONS}[sys.argv[1]](**json.loads(sys.argv[2]))
