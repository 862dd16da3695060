"""A file's bytes, unpacked and held to the size limit."""

import gzip
import io
import json
import zlib
from pathlib import Path

from mjtui.core.errors import LogError

MAX_BYTES = 16 * 1024 * 1024
TOO_LARGE = f"larger than {MAX_BYTES >> 20} MB, the limit for one game"
_GZIP_MAGIC = b"\x1f\x8b"


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise LogError((getattr(error, "strerror", None) or str(error)).lower()) from None
    if len(data) > MAX_BYTES:
        raise LogError(TOO_LARGE)
    return data


def unpack(data: bytes) -> bytes:
    if not data.startswith(_GZIP_MAGIC):
        return data
    try:
        with gzip.open(io.BytesIO(data)) as file:
            data = file.read(MAX_BYTES + 1)
    except EOFError:
        raise LogError("the gzip data is cut short") from None
    except (OSError, zlib.error):
        raise LogError("the gzip data is damaged") from None
    if len(data) > MAX_BYTES:
        raise LogError(f"unpacked, it is {TOO_LARGE}")
    return data


def as_text(data: bytes) -> str:
    return data.decode(json.detect_encoding(data), "replace")
