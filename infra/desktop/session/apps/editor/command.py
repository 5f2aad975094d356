"""VS Code's `code` command. It returns once what it was given is on the screen."""

import fcntl
import os
import re
import signal
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from application import RUNTIME, EditorError, run_server_command
from window import Window, new_window, open_windows, replace_project

# Two commands at once would each start the editor. A task's `launch` step waits for this lock too.
LOCKED_WHILE_OPENING = "/run/mishap"
# These need no window, and go to VS Code's own command line.
SERVER_FLAGS = ("--version", "--list-extensions", "--show-versions", "--force")
SERVER_LISTS = ("--install-extension", "--uninstall-extension", "--locate-extension")


class Place(NamedTuple):
    path: Path
    line: int | None = None
    column: int = 1

    def is_project(self) -> bool:
        return self.path.is_dir() or (self.path.suffix == ".code-workspace" and self.path.exists())


def read_options() -> Namespace:
    parser = ArgumentParser(prog="code", allow_abbrev=False)
    parser.add_argument("paths", nargs="*", help="files, folders and .code-workspace files")
    for short, long, meaning in (
        ("-n", "--new-window", "open a new window"),
        ("-r", "--reuse-window", "open a folder in the window that was last used"),
        ("-g", "--goto", "read each path as FILE:LINE[:COLUMN]"),
        ("-d", "--diff", "compare two files"),
        ("-a", "--add", "add folders to the window that was last used"),
        ("-w", "--wait", "return once the files have been closed"),
    ):
        parser.add_argument(short, long, action="store_true", help=meaning)
    parser.set_defaults(for_server=[])
    for flag in SERVER_FLAGS:
        names = ("-v", flag) if flag == "--version" else (flag,)
        parser.add_argument(*names, dest="for_server", action="append_const", const=flag)
    for name in SERVER_LISTS:
        parser.add_argument(
            name, dest="for_server", action="append", type=f"{name}={{}}".format, metavar="ID"
        )
    options, unknown = parser.parse_known_intermixed_args()
    for word in unknown:
        print(f"code: ignoring {word}", file=sys.stderr)
    return options


def read_place(word: str, *, with_line: bool) -> Place:
    if with_line and (match := re.fullmatch(r"(.+?):(\d+)(?::(\d+))?:?", word)):
        return Place(Path(os.path.abspath(match[1])), int(match[2]), max(1, int(match[3] or 1)))
    return Place(Path(os.path.abspath(word)))


def window_for_project(project: Path, *, reuse: bool) -> Window:
    windows = open_windows()
    if window := next((window for window in windows if window.is_on(project)), None):
        return window
    return replace_project(windows[0], project) if windows and reuse else new_window(project)


def choose_window(projects: list[Path], files: list[Place], options: Namespace) -> Window:
    if options.add and projects and (windows := open_windows()):
        windows[0].ask("addFolders", *projects)
        return windows[0]
    if projects:
        return [window_for_project(project, reuse=options.reuse_window) for project in projects][-1]
    windows = [] if options.new_window or not (files or options.reuse_window) else open_windows()
    holders = [window for window in windows if files and window.holds(files[0].path)]
    return (holders or windows)[0] if windows else new_window(None)


def show(options: Namespace) -> None:
    places = [read_place(word, with_line=options.goto) for word in options.paths]
    files = [place for place in places if not place.is_project()]
    if options.diff and len(files) != 2:
        raise EditorError("--diff takes two files")
    if not RUNTIME.exists():
        raise EditorError("only the desktop's user can open a window")

    lock = os.open(LOCKED_WHILE_OPENING, os.O_RDONLY)
    fcntl.flock(lock, fcntl.LOCK_EX)
    window = choose_window([place.path for place in places if place.is_project()], files, options)
    if options.diff:
        window.ask("compare", *(file.path for file in files))
    else:
        for file in files:
            window.ask("openFile", *file)
    with suppress(ConnectionError, FileNotFoundError):  # Adding a folder may load the window anew.
        window.bring_to_front()
    os.close(lock)

    with suppress(ConnectionError, FileNotFoundError):  # Its files close with it.
        for file in files if options.wait else []:
            window.ask("awaitClosing", file.path)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    options = read_options()
    if set(options.for_server) - {"--force", "--show-versions"}:
        run_server_command(options.for_server)
    try:
        show(options)
    except (EditorError, OSError) as error:
        sys.exit(f"code: {error}")


main()
