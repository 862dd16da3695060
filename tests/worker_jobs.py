"""Jobs for test_worker.py, in a module that the worker process can import."""

import os
import time
from pathlib import Path

ROOT = str(Path(__file__).parent.parent)


def until_stopped(*, stop):
    yield os.getpid()
    while not stop[0]:
        time.sleep(0.005)
    yield "stale"


def echo(value, *, stop):
    yield value


def fail(error, *, stop):
    raise error
