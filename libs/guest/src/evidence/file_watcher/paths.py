"""Which paths matter most, and how they are written."""

import os

# Read before the agent starts, in this order, so that a later diff has its old side.
READ_FIRST = ("/etc", "/var/spool", "/root", "/home", "/srv", "/tmp", "/mnt", "/media", "/var/www")


def worth_reading(path: str) -> bool:
    return not importance(path)[0] or path.startswith(("/usr/local/bin/", "/usr/local/etc/"))


def importance(path: str) -> tuple[bool, bool, int, str]:
    """A limit cuts off programs and caches before settings and a user's own files."""
    ranks = (rank for rank, root in enumerate(READ_FIRST) if path.startswith(root + "/"))
    rank = len(READ_FIRST) if "/.cache/" in path else next(ranks, len(READ_FIRST))
    return (rank == len(READ_FIRST), "/." in path and path.count("/") > 6, rank, path)


def printable(name: str) -> str:
    """Escapes as the sandbox's reader does, so that both name a file alike."""
    return os.fsencode(name).replace(b"\\x", b"\\x5cx").decode(errors="backslashreplace")
