import re
import shutil
import subprocess
import sys
from typing import get_args

import pytest

from crossfoot.core.lexicon.entries import FOLDER, entries, keys, languages
from crossfoot.core.results import Role

HUNGARIAN = """
[currency]
code = "HUF"
[scale]
1_000 = "ezer"
[label]
total = "összesen"
"""


def run_with(folder, name, text, script):
    """Runs a script in a process whose lexicon has one more file."""
    shutil.copytree(FOLDER, folder, dirs_exist_ok=True)
    (folder / name).write_text(text, encoding="utf-8")
    start = (
        "import pathlib, sys; from crossfoot.core.lexicon import entries, matcher, terms, units;"
        "entries.FOLDER = pathlib.Path(sys.argv[1]);"
    )
    command = [sys.executable, "-X", "utf8", "-c", start + script, folder]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def test_a_language_is_added_by_one_file(tmp_path):
    script = (
        "print(terms.is_total('Eszközök összesen'), units.is_unit_line('ezer magyar forint'),"
        "units.scale_in('ezer Ft'), bool(matcher.pattern('<date.month>').fullmatch('Március')))"
    )
    assert run_with(tmp_path, "hu.toml", "", script).stdout == "False False None True\n"
    assert run_with(tmp_path, "hu.toml", HUNGARIAN, script).stdout == "True True 1000 True\n"


def test_an_unknown_key_is_refused_with_its_file(tmp_path):
    outcome = run_with(tmp_path, "hu.toml", '[label]\ntotl = "összesen"', "terms.is_total('')")
    assert "hu.toml has keys that en.toml lacks: label.totl" in outcome.stderr


@pytest.mark.parametrize("language", sorted(path.stem for path in FOLDER.glob("*.toml")))
def test_a_file_has_only_known_keys_and_plain_words(language):
    lists = languages()[language]
    assert lists and set(lists) <= set(keys())
    assert not [
        entry for words in lists.values() for entry in words if set(entry) & set("\\|[]()?")
    ]


def test_the_source_asks_for_every_key_and_for_no_other():
    source = "\n".join(path.read_text("utf-8") for path in FOLDER.parents[2].rglob("*.py"))
    asked = {*re.findall(r"(?:<~?|entries\(\")([a-z_]+\.[a-z_]+)[>\"]", source)}
    # These are read by the names of the cues, the roles, the factors and the units.
    by_name = ("cue.", "scale", "physical_unit.", *(f"heading.{role}" for role in get_args(Role)))
    assert asked <= set(keys())
    assert not [key for key in keys() if key not in asked and not key.startswith(by_name)]


def test_babel_gives_months_and_currencies():
    assert {"march", "mar", "märz", "févr", "января"} <= set(entries("date.month"))
    assert {"us dollars", "schweizer franken", "美元"} <= set(entries("currency.name"))
    assert {"€", "₽", "R$", "$US"} <= set(entries("currency.symbol"))


def test_everyday_words_are_no_months_or_currencies():
    assert not {"set", "out", "ago", "gen", "gru", "elo"} & set(entries("date.month"))
    assert not {"ALL", "TOP", "MAD", "BSD", "SDG"} & set(entries("currency.code"))


def test_nothing_is_read_at_import():
    script = (
        "import sys, crossfoot.cli.main, crossfoot.pipeline.stages, crossfoot.ingest.pdf.reader;"
        "from crossfoot.core.lexicon.entries import languages;"
        "print(languages.cache_info().currsize, 'babel' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "0 False\n"
