"""Reads a sandbox's layers, for whoever holds standard input and output."""

import os
import sys

from .answer import answer
from .desktop import Desktop
from .overlay_view import OverlayView

ROOT_DESCRIPTOR, SESSION_DESCRIPTOR = 4, 5


def read_sandbox(layers: str) -> None:
    desktop = Desktop(ROOT_DESCRIPTOR, SESSION_DESCRIPTOR)
    # The second leads out of this process's root, by way of its parents.
    os.closerange(ROOT_DESCRIPTOR, SESSION_DESCRIPTOR + 1)
    view = OverlayView(f"{layers}/lower", f"{layers}/upper", desktop.mounts)
    answer(view, desktop, sys.stdin, sys.stdout)
