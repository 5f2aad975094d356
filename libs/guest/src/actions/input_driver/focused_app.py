"""Waits for the app that receives the keys."""

import contextlib
import select
import time
from typing import Any

from Xlib import X
from Xlib.error import CatchError, XError
from Xlib.protocol.event import ClientMessage

PING_LIMIT_SECONDS = 10.0
PAUSE_WITHOUT_PING_SECONDS = 0.2
DIALOG_CHECK_SECONDS = 0.3


def focused_window(display: Any) -> Any:
    root = display.screen().root
    active = root.get_full_property(display.intern_atom("_NET_ACTIVE_WINDOW"), X.AnyPropertyType)
    return display.create_resource_object("window", active.value[0] if active else X.NONE)


def wait_for_focused_dialog(display: Any) -> None:
    """A dialog checks what was typed on a timer, and ignores Enter until it has."""
    kind, dialog = map(display.intern_atom, ("_NET_WM_WINDOW_TYPE", "_NET_WM_WINDOW_TYPE_DIALOG"))
    with contextlib.suppress(XError):
        kinds = focused_window(display).get_full_property(kind, X.AnyPropertyType)
        if kinds and dialog in kinds.value:
            wait_for_focused_app(display)
            time.sleep(DIALOG_CHECK_SECONDS)


def wait_for_focused_app(display: Any) -> None:
    """Returns once the app has read the input so far: it answers a ping only after that."""
    root = display.screen().root
    protocols, ping = display.intern_atom("WM_PROTOCOLS"), display.intern_atom("_NET_WM_PING")
    window = focused_window(display)

    def answers_pings() -> bool:
        try:
            return ping in window.get_wm_protocols()
        except XError:  # The window has closed.
            return False

    if not answers_pings():
        time.sleep(PAUSE_WITHOUT_PING_SECONDS)
        return
    data = [ping, time.monotonic_ns() // 1000 % 2**31, window.id, 0, 0]
    root.change_attributes(event_mask=X.SubstructureNotifyMask)
    message = ClientMessage(window=window, client_type=protocols, data=(32, data))
    window.send_event(message, onerror=CatchError())
    deadline = time.monotonic() + PING_LIMIT_SECONDS
    while time.monotonic() < deadline and answers_pings():
        events = [display.next_event() for _ in range(display.pending_events())]
        if any(e.type == X.ClientMessage and list(e.data[1][:2]) == data[:2] for e in events):
            break
        select.select([display], [], [], 0.02)
    root.change_attributes(event_mask=X.NoEventMask)
