"""Where a GTK 4 widget is on the screen.

GTK 4.8 gives places only within a window, and does not say what is scrolled away or on a hidden page.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import pyatspi

from .box import Box
from .x_server import list_popups, list_windows, shown_box

NOWHERE = Box(0, 0, 0, 0)


class Viewport(NamedTuple):
    """Where the window's coordinates begin on the screen, and the area that a widget may fill."""

    origin: tuple[int, int] = (0, 0)
    area: Box = NOWHERE


def is_gtk4(application: Any) -> bool:
    # An application that has just ended has no version.
    return application.get_toolkit_name() == "GTK" and (application.get_toolkit_version() or "")[:2] == "4."


def place(node: Any, outer: Viewport) -> tuple[Box, Viewport]:
    """What is on show of the widget, and the viewport of its children."""
    if "Component" not in node.get_interfaces():
        return NOWHERE, Viewport() if node.name == "GtkStackPage" and is_hidden_page(node) else outer
    box = box_in_window(node)
    if surface := surface_of(node, box):
        border_x, border_y = (surface.width - box.width) // 2, (surface.height - box.height) // 2
        outer = Viewport((surface.x + border_x - box.x, surface.y + border_y - box.y), surface)
    shown = box.moved(*outer.origin).within(outer.area)
    clips = node.getRoleName() == "scroll pane" or not box.has_area
    return shown, outer._replace(area=shown) if clips else outer


def surface_of(node: Any, box: Box) -> Box | None:
    """The X window of a frame, a dialog or a popover."""
    if node.getRoleName() in ("frame", "dialog"):
        own = (node.get_process_id(), node.name)
        boxes = (
            shown_box(window.id) for window in list_windows() if (window.process_id, window.title) == own
        )
        return next(filter(None, boxes), None)
    if node.name.startswith("GtkPopover"):
        return next((popup for popup in list_popups() if popup[2:] == box[2:]), None)
    return None


def is_hidden_page(page: Any) -> bool:
    """A label is found at its own place only while it is drawn."""
    hidden = False
    for label in labels_in(page):
        if label.queryComponent().getAccessibleAtPoint(*box_in_window(label).centre, pyatspi.WINDOW_COORDS):
            return False
        hidden = True
    return hidden


def labels_in(node: Any) -> Iterator[Any]:
    for child in filter(None, node):
        if child.getRoleName() == "label":
            yield child
        elif "Component" not in child.get_interfaces() or box_in_window(child).has_area:
            yield from labels_in(child)


def box_in_window(node: Any) -> Box:
    extents = node.queryComponent().getExtents(pyatspi.WINDOW_COORDS)
    return Box(extents.x, extents.y, extents.width, extents.height)
