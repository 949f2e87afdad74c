"""Replacing the marks of an earlier export, without losing what reviewers have added to them."""

import hashlib
import re
from collections.abc import Sequence

from pikepdf import Array, Dictionary, Name, Object, Page, Pdf, Rectangle

from crossfoot.exports.pdf.annotations import AUTHOR, annotations_of, outdate

_MARKS = (Name.Ink, Name.Square, Name.Underline)
_DIGEST = Name("/CrossfootDigest")  # of a mark's comment, to tell whether someone has typed in it
_OF_REVIEWERS = ("/Popup", "/NM", "/IRT", "/RT", "/StructParent")  # a mark's keys

# Release 6a3c79b wrote no digest, so a comment of its own is known by its form.
_FIGURE = r"\S+(?: [^\sa-zA-Z]+)*"
_NAMED = rf"{_FIGURE}(?: \([^;\n]*\))?"
_WORKING = (
    r"[^\n]+\n[^\n]+\n"
    r"(?:Not checked: (?:the table's reading is in doubt|a figure is missing)"
    rf"|Printed [^\n]+(?:: holds|: holds within rounding|: broken|, difference {_FIGURE}))\."
)
_EARLIER_COMMENT = re.compile(
    rf"{_WORKING}|Finding \d+\n(?:{_WORKING}\n)?Likeliest suspect: [^\n]+ would have to be {_NAMED}"
    rf"(?:\nOther suspects: {_NAMED}(?:; {_NAMED}){{,3}}(?:; and [\d,]+ more)?)?"
    r"(?:\nAccepted|\nDismissed)?"
)


class Reviews:
    """What hangs on the marks of a PDF: replies, review states and groups, with their pop-ups."""

    def __init__(self, pdf: Pdf) -> None:
        self._pdf = pdf
        found = (it for page in pdf.pages for it in annotations_of(page))
        self._answered = {target.objgen for it in found if (target := _target(it)) is not None}

    def replace_marks(self, page: Page, new: list[Dictionary]) -> None:
        """An answered mark becomes the new one of its figure, or else stays, greyed."""
        present = annotations_of(page)
        others = [it for it in present if not _is_ours(it) and not _is_ours(_opener(it))]
        earlier = self._worth_keeping(present)
        if len(others) == len(present) and not (new or earlier):
            return
        marks: list[Object] = []
        for mark in new:
            mark[_DIGEST] = _digest(mark)
            same = (it for it in earlier.values() if not _is_edited(it) and _is_at(it, mark))
            if (old := next(same, None)) is not None:
                del earlier[old.objgen]
                _renew(old, mark)
            marks.append(self._pdf.make_indirect(mark) if old is None else old)
        outdated = [it for it in earlier.values() if it.objgen in self._answered or _is_edited(it)]
        for old in outdated:
            is_edited = _is_edited(old)
            outdate(old, self._pdf)
            old[_DIGEST] = "" if is_edited else _digest(old)
        marks = [*outdated, *marks]
        popups = [it.Popup for it in marks if isinstance(it.get(Name.Popup), Dictionary)]
        # A new array, since pages may share the one that they have. A reply follows its mark.
        unattached = [it for it in others if _target(it) is None and _opener(it) is None]
        attached = [it for it in others if _target(it) is not None or _opener(it) is not None]
        page.obj.Annots = Array([*unattached, *marks, *popups, *attached])

    def _worth_keeping(self, present: list[Object]) -> dict[tuple[int, int], Object]:
        """A reply may point to a mark that an export has dropped from the page before."""
        for popup in present:
            if _is_ours(mark := _opener(popup)) and mark is not None:
                mark.Popup = popup  # Some viewers link the two one way only.
        marks = [it for it in (*present, *map(_target, present)) if it is not None and _is_ours(it)]
        marks = [it if it.is_indirect else self._pdf.make_indirect(it) for it in marks]
        return {
            it.objgen: it
            for it in marks
            if it.objgen in self._answered or Name.Popup in it or _is_edited(it)
        }


def comments_on(page: Page) -> list[Object]:
    """What reviewers have put on a page of the summary, whose links are crossfoot's."""
    return [it for it in annotations_of(page) if _get(it, Name.Subtype) != Name.Link]


def move_comments(comments: Sequence[list[Object]], pages: Sequence[Page]) -> None:
    """From each page of the earlier summary to that of the new one, or else to its last."""
    for number, own in enumerate(comments):
        page = pages[min(number, len(pages) - 1)]
        for comment in own:
            if isinstance(comment, Dictionary):
                comment.P = page.obj
        if own:
            page.obj.Annots = Array([*annotations_of(page), *own])


def _get(annotation: Object | None, key: Name) -> Object | None:
    return annotation.get(key) if isinstance(annotation, Dictionary) else None


def _is_ours(annotation: Object | None) -> bool:
    return _get(annotation, Name.T) == AUTHOR and _get(annotation, Name.Subtype) in _MARKS


def _target(annotation: Object) -> Object | None:
    """What it replies to, sets the state of, or is grouped with."""
    target = _get(annotation, Name.IRT)
    return target if isinstance(target, Dictionary) else None


def _opener(annotation: Object) -> Object | None:
    return _get(annotation, Name.Parent) if _get(annotation, Name.Subtype) == Name.Popup else None


def _digest(mark: Object) -> str:
    words = str(mark.get(Name.Contents, "")).split()  # Viewers change the ends of lines.
    return hashlib.sha256(ascii(words).encode()).hexdigest()[:16]


def _is_edited(mark: Object) -> bool:
    if _DIGEST in mark:
        return str(mark[_DIGEST]) != _digest(mark)
    parts = "\n".join(str(mark.get(Name.Contents, "")).strip().splitlines()).split("\n\n")
    return Name.RC in mark or not all(map(_EARLIER_COMMENT.fullmatch, filter(None, parts)))


def _is_at(old: Object, new: Object) -> bool:
    """A flag stays a flag, whatever its number. A reply to one doesn't pass to a tick."""
    if old.Subtype != new.Subtype or not isinstance(old.get(Name.Rect), Array):
        return False
    one, other = (Rectangle(Array(it.Rect.as_list())) for it in (old, new))
    width = min(one.urx, other.urx) - max(one.llx, other.llx)
    height = min(one.ury, other.ury) - max(one.lly, other.lly)
    shared = max(width, 0) * max(height, 0)
    return 2 * shared > one.width * one.height + other.width * other.height - shared


def _renew(old: Object, new: Dictionary) -> None:
    """In place, so that all that points to it still does."""
    for key in old.keys() - set(_OF_REVIEWERS):
        del old[key]
    for key, value in new.items():
        old[key] = value
