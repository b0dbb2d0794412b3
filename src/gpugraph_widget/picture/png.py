"""PNG files, compressed on all cores: Pillow uses one, which takes longer than the drawing."""

from __future__ import annotations

import struct
import zlib
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from gpugraph_widget.picture.palettes import Rgba

_BAND_BYTES = 2 << 20
_SUB = 1
"""The filter that stores each pixel's difference from the one at its left."""
_RGB, _RGBA = 2, 6
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x01", b"\x03\x00"


def png_bytes(picture: Rgba, transparent: bool) -> bytes:
    """`picture` is premultiplied. Unless it is `transparent`, the file has no alpha channel."""
    height, width, _ = picture.shape
    step = _BAND_BYTES // (4 * width) + 1

    def encode(first: int) -> tuple[NDArray[np.uint8], bytes]:
        rows = _filtered(picture[first : first + step], transparent)
        # Raw deflate streams can be joined if each ends on a byte, which a flush sees to.
        packer = zlib.compressobj(1, wbits=-15, strategy=zlib.Z_RLE)
        return rows, _chunk(b"IDAT", packer.compress(rows.data) + packer.flush(zlib.Z_SYNC_FLUSH))

    header = struct.pack(">2I5B", width, height, 8, _RGBA if transparent else _RGB, 0, 0, 0)
    parts = [b"\x89PNG\r\n\x1a\n", _chunk(b"IHDR", header), _chunk(b"IDAT", _ZLIB_HEADER)]
    checksum = zlib.adler32(b"")
    with ThreadPoolExecutor() as threads:
        for rows, chunk in threads.map(encode, range(0, height, step)):
            checksum = zlib.adler32(rows.data, checksum)
            parts.append(chunk)
    parts += [_chunk(b"IDAT", _LAST_BLOCK + checksum.to_bytes(4)), _chunk(b"IEND", b"")]
    return b"".join(parts)


def _filtered(band: Rgba, transparent: bool) -> NDArray[np.uint8]:
    size = band.shape[1], band.shape[0]
    if transparent:
        data = Image.frombytes("RGBA", size, band.tobytes(), "raw", "RGBa").tobytes()
    else:
        data = Image.fromarray(band).tobytes("raw", "RGB")
    plain, pixel = np.frombuffer(data, np.uint8).reshape(len(band), -1), 3 + transparent
    rows = np.empty((len(band), 1 + plain.shape[1]), np.uint8)
    rows[:, 0], rows[:, 1 : 1 + pixel] = _SUB, plain[:, :pixel]
    np.subtract(plain[:, pixel:], plain[:, :-pixel], out=rows[:, 1 + pixel :])
    return rows


def _chunk(kind: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + kind + data + zlib.crc32(data, zlib.crc32(kind)).to_bytes(4)
