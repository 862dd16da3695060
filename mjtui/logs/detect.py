"""Telling the formats apart by content."""

from pathlib import Path

from mjtui.core.errors import LogError, printable
from mjtui.logs.log import Log
from mjtui.logs.source import as_text, read_bytes, unpack
from mjtui.logs.tenhou_xml import read_tenhou_xml


def read_log(path: Path | str) -> Log:
    """The game in a file. Raises LogError, naming the file, if it holds no round that can be read."""
    path = Path(path)
    try:
        return parse_log(read_bytes(path))
    except LogError as error:
        raise LogError(f"{printable(path.name)}: {error}") from None


def parse_log(data: bytes) -> Log:
    text = as_text(unpack(data))
    if "<mjloggm" not in text:
        raise LogError("not a replay")
    return read_tenhou_xml(text)
