"""Finds a spreadsheet's cells by their places on the screen, since a sheet has billions of them."""

from collections.abc import Iterator
from typing import Any

import pyatspi

MAX_CELLS = 2048


def showing_cells(sheet: Any) -> Iterator[tuple[Any, Any]]:
    """Each cell with its box, row by row."""
    component = sheet.queryComponent()
    area = component.getExtents(pyatspi.XY_SCREEN)
    right, bottom = area.x + area.width, area.y + area.height
    # A merged cell is met again in each of its rows.
    seen: set[tuple[int, int]] = set()
    y = area.y
    while y < bottom and len(seen) < MAX_CELLS:
        x, row_ends = area.x, bottom
        while x < right and (cell := component.getAccessibleAtPoint(x, y, pyatspi.XY_SCREEN)) is not None:
            box = cell.queryComponent().getExtents(pyatspi.XY_SCREEN)
            if (box.x, box.y) not in seen:
                seen.add((box.x, box.y))
                yield cell, box
            x = max(x, box.x + box.width) + 1
            row_ends = min(row_ends, box.y + box.height)
        y = max(y, row_ends) + 1
