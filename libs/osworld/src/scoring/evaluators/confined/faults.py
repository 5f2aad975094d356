"""OSWorld's code often catches an error and gives 0, or a default. This sees the errors that it catches."""

import errno
import sqlite3
import sys
from types import FrameType
from typing import Any

LIMITS = {errno.EFBIG, errno.ENOSPC, errno.EDQUOT, errno.ENOMEM, errno.EMFILE}
REFUSALS = {errno.EPERM, errno.EACCES, errno.ENOSYS}
MAX_REASON_CHARS = 300


class Faults:
    """While it is entered, keeps the errors in their code that say nothing of the agent's work."""

    def __init__(self) -> None:
        self.certain: list[str] = []
        # A page that fails may not be the one that matters, so these do not undo a full score.
        self.of_browser: list[str] = []

    def __enter__(self) -> None:
        self.certain.clear()
        self.of_browser.clear()
        sys.settrace(self._on_call)

    def __exit__(self, *_error: object) -> None:
        sys.settrace(None)

    def _on_call(self, frame: FrameType, _event: str, _argument: Any) -> Any:
        if "/desktop_env/" not in frame.f_code.co_filename:
            return None
        frame.f_trace_lines = False
        return self._on_event

    def _on_event(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "exception":
            error = argument[1]
            if type(error).__module__.startswith("playwright"):
                self.of_browser.append(describe(error))
            elif reason := why_not_the_agents(error):
                self.certain.append(reason)
            elif isinstance(error, sqlite3.Error) and "/getters/" in frame.f_code.co_filename:
                self.certain.append(f"it cannot read Chrome's database: {describe(error)}")
            elif frame.f_code.co_name == "compare_audios":
                # It would call two files that it cannot read the same. Other formats would take ffmpeg.
                self.certain.append("it cannot decode the sound as WAV, MP3, FLAC or Ogg")
        return self._on_event


def why_not_the_agents(error: BaseException) -> str | None:
    number = error.errno if isinstance(error, OSError) else None
    if isinstance(error, MemoryError) or "Insufficient memory" in str(error):
        return "it needs more memory than it may take"
    if number in LIMITS:
        return f"it reached a limit: {describe(error)}"
    if number in REFUSALS:
        return f"it tried what a confined process may not: {describe(error)}"
    return describe(error) if isinstance(error, ImportError) else None


def describe(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".partition("\n")[0][:MAX_REASON_CHARS]
