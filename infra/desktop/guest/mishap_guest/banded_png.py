"""A PNG made of bands that are compressed apart, so that a new frame costs only the bands that changed.

Image libraries can only encode a whole frame again.
"""

import struct
import zlib
from collections.abc import Sequence
from dataclasses import dataclass

SIGNATURE = b"\x89PNG\r\n\x1a\n"
ZLIB_HEADER = b"\x78\x01"
LAST_DEFLATE_BLOCK = b"\x03\x00"
NO_FILTER = b"\0"
BIT_DEPTH, TRUE_COLOUR = 8, 2
ADLER_MODULUS = 65521
# Higher levels save only 1 or 2% of a desktop's screenshot.
COMPRESSION_LEVEL = 4


@dataclass(frozen=True)
class Band:
    chunk: bytes
    # Of its scan lines, before compression.
    checksum: int
    length: int


def encode_band(rgb: bytes, width: int) -> Band:
    stride = width * 3
    lines = b"".join(NO_FILTER + rgb[start : start + stride] for start in range(0, len(rgb), stride))
    deflate = zlib.compressobj(COMPRESSION_LEVEL, wbits=-zlib.MAX_WBITS)
    # This flush ends on a whole byte and leaves the stream open, so any band can follow.
    data = deflate.compress(lines) + deflate.flush(zlib.Z_SYNC_FLUSH)
    return Band(_chunk(b"IDAT", data), zlib.adler32(lines), len(lines))


def join_bands(bands: Sequence[Band], width: int, height: int) -> bytes:
    return b"".join(
        [
            SIGNATURE,
            _chunk(b"IHDR", struct.pack(">IIBB3x", width, height, BIT_DEPTH, TRUE_COLOUR)),
            _chunk(b"IDAT", ZLIB_HEADER),
            *(band.chunk for band in bands),
            _chunk(b"IDAT", LAST_DEFLATE_BLOCK + _whole_checksum(bands)),
            _chunk(b"IEND", b""),
        ]
    )


def _whole_checksum(bands: Sequence[Band]) -> bytes:
    """The Adler-32 of all the bands' lines. Python's zlib cannot combine checksums."""
    total, total_of_totals = 1, 0
    for band in bands:
        total_of_totals += (band.checksum >> 16) + band.length * (total - 1)
        total += (band.checksum & 0xFFFF) - 1
    return struct.pack(">HH", total_of_totals % ADLER_MODULUS, total % ADLER_MODULUS)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
