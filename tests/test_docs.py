"""The docs say what the product does: their examples run, and generated pages are current."""

import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest
from graph_reading import run_cypher
from sample_files import EXAMPLES

import crossfoot as api

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    assert found
    return found


@pytest.fixture
def examples_in_graph(database, crossfoot, monkeypatch, tmp_path):
    monkeypatch.chdir(shutil.copytree(EXAMPLES, tmp_path / "examples"))
    crossfoot("ingest", ".", "--workers", 1)


def test_the_generated_pages_are_current():
    for path, text in runpy.run_path(ROOT / "scripts" / "write_reference.py")["pages"]().items():
        assert path.read_text("utf-8") == text, "run scripts/write_reference.py"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_the_readme_to_every_page(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    for target in re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", prose):
        assert (page.parent / target).exists(), target
    assert page.name == "README.md" or f"docs/{page.name}" in PAGES[0].read_text("utf-8")


@pytest.mark.parametrize("page", ["README.md", "docs/leaderboards.md"])
def test_a_page_shows_true_output(examples_in_graph, crossfoot, page):
    for block in blocks(page, "console"):
        for command, shown in re.findall(r"^\$ crossfoot (.*)\n((?:[^$].*\n|\n)*)", block, re.M):
            arguments = shlex.split(command.replace("examples/documents", "."))
            result = crossfoot(*arguments)
            assert result.exit_code in (0, 1)
            assert not shown.strip() or result.stdout.split() == shown.split()


def test_the_page_on_checking_shows_true_output(database, crossfoot, monkeypatch, tmp_path):
    monkeypatch.chdir(shutil.copytree(EXAMPLES, tmp_path / "examples"))
    shown_id = real_id = "k4wq7mxa"  # A finding's id depends on its file's path.
    for block in blocks("docs/checking.md", "console"):
        for command, shown in re.findall(r"^\$ crossfoot (.*)\n((?:[^$].*\n|\n)*)", block, re.M):
            result = crossfoot(*shlex.split(command.replace(shown_id, real_id)))
            assert result.exit_code in (0, 1)
            if listed := re.match(r"\[(\w+)\]", result.stdout):
                real_id = listed[1]
            printed = result.stdout.replace(real_id, shown_id)
            assert not shown.strip() or printed.split() == shown.split()


def test_the_cypher_examples_find_something(examples_in_graph, database):
    for cypher in blocks("docs/graph.md", "cypher"):
        assert run_cypher(database, cypher), cypher


def test_the_python_examples_run(examples_in_graph, capsys):
    for code in blocks("docs/python.md", "python"):
        exec(code, {})
    printed = capsys.readouterr().out
    assert all(figure in printed for figure in ("18,448", "51194", "72.4", "67.6", "66,721"))


def test_the_script_makes_the_examples_that_are_shipped(tmp_path):
    runpy.run_path(ROOT / "examples" / "make_documents.py")["write_all"](tmp_path)

    def texts(folder):
        documents = api.extract(folder, tables_only=True)
        return [cell.text for it in documents for table in it.tables for cell in table.cells]

    assert texts(tmp_path) == texts(EXAMPLES)
