"""What the host calls."""

import base64
import json
import textwrap
import time
from typing import Any

from .devices import open_devices
from .keysyms import KEY_NAMES, keysym_of
from .route_pyautogui import route_through


def decode(value: str) -> Any:
    return json.loads(base64.b64decode(value))


def name_keys(keysyms: dict[str, int]) -> None:
    KEY_NAMES.update(keysyms)


def play(events: list[list[Any]]) -> None:
    with open_devices() as devices:
        for kind, *values in events:
            if kind == "key":
                keysym_of(values[0])  # Half a chord is another chord: refuse before pressing anything.
        for kind, *values in events:
            getattr(devices, kind)(*values)


def run_pyautogui(source: str) -> None:
    import pyautogui  # Slow to import, and typed actions do without it.

    with open_devices() as devices:
        route_through(devices, pyautogui)
        code = compile(textwrap.dedent(source), "<action>", "exec")
        exec(code, {"__name__": "__main__", "pyautogui": pyautogui, "time": time})
