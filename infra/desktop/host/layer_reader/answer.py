import json
from collections.abc import Callable, Iterable
from typing import TextIO

from process_survey.census import Census

from .desktop import Desktop
from .disk_usage import disk_usage
from .sockets import has_no_ports
from .tracker import Tracker
from .view import View


def answer(view: View, desktop: Desktop, requests: Iterable[str], replies: TextIO) -> None:
    """Answers each request, which is a name on a line, with one line of JSON."""
    tracker = Tracker(view, desktop.collector)
    census = Census(desktop.proc, desktop.collector.ending)
    handlers: dict[str, Callable[[], object]] = {
        "snapshot": tracker.snapshot,
        "differences": lambda: {**tracker.differences(), "hasNoPorts": has_no_ports(desktop.proc)},
        "census": lambda: census.take(tracker.users),
        "usage": lambda: disk_usage(view),
    }
    for line in requests:
        print(json.dumps(handlers[line.strip()]()), file=replies, flush=True)
