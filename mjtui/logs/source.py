"""Finding files in folders and zip archives, and their bytes, unpacked and held to the size limit."""

import glob
import gzip
import io
import json
import os
import stat
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from mjtui.core.errors import LogError, printable
from mjtui.logs.archive import members, read_member

MAX_BYTES = 16 * 1024 * 1024
TOO_LARGE = f"larger than {MAX_BYTES >> 20} MB, the limit for one game"
_GZIP_MAGIC = b"\x1f\x8b"


class File(NamedTuple):
    """A member of an archive has a path like `games.zip/2024/one.mjlog`."""

    path: str
    stamp: str
    """Changes when the content does."""


def matching(pattern: str) -> list[str]:
    """What `*.mjlog` stands for, since Windows shells pass it on as it is."""
    if "*" not in pattern and "?" not in pattern:
        return []
    return sorted(glob.glob(os.path.expanduser(pattern).replace("[", "[[]")))  # noqa: PTH111, PTH207


def is_collection(path: str) -> bool:
    return os.path.isdir(path) or bool(matching(path)) or _is_zip(path)  # noqa: PTH112 (Path's can raise)


def find_files(source: str) -> Iterator[File | LogError]:
    """To any depth and in name order, following links and leaving out what is hidden."""
    waiting, entered = (matching(source) or [source])[::-1], set[tuple[int, int]]()
    while waiting:
        path = waiting.pop()
        try:
            status = os.stat(path)  # noqa: PTH116 (a library has too many files to make a Path of each)
            if stat.S_ISDIR(status.st_mode):
                if (status.st_dev, status.st_ino) not in entered or not status.st_ino:
                    entered.add((status.st_dev, status.st_ino))
                    with os.scandir(path) as entries:
                        waiting += sorted((one.path for one in entries if _is_wanted(one)), reverse=True)
            elif path.lower().endswith(".zip") or (path == source and _is_zip(path)):
                yield from _members(path)
            else:
                yield File(path, f"{status.st_size} {status.st_mtime_ns} {status.st_mode}")
        except (OSError, LogError) as error:
            yield LogError(f"{file_label(path)}: {_cause(error)}")


def file_label(path: str) -> str:
    return printable(os.path.basename(path) or path)[:120]  # noqa: PTH119


def archive_of(path: Path) -> Path | None:
    """The archive that the path leads into."""
    return next((parent for parent in path.parents if _is_zip(str(parent))), None)


def read_bytes(path: Path) -> bytes:
    try:
        if archive := None if path.exists() else archive_of(path):
            data = read_member(str(archive), path.relative_to(archive).as_posix(), MAX_BYTES + 1)
        else:
            with path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise LogError(_cause(error)) from None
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


def _is_wanted(entry: os.DirEntry[str]) -> bool:
    """A broken link is, so that it is reported. A pipe would never finish being read."""
    if entry.name.startswith("."):
        return False
    with suppress(OSError):
        return entry.is_file() or entry.is_dir() or not os.path.exists(entry)  # noqa: PTH110
    return True


def _is_zip(path: str) -> bool:
    return os.path.isfile(path) and (path.lower().endswith(".zip") or zipfile.is_zipfile(path))  # noqa: PTH113


def _members(path: str) -> Iterator[File]:
    for name, member in sorted(members(path).items()):
        if not any(part.startswith(".") for part in name.split("/")):
            yield File(f"{path}/{name}", f"{member.file_size} {member.CRC}")


def _cause(error: Exception) -> str:
    text = printable(getattr(error, "strerror", None) or str(error))
    return text[:1].lower() + text[1:]
