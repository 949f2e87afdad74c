import pytest
from sample_files import interchange_line, write
from worker_files import write_long_report

from crossfoot.core.errors import RefusedFileError
from crossfoot.pipeline.inputs import list_files
from crossfoot.pipeline.plan import plan
from crossfoot.pipeline.reading import Reading
from crossfoot.pipeline.stages import Options, process
from crossfoot.pipeline.workers.steps import pack


def shared_out(path, options):
    ((_, outcome),) = Reading(options, workers=2).outcomes(list_files([path]))
    return outcome


def test_a_long_pdf_gives_what_one_pass_gives(tmp_path):
    path, options = write_long_report(tmp_path / "a.pdf", encrypt="sesame"), Options("sesame")
    outcome = shared_out(path, options)
    assert outcome == process(path, options)
    assert [len(table.findings) for table in outcome.documents[0].tables] == [0] * 44 + [1]


def test_each_document_gets_its_own_tables_back_despite_a_bad_line(tmp_path):
    rows = [[["", "2025"], ["North", str(number)], ["South", "7"]] for number in range(20)]
    lines = [interchange_line(f"{number}.pdf", it) for number, it in enumerate(rows)]
    path = write(tmp_path / "all.jsonl", "".join(lines) + "{\n")
    outcome, alone = shared_out(path, Options()), process(path, Options())
    assert (len(outcome.documents), outcome.documents) == (20, alone.documents)
    assert outcome.refusal.cause == alone.refusal.cause


def test_a_file_that_changes_between_steps_is_refused(tmp_path):
    path = write_long_report(tmp_path / "a.pdf", pages=21)
    stages = plan(path, Options(tables_only=True))
    stage = next(stages)
    with pytest.raises(RefusedFileError, match="changed while"):
        while True:
            stage = stages.send([pack(step.call()) for step in stage.steps])
            write_long_report(path, pages=22)
