import os
import re

# gVisor counts nothing, not even the Unix sockets that every desktop has.
IS_COUNTED = re.compile(rb"sockets: used [1-9]")
IN_USE = re.compile(rb" inuse [1-9]")


def has_no_ports(proc: int) -> bool:
    """By the kernel's count for the desktop's network. False if it cannot be told."""
    try:
        counts = b"".join(read(f"1/net/{name}", proc) for name in ("sockstat", "sockstat6"))
    except OSError:
        return False
    return bool(IS_COUNTED.match(counts)) and not IN_USE.search(counts)


def read(path: str, folder: int) -> bytes:
    with open(os.open(path, os.O_RDONLY, dir_fd=folder), "rb") as file:
        return file.read()
