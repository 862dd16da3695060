"""Fetching the one Tenhou game that a user names. This is the program's only use of the network."""

import os
import ssl
import threading
import time
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from http import HTTPStatus
from http.client import HTTPException, IncompleteRead
from math import ceil
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from mjtui import __version__
from mjtui.core.disk import downloads_dir, old_downloads_dir, replace_file
from mjtui.core.errors import LogError, printable
from mjtui.logs.detect import parse_log
from mjtui.logs.log import Log
from mjtui.logs.source import MAX_BYTES, read_bytes, unpack

SERVER = "https://tenhou.net"
SERVER_VARIABLE = "MJTUI_TENHOU_URL"
TIMEOUT_SECONDS = 15.0
PAUSE_SECONDS = 600
MAX_PAUSE_SECONDS = 86_400

_CUT_SHORT = "the download was cut short: try again"
_UNKNOWN_ISSUER = (2, 19, 20)  # OpenSSL's codes for a chain that ends at no trusted root


def fetch_log(game_id: str, timeout: float = TIMEOUT_SECONDS) -> Log:
    """The copy that was kept of the game, or else Tenhou's."""
    kept = downloads_dir() / f"{game_id}.mjlog"
    for path in (kept, old_downloads_dir() / kept.name):
        with suppress(LogError):
            return parse_log(read_bytes(path))
    url = f"{os.environ.get(SERVER_VARIABLE, SERVER).rstrip('/')}/0/log/?{game_id}"
    data = _download(url, timeout, kept.with_name(".wait"))
    try:
        log = parse_log(data)
    except LogError:
        raise LogError("Tenhou's answer is not a game: check the id, and that the game has ended") from None
    if not log.final_scores and b"</mjloggm>" not in unpack(data):
        raise LogError(_CUT_SHORT)
    try:
        replace_file(kept, data)
    except OSError as error:
        return replace(log, problems=(*log.problems, f"the download could not be kept: {error.strerror}"))
    return log


def _download(url: str, timeout: float, pause: Path) -> bytes:
    """A socket's time-out covers neither a name look-up nor an answer that drips, so a thread is waited for.

    After an HTTP 429, `pause` holds the time until which no run may ask again.
    """
    with suppress(OSError, ValueError):
        if 0 < (seconds := int(pause.read_bytes()) - time.time()) <= MAX_PAUSE_SECONDS:
            raise LogError(_too_many(seconds))
    answer: Future[bytes] = Future()

    def fetch() -> None:
        try:
            with urlopen(Request(url, headers={"User-Agent": f"mjtui/{__version__}"}), timeout=timeout + 1) as reply:
                data = reply.read(MAX_BYTES + 1)
                if reply.length and len(data) <= MAX_BYTES:  # what Content-Length still promises
                    raise IncompleteRead(data)
                answer.set_result(data)
        except (OSError, HTTPException, ValueError) as error:
            answer.set_exception(LogError(_explain(error, pause)))

    threading.Thread(target=fetch, daemon=True).start()
    try:
        return answer.result(timeout)
    except TimeoutError:
        raise LogError(f"Tenhou did not send the game within {timeout:g} seconds") from None


def _explain(error: Exception, pause: Path) -> str:
    if isinstance(error, HTTPError):
        error.close()
        if error.code == HTTPStatus.TOO_MANY_REQUESTS:
            asked = str(error.headers.get("Retry-After"))[:9]
            seconds = min(max(int(asked), 60), MAX_PAUSE_SECONDS) if asked.isdecimal() else PAUSE_SECONDS
            with suppress(OSError):
                replace_file(pause, b"%d" % (time.time() + seconds))
            return _too_many(seconds)
        if error.code == HTTPStatus.NOT_FOUND:
            return "Tenhou has no such game (HTTP 404): check the id, though old games may be gone"
        return f"Tenhou answered HTTP {error.code}"
    reason = getattr(error, "reason", error)
    if isinstance(reason, IncompleteRead):
        return _CUT_SHORT
    if isinstance(reason, ssl.SSLCertVerificationError) and reason.verify_code in _UNKNOWN_ISSUER:
        return (
            "this Python has no root certificate that vouches for Tenhou: on macOS, run Install Certificates.command "
            "in Python's folder; elsewhere, install the system's ca-certificates"
        )
    return f"could not download from Tenhou: {printable(str(getattr(reason, 'strerror', None) or reason))[:80]}"


def _too_many(seconds: float) -> str:
    return f"Tenhou has had too many requests (HTTP 429): try again in {ceil(seconds / 60)} min"
