import os
import queue
import time

import psutil
import pytest

from mjtui.core.errors import MjtuiError
from mjtui.worker import Finished, Job, Worker
from tests import worker_jobs


@pytest.fixture
def running(monkeypatch):
    """A worker, and the queue that its stages arrive on."""
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(filter(None, [worker_jobs.ROOT, os.environ.get("PYTHONPATH")])))
    stages = queue.SimpleQueue()
    worker = Worker(lambda job, stage: stages.put(stage))
    yield worker, lambda: stages.get(timeout=60)
    worker.close()


def test_a_new_job_stops_the_old_one_whose_stages_never_arrive(running):
    worker, next_stage = running
    worker.submit(Job(worker_jobs.until_stopped))
    next_stage()
    worker.submit(Job(worker_jobs.echo, ("new",)))
    assert [next_stage(), next_stage()] == ["new", Finished()]


def test_errors_and_bugs_arrive_as_one_line(running):
    worker, next_stage = running
    worker.submit(Job(worker_jobs.fail, (MjtuiError("no such tile"),)))
    assert next_stage() == Finished("no such tile")
    worker.submit(Job(worker_jobs.fail, (KeyError("x"),)))
    assert "internal error in fail" in next_stage().error


def test_a_worker_that_dies_is_restarted_and_one_that_is_closed_ends(running):
    worker, next_stage = running
    worker.submit(Job(worker_jobs.until_stopped))
    psutil.Process(next_stage()).kill()
    assert "died" in next_stage().error
    worker.submit(Job(worker_jobs.until_stopped))
    pid = next_stage()
    worker.close()
    deadline = time.monotonic() + 60
    while psutil.pid_exists(pid) and time.monotonic() < deadline:
        time.sleep(0.02)
    assert not psutil.pid_exists(pid)
