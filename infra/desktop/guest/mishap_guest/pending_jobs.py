"""Tells an idle job that is about to show something from one that has nothing more to show."""

import os
import re
import termios
from contextlib import suppress
from typing import TYPE_CHECKING

from .processes import Process, now, read_detail

if TYPE_CHECKING:
    from .screen_activity import ScreenActivity

# A job that has been silent for this long is taken for a server, or for a long task.
PATIENCE_SECONDS = 3.0
WINDOW_PATIENCE_SECONDS = 1.5
SLEEP_COMMAND = re.compile(rb"(?:\S*/)?sleep\0(\d+|\d*\.\d+|inf(?:inity)?)(s|[mhd])?\0")
TERMINAL_READS = (b"wait_woken", b"n_tty_read")
PSEUDO_TERMINAL_MAJOR = 136
LOCAL_MODES = 3


def any_job_pending(processes: dict[int, Process], since: float, screen: "ScreenActivity | None") -> bool:
    """Looks at the process groups that have gained a process since then."""
    recent = max(since, now() - PATIENCE_SECONDS)
    jobs: dict[int, list[Process]] = {}
    for process in processes.values():
        if process.started >= recent and not _in_old_loop(process, processes, recent):
            jobs.setdefault(process.group, []).append(process)
    return any(_is_pending(job, screen) for job in jobs.values())


def _in_old_loop(process: Process, processes: dict[int, Process], recent: float) -> bool:
    """A daemon such as `while sleep 1; do ...; done` always has a young child."""
    parent = processes.get(process.parent, process)
    return parent.group == process.group and parent.started < recent and _sleep_seconds(process) is not None


def _is_pending(job: list[Process], screen: "ScreenActivity | None") -> bool:
    sleeps = [seconds for seconds in map(_sleep_seconds, job) if seconds is not None]
    if sleeps:
        return min(sleeps) <= PATIENCE_SECONDS
    waits = [read_detail(process.id, "wchan") for process in job]
    if any(b"nanosleep" in wait for wait in waits):
        return True
    graphical = [process for process in job if b"/libX11.so" in read_detail(process.id, "maps")]
    if screen and graphical:
        owners = screen.window_owners()
        return all(p.id not in owners and now() - p.started < WINDOW_PATIENCE_SECONDS for p in graphical)
    terminal = job[0].foreground_terminal
    if terminal is None or any(wait in TERMINAL_READS for wait in waits):
        return False
    return not _awaits_keys(terminal)


def _sleep_seconds(process: Process) -> float | None:
    match = SLEEP_COMMAND.fullmatch(read_detail(process.id, "cmdline"))
    if match is None:
        return None
    return float(match[1]) * {b"m": 60, b"h": 3600, b"d": 86400}.get(match[2], 1)


def _awaits_keys(terminal: int) -> bool:
    """Shells, editors, pagers and password prompts all turn the terminal's echo off."""
    if os.major(terminal) != PSEUDO_TERMINAL_MAJOR:
        return False
    with suppress(OSError, termios.error):
        descriptor = os.open(f"/dev/pts/{os.minor(terminal)}", os.O_RDONLY | os.O_NOCTTY | os.O_NONBLOCK)
        try:
            return not termios.tcgetattr(descriptor)[LOCAL_MODES] & termios.ECHO
        finally:
            os.close(descriptor)
    return False
