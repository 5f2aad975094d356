"""The one socket that leads out. A message is a line of JSON; the runner's may be followed by a body."""

import io
import json
import os
from typing import Any

import requests

SOCKET = 3


class Runner:
    def __init__(self) -> None:
        self._incoming = os.fdopen(SOCKET, "rb", closefd=False)
        self._outgoing = os.fdopen(SOCKET, "w", closefd=False)

    def tell(self, **message: object) -> None:
        print(json.dumps(message), file=self._outgoing, flush=True)

    def hear(self) -> Any:
        return json.loads(self._incoming.readline())

    def fetch(self, request: requests.PreparedRequest, **_options: object) -> requests.Response:
        """Stands in for the network. If the runner cannot answer truly, it ends this process."""
        body = request.body.decode() if isinstance(request.body, bytes) else request.body
        self.tell(url=request.url, body=body or "", authorization=request.headers.get("Authorization", ""))
        head = self.hear()
        response = requests.Response()
        response.status_code, response.encoding = head["status"], "utf-8"
        response.raw = io.BytesIO(self._incoming.read(head["length"]))
        return response
