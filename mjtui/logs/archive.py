"""The members of a zip archive, each under a plain path and unpacked no further than is asked."""

import bz2
import copy
import lzma
import zipfile
import zlib
from collections import Counter
from functools import lru_cache
from pathlib import Path

from mjtui.core.errors import LogError

MAX_MEMBERS = 100_000
_LZMA_PROPERTIES = slice(4, 9)
_LZMA_MEMORY = 300 * 1024 * 1024


def members(path: str) -> dict[str, zipfile.ZipInfo]:
    """The files of an archive, by the paths that unpacking it would give them."""
    return _opened(path, Path(path).stat().st_mtime_ns)[1]


def read_member(path: str, name: str, most: int) -> bytes:
    """The member's bytes, cut after `most` of them."""
    archive, named = _opened(path, Path(path).stat().st_mtime_ns)
    if name not in named:
        raise LogError("the archive has no such file")
    member = named[name]
    try:
        if member.compress_type in (zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA):
            return _unpacked_here(archive, member, most)
        with archive.open(member) as file:
            return file.read(most)
    except NotImplementedError:
        raise LogError("it is packed by a method that cannot be read here: unpack the archive first") from None
    except RuntimeError:
        raise LogError("it needs the archive's password") from None
    except (OSError, ValueError, EOFError, zipfile.BadZipFile, zlib.error, lzma.LZMAError):
        raise LogError("it is damaged or cut short in its archive") from None


def _unpacked_here(archive: zipfile.ZipFile, member: zipfile.ZipInfo, most: int) -> bytes:
    """zipfile unpacks a whole block of bzip2 or LZMA however little is read, and a block can hold gigabytes."""
    stored = copy.copy(member)
    stored.compress_type, stored.file_size = zipfile.ZIP_STORED, member.compress_size
    del stored.CRC  # it is that of the unpacked bytes
    with archive.open(stored) as file:
        packed = file.read(most)
    wanted = min(most, member.file_size)
    if member.compress_type == zipfile.ZIP_BZIP2:
        data = bz2.BZ2Decompressor().decompress(packed, wanted)
    else:
        # The same stream as in a .lzma file, whose header is the properties and then a size, here "unknown".
        stream = packed[_LZMA_PROPERTIES] + b"\xff" * 8 + packed[_LZMA_PROPERTIES.stop :]
        data = lzma.LZMADecompressor(lzma.FORMAT_ALONE, _LZMA_MEMORY).decompress(stream, wanted)
    if len(data) < most and zlib.crc32(data) != member.CRC:
        raise zipfile.BadZipFile
    return data


@lru_cache(maxsize=1)
def _opened(path: str, _changed: int) -> tuple[zipfile.ZipFile, dict[str, zipfile.ZipInfo]]:
    """Kept open, or its index would be read again for each member."""
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise LogError("the zip archive is damaged or cut short") from None
    if len(archive.infolist()) > MAX_MEMBERS:
        raise LogError(f"more than {MAX_MEMBERS:,} files, the limit for one archive")
    named, uses = {}, Counter[str]()
    for member in archive.infolist():
        parts = [part for part in member.filename.replace("\\", "/").split("/") if part not in ("", ".", "..")]
        if parts and not member.is_dir():
            name = "/".join(parts)
            uses[name] += 1
            named[name if uses[name] == 1 else f"{name} ({uses[name]})"] = member
    return archive, named
