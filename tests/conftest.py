"""The tests' own Neo4j. They never use the server or the store that the environment names."""

import os

import pytest
from click.testing import CliRunner
from graph_reading import run_cypher

from crossfoot.cli.main import main
from crossfoot.graph.database import Database
from crossfoot.graph.schema import versioning
from crossfoot.graph.server import configuration
from crossfoot.graph.server.managed import ManagedServer
from crossfoot.output import terminal


def pytest_addoption(parser):
    parser.addoption("--forbid-skips", action="store_true", help="fail a test that is skipped")
    parser.addoption("--update-golden", action="store_true", help="rewrite tests/golden/")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _fail_if_skipped((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _fail_if_skipped((yield), collector.config)


def _fail_if_skipped(report, config):
    if report.skipped and config.getoption("--forbid-skips"):
        report.outcome = "failed"
        report.longrepr = f"Skips are forbidden: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def own_home(tmp_path_factory):
    home = tmp_path_factory.mktemp("stores") / "hömé of tests"
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("NEO4J_")]:
            patch.delenv(name)
        patch.setenv("CROSSFOOT_HOME", str(home))
        # Each test fills and empties the graph, so Neo4j would keep planning every statement anew.
        settings = configuration._SETTINGS + "dbms.cypher.min_replan_interval=1h\n"
        patch.setattr(configuration, "_SETTINGS", settings)
        yield home
    ManagedServer(home).stop()


@pytest.fixture(scope="session")
def address(own_home):
    return ManagedServer(own_home).start(terminal)


@pytest.fixture
def database(address):
    """An empty graph on the server that the commands under test find too."""
    with Database(address) as opened:
        run_cypher(opened, "MATCH (node) DETACH DELETE node")
        versioning.set_up(opened)
        yield opened


@pytest.fixture
def crossfoot():
    """Runs a command in this process, and lets an exception through as a test's failure."""

    def run(*arguments):
        return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)

    return run
