"""Tells a process that only input can wake from one that a timer will wake."""

import ctypes
import math
import os
import struct

from .processes import read_detail

TIMESPEC = struct.Struct("qq")

# System calls by their numbers on x86-64. The last two tables give the argument that holds the time limit.
READ, RECVFROM, WAIT4, FUTEX, ACCEPT4 = 0, 45, 61, 202, 288
POLL, EPOLL_WAIT, PSELECT6, PPOLL, EPOLL_PWAIT = 7, 232, 270, 271, 281
WITHOUT_LIMIT = (READ, RECVFROM, WAIT4, ACCEPT4)
LIMIT_IN_MILLISECONDS = {POLL: 2, EPOLL_WAIT: 3, EPOLL_PWAIT: 3}
LIMIT_IN_TIMESPEC = {FUTEX: 3, PSELECT6: 4, PPOLL: 2}
# Other operations on a futex take a deadline, not a duration.
FUTEX_WAIT_PRIVATE = 128


def may_wake_within(seconds: float, process_id: int) -> bool:
    """Also true whenever it cannot be told, as for another user's process."""
    if os.uname().machine != "x86_64":
        return True
    folder = f"/proc/{process_id}"
    try:
        threads = os.listdir(f"{folder}/task")
        if any(_seconds_asleep(process_id, thread) < seconds for thread in threads):
            return True
        return any("timerfd" in os.readlink(f"{folder}/fd/{name}") for name in os.listdir(f"{folder}/fd"))
    except (OSError, ValueError, struct.error):
        return True


def main_loop_sleeps_past(seconds: float, process_id: int) -> bool:
    """Of a GLib program, and false whenever it cannot be told."""
    words = read_detail(process_id, "syscall").split()
    if words[:1] != [b"%d" % POLL]:
        return False
    descriptors, milliseconds = (ctypes.c_int(int(word, 0)).value for word in words[2:4])
    # With one descriptor, it has left its loop to wait for an answer from X.
    return descriptors > 1 and not 0 <= milliseconds <= seconds * 1000


def _seconds_asleep(process_id: int, thread: str) -> float:
    """The time limit of the system call in which the thread waits. A running thread has no number."""
    call, *arguments = (int(word, 0) for word in read_detail(process_id, f"task/{thread}/syscall").split())
    if call in WITHOUT_LIMIT:
        return math.inf
    if call in LIMIT_IN_MILLISECONDS:
        milliseconds = ctypes.c_int(arguments[LIMIT_IN_MILLISECONDS[call]]).value
        return math.inf if milliseconds < 0 else milliseconds / 1000
    if call not in LIMIT_IN_TIMESPEC:
        return 0
    address = arguments[LIMIT_IN_TIMESPEC[call]]
    if address == 0:
        return math.inf
    if call == FUTEX and arguments[1] != FUTEX_WAIT_PRIVATE:
        return 0
    with open(f"/proc/{process_id}/mem", "rb", buffering=0) as memory:
        seconds, nanoseconds = TIMESPEC.unpack(os.pread(memory.fileno(), TIMESPEC.size, address))
    return float(seconds + nanoseconds / 1e9)
