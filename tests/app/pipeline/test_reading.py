from concurrent.futures import ThreadPoolExecutor

import pytest
from sample_files import SALES, write
from worker_files import has_ended, stuck_reader, wait_for, write_endless_pdf

from crossfoot.core.errors import UsageError
from crossfoot.pipeline.batch import StoppedError
from crossfoot.pipeline.inputs import list_files
from crossfoot.pipeline.reading import Progress, Reading
from crossfoot.pipeline.stages import Options


@pytest.fixture
def folder(tmp_path):
    write(tmp_path / "a.csv", SALES)
    write_endless_pdf(tmp_path / "b.pdf")
    write(tmp_path / "c.csv", SALES)
    return tmp_path


def test_a_crash_costs_one_file_which_the_summary_names(crossfoot, folder):
    def crash_both_tries():
        for _ in range(2):
            reader = stuck_reader("b.pdf")
            reader.kill()
            wait_for(lambda reader=reader: has_ended(reader))

    with ThreadPoolExecutor() as pool:
        pool.submit(crash_both_tries)
        result = crossfoot("extract", folder, "--tables-only", "--workers", 1)
    assert (result.exit_code, len(result.stdout.splitlines())) == (2, 2)
    assert "b.pdf: its reader crashed" in result.stderr
    assert result.stderr.endswith("Refused 1 file: b.pdf\n")


def test_the_only_file_cant_hang_the_command(crossfoot, folder):
    result = crossfoot("check", folder / "b.pdf", "--workers", 1, "--time-limit", 1)
    assert result.exit_code == 2
    assert "b.pdf: it was given up after 1 s; --time-limit" in result.stderr


def test_another_thread_can_watch_and_stop_it(folder):
    reading = Reading(Options(tables_only=True), workers=2)
    with ThreadPoolExecutor() as pool:
        documents = pool.submit(list, reading.documents(list_files([folder])))
        try:
            reader = stuck_reader("b.pdf")
            wait_for(lambda: reading.progress == Progress(1, 3, round(2 / 3, 6), "b.pdf"))
        finally:
            reading.stop()
        assert isinstance(documents.exception(), StoppedError)
    assert has_ended(reader)


@pytest.mark.parametrize("bad", [{"workers": 0}, {"time_limit": 0}, {"time_limit": float("nan")}])
def test_senseless_options_are_refused(bad):
    with pytest.raises(UsageError):
        Reading(Options(), **bad)
