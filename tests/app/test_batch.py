import os

from sample_files import SALES, write

from crossfoot.batch import process_all
from crossfoot.pipeline import Options


class CrashingPath(os.PathLike):
    """Ends the worker that receives it, as a crash in a reader's native code would."""

    name = "crash.pdf"

    def __fspath__(self):
        return self.name

    def __reduce__(self):
        return os._exit, (1,)


def test_a_crashed_worker_costs_one_file(tmp_path):
    paths = [write(tmp_path / "a.csv", SALES), CrashingPath(), write(tmp_path / "b.csv", SALES)]
    outcomes = list(process_all(paths, Options(), workers=2))
    assert [len(outcome.documents) for outcome in outcomes] == [1, 0, 1]
    assert str(outcomes[1].refusal).startswith("crash.pdf: its reader crashed")
