"""Reads the screen from Xvfb's frame buffer, where the pointer is drawn too."""

import mmap
import struct
import threading
from pathlib import Path

from PIL import Image

from .banded_png import Band, encode_band, join_bands
from .messages import Reply, Request, json_reply
from .x_server import shared_display

FRAME_BUFFER = Path("/run/mishap/screen/Xvfb_screen0")
XWD_HEADER = struct.Struct(">I12xII52xI")
XWD_COLOUR_BYTES = 12
PIXEL_BYTES = 4
# About a line of text.
BAND_ROWS = 20


class Screen:
    def __init__(self) -> None:
        with FRAME_BUFFER.open("rb") as file:
            buffer = memoryview(mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ))
        header_bytes, width, height, colours = XWD_HEADER.unpack_from(buffer)
        self._width: int = width
        self._height: int = height
        pixels = buffer[header_bytes + colours * XWD_COLOUR_BYTES :][: width * height * PIXEL_BYTES]
        band_bytes = width * BAND_ROWS * PIXEL_BYTES
        self._areas = [pixels[start : start + band_bytes] for start in range(0, len(pixels), band_bytes)]
        self._lock = threading.Lock()
        self._encoded: dict[int, tuple[bytes, Band]] = {}

    def size(self, _request: Request) -> Reply:
        return json_reply({"width": self._width, "height": self._height})

    def screenshot(self, _request: Request) -> Reply:
        # The buffer outlives the X server. The round trip fails if that is gone, so no dead screen is shown.
        with shared_display() as display:
            display.sync()
        with self._lock:
            # All are copied before any is encoded, so that they show one moment.
            changed = {index: bytes(area) for index, area in enumerate(self._areas) if self._is_new(index)}
            self._encoded |= {index: (pixels, self._encode(pixels)) for index, pixels in changed.items()}
            bands = [band for _, band in self._encoded.values()]
        return Reply(join_bands(bands, self._width, self._height), "image/png")

    def _is_new(self, index: int) -> bool:
        # `==` would compare a view byte by byte.
        return index not in self._encoded or not self._encoded[index][0].startswith(self._areas[index])

    def _encode(self, pixels: bytes) -> Band:
        size = (self._width, len(pixels) // (self._width * PIXEL_BYTES))
        return encode_band(Image.frombytes("RGB", size, pixels, "raw", "BGRX").tobytes(), self._width)
