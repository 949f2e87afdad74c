"""The order of work, with plans of the tests' own."""

import os
from pathlib import Path

from worker_files import meet, wait_for

from crossfoot.pipeline import batch
from crossfoot.pipeline.batch import Batch
from crossfoot.pipeline.plan import Round
from crossfoot.pipeline.stages import Outcome
from crossfoot.pipeline.workers.local import LocalRunner
from crossfoot.pipeline.workers.steps import Step, pack

PATHS = [Path(f"{number}.csv") for number in range(12)]


def one_step(path):
    yield Round([Step(os.getpid, (), 120)], 1)
    return pack(Outcome(path))


def test_one_files_steps_run_side_by_side(tmp_path):
    def plan(path):
        yield Round([Step(meet, (tmp_path,), 120)] * 2, 1)
        return pack(Outcome(path))

    with Batch(PATHS[:1], plan, LocalRunner(2)) as running:
        assert [outcome.refusal for outcome in running.outcomes()] == [None]


def test_reading_goes_on_while_the_consumer_is_busy():
    with Batch(PATHS, one_step, LocalRunner(1)) as running:
        wait_for(lambda: running.files_read == len(PATHS))
        assert [outcome.path for outcome in running.outcomes()] == PATHS


def test_reading_runs_only_so_far_ahead(monkeypatch):
    monkeypatch.setattr(batch, "_BYTES_AHEAD", 0)
    with Batch(PATHS, one_step, LocalRunner(1)) as running:
        for taken, _ in enumerate(running.outcomes(), 1):
            allowed = min(taken + 2, len(PATHS))
            wait_for(lambda allowed=allowed: running.files_read >= allowed)
            assert running.files_read == allowed
