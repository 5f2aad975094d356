"""Opens, finds, raises and closes windows."""

import re
import shutil
import subprocess
import time
from collections.abc import Callable

from .commands import launch_in_background
from .files import expand
from .messages import HttpError, Reply, Request, json_reply, text_reply
from .x_server import Window, active_window_id, list_windows, pointer_position

OPEN_LIMIT_SECONDS = 120
REACTION_LIMIT_SECONDS = 2


def open_file(request: Request) -> Reply:
    name = request.text("path")
    path = expand(name)
    if path.exists():
        command = ["xdg-open", str(path.absolute())]
    elif shutil.which(name):
        command = [name]
    else:
        raise HttpError(404, f"There is no file or program {name}")
    titles = {window.id: window.title for window in list_windows()}
    process = launch_in_background(command)

    def shown() -> bool:
        # An app that is running already may only add a tab, or raise the window that has the file.
        return any(
            window.id not in titles or (path.stem.lower() in window.title.lower() and reacted(window))
            for window in list_windows()
        )

    def reacted(window: Window) -> bool:
        return window.title != titles[window.id] or window.id == active_window_id() or process.returncode == 0

    wait_until(lambda: shown() or bool(process.returncode), OPEN_LIMIT_SECONDS)
    if not shown():
        reason = (
            f"{command[0]} ended with code {process.returncode}"
            if process.returncode
            else "no window appeared"
        )
        raise HttpError(500, f"Could not open {name}: {reason}")
    return text_reply("Opened")


def activate_window(request: Request) -> Reply:
    return command_window(request, "-a", lambda window: active_window_id() == window.id)


def close_window(request: Request) -> Reply:
    return command_window(request, "-c", lambda window: all(w.id != window.id for w in list_windows()))


def window_size(request: Request) -> Reply:
    name = request.text("app_class_name")
    for window in list_windows():
        if name.lower() in map(str.lower, window.classes):
            return json_reply({"width": window.width, "height": window.height})
    raise HttpError(500, f"There is no window of class {name}")


def cursor_position(_request: Request) -> Reply:
    return json_reply(pointer_position())


def command_window(request: Request, wmctrl_option: str, obeyed: Callable[[Window], bool]) -> Reply:
    name, fields = request.text("window_name"), request.fields()

    def matches(window: Window) -> bool:
        label = ".".join(window.classes) if fields.get("by_class") else window.title
        # Tasks know the browser by Google's name for it.
        labels = (label, re.sub(r" - Chromium$", " - Google Chrome", label))
        return name in labels if fields.get("strict") else any(name.lower() in x.lower() for x in labels)

    window = next(filter(matches, list_windows()), None)
    if window is None:
        return text_reply("No window matches")
    subprocess.run(["wmctrl", "-i", wmctrl_option, hex(window.id)], check=True, timeout=10)
    wait_until(lambda: obeyed(window), REACTION_LIMIT_SECONDS)
    return text_reply("Done")


def wait_until(condition: Callable[[], bool], limit_seconds: float) -> None:
    deadline = time.monotonic() + limit_seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
