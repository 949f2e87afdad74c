import pytest
from format_files import SALES, document_of, html_table, ods, refusal_of, texts, written
from fuzzing import fuzzed
from hypothesis import given
from hypothesis import strategies as st

from crossfoot.ingest.formats.web import nesting
from crossfoot.ingest.limits import LimitError

TABLE = html_table(SALES)
MHTML = "MIME-Version: 1.0\nContent-Type: multipart/related; boundary={0}\n\n--{0}\n"
NAMES = ["a", "b", "div", "h1", "li", "p", "table", "td", "tr"]
PAGE_PART = "Content-Type: text/html\n\n"


@pytest.fixture
def low_limit(monkeypatch):
    monkeypatch.setattr(nesting, "MAX_HTML_DEPTH", 50)


@pytest.mark.parametrize(
    ("name", "start"), [("a.html", "<html>"), ("a.mht", MHTML.format("b") + PAGE_PART)]
)
def test_a_page_that_nests_too_deeply_is_refused(tmp_path, name, start):
    refusal = refusal_of(written(tmp_path / name, start + "<div>" * 100_000 + TABLE))
    assert refusal.cause == "too large: its elements are nested deeper than the limit of 20,000"


@pytest.mark.parametrize(
    "level",
    [
        *("<SPAN>", "<x-y a='>'>", "<div/>", "<ul><li>", "<dl><dd>", "<table><tr><td>", "<h1><b>"),
        *("<b><div></b>", "<div></i>", "<div><!-- </div> -->", "<svg><g>", "<li><section>"),
        *("<div><script></div></script>", "<div><table><td></div></table>", "<div><td>"),
    ],
)
def test_whatever_nests_is_counted(low_limit, level):
    with pytest.raises(LimitError):
        nesting.check_depth(level * 60)


@pytest.mark.parametrize(
    ("start", "repeated"),
    [
        *(("", it) for it in ("<p>a", "<p><span>a", "<a name=b>", "<h2>a<h3>b", "a<br><img>")),
        *(("", it) for it in ("<b><div>a</b></div>", "<div><span>a</div>", "<form><input>")),
        ("", "<table><tr><td>a</td></tr>"),
        ("", "<!-- <div> --><script>'<div>'</script><i title='a><div>'></i>"),
        ("<ul>", "<li><div>a"),
        ("<dl>", "<dt>a<dd>b"),
        ("<table>", "<tr><th><font>a<td><div>b"),
        ("<select>", "<optgroup><option>a"),
        ("<svg>", "<path d='M0 0'/>"),
    ],
)
def test_tags_that_end_by_themselves_are_no_nesting(low_limit, tmp_path, start, repeated):
    path = written(tmp_path / "a.html", f"<html>{TABLE}{start}{repeated * 60}")
    assert texts(document_of(path).tables[0]) == SALES


@fuzzed(100)
@given(st.lists(st.tuples(st.booleans(), st.sampled_from(NAMES))))
def test_any_tags_leave_no_more_open_than_were_started(tags):
    elements = nesting._OpenElements()
    for starts, name in tags:
        (elements.start if starts else elements.end)(name)
    assert 0 <= elements.depth <= sum(starts for starts, _ in tags)


def test_other_nesting_is_named_too(tmp_path):
    parts = "".join(MHTML.format(f"b{n}") for n in range(1100))
    for path, words in [
        (written(tmp_path / "a.html", "<table><td>" * 1001), "tables are nested deeper"),
        (written(tmp_path / "b.html", "<html><style>" + "@media all{" * 1100), "nested too deeply"),
        (written(tmp_path / "a.mht", parts + PAGE_PART + TABLE), "nested too deeply"),
        (ods(tmp_path / "a.ods", "<a>" * 300 + "</a>" * 300), "deeper than the limit of 256"),
    ]:
        assert words in refusal_of(path).cause
