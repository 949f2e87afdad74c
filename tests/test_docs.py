"""The docs say what the product does: their examples run, and generated pages are current."""

import json
import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest
from graph_reading import run_cypher, snapshot
from sample_files import EXAMPLES, write

import crossfoot as api

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"
MANUAL = sorted((ROOT / "docs").rglob("*.md"))
PAGES = [*sorted(ROOT.glob("*.md")), ROOT / "examples" / "README.md", *MANUAL]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def links(page):
    """Each link's file and anchor, but for those to other sites."""
    found = re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", re.sub(r"`[^`]*`", "", prose(page)))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def each_page(language=None):
    pages = [page for page in PAGES if not language or blocks(page, language)]
    assert pages
    return pytest.mark.parametrize("page", pages, ids=lambda it: it.relative_to(ROOT).as_posix())


def is_shown_by(shown, printed):
    """Spaces aside. A line of three dots stands for any lines."""
    parts = [re.escape(" ".join(part.split())) for part in re.split(r"(?m)^\.\.\.$", shown)]
    return re.fullmatch(".+".join(parts), " ".join(printed.split())) is not None


@pytest.fixture
def folder(page, database, monkeypatch, tmp_path):
    """Where the page's examples run: the README's in a checkout, the others among the documents."""
    documents = shutil.copytree(EXAMPLES, tmp_path / "examples" / "documents")
    monkeypatch.chdir(tmp_path if page == README else documents)
    return documents


@pytest.fixture
def examples_in_graph(folder, crossfoot):
    assert crossfoot("ingest", folder, "--workers", 1).exit_code == 0


def test_the_generated_pages_are_current():
    for path, text in runpy.run_path(ROOT / "scripts" / "write_reference.py")["pages"]().items():
        assert path.read_text("utf-8") == text, "run scripts/write_reference.py"


@each_page()
def test_links_lead_to_files_and_headings(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target), f"{target.name}#{anchor}"


def test_the_readme_leads_to_every_page():
    assert set(MANUAL) <= {target for target, _ in links(README)}


@each_page("console")
def test_commands_print_what_is_shown_or_else_do_something(page, folder, database, crossfoot):
    def state():
        return snapshot(database), sorted(folder.iterdir())

    shown_id = real_id = "k4wq7mxa"  # A finding's id depends on its file's path.
    _, *examples = re.split(r"(?m)^\$ ", "".join(blocks(page, "console")))
    assert examples
    for example in examples:
        command, _, shown = example.partition("\n")
        program, *arguments = shlex.split(command.replace(shown_id, real_id))
        assert program == "crossfoot"
        before = state()
        result = crossfoot(*arguments)
        assert result.exit_code == int("Printed" in result.stdout), result.output
        if listed := re.match(r"\[(\w+)\]", result.stdout):
            real_id = listed[1]
        if shown.strip():
            assert is_shown_by(shown, result.stdout.replace(real_id, shown_id)), result.stdout
        elif arguments[0] == "query":
            assert json.loads(crossfoot(*arguments, "--json").stdout), command
        else:
            assert state() != before, command


@each_page("cypher")
def test_cypher_examples_fill_every_column(page, examples_in_graph, database):
    for cypher in blocks(page, "cypher"):
        rows = run_cypher(database, cypher)
        assert rows and all(None not in row for row in rows), cypher


@each_page("python")
def test_python_examples_print_what_their_comments_say(page, examples_in_graph, capsys):
    for code in blocks(page, "python"):
        shown = re.findall(r"print\(.*  # (.+)", code)
        exec(code, {})
        assert shown and capsys.readouterr().out.splitlines() == shown


@each_page("json")
def test_an_interchange_example_is_read_as_it_is_shown(page, tmp_path):
    for record in blocks(page, "json"):
        (document,) = api.extract(write(tmp_path / "shown.jsonl", record))
        (shown,) = json.loads(record)["tables"][0]["formulas"]
        (found,) = document.tables[0].formulas
        assert (found.cell, found.status) == (shown["cell"], shown["status"])


def test_the_script_makes_the_examples_that_are_shipped(tmp_path):
    runpy.run_path(ROOT / "examples" / "make_documents.py")["write_all"](tmp_path)

    def texts(folder):
        documents = api.extract(folder, tables_only=True)
        return [cell.text for it in documents for table in it.tables for cell in table.cells]

    assert texts(tmp_path) == texts(EXAMPLES)
