"""Questions to the X server."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

from Xlib import X
from Xlib.display import Display
from Xlib.error import XError

from .box import Box

_lock = threading.Lock()
_connect = cache(Display)


@dataclass(frozen=True)
class Window:
    id: int
    title: str
    classes: tuple[str, ...]
    process_id: int | None
    width: int
    height: int


@contextmanager
def shared_display() -> Iterator[Any]:
    with _lock:
        yield _connect()


def list_windows() -> list[Window]:
    """The windows of applications, oldest first, without their splash screens."""
    windows = []
    with shared_display() as display:
        for window_id in _property(display, display.screen().root, "_NET_CLIENT_LIST") or []:
            with suppress(XError):  # It has closed meanwhile.
                window = display.create_resource_object("window", window_id)
                if not _has_type(display, window, "SPLASH"):
                    windows.append(_describe(display, window))
    return windows


def active_window_id() -> int | None:
    with shared_display() as display:
        return next(iter(_property(display, display.screen().root, "_NET_ACTIVE_WINDOW") or []), None)


def dialog_is_active() -> bool:
    window_id = active_window_id()
    with shared_display() as display, suppress(XError):  # There is none, or it has closed meanwhile.
        return _has_type(display, display.create_resource_object("window", window_id or X.NONE), "DIALOG")
    return False


def pointer_position() -> tuple[int, int]:
    with shared_display() as display:
        pointer = display.screen().root.query_pointer()
    return pointer.root_x, pointer.root_y


def window_id_at(x: int, y: int) -> int | None:
    """The application's window that a click there would reach."""
    with shared_display() as display, suppress(XError):  # One has closed meanwhile.
        root = window = display.screen().root
        applications = _property(display, root, "_NET_CLIENT_LIST") or []
        while window := window.translate_coords(root, x, y).child:
            if window.id in applications:
                return int(window.id)
    return None


def shown_box(window_id: int) -> Box | None:
    """None if the window is minimised, or has closed."""
    with shared_display() as display, suppress(XError):
        window = display.create_resource_object("window", window_id)
        if window.get_attributes().map_state == X.IsViewable:
            corner, size = display.screen().root.translate_coords(window, 0, 0), window.get_geometry()
            return Box(corner.x, corner.y, size.width, size.height)
    return None


def list_popups() -> list[Box]:
    """Menus and the like, among the other windows that lie directly on the screen."""
    with shared_display() as display:
        windows = display.screen().root.query_tree().children
    return [box for window in windows if (box := shown_box(window.id))]


def _describe(display: Any, window: Any) -> Window:
    title = _property(display, window, "_NET_WM_NAME") or _property(display, window, "WM_NAME") or b""
    geometry = window.get_geometry()
    return Window(
        id=window.id,
        title=title.decode(errors="replace"),
        classes=window.get_wm_class() or (),
        process_id=next(iter(_property(display, window, "_NET_WM_PID") or []), None),
        width=geometry.width,
        height=geometry.height,
    )


def _has_type(display: Any, window: Any, kind: str) -> bool:
    kinds = _property(display, window, "_NET_WM_WINDOW_TYPE") or []
    return display.get_atom(f"_NET_WM_WINDOW_TYPE_{kind}") in kinds


def _property(display: Any, window: Any, name: str) -> Any:
    found = window.get_full_property(display.get_atom(name), X.AnyPropertyType)
    return found.value if found else None
