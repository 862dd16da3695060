"""Replays in every common format, read into the one event stream."""

from mjtui.logs.detect import parse_log, read_log
from mjtui.logs.locate import open_log
from mjtui.logs.log import Log, Round

__all__ = ["Log", "Round", "open_log", "parse_log", "read_log"]
