"""Requests and replies, as routes see them."""

import json
from collections.abc import Callable, Mapping
from email.message import Message
from email.parser import BytesHeaderParser
from io import BufferedReader
from typing import Any, NamedTuple
from urllib.parse import parse_qsl


class HttpError(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Request(NamedTuple):
    headers: Message
    body: bytes

    def fields(self) -> dict[str, Any]:
        """The body's fields, be it JSON, a URL-encoded form or a multipart one."""
        content_type = self.headers.get_content_type()
        try:
            if content_type == "multipart/form-data":
                return self._parts()
            if content_type == "application/x-www-form-urlencoded":
                return dict(parse_qsl(self.body.decode()))
            return dict(json.loads(self.body or b"{}"))
        except (TypeError, ValueError) as error:
            raise HttpError(400, f"The body is malformed: {error}") from error

    def text(self, name: str) -> str:
        value = self.fields().get(name)
        if not isinstance(value, str) or not value:
            raise HttpError(400, f"{name} must be a non-empty string")
        return value

    def _parts(self) -> dict[str, str | bytes]:
        # The standard library's parser works by lines, and takes seconds over a large upload.
        delimiter = f"\r\n--{self.headers.get_boundary()}".encode()
        parts: dict[str, str | bytes] = {}
        for part in (b"\r\n" + self.body).split(delimiter)[1:-1]:
            head, _, content = part.partition(b"\r\n\r\n")
            headers = BytesHeaderParser().parsebytes(head.lstrip())
            name = str(headers.get_param("name", header="content-disposition"))
            parts[name] = content.decode() if headers.get_filename() is None else content
        return parts


class Reply(NamedTuple):
    body: bytes | BufferedReader
    content_type: str = "application/octet-stream"
    status: int = 200
    headers: Mapping[str, str] = {}


Route = Callable[[Request], Reply]


def json_reply(value: object, status: int = 200) -> Reply:
    return Reply(json.dumps(value).encode(), "application/json", status)


def text_reply(text: str) -> Reply:
    return Reply(text.encode(errors="replace"), "text/plain; charset=utf-8")
