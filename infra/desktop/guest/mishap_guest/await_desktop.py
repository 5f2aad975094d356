"""The session starts its programs and this server at the same time."""

import time

from .x_server import list_windows

WALLPAPER_AND_PANEL = {"xfdesktop", "tint2"}
POLL_SECONDS = 0.03


def await_desktop() -> None:
    while WALLPAPER_AND_PANEL - {name for window in list_windows() for name in window.classes}:
        time.sleep(POLL_SECONDS)
