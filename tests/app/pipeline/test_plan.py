import pytest
from sample_files import interchange_line, write
from worker_files import write_long_report

from crossfoot.core.errors import RefusedFileError
from crossfoot.pipeline import stages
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
    rounds = plan(path, Options(tables_only=True))
    current = next(rounds)
    with pytest.raises(RefusedFileError, match="changed while"):
        while True:
            current = rounds.send([pack(step.call()) for step in current.steps])
            write_long_report(path, pages=22)


@pytest.mark.parametrize("pages", [1, 45])
def test_a_new_stage_runs_in_its_turn_on_short_and_long_reports(tmp_path, monkeypatch, pages):
    def mark_table(table, options):
        table.sheet = f"{len(table.formulas)} formulas"

    def mark_document(document, options):
        document.title = sorted({table.sheet for table in document.tables})

    monkeypatch.setattr(stages, "TABLE_STAGES", [*stages.TABLE_STAGES, mark_table])
    monkeypatch.setattr(stages, "DOCUMENT_STAGES", [*stages.DOCUMENT_STAGES, mark_document])
    path = write_long_report(tmp_path / "a.pdf", pages=pages)
    rounds, results = plan(path, Options()), None
    with pytest.raises(StopIteration) as end:
        while True:
            results = [pack(step.call()) for step in rounds.send(results).steps]
    (document,) = end.value.value.open().documents
    assert document.title == sorted({f"{len(it.formulas)} formulas" for it in document.tables})
    assert "0 formulas" not in document.title
