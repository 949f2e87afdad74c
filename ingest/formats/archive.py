"""The zip archives of XML that XLSX, DOCX and ODS files are.

Names in the XML are matched without their namespace, which differs between Office's ordinary and
"strict" formats.
"""

import posixpath
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Self
from urllib.parse import unquote
from zipfile import BadZipFile, ZipFile

from lxml import etree

from crossfoot.ingest.limits import (
    MAX_CELLS,
    MAX_PART_BYTES,
    MAX_UNPACKED_BYTES,
    MAX_XML_DEPTH,
    CellBudget,
    check_size,
    too_deep,
)

Element = etree._Element

_CHUNK_BYTES = 1 << 20
_FEWEST_BYTES_A_CELL = 15


class Archive:
    def __init__(self, path: Path) -> None:
        self._zip = ZipFile(path)
        self._members = {_key(member.filename): member for member in self._zip.infolist()}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._zip.close()

    def __contains__(self, part: str) -> bool:
        return _key(part) in self._members

    def open(self, part: str) -> IO[bytes]:
        if part not in self:
            raise BadZipFile(f"its part {part} is missing")
        return self._zip.open(self._members[_key(part)])

    def head(self, part: str) -> bytes:
        with self.open(part) as file:
            return file.read(4096)

    def check_limits(self, parts: list[str], cell_marks: tuple[bytes, ...]) -> None:
        """Refuses too much XML or too many cells before any is parsed. zipfile holds each part
        to the size that it states."""
        members = [self._members[_key(part)] for part in parts if part in self]
        size = sum(member.file_size for member in members)
        check_size(size, MAX_UNPACKED_BYTES, "its unpacked content")
        if size > MAX_CELLS * _FEWEST_BYTES_A_CELL:
            budget = CellBudget()
            for member in members:
                with self._zip.open(member) as file:
                    while chunk := file.read(_CHUNK_BYTES):
                        budget.spend(sum(map(chunk.count, cell_marks)))

    def parse(self, part: str) -> Element:
        """A whole part as a tree, which takes many times its size in memory."""
        with self.open(part) as file, _naming_depth():
            size = self._members[_key(part)].file_size
            check_size(size, MAX_PART_BYTES, f"its unpacked part {part}")
            parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
            return etree.parse(file, parser).getroot()

    def relations(self, part: str) -> dict[str, tuple[str, str]]:
        """The parts that a part refers to: for each id, the type's last word and the name."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        if listing not in self:
            return {}
        return {
            relation.get("Id", ""): (
                relation.get("Type", "").rpartition("/")[2],
                posixpath.normpath(posixpath.join(folder, unquote(relation.get("Target", "")))),
            )
            for relation in self.parse(listing)
        }

    def related(self, part: str, relation_type: str) -> str | None:
        targets = (name for kind, name in self.relations(part).values() if kind == relation_type)
        return next((name for name in targets if name in self), None)

    def main_part(self) -> str | None:
        return self.related("", "officeDocument")

    def title(self) -> str | None:
        part = self.related("", "core-properties")
        try:
            return (self.parse(part).findtext("{*}title") or "").strip() if part else None
        except etree.XMLSyntaxError:
            return None  # no reason to refuse the content


def _key(name: str) -> str:
    return name.replace("\\", "/").lstrip("/").lower()


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def attributes(element: Element | None) -> dict[str, str]:
    """An element's attributes, by their names without a namespace."""
    if element is None:
        return {}
    return {name.rpartition("}")[2]: value for name, value in element.items()}


def stream(file: IO[bytes], *names: str) -> Iterator[Element]:
    """The elements of these names as they end. Each is dropped once the next is asked for."""
    tags = [f"{{*}}{name}" for name in names]
    with _naming_depth():
        for _, element in etree.iterparse(
            file, tag=tags, resolve_entities=False, remove_comments=True, remove_pis=True
        ):
            yield element
            element.clear()
            parent = element.getparent()
            while parent is not None and element.getprevious() is not None:
                del parent[0]


@contextmanager
def _naming_depth() -> Iterator[None]:
    try:
        yield
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in str(error):
            raise too_deep("elements", MAX_XML_DEPTH) from None
        raise
