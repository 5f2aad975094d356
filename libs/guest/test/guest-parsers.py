"""Runs one of the guest's parsers on each case from stdin, and prints the results."""

import base64
import json
import os
import sys
from collections.abc import Callable
from email.message import Message
from io import BytesIO
from pathlib import Path
from typing import Any
from unittest.mock import MagicMock, patch

# No parser talks to the X server, whose library only the guest has.
for module in ("", ".display", ".error", ".ext.xtest", ".protocol.event"):
    sys.modules[f"Xlib{module}"] = MagicMock()

PROJECT = Path(__file__).parents[3]
sys.path += [str(PROJECT / "infra/desktop/guest"), str(PROJECT / "libs/guest/src/actions")]


def form(content_type: str, chunked: str) -> dict[str, str]:
    from mishap_guest.messages import Request
    from mishap_guest.server import Handler

    handler = Handler.__new__(Handler)
    handler.headers = Message()
    handler.headers["content-type"] = content_type
    handler.headers["transfer-encoding"] = "chunked"
    handler.rfile = BytesIO(base64.b64decode(chunked))
    fields = Request(handler.headers, handler._read_body()).fields()
    return {name: value.hex() if isinstance(value, bytes) else value for name, value in fields.items()}


def keysyms(names: dict[str, int], keys: list[str]) -> list[int]:
    from input_driver.keysyms import KEY_NAMES, keysym_of

    KEY_NAMES.update(names)
    return [keysym_of(key) for key in keys]


def finds_parent_when_named(name: str) -> bool:
    from mishap_guest.processes import _describe, _status

    Path("/proc/self/comm").write_text(name)
    return _describe(os.getpid(), _status(os.getpid(), "stat")).parent == os.getppid()


def sleep_seconds(command_line: str) -> float | None:
    from mishap_guest.pending_jobs import _sleep_seconds

    with patch("mishap_guest.pending_jobs.read_detail", return_value=command_line.encode()):
        return _sleep_seconds(MagicMock())


parser: Callable[..., Any] = globals()[sys.argv[1]]
print(json.dumps([parser(*case) for case in json.load(sys.stdin)]))
