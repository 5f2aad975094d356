import os
import termios
from contextlib import suppress

from .processes import Process

LOCAL_MODES = 3


def awaits_keys(process: Process) -> bool:
    """Whether it is in a terminal's foreground, and waits for someone to type."""
    if not process.in_foreground or process.activity() != "waiting":
        return False
    with suppress(OSError, termios.error):
        path = f"/dev/pts/{os.minor(process.terminal)}"
        descriptor = os.open(path, os.O_RDONLY | os.O_NOCTTY | os.O_NONBLOCK)
        try:
            # Shells, editors and pagers take keys one by one.
            return not termios.tcgetattr(descriptor)[LOCAL_MODES] & termios.ICANON or _is_read(descriptor)
        finally:
            os.close(descriptor)
    return False


def _is_read(descriptor: int) -> bool:
    """A terminal admits one reader at a time, so a read of nothing is refused while a prompt waits."""
    try:
        os.read(descriptor, 0)
    except BlockingIOError:
        return True
    return False
