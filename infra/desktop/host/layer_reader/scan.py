import os
import stat
from itertools import islice

from explain.places import AGENTS_OWN

from .entry import Budget, Entry, read_entry, stamp_of
from .importance import importance
from .view import View
from .walk import open_folder

MAX_ENTRIES = 200_000
MAX_FOLDER_ENTRIES = 50_000
MAX_PATH_LENGTH = 2048
MAX_DEPTH = 100

# Each path that is no longer the image's own. None means that the image's file is gone.
Overrides = dict[str, Entry | None]


class Scan:
    """One walk of a guest's files. What it cannot read keeps its earlier state, and is listed in `gaps`."""

    def __init__(self, view: View, earlier: Overrides, budget: Budget) -> None:
        self.overrides: Overrides = {}
        self.gaps: dict[str, str] = {}
        self._view = view
        self._earlier = earlier
        self._skipped = view.mounts.skipped | {AGENTS_OWN}
        self.budget = budget
        self._visit_folder("", ".", view.top, whole=False)
        for path, folder in view.mounts.folders.items():
            self._visit_or_note(path, ".", folder, whole=True)
        if self.gaps:
            unread = tuple(f"{path}/" for path in self.gaps)
            kept = {path: entry for path, entry in earlier.items() if f"{path}/".startswith(unread)}
            self.overrides = kept | self.overrides

    def _visit_folder(self, path: str, name: str, parent: int, whole: bool) -> None:
        if len(path) > MAX_PATH_LENGTH or path.count("/") > MAX_DEPTH:
            raise OSError("it is nested too deeply")
        with open_folder(name, parent) as folder:
            with os.scandir(folder) as children:
                names = {child.name for child in islice(children, MAX_FOLDER_ENTRIES + 1)}
            if len(names) > MAX_FOLDER_ENTRIES or (path and len(self.overrides) + len(names) > MAX_ENTRIES):
                raise OSError("there are too many files")
            whole = whole or self._view.is_whole(folder)
            for hidden in self._view.image.names(path) - names if whole else ():
                self._hide(f"{path}/{hidden}")
            for child in sorted(names, key=lambda child: importance(f"{path}/{child}")):
                child_path = f"{path}/{child}"
                if self._view.covers(child_path) and child_path not in self._skipped:
                    self._visit_or_note(child_path, child, folder, whole)

    def _visit_or_note(self, path: str, name: str, folder: int, whole: bool) -> None:
        try:
            self._visit(path, name, folder, whole)
        except FileNotFoundError:
            # Deleted since the folder was listed.
            self._hide(path)
        except OSError as error:
            self.gaps[path] = error.strerror or str(error)

    def _visit(self, path: str, name: str, folder: int, whole: bool) -> None:
        status = os.stat(name, dir_fd=folder, follow_symlinks=False)
        if self._view.marks_deletion(status):
            self._hide(path)
            return
        is_untouched = self._view.is_untouched(path, status)
        if not is_untouched:
            self.overrides[path] = self._read(path, name, folder, status)
        if stat.S_ISDIR(status.st_mode):
            self._visit_folder(path, name, folder, whole)
        elif not is_untouched:
            self.overrides.update(dict.fromkeys(self._view.image.descendants(path)))

    def _read(self, path: str, name: str, folder: int, status: os.stat_result) -> Entry:
        entry = self._earlier.get(path)
        if entry is None or entry.stamp != stamp_of(status):
            return read_entry(path, name, folder, status, self.budget)
        self.budget.text_bytes -= len(entry.text or "")
        return entry

    def _hide(self, path: str) -> None:
        self.overrides.update(dict.fromkeys([path, *self._view.image.descendants(path)]))
