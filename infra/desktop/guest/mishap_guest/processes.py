"""What the guest's processes are doing, from /proc."""

import os
import time
from contextlib import suppress
from typing import NamedTuple

TICKS_PER_SECOND = os.sysconf("SC_CLK_TCK")
STATUS_BYTES = 1024
STATUS_FIELDS = 20


class Process(NamedTuple):
    id: int
    parent: int
    group: int
    # Seconds on the clock of `now`.
    started: float
    cpu_seconds: float
    # Running, or waiting only for a processor or a disk.
    runnable: bool
    # The device number of the terminal on which it is the foreground job.
    foreground_terminal: int | None


def now() -> float:
    return time.clock_gettime(time.CLOCK_BOOTTIME)


def list_processes() -> dict[int, Process]:
    """All living processes but this one."""
    processes = {}
    for process_id in {int(name) for name in os.listdir("/proc") if name.isdigit()} - {os.getpid()}:
        with suppress(OSError, IndexError):  # It has ended meanwhile.
            fields = _status(process_id, "stat")
            if fields[0] != b"Z":
                processes[process_id] = _describe(process_id, fields)
    return processes


def read_detail(process_id: int, name: str) -> bytes:
    """A file about a process; empty if that has ended or belongs to another user."""
    with suppress(OSError), open(f"/proc/{process_id}/{name}", "rb", buffering=0) as file:
        return file.readall()
    return b""


def _status(process_id: int, name: str) -> list[bytes]:
    """The first fields after the command's name, which may itself hold spaces. Empty if it has ended."""
    # Settling reads every thread's status a hundred times a second, and `open` would double the cost.
    try:
        descriptor = os.open(f"/proc/{process_id}/{name}", os.O_RDONLY)
        try:
            return os.read(descriptor, STATUS_BYTES).rpartition(b")")[2].split(maxsplit=STATUS_FIELDS)
        finally:
            os.close(descriptor)
    except OSError:
        return []


def _describe(process_id: int, fields: list[bytes]) -> Process:
    group, terminal, foreground_group, thread_count = (int(fields[index]) for index in (2, 4, 5, 17))
    threads = [fields]
    if thread_count > 1:
        threads = [
            _status(process_id, f"task/{name}/stat") for name in os.listdir(f"/proc/{process_id}/task")
        ]
    return Process(
        id=process_id,
        parent=int(fields[1]),
        group=group,
        started=int(fields[19]) / TICKS_PER_SECOND,
        # The id of the process's CPU clock, as clock_getcpuclockid gives it. /proc counts only whole ticks.
        cpu_seconds=time.clock_gettime(~process_id << 3 | 2),
        runnable=any(thread[0] in (b"R", b"D") for thread in threads if thread),
        foreground_terminal=terminal if group == foreground_group else None,
    )
