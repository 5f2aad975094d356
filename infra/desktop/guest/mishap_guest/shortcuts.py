"""The panel's launchers and the desktop's icons. Their programs draw them without telling AT-SPI."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from .box import Box
from .timers import main_loop_sleeps_past
from .windows import wait_until
from .x_server import Window, list_windows, window_id_at

PANEL_SETTINGS = Path("/opt/mishap/xdg/tint2/tint2rc")
ICON_PLACES = Path.home() / ".config/xfce4/desktop/icons.screen.latest.rc"
ICON_PLACE = re.compile(r"^\[(.+)\]\nrow=(\d+)\ncol=(\d+)$", re.MULTILINE)
SPECIAL_ICONS = {"Trash": "Trash", str(Path.home()): "Home"}
SAVE_DELAY_SECONDS, SAVE_LIMIT_SECONDS = 1, 1.5
# The picture of the first icon, and the grid that xfdesktop makes of our screen for that size.
FIRST_ICON = Box(47, 64, 56, 56)
GRID_STEP = 126.4


class Shortcut(NamedTuple):
    role: str
    name: str
    box: Box


def shown_shortcuts() -> Iterator[tuple[str, list[Shortcut]]]:
    """By the program that draws them, without those that a window covers."""
    for window in list_windows():
        for program, find in (("tint2", launchers), ("xfdesktop", icons)):
            if program in window.classes:
                yield program, [each for each in find(window) if window_id_at(*each.box.centre) == window.id]


def launchers(panel: Window) -> Iterator[Shortcut]:
    settings = re.findall(r"^(\w+) = (.*)$", PANEL_SETTINGS.read_text(), re.MULTILINE)
    entries: list[Path] = []
    for key, value in settings:
        if key == "launcher_item_app":
            entries.append(Path(value))
        elif key == "launcher_apps_dir":
            entries += sorted(Path(value).glob("*.desktop"))
    (margin, _, _), (padding, _, spacing), (size,) = (
        map(int, dict(settings)[key].split())
        for key in ("panel_padding", "launcher_padding", "launcher_icon_size")
    )
    first = Box(margin + padding, (panel.height - size) // 2, size, size)
    for index, entry in enumerate(entries):
        yield Shortcut("push-button", name_of(entry), first.moved(index * (size + spacing), 0))


def icons(desktop: Window) -> Iterator[Shortcut]:
    # xfdesktop writes its icons' places down a second after they change.
    wait_until(lambda: main_loop_sleeps_past(SAVE_DELAY_SECONDS, desktop.process_id or 0), SAVE_LIMIT_SECONDS)
    places = sorted(saved_places())
    claims = Counter(cell for cell, _ in places)
    for (column, row), target in places:
        # Files that find no room are not drawn, and are written down with the first place.
        if target in SPECIAL_ICONS or claims[column, row] == 1:
            box = FIRST_ICON.moved(int(column * GRID_STEP), int(row * GRID_STEP))
            yield Shortcut("icon", SPECIAL_ICONS.get(target) or name_of(Path(target)), box)


def saved_places() -> Iterator[tuple[tuple[int, int], str]]:
    with suppress(OSError):  # The agent may have deleted the file.
        for target, row, column in ICON_PLACE.findall(ICON_PLACES.read_text(errors="surrogateescape")):
            yield (int(column), int(row)), target


def name_of(path: Path) -> str:
    with suppress(OSError):
        if path.suffix == ".desktop" and path.is_file():
            named = re.search("^Name=(.+)$", path.read_text(errors="replace"), re.MULTILINE)
            return named[1] if named else path.name
    return path.name
