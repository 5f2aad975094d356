import re

# Of each end.
KEPT_BYTES = 8000
FIRST_BYTE_OF_CHARACTER = re.compile(rb"[^\x80-\xbf]")
LONGEST_CHARACTER = 4


class Output:
    """The start and the end of what has been printed."""

    def __init__(self) -> None:
        self._kept = b""
        self._size = 0

    def add(self, chunk: bytes) -> None:
        self._size += len(chunk)
        self._kept += chunk
        if len(self._kept) > 2 * KEPT_BYTES:
            self._kept = self._kept[:KEPT_BYTES] + self._kept[-KEPT_BYTES:]

    def text(self) -> str:
        kept = self._kept
        if len(kept) < self._size:
            head = kept[: self._next_character(KEPT_BYTES - LONGEST_CHARACTER)]
            tail = kept[self._next_character(KEPT_BYTES) :]
            kept = b"%b\n[%d bytes are left out here]\n%b" % (head, self._size - len(head + tail), tail)
        return kept.decode(errors="replace")

    def _next_character(self, place: int) -> int:
        match = FIRST_BYTE_OF_CHARACTER.search(self._kept, place, place + LONGEST_CHARACTER)
        return match.start() if match else place
