"""Playwright talks to Chrome through a driver, which is a second process and so is started beforehand."""

import asyncio
import os
import resource
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

from .confine import limit
from .system_calls import restrict_calls


def start_driver(sockets: list[int], memory_bytes: int, on_connected: Callable[[], None]) -> None:
    """From now on, whoever starts Playwright gets this one, whose connections are the given sockets."""
    from playwright import sync_api

    def confine_driver() -> None:
        # Node reserves more addresses than any limit on them could allow.
        limit(resource.RLIMIT_DATA, memory_bytes)
        restrict_calls()

    preload = Path(__file__).with_name("inherited-sockets.cjs")
    os.environ.update(
        NODE_OPTIONS=f'--require "{preload}" --openssl-config={os.devnull}',
        INHERITED_SOCKETS=",".join(map(str, sockets)),
    )
    start = partial(asyncio.create_subprocess_exec, pass_fds=sockets, preexec_fn=confine_driver)
    with patch("asyncio.create_subprocess_exec", start):
        playwright = sync_api.sync_playwright().start()
    connect = playwright.chromium.connect_over_cdp

    def connect_and_tell(url: str) -> Any:
        browser = connect(url)
        on_connected()
        return browser

    playwright.chromium.connect_over_cdp = connect_and_tell
    sync_api.sync_playwright = lambda: nullcontext(playwright)
