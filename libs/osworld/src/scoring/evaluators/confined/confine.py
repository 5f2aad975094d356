"""Takes from this process all that scoring does not need."""

import os
import resource
import signal
import struct
import sys
import sysconfig
from pathlib import Path

from .kernel import call
from .landlock import restrict_files

PR_SET_PDEATHSIG, PR_SET_NO_NEW_PRIVS = 1, 38
CAPABILITIES_VERSION = 0x20080522
MAX_OPEN_FILES = 256
# What Python and its extensions are linked with.
SYSTEM_FILES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache", "/dev/urandom")


def confine(scratch: Path, file_bytes: int) -> None:
    """All but the filter of system calls, before which a browser's driver may be started."""
    call("prctl", PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
    call("prctl", PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    # Root stays root, or it could not reach its own cache folder, but it keeps no capability.
    call("capset", struct.pack("Ii", CAPABILITIES_VERSION, 0), bytes(24))
    limit(resource.RLIMIT_FSIZE, file_bytes)
    limit(resource.RLIMIT_NOFILE, MAX_OPEN_FILES)
    limit(resource.RLIMIT_CORE, 0)
    installation = (
        sys.prefix,
        sysconfig.get_path("stdlib"),
        f"{sys.base_prefix}/lib",
        os.path.dirname(__file__),
    )
    restrict_files(map(Path, (*installation, *SYSTEM_FILES, "/proc/self/statm")), scratch)


def limit_memory(more_bytes: int) -> None:
    """Counts from now, since libraries reserve far more addresses than they use."""
    taken = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    limit(resource.RLIMIT_AS, taken + more_bytes)


def limit(kind: int, most: int) -> None:
    resource.setrlimit(kind, (most, most))
