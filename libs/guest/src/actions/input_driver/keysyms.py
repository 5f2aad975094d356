"""X's numbers for characters and keys."""

import re
import unicodedata

# Filled in by the host, which keeps the one table of names.
KEY_NAMES: dict[str, int] = {}
CONTROL_KEYS = {"\n": "enter", "\r": "enter", "\t": "tab", "\b": "backspace", "\x1b": "esc"}
UNICODE_KEYSYMS = range(0x1000000, 0x1110000)


def keysym_of(key: str) -> int:
    """The keysym of a character, or of a key's name."""
    key = CONTROL_KEYS.get(key, key)
    if len(key) == 1 and unicodedata.category(key) not in ("Cc", "Cs"):
        return ord(key) if key.isascii() else UNICODE_KEYSYMS[ord(key)]
    name = re.sub(r"[ _-]", "", key.lower())
    if name not in KEY_NAMES:
        raise ValueError(f"Unknown key {key!r}")
    return KEY_NAMES[name]
