"""The editor's windows. Each answers on a socket once it has been drawn: see extension/extension.js."""

import json
import os
import socket
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from application import RUNTIME, EditorError, show_page, wait_for


@dataclass(frozen=True)
class Window:
    address: Path
    # The folder or the workspace's file that it has open.
    project: str | None
    folders: list[str]
    # What its title is made of.
    labels: list[str]
    focused_at: int

    def ask(self, request: str, *arguments: object) -> None:
        send(self.address, request, *arguments)

    def is_on(self, project: Path | None) -> bool:
        return self.project == (project and str(project))

    def holds(self, path: Path) -> bool:
        return any(map(path.is_relative_to, self.folders))

    def bring_to_front(self) -> None:
        labels, titles = describe(self.address).labels, titles_on_screen()
        best = max(titles, key=lambda window: sum(label in titles[window] for label in labels))
        subprocess.run(["wmctrl", "-i", "-a", best], check=True)


def open_windows() -> list[Window]:
    """The one that last had the focus is first."""
    if not titles_on_screen():
        return []
    # One that is loading does not answer yet.
    windows = wait_for(answering_windows, "the open window to answer")
    return sorted(windows, key=lambda window: -window.focused_at)


def new_window(project: Path | None) -> Window:
    earlier, is_first = answering_windows(), not titles_on_screen()
    process_id = show_page(project, is_first=is_first)

    def find() -> Window | None:
        # A later Chromium hands its page to the first, and ends.
        if is_first and os.waitpid(process_id, os.WNOHANG)[0]:
            raise EditorError("the editor ended before it had drawn its window")
        return window_besides(earlier, project)

    return wait_for(find, "a window")


def replace_project(window: Window, project: Path) -> Window:
    earlier = answering_windows()
    window.ask("openProject", project)
    return wait_for(lambda: window_besides(earlier, project), f"{project} to open")


def window_besides(earlier: list[Window], project: Path | None) -> Window | None:
    known = {window.address for window in earlier}
    return next((new for new in answering_windows() if new.address not in known and new.is_on(project)), None)


def answering_windows() -> list[Window]:
    windows = []
    for address in RUNTIME.glob("vscode-window-*.sock"):
        with suppress(OSError):  # It has closed.
            windows.append(describe(address))
    return windows


def describe(address: Path) -> Window:
    return Window(address, **send(address, "describe"))


def send(address: Path, *request: object) -> Any:
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(str(address))
        connection.sendall(json.dumps(request, default=str).encode() + b"\n")
        text = connection.makefile().read()
    if not text:
        raise ConnectionResetError("the window has closed")
    answer = json.loads(text)
    if "error" in answer:
        raise EditorError(answer["error"])
    return answer["result"]


def titles_on_screen() -> dict[str, str]:
    """By the windows' ids."""
    listing = subprocess.run(["wmctrl", "-lx"], capture_output=True, text=True, errors="replace")
    if "Cannot open display" in listing.stderr:
        raise EditorError("there is no display to open a window on")
    rows = [line.split(maxsplit=3) for line in listing.stdout.splitlines()]
    return {row[0]: row[3] for row in rows if row[2].endswith(".Code")}
