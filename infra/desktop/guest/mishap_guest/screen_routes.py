"""The routes that need X. Their libraries are slow to import, so a desktop without a screen never does."""

from . import windows
from .accessibility import accessibility, terminal
from .await_desktop import await_desktop
from .messages import Route
from .screen import Screen
from .settler import Settler
from .warm_python import WarmPython


def screen_routes(settler: Settler) -> dict[str, Route]:
    """Returns once the desktop is painted."""
    screen, python = Screen(), WarmPython()
    await_desktop()
    return {
        "/mishap/python": settler.acting(python.run),
        "/screenshot": screen.screenshot,
        "/screen_size": screen.size,
        "/accessibility": accessibility,
        "/terminal": terminal,
        "/setup/open_file": settler.acting(windows.open_file),
        "/setup/activate_window": windows.activate_window,
        "/setup/close_window": windows.close_window,
        "/window_size": windows.window_size,
        "/cursor_position": windows.cursor_position,
    }
