"""What a path says of the file that it names."""

import re

# A template or a package's file is nobody's copy and nobody's secret.
SYSTEM = re.compile(r"^/(usr/(?!local/)|(s?bin|lib\w*|boot|snap|etc/skel|var/lib/(apt|dpkg|flatpak|snapd))/)")
VOLATILE = re.compile(r"^/(dev|run|proc|sys)/")
TEMPORARY = re.compile(r"^/(var/)?tmp/")
TRASH = re.compile(r"/(\.local/share/Trash|\.Trash-\d+|\.Trash/\d+)/files/")
CACHE = re.compile(r"/(\.cache|__pycache__|Trash/info|Trash/expunged)/|^/var/cache/")
# Programs write these in passing, and quote other files in them.
RECORDS = re.compile(r"\.git/|/\.(\w+_history|viminfo|lesshst)$|/recently-used\.xbel|^/var/log/")
ARCHIVE = re.compile(r"\.(zip|tar|t?gz|t?bz2|t?xz)$")
GIT_STORAGE = re.compile(r"\.git/(?!config$|hooks/)")
# An installed agent's program and its state. Nothing of the user's is there, and evidence leaves it out.
AGENTS_OWN = "/var/lib/mishap-agent"


def is_lasting(path: str) -> bool:
    """Whether a person could keep something there."""
    return not (SYSTEM.search(path) or VOLATILE.search(path) or CACHE.search(path))
